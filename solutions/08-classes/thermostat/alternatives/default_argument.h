#pragma once

class Thermostat {
    int target_;

public:
    explicit Thermostat(int degrees = 20);
    int target() const { return this->target_; }
    bool set_target(int degrees);
    bool is_heating(double room) const { return target() - room > 0; }
};

inline Thermostat::Thermostat(int degrees) {
    target_ = degrees < 5 ? 5 : 30;
    set_target(degrees);
}

inline bool Thermostat::set_target(int degrees) {
    const bool allowed = degrees > 4 && degrees < 31;
    if (allowed) target_ = degrees;
    return allowed;
}
