#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

// @begin pedal
class Pedal {
public:
    explicit Pedal(const std::string& name) : name_(name) {}
    virtual ~Pedal() = default;

    std::string name() const { return name_; }
    virtual int process(int sample) const = 0;

private:
    std::string name_;
};
// @end pedal

class Booster : public Pedal {
public:
    explicit Booster(int gain) : Pedal("booster"), gain_(gain) {}

    int process(int sample) const override { return sample * gain_; }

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

// @begin gate
class Gate : public Pedal {
public:
    explicit Gate(int threshold) : Pedal("gate"), threshold_(threshold) {}

    int process(int sample) const override {
        return sample > -threshold_ && sample < threshold_ ? 0 : sample;
    }

private:
    int threshold_;
};
// @end gate

// @begin board
int through(const std::vector<std::unique_ptr<Pedal>>& board, int sample) {
    for (const auto& pedal : board) {
        sample = pedal->process(sample);
    }
    return sample;
}

int main() {
    std::vector<std::unique_ptr<Pedal>> board;
    board.push_back(std::make_unique<Gate>(2));
    board.push_back(std::make_unique<Overdrive>(3, 10));
    board.push_back(std::make_unique<Booster>(2));

    for (const int sample : {1, 4, -5, 2}) {
        std::cout << sample << " becomes " << through(board, sample) << '\n';
    }
}
// @end board
