#include <cstdio>
#include <iostream>

int main() {
    long long flags = 0;
    int bit = 0;
    std::cin >> flags >> bit;
    const long long worth = 1LL << bit;
    const bool is_on = flags / worth % 2 == 1;
    const long long cleared = is_on ? flags - worth : flags;
    const long long set = cleared + worth;
    std::printf("bit %d is %s\n", bit, is_on ? "on" : "off");
    std::printf("set: %lld\ncleared: %lld\ntoggled: %lld\n", set, cleared, is_on ? cleared : set);
}
