#include "os/file.h"
#include "project/build/steps.h"

#include <stdlib.h>

// The sources are read while the ledger is, so this looks at its text alone. Rules only rise, and
// no name can hold these words, whose quotes it would escape. 0 for a ledger with no keys.
static int32_t recorded_rules(Arena *arena, const char *path) {
    static const char EVENT[] = "\"quota\":\"" RULES_QUOTA "\",\"count\":";
    Arena *scratch = arena_child(arena);
    Slice text;
    int32_t rules = 0;
    if (file_exists(path) &&
        file_read(scratch, path, (Where){0}, &text, &(Diagnostics){.arena = scratch}) &&
        strstr(text.bytes, "\"new\":")) {
        rules = RULES_1;
        for (const char *at = strstr(text.bytes, EVENT); at; at = strstr(at + 1, EVENT)) {
            long count = strtol(at + sizeof EVENT - 1, NULL, 10);
            rules = MAX(rules, (int32_t)MIN(count, INT32_MAX));
        }
    }
    arena_destroy(scratch);
    return rules;
}

bool rules_settle(Arena *arena, const char *ledger, int32_t for_new_ledger, MapFile *map,
                  Diagnostics *diags) {
    int32_t recorded = recorded_rules(arena, ledger);
    if (recorded > LATEST_RULES) {
        diag_error(diags, DIAG_NEWER_LEDGER, (Where){.file = ledger},
                   "the ledger goes by rules %d, and this version knows them up to %d", recorded,
                   LATEST_RULES);
        diag_hint(diags, "use a newer mapc");
        return false;
    }
    if (map->rules && map->rules < recorded) {
        diag_error(diags, DIAG_OLDER_RULES, map->rules_where,
                   "the ledger has gone on to rules %d, and cannot go back to %d", recorded,
                   map->rules);
        diag_hint(diags, "remove \"rules\", or restore the ledger from before the change");
        return false;
    }
    if (!map->rules) {
        map->rules = recorded ? recorded : for_new_ledger;
    }
    return true;
}
