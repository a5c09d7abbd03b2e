#include "failing_allocator.h"

static _Thread_local int64_t to_grant, to_refuse;
static _Thread_local bool refused;
static _Thread_local size_t asked;

void fail_allocations(int64_t nth, int64_t count) {
    to_grant = nth - 1;
    to_refuse = count;
    refused = false;
}

bool stop_failing_allocations(void) {
    to_refuse = 0;
    return refused;
}

size_t bytes_asked_for(void) {
    return asked;
}

static bool refuses(size_t bytes) {
    asked += bytes;
    if (to_refuse == 0 || to_grant-- > 0) {
        return false;
    }
    to_refuse--;
    refused = true;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    return refuses(size) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses(count * size) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return refuses(size) ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)
