#include "project/build/gates.h"

enum { LEAST_DEFAULT_LIMIT = 100 };

void gate_max_retired(const Changes *changes, int64_t limit, Severity severity,
                      Diagnostics *diags) {
    uint32_t retired = changes->levels[LEVEL_LOCATION].counts[CHANGE_RETIRED];
    if (retired > limit) {
        diag_add(diags, severity, "too-many-retired", (Where){.file = ledger_path(changes->ledger)},
                 "this change retires %u location %s, and the limit is %lld", retired,
                 retired == 1 ? "key" : "keys", (long long)limit);
        diag_hint(diags, "if that is meant, pass --max-retired %u", retired);
    }
}

int64_t gate_default_limit(const Changes *changes) {
    const Tally *tally = &changes->levels[LEVEL_LOCATION];
    return MAX((tally->kept + tally->counts[CHANGE_RETIRED]) / 5, LEAST_DEFAULT_LIMIT);
}

static void gate_location(const Record *record, const char *heir, Severity severity,
                          Diagnostics *diags) {
    if (record->facts.match == MATCH_NAME) {
        diag_add(diags, severity, "name-retires", (Where){0},
                 "the pinned location %s at %d,%d would retire for good: it is %s", record->key,
                 record->facts.center.x, record->facts.center.y, record->facts.reason);
        diag_hint(
            diags,
            "if that is meant, pass --retire-names; or move the pin to where the place now is");
    } else if (string_equal(record->facts.reason, "renamed")) {
        diag_add(diags, severity, "name-retires", (Where){0},
                 "the line for #%06x has a new key, so %s would retire for good%s%s",
                 record->facts.paint, record->key, heir ? ", with the heir " : "",
                 heir ? heir : "");
        diag_hint(diags,
                  "if that is meant, pass --retire-names; or put %s back in the \"key\" column",
                  record->key);
    }
}

void gate_names(const Changes *changes, Severity severity, Diagnostics *diags) {
    for (uint32_t i = 0; i < changes->lists[CHANGE_RETIRED].count; i++) {
        const Record *record = changes->lists[CHANGE_RETIRED].items[i].after;
        const char *heir = changes_heir(changes, record);
        if (record->level == LEVEL_LOCATION) {
            gate_location(record, heir, severity, diags);
        }
        if (record->level == LEVEL_LOCATION || record->facts.match != MATCH_NAME) {
            continue;
        }
        const char *level = LEVEL_NAMES[record->level];
        diag_add(
            diags, severity, "name-retires", (Where){0},
            "the sources no longer name the %s \"%s\", so its key %s would retire for good%s%s",
            level, record->facts.name ? record->facts.name : record->key, record->key,
            heir ? ", with the heir " : "", heir ? heir : "");
        diag_hint(diags,
                  "if that is meant, pass --retire-names; to rename it and keep the key, put %s in "
                  "the \"%s%s\" column",
                  record->key, record->level == LEVEL_AREA ? "" : level,
                  record->level == LEVEL_AREA ? "key" : "_key");
    }
}

void gate_strays(const Changes *changes, Diagnostics *diags) {
    for (uint32_t i = 0; i < changes->lists[CHANGE_STRAYED].count; i++) {
        const Record *record = changes->lists[CHANGE_STRAYED].items[i].after;
        Point born = record->birthplace;
        Point now = record->facts.center;
        diag_warning(
            diags, "strayed-key", (Where){0},
            "the %s %s has strayed %lld pixels from where it was born: from %d,%d to %d,%d",
            LEVEL_NAMES[record->level], record->key,
            (long long)floor_sqrt(
                canvas_distance2(ledger_frame(changes->ledger)->canvas, born, now)),
            born.x, born.y, now.x, now.y);
        diag_hint(diags, "check that what refers to it still makes sense there%s",
                  record->level == LEVEL_LOCATION ? ", or retire it with --redraw" : "");
    }
}
