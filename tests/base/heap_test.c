#include "base/heap.h"
#include "support/support.h"

SUITE(heap);

Test(heap, gives_the_least_of_what_it_holds) {
    enum { KEYS = 7, VALUES = 5 };
    uint64_t state = 1;
    uint32_t held[KEYS * VALUES] = {0};
    KeyHeap heap = {0};
    for (int round = 0; round < 2000 || heap.count; round++) {
        if (round < 2000 && (!heap.count || test_random(&state, 5) < 3)) {
            uint32_t number = test_random(&state, KEYS * VALUES);
            held[number]++;
            heap_add(test_arena(), &heap, (HeapEntry){number / VALUES, number % VALUES});
            continue;
        }
        uint32_t least = 0;
        while (least + 1 < KEYS * VALUES && !held[least]) {
            least++;
        }
        HeapEntry entry = heap_take(&heap);
        cr_assert(held[least]-- && entry.key * VALUES + entry.value == least, "round %d", round);
    }
}
