#include "lunch.h"

int main() {
    int total = 116;
    add_lunch(total);
}
