#include "lunch.h"

int sunday_minutes() {
    int total = 240;
    add_lunch(total);
    return total;
}
