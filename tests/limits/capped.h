// Runs mapc under limits on its address space and processor time.
#pragma once

#include "support/program.h"

// A sanitizer reserves terabytes and is slow, so a sanitized build gets no cap on memory, and more
// time. Running out of time ends the program with a signal.
Outcome run_capped(uint32_t kibibytes, uint32_t seconds, const char *const *words);

#define capped(mebibytes, seconds, ...) \
    run_capped((mebibytes)*1024, seconds, (const char *[]){__VA_ARGS__, NULL})

// Expects status 2, a short message that holds `part`, and nothing written.
void expect_refusal(Outcome outcome, const char *part);

// `start`, then `count` times `middle`, then `end`.
const char *repeated(const char *start, const char *middle, size_t count, const char *end);
