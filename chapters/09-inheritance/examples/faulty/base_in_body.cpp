#include <string>

class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}

    std::string name() const { return name_; }
    int process(int sample) const { return sample; }

private:
    std::string name_;
};

class Booster : public Pedal {
public:
    // @begin constructor
    explicit Booster(int gain) : gain_(gain) { Pedal("booster"); }
    // @end constructor

    int process(int sample) const { return sample * gain_; }

private:
    int gain_;
};

int main() {
    const Booster booster(3);
}
