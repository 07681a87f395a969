// expect: check "the finale's lamps go off in the opposite order"
#include "lifetime_order.h"

void solos(const std::vector<std::string>& names) {
    const Lamp house("house");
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

void finale(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const Lamp lamp(name);
    }
}
