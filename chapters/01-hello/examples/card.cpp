#include <cstdio>

#include "recipe.h"

int main() {
    int people = 8;
    std::printf("Pancakes for %d\n", people);
    std::printf("flour %5d g\n", FLOUR_EACH * people);
    std::printf("milk  %5d ml\n", MILK_EACH * people);
    return 0;
}
