// Exact arithmetic on values in fixed point.
#pragma once

#include "model/data_column.h"

// Ten to a power from 0 to MAX_DECIMALS.
int64_t amount_unit(int decimals);

// Gives it `to` decimals in the place of `from`, with halves rounded away from zero. False if that
// does not fit.
bool amount_rescale(int64_t *amount, int from, int to);

// Divides `amount` in proportion to the weights, whose sum is positive and fits. The parts add up
// exactly: what is left goes to the largest remainders, and among equals to the first.
int64_t *amount_divide(Arena *arena, int64_t amount, const int64_t *weights, uint32_t count);
