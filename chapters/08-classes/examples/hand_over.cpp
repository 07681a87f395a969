#include <iostream>
#include <utility>

#include "full_clip.h"

// NOLINTBEGIN(bugprone-use-after-move): the example shows what a move leaves behind.
// @begin main
int main() {
    Clip a(8000);
    Clip copy = a;
    copy[0] = 0.5f;
    std::cout << "a[0] is " << a[0] << '\n';

    Clip b = std::move(a);
    std::cout << "a has " << a.size() << ", b has " << b.size() << '\n';
}
// @end main
// NOLINTEND(bugprone-use-after-move)
