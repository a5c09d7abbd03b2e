// What --json prints: a cJSON tree, laid out so that grep can pick a row from it.
//
// Each report_add function adds a field to an object or, where `name` is NULL, an item to an array.
// `name` is a word of ours or a key, and must last as long as the report.
#pragma once

#include "ledger/facts.h"

#include <cJSON.h>

// An empty object. All of cJSON's memory now comes from `arena`, so nothing is freed or can be
// NULL.
cJSON *report_create(Arena *arena);

cJSON *report_add_object(cJSON *parent, const char *name);
cJSON *report_add_array(cJSON *parent, const char *name);

// Gives each member of an object or array a line of its own, and returns it.
cJSON *report_in_rows(cJSON *container);

static inline cJSON *report_add_rows(cJSON *parent, const char *name) {
    return report_in_rows(report_add_array(parent, name));
}

// NULL is added as null. A byte that is not UTF-8 is printed as U+FFFD.
void report_add_string(cJSON *parent, const char *name, const char *string);

void report_add_int(cJSON *parent, const char *name, int64_t number);
void report_add_bool(cJSON *parent, const char *name, bool value);

// These two are spelled as in the ledger.
void report_add_fact(cJSON *parent, const char *name, const Facts *facts, Fact fact);
void report_add_point(cJSON *parent, const char *name, Point point);

// All on one line, but for the rows, and with a line feed at the end.
void report_print(Text *out, const cJSON *report);
