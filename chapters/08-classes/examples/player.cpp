#include <iostream>
#include <memory>
#include <utility>

#include "clip.h"

// @begin main
int main() {
    std::unique_ptr<Clip> playing;  // empty
    playing = std::make_unique<Clip>("verse", 8000);

    auto next = std::make_unique<Clip>("chorus", 4000);
    playing = std::move(next);
    if (playing) std::cout << "playing " << playing->size() << " samples\n";

    playing.reset();
    std::cout << "silence\n";
}
// @end main
