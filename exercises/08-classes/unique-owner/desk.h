#pragma once

/// Rents a locker, and returns its number, which is above 0. The checks define it.
int rent_locker();

/// Gives a locker back. Call it exactly once for each number that was rented.
/// The checks define it.
void return_locker(int number);
