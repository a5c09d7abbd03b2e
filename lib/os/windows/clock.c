#include "win32.h"

#include "os/system.h"

double clock_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

double clock_processor_seconds(void) {
    FILETIME start;
    FILETIME end;
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetProcessTimes(GetCurrentProcess(), &start, &end, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

void clock_sleep(uint32_t milliseconds) {
    Sleep(milliseconds);
}
