#include <algorithm>
#include <iostream>
#include <string>

// @begin pedal
class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}
    virtual ~Pedal() = default;

    std::string name() const { return name_; }
    virtual int process(int sample) const { return sample; }

private:
    std::string name_;
};
// @end pedal

class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    // @begin override
    int process(int sample) const override { return sample * gain_; }
    // @end override

protected:
    Booster(const std::string& name, int gain) : Pedal(name), gain_(gain) {}

private:
    int gain_;
};

class Overdrive : public Booster {
public:
    Overdrive(int gain, int limit) : Booster("overdrive", gain), limit_(limit) {}

    int process(int sample) const override {
        const int boosted = Booster::process(sample);
        return std::max(-limit_, std::min(boosted, limit_));
    }

private:
    int limit_;
};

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
