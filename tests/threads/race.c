// Races on purpose, to prove that run.sh would fail.
#include "os/parallel.h"

#include <stdatomic.h>

typedef struct {
    atomic_int started;
    uint32_t last;
} Shared;

static void write_shared(void *context, Task task) {
    Shared *shared = context;
    // Each waits for the other, so one thread cannot take both. Relaxed, this orders nothing.
    atomic_fetch_add_explicit(&shared->started, 1, memory_order_relaxed);
    while (atomic_load_explicit(&shared->started, memory_order_relaxed) < 2) {
    }
    shared->last = task.index;
}

int main(void) {
    Arena *arena = arena_create();
    Shared shared = {0};
    parallel_for(arena, 2, 2, write_shared, &shared);
    arena_destroy(arena);
    return 0;
}
