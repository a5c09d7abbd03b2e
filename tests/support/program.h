// Runs programs as a user would. A suite that calls test_mapc() needs add_command_suite().
#pragma once

#include "support/support.h"

typedef struct {
    int status;
    const char *out, *err;
} Outcome;

// Runs a program in the scratch folder. The words end with NULL.
Outcome test_run(const char *const *words);

// Like test_run(), but fails the test, showing the output, unless it ends with `status`.
Outcome test_run_expecting(int status, const char *const *words);

#define test_program(status, ...) test_run_expecting(status, (const char *[]){__VA_ARGS__, NULL})
#define test_mapc(status, ...) test_program(status, MAPC_PROGRAM, __VA_ARGS__)

#define expect_contains(text, part) \
    cr_expect(strstr(text, part), "\"%s\" is missing from:\n%s", part, text)
