#include <iostream>

// @begin play
void play(bool muted) {
    float* samples = new float[8000]();
    if (muted) return;
    std::cout << "first sample " << samples[0] << '\n';
    delete[] samples;
}
// @end play

int main() {
    play(false);
    play(true);
}
