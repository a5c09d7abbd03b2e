#include "win32.h"

#include "os/parallel.h"

#include <process.h>

int parallel_processors(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // A process that spans groups of 64 has no mask.
    return allowed ? __builtin_popcountll(allowed)
                   : MAX((int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

static unsigned __stdcall enter_thread(void *context) {
    const NativeThread *thread = context;
    thread->run(thread->context);
    return 0;
}

bool native_start_thread(NativeThread *thread) {
    thread->handle = _beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != 0;
}

void native_join_thread(const NativeThread *thread) {
    WaitForSingleObject(win32_handle((int)thread->handle), INFINITE);
    native_close((int)thread->handle);
}
