// expect: use-after-free
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> marks{2, 4, 5, 6, 8, 9};
    for (int mark : marks)                                                            // <-- here
        if (mark % 2 == 0) marks.erase(std::find(marks.begin(), marks.end(), mark));  // <-- here
    int wrong = marks != std::vector<int>{5, 9};
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
