#pragma once

#include <string>
#include <vector>

/// A lamp that is on for as long as it exists. The checks define its functions.
class Lamp {
public:
    /// Records the event "+name".
    explicit Lamp(const std::string& name);

    /// Records the event "-name".
    ~Lamp();

    Lamp(const Lamp&) = delete;
    Lamp& operator=(const Lamp&) = delete;

private:
    std::string name_;
};

/// Records `word` as an event. The checks define it.
void announce(const std::string& word);

/// With "house" on throughout, lights the named lamps one at a time,
/// stopping at "blackout".
void solos(const std::vector<std::string>& names);

/// Makes a Stage, and announces "play" on it.
void rehearse();

/// Turns the named lamps on in order, then off in the opposite order.
void finale(const std::vector<std::string>& names);
