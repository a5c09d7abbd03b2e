// Races on purpose, to prove that run.sh would fail.
#include "os/parallel.h"

#include <stdatomic.h>

enum { TASKS = 2 };

typedef struct {
    atomic_uint turn;
    // In a word of its own, since the sanitizer remembers few accesses to a word.
    _Alignas(8) uint32_t last;
} Shared;

// Relaxed, so that the sanitizer sees no order between the threads.
static void await_turn(Shared *shared, uint32_t turn) {
    while (atomic_load_explicit(&shared->turn, memory_order_relaxed) < turn) {
    }
}

// The tasks take turns, because the sanitizer can miss two writes at the same instant.
static void write_shared(void *context, Task task) {
    Shared *shared = context;
    await_turn(shared, task.index);
    atomic_signal_fence(memory_order_seq_cst);
    shared->last = task.index;
    atomic_signal_fence(memory_order_seq_cst);
    atomic_fetch_add_explicit(&shared->turn, 1, memory_order_relaxed);
    // Waiting for the other keeps one thread from taking both tasks.
    await_turn(shared, TASKS);
}

int main(void) {
    Arena *arena = arena_create();
    Shared shared = {0};
    parallel_for(arena, TASKS, TASKS, write_shared, &shared);
    arena_destroy(arena);
    return 0;
}
