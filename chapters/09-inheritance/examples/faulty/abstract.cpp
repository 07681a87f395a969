#include <string>

class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}
    virtual ~Pedal() = default;

    std::string name() const { return name_; }
    virtual int process(int sample) const = 0;

private:
    std::string name_;
};

class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    int process(int sample) const override { return sample * gain_; }

private:
    int gain_;
};

// @begin main
int main() {
    const Booster booster(3);
    const Pedal copy = booster;
}
// @end main
