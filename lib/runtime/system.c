#include "system.h"

#include "../pack/files.h"
#include "mapc/runtime/platform.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <process.h>
#include <wchar.h>
#include <windows.h>

int64_t mapc__system_now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * MAPC_SECOND +
           count.QuadPart % rate.QuadPart * MAPC_SECOND / rate.QuadPart;
}

void mapc__system_sleep(int64_t duration) {
    Sleep((DWORD)(duration / 1000000));
}

uint32_t mapc__system_processors(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

// The C library would forget the handler after one Ctrl-C, and end the program at once when the
// console is closed. So it only keeps the handler, which this borrows to call.
static BOOL WINAPI relay_console_event(DWORD event) {
    void (*handler)(int) = signal(SIGINT, SIG_IGN);
    if (handler != SIG_IGN) { // else another event has it
        signal(SIGINT, handler);
        if (handler == SIG_DFL) {
            return FALSE;
        }
        handler(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    }
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE); // Windows ends the program when this returns, or after a few seconds
    }
    return TRUE;
}

void mapc_catch_stop_signals(void (*handler)(int signal)) {
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
    SetConsoleCtrlHandler(relay_console_event, TRUE); // the latest is asked first
}

struct Thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static unsigned __stdcall enter_thread(void *context) {
    Thread *thread = context;
    thread->run(thread->context);
    return 0;
}

static bool launch(Thread *thread) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it returns the handle as a number
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void mapc__thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

Monitor *mapc__monitor_create(void) {
    return calloc(1, sizeof(Monitor)); // both start as zeroes
}

void mapc__monitor_destroy(Monitor *monitor) {
    free(monitor);
}

void mapc__monitor_enter(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void mapc__monitor_leave(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void mapc__monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void mapc__monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

bool mapc__system_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool has_trait(const wchar_t *path, DWORD trait) {
    DWORD traits = GetFileAttributesW(path);
    return traits != INVALID_FILE_ATTRIBUTES && (traits & trait);
}

static bool move_over(const wchar_t *from, const wchar_t *to) {
    int tries = 0;
    do {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return true;
        }
        mapc__windows_set_errno();
        // Windows tells of a target that is open as of one that is protected.
        if (errno == EACCES && !has_trait(to, FILE_ATTRIBUTE_READONLY)) {
            errno = EBUSY;
        }
    } while (mapc__windows_retry(&tries));
    return false;
}

bool mapc__system_replace(const char *from, const char *to) {
    wchar_t *wide_from = mapc__windows_path(from);
    wchar_t *wide_to = mapc__windows_path(to);
    bool moved = wide_from && wide_to && move_over(wide_from, wide_to);
    free(wide_from);
    free(wide_to);
    return moved;
}

void mapc__system_remove(const char *path) {
    wchar_t *wide = mapc__windows_path(path);
    int tries = 0;
    while (wide && !DeleteFileW(wide)) {
        mapc__windows_set_errno();
        if (!mapc__windows_retry(&tries)) {
            break;
        }
    }
    free(wide);
}

bool mapc__system_replaceable(const char *path) {
    wchar_t *wide = mapc__windows_path(path);
    // A device, such as NUL or a pipe, keeps a prefix of its own.
    bool is_other =
        wide && (wcsncmp(wide, L"\\\\.\\", 4) == 0 || has_trait(wide, FILE_ATTRIBUTE_DIRECTORY));
    free(wide);
    return !is_other;
}

unsigned long mapc__system_process_id(void) {
    return GetCurrentProcessId();
}

// In msvcrt.dll a thread has no locale of its own, so there the whole program's changes meanwhile.
bool mapc__system_in_c_locale(void (*run)(void *context), void *context) {
    const char *name = setlocale(LC_ALL, NULL);
    if (strcmp(name, "C") == 0) {
        run(context);
        return true;
    }
    char *before = _strdup(name);
    if (!before) {
        return false;
    }
    int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    run(context);
    setlocale(LC_ALL, before);
    if (mode == _DISABLE_PER_THREAD_LOCALE) {
        _configthreadlocale(mode);
    }
    free(before);
    return true;
}

#else

#include <pthread.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int64_t mapc__system_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * MAPC_SECOND + now.tv_nsec;
}

void mapc__system_sleep(int64_t duration) {
    struct timespec span = {(time_t)(duration / MAPC_SECOND), (long)(duration % MAPC_SECOND)};
    nanosleep(&span, NULL); // a signal cuts it short, which is what a loop wants
}

uint32_t mapc__system_processors(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

void mapc_catch_stop_signals(void (*handler)(int signal)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *enter_thread(void *context) {
    Thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

static bool launch(Thread *thread) {
    sigset_t stops;
    sigset_t before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    bool launched = pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return launched;
}

void mapc__thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

struct Monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

Monitor *mapc__monitor_create(void) {
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor && pthread_mutex_init(&monitor->lock, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0) {
            return monitor;
        }
        pthread_mutex_destroy(&monitor->lock);
    }
    free(monitor);
    return NULL;
}

void mapc__monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void mapc__monitor_enter(Monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void mapc__monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void mapc__monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void mapc__monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

bool mapc__system_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool mapc__system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void mapc__system_remove(const char *path) {
    unlink(path);
}

bool mapc__system_replaceable(const char *path) {
    struct stat info;
    return stat(path, &info) != 0 || S_ISREG(info.st_mode);
}

unsigned long mapc__system_process_id(void) {
    return (unsigned long)getpid();
}

bool mapc__system_in_c_locale(void (*run)(void *context), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return false;
    }
    locale_t before = uselocale(plain);
    run(context);
    uselocale(before);
    freelocale(plain);
    return true;
}

#endif

Thread *mapc__thread_start(void (*run)(void *context), void *context) {
    Thread *thread = malloc(sizeof *thread);
    if (thread) {
        *thread = (Thread){.run = run, .context = context};
        if (launch(thread)) {
            return thread;
        }
    }
    free(thread);
    return NULL;
}
