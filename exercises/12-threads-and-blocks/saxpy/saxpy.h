#pragma once

/// Sets y[i] = a * x[i] + y[i] for every i below n. `x` and `y` point to device memory.
void saxpy(int n, float a, const float* x, float* y);
