#include "../clip.h"

int main() {
    Clip chime("chime", 8000);
    chime.size_ = 16000;
}
