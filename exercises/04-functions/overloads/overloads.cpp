#include "overloads.h"

// TODO: define the three functions that overloads.h declares.
