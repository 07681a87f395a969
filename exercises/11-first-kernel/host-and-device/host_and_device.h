#pragma once

/// Returns the postage, in pence, for `count` parcels. `grams` points to host memory.
int bill_on_host(const int* grams, int count);

/// Has a kernel store the same figure in `*total`. Both pointers lead to device memory.
void bill_on_device(const int* grams, int count, int* total);

/// Lets the checks call `postage` on both sides. It is written for you, in try_postage.cu.
void try_postage();
