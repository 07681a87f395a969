#include <iostream>
#include <string>

// @begin pedal
class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}

    std::string name() const { return name_; }
    int process(int sample) const { return sample; }

private:
    std::string name_;
};
// @end pedal

// @begin booster
class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    int process(int sample) const { return sample * gain_; }

private:
    int gain_;
};
// @end booster

// @begin main
int main() {
    const Booster booster(3);
    std::cout << booster.name() << " turns 4 into " << booster.process(4) << '\n';
}
// @end main
