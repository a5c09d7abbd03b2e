// Undoes PNG's row filters.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `row` holds the row above, or zeroes, and becomes this one. False if there is no such filter.
bool unfilter_row(uint8_t filter, const uint8_t *restrict filtered, uint8_t *restrict row,
                  size_t size, size_t pixel_size);
