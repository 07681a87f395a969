// The same on the emulator.
#include "unset_values_moved.cpp"
