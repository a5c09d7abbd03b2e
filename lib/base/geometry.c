#include "base/geometry.h"

#include <math.h>

int64_t floor_sqrt(int64_t number) {
    if (number <= 0) {
        return 0;
    }
    // Floating point only guesses. The integers decide, so every machine agrees.
    uint64_t root = (uint64_t)(int64_t)sqrt((double)number);
    while (root * root > (uint64_t)number) {
        root--;
    }
    while ((root + 1) * (root + 1) <= (uint64_t)number) {
        root++;
    }
    return (int64_t)root;
}
