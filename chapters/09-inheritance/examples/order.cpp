#include <iostream>

// @begin order
class Pedal {
public:
    Pedal() { std::cout << "build Pedal\n"; }
    ~Pedal() { std::cout << "destroy Pedal\n"; }
};

class Booster : public Pedal {
public:
    Booster() { std::cout << "build Booster\n"; }
    ~Booster() { std::cout << "destroy Booster\n"; }
};

class Overdrive : public Booster {
public:
    Overdrive() { std::cout << "build Overdrive\n"; }
    ~Overdrive() { std::cout << "destroy Overdrive\n"; }
};

int main() {
    Overdrive overdrive;
    std::cout << "(playing)\n";
}
// @end order
