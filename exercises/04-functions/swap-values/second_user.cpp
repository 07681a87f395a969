// The checks include this header too. Without `inline`, the linker would find each function twice.
#include "swap_values.h"
