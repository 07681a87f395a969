#include <iostream>

#include "clip.h"

// @begin take
class Take {
public:
    explicit Take(int number) : number_(number), left_("left", 8000), right_("right", 8000) {
        std::cout << "start take " << number_ << '\n';
    }
    ~Take() { std::cout << "end take " << number_ << '\n'; }

private:
    const int number_ = 0;
    Clip left_;
    Clip right_;
};
// @end take

// @begin main
int main() {
    Clip backing("backing", 8000);
    { Clip click("click", 100); }
    Take take(1);
}
// @end main
