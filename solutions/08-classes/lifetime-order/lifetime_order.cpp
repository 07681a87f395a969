#include "lifetime_order.h"

void solos(const std::vector<std::string>& names) {
    // @solution
    const Lamp house("house");
    for (const std::string& name : names) {
        if (name == "blackout") return;
        const Lamp solo(name);
    }
    // @starter
    // // TODO: light the house, then each name in turn.
    // @end
}

// @starter
// // TODO: light the lamps in the right order, and announce "open" and "close".
// @end
class Stage {
public:
    // @solution
    Stage() : exit_("exit"), wings_("wings"), spot_("spot") { announce("open"); }
    ~Stage() { announce("close"); }
    // @starter
    // Stage() : spot_("spot"), exit_("exit"), wings_("wings") {}
    // @end

private:
    // @solution
    Lamp exit_;
    Lamp wings_;
    Lamp spot_;
    // @starter
    // Lamp spot_;
    // Lamp exit_;
    // Lamp wings_;
    // @end
};

void rehearse() {
    Stage stage;
    announce("play");
}

// @solution
void light_from(const std::vector<std::string>& names, std::size_t first) {
    if (first == names.size()) return;
    const Lamp lamp(names[first]);
    light_from(names, first + 1);
}

// @end
void finale(const std::vector<std::string>& names) {
    // @solution
    light_from(names, 0);
    // @starter
    // // TODO: have every lamp on at once. The last to come on is the first to go off.
    // @end
}
