#include "base/geometry.h"
#include "os/native.h"
#include "os/parallel.h"

#include <pthread.h>
#include <sched.h>

int parallel_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? MAX(CPU_COUNT(&allowed), 1) : 1;
}

bool native_start_thread(uintptr_t *thread, void *(*run)(void *context), void *context) {
    pthread_t started = {0};
    bool runs = pthread_create(&started, NULL, run, context) == 0;
    *thread = (uintptr_t)started;
    return runs;
}

void native_join_thread(uintptr_t thread) {
    pthread_join((pthread_t)thread, NULL);
}
