#include <iostream>

#include "clip.h"

// @begin play
void play(bool muted) {
    Clip chime("chime", 8000);
    if (muted) return;
    chime[0] = 0.5f;
    chime.set_volume(0.5f);
    chime.set_volume(11.0f);  // refused
    std::cout << "first sample " << chime[0] * chime.volume() << '\n';
}

int main() {
    play(false);
    play(true);
}
// @end play
