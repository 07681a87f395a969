#include <string>

class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}
    virtual ~Pedal() = default;

    std::string name() const { return name_; }
    virtual int process(int sample) const { return sample; }

private:
    std::string name_;
};

class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    // @begin override
    int process(int sample) override { return sample * gain_; }
    // @end override

private:
    int gain_;
};

int main() {
    const Booster booster(3);
}
