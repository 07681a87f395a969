#include <map>
#include <string>

// @begin lookup
int teas_sold(const std::map<std::string, int>& sold) {
    return sold["tea"];
}
// @end lookup

int main() {
    return teas_sold({});
}
