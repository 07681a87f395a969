#include <memory>

#include "lifetime_order.h"

void solos(const std::vector<std::string>& names) {
    const auto house = std::make_unique<Lamp>("house");
    for (std::size_t i = 0; i < names.size() && names[i] != "blackout"; ++i) {
        auto solo = std::make_unique<Lamp>(names[i]);
        solo.reset();
    }
}

class Stage {
    Lamp exit_{"exit"};
    Lamp wings_{"wings"};
    Lamp spot_{"spot"};

public:
    Stage() { announce("open"); }
    ~Stage() { announce("close"); }
};

void rehearse() {
    Stage stage;
    announce("play");
}

void finale(const std::vector<std::string>& names) {
    std::vector<std::unique_ptr<Lamp>> lamps;
    lamps.reserve(names.size());
    for (const std::string& name : names) lamps.push_back(std::make_unique<Lamp>(name));
    while (!lamps.empty()) lamps.pop_back();
}
