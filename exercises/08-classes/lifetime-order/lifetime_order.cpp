#include "lifetime_order.h"

void solos(const std::vector<std::string>& names) {
    // TODO: light the house, then each name in turn.
}

// TODO: light the lamps in the right order, and announce "open" and "close".
class Stage {
public:
    Stage() : spot_("spot"), exit_("exit"), wings_("wings") {}

private:
    Lamp spot_;
    Lamp exit_;
    Lamp wings_;
};

void rehearse() {
    Stage stage;
    announce("play");
}

void finale(const std::vector<std::string>& names) {
    // TODO: have every lamp on at once. The last to come on is the first to go off.
}
