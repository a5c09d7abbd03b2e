// What a map and its mod each said at the import, and what exports have written since. By this an
// export tells a change to the map from one that the modder has made in the mod.
#pragma once

#include "base/diag.h"
#include "base/table.h"

typedef enum {
    SAID_BY_MAP = '=',
    SAID_BY_MOD = '<', // only where that was something else
    SAID_BY_EXPORT = '+',
} SaidBy;

// A fact is a field of a subject, such as the color of 12. Its value is text, or NULL for none.
typedef struct {
    Arena *arena;
    Table lines;    // each whole
    Table imported; // from the start of a line of the map or the mod, to its index in `values`
    Strings values;
    Text text; // of the file
    bool has_grown;
} Baseline;

Baseline baseline_create(Arena *arena);
bool baseline_read(Arena *arena, const char *path, Baseline *baseline, Diagnostics *diags);

void baseline_add(Baseline *baseline, SaidBy by, const char *subject, const char *field,
                  const char *value);

// What the map or the mod said at the import.
const char *baseline_imported(const Baseline *baseline, SaidBy by, const char *subject,
                              const char *field);

bool baseline_was_exported(const Baseline *baseline, const char *subject, const char *field,
                           const char *value);

typedef struct {
    Slice subject, value;
} ExportedFact;

typedef VEC(ExportedFact) ExportedFacts;

// All that exports have said of a field. Adding to the baseline leaves them valid.
ExportedFacts baseline_exports_of(const Baseline *baseline, const char *field);
