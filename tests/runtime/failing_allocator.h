// The linker sends malloc and its kin here, so that a test can have them fail on its own thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `count` of them fail, from the nth on. The next is the first.
void fail_allocations(int64_t nth, int64_t count);

// Whether one has failed.
bool stop_failing_allocations(void);

// By this thread, since it began.
size_t bytes_asked_for(void);
