#include <algorithm>
#include <iostream>
#include <string>

class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}

    std::string name() const { return name_; }
    int process(int sample) const { return sample; }

private:
    std::string name_;
};

// @begin levels
class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    int process(int sample) const { return sample * gain_; }

protected:
    Booster(const std::string& name, int gain) : Pedal(name), gain_(gain) {}

private:
    int gain_;
};

class Overdrive : public Booster {
public:
    Overdrive(int gain, int limit) : Booster("overdrive", gain), limit_(limit) {}

    int process(int sample) const {
        const int boosted = Booster::process(sample);
        return std::max(-limit_, std::min(boosted, limit_));
    }

private:
    int limit_;
};
// @end levels

// @begin play
void play(const Pedal& pedal) {
    std::cout << pedal.name() << ':';
    for (const int sample : {1, 4, -5, 2}) {
        std::cout << ' ' << pedal.process(sample);
    }
    std::cout << '\n';
}

int main() {
    const Booster booster(3);
    const Overdrive overdrive(3, 10);
    play(booster);
    play(overdrive);
}
// @end play
