#include <iostream>
#include <string>
#include <vector>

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

    int process(int sample) const override { return sample * gain_; }

private:
    int gain_;
};

void play(const Pedal& pedal) {
    std::cout << pedal.name() << ':';
    for (const int sample : {1, 4, -5, 2}) {
        std::cout << ' ' << pedal.process(sample);
    }
    std::cout << '\n';
}

// @begin main
int main() {
    const Booster booster(3);
    play(booster);

    std::vector<Pedal> board;
    board.push_back(booster);
    play(board[0]);
}
// @end main
