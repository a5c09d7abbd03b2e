// What went wrong, where, and what to do. Libraries collect these; only programs print them.
#pragma once

#include "base/diag_names.h"
#include "base/geometry.h"
#include "base/text.h"

// The values are the exit statuses that they lead to.
typedef enum {
    SEVERITY_WARNING = 0,
    SEVERITY_GATE = 1,   // the input is sound, but a gate or check says no
    SEVERITY_ERROR = 2,  // bad usage or bad input
    SEVERITY_SYSTEM = 3, // disk, memory, a held lock
} Severity;

// Any part may be left zero.
typedef struct {
    const char *file;
    uint32_t line, column;
} Where;

typedef struct {
    Severity severity;
    DiagId id;
    Where where;
    const char *message;
    const char *hint; // what to do, or NULL
    Strings keys;     // of the places that it is about
    bool has_point;
    Point point; // a pixel of the map, where the editor marks it
} Diagnostic;

// Start one as `(Diagnostics){.arena = arena}`. It belongs to one thread at a time.
typedef struct {
    Arena *arena;
    VEC(Diagnostic) list;
    uint32_t failures; // all but the warnings
    Severity worst;
} Diagnostics;

// The path and the message are copied.
void diag_add(Diagnostics *diags, Severity severity, DiagId id, Where where, const char *format,
              ...) PRINTF_LIKE(5);

#define diag_warning(diags, ...) diag_add(diags, SEVERITY_WARNING, __VA_ARGS__)
#define diag_gate(diags, ...) diag_add(diags, SEVERITY_GATE, __VA_ARGS__)
#define diag_error(diags, ...) diag_add(diags, SEVERITY_ERROR, __VA_ARGS__)
#define diag_system(diags, ...) diag_add(diags, SEVERITY_SYSTEM, __VA_ARGS__)

// Gives the latest diagnostic its hint.
void diag_hint(Diagnostics *diags, const char *format, ...) PRINTF_LIKE(2);

// Adds a place that the latest diagnostic is about, so that "allow" can name it.
void diag_about(Diagnostics *diags, const char *key);

// Says where on the map the latest diagnostic is. That is not a pixel of a picture of another size.
void diag_at(Diagnostics *diags, Point point);

// The hint "did you mean ...?", or `otherwise` if `nearest` is NULL.
void diag_suggest(Diagnostics *diags, const char *nearest, const char *otherwise);

// Copies all of `more`, as a task on another thread collected them.
void diag_append(Diagnostics *diags, const Diagnostics *more);

// What is wrong with one row is often wrong with thousands, so this copies only the first of
// `found`, and sums up the rest as so many more `things`.
enum { MAX_LISTED_FAULTS = 20 };
void diag_append_capped(const Diagnostics *found, const char *path, const char *things,
                        Diagnostics *diags);

// The first diagnostic with that id, or NULL.
const Diagnostic *diag_find(const Diagnostics *diags, DiagId id);

// How a message at `from` points to `other`: "line 97", or "seas.csv:97" in another file.
const char *where_from(Arena *arena, Where from, Where other);
