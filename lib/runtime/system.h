// All that the runtime asks of the operating system, for POSIX and for Windows, but for opening a
// file, which is the loader's.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

int64_t mapc__system_now(void);
void mapc__system_sleep(int64_t duration);
uint32_t mapc__system_processors(void);

typedef struct Thread Thread;

// NULL if there is none to be had. Signals are left to the program's own threads.
Thread *mapc__thread_start(void (*run)(void *context), void *context);
void mapc__thread_join(Thread *thread);

// A lock with a condition.
typedef struct Monitor Monitor;

Monitor *mapc__monitor_create(void);
void mapc__monitor_destroy(Monitor *monitor);
void mapc__monitor_enter(Monitor *monitor);
void mapc__monitor_leave(Monitor *monitor);
void mapc__monitor_wait(Monitor *monitor);
void mapc__monitor_wake_all(Monitor *monitor);

// These set errno when they fail.
bool mapc__system_sync(FILE *file);
bool mapc__system_replace(const char *from, const char *to);
void mapc__system_remove(const char *path);

// False for a device, a pipe or a folder, none of which a file should be renamed over.
bool mapc__system_replaceable(const char *path);

unsigned long mapc__system_process_id(void);

// Calls `run` with this thread in the "C" locale, whatever the program has set. False, without the
// call, if memory ran out.
bool mapc__system_in_c_locale(void (*run)(void *context), void *context);
