#include "base/geometry.h"

int64_t floor_sqrt(int64_t number) {
    if (number <= 0) {
        return 0;
    }
    // Newton's method falls to the root from any power of two above it.
    int64_t root = (int64_t)1 << (64 - __builtin_clzll((uint64_t)number) + 1) / 2;
    for (;;) {
        int64_t next = (root + number / root) / 2;
        if (next >= root) {
            return root;
        }
        root = next;
    }
}
