#include <iostream>

#include "clip.h"

// @begin take
class Take {
public:
    explicit Take(int n) : number_(n), left_("left", 80), right_("right", 80) {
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
