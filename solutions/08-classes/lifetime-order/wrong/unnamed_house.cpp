// expect: check "solos are lit one at a time while the house stays on"
#include "lifetime_order.h"

void solos(const std::vector<std::string>& names) {
    Lamp("house");
    for (const std::string& name : names) {
        if (name == "blackout") return;
        const Lamp solo(name);
    }
}

class Stage {
public:
    Stage() : exit_("exit"), wings_("wings"), spot_("spot") { announce("open"); }
    ~Stage() { announce("close"); }

private:
    Lamp exit_;
    Lamp wings_;
    Lamp spot_;
};

void rehearse() {
    Stage stage;
    announce("play");
}

void light_from(const std::vector<std::string>& names, std::size_t first) {
    if (first == names.size()) return;
    const Lamp lamp(names[first]);
    light_from(names, first + 1);
}

void finale(const std::vector<std::string>& names) {
    light_from(names, 0);
}
