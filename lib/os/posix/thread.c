#include "base/geometry.h"
#include "os/native.h"
#include "os/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

int parallel_processors(void) {
#ifdef __linux__
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? MAX(CPU_COUNT(&allowed), 1) : 1;
#else
    return (int)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
#endif
}

static void *enter_thread(void *context) {
    const NativeThread *thread = context;
    thread->run(thread->context);
    return NULL;
}

bool native_start_thread(NativeThread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
#ifdef __APPLE__
    pthread_attr_setstacksize(&attributes, 8 << 20); // as on Linux, and not 512 KiB
#endif
    pthread_t started = {0};
    bool runs = pthread_create(&started, &attributes, enter_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    thread->handle = (uintptr_t)started;
    return runs;
}

void native_join_thread(const NativeThread *thread) {
    pthread_join((pthread_t)thread->handle, NULL);
}
