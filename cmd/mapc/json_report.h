// What --json prints: a cJSON tree, laid out so that grep can pick a row from it.
//
// Each report_add function adds a field to an object or, where `name` is NULL, an item to an array.
// `name` is a word of ours, and must last as long as the report.
#pragma once

#include "base/geometry.h"
#include "base/text.h"

#include <cJSON.h>

// An empty object. All of cJSON's memory now comes from `arena`, so nothing is freed or can be
// NULL.
cJSON *report_create(Arena *arena);

cJSON *report_add_object(cJSON *parent, const char *name);
cJSON *report_add_array(cJSON *parent, const char *name);

// Gives each member of an object or array a line of its own, and returns it.
cJSON *report_in_rows(cJSON *container);

// NULL is added as null. A byte that is not UTF-8 becomes U+FFFD.
void report_add_string(cJSON *parent, const char *name, const char *string);

void report_add_int(cJSON *parent, const char *name, int64_t number);
void report_add_bool(cJSON *parent, const char *name, bool value);
void report_add_point(cJSON *parent, const char *name, Point point);

// A value that is JSON already.
void report_add_raw(cJSON *parent, const char *name, const char *value);

// All on one line, but for the rows, and with a line feed at the end.
void report_print(Text *out, const cJSON *report);
