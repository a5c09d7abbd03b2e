// Time, for timings and for waiting. No output may depend on it.
#pragma once

#include <stdint.h>

// From some fixed moment. It never steps back.
double clock_seconds(void);

// What all the threads of this process have used.
double clock_processor_seconds(void);

// A signal may end it early.
void clock_sleep(uint32_t milliseconds);
