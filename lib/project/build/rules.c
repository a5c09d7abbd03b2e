#include "project/build/steps.h"

#include <stdlib.h>

// Rules only rise, and no name can hold these words, whose quotes it would escape.
int32_t rules_recorded(const char *text) {
    static const char EVENT[] = "\"quota\":\"" RULES_QUOTA "\",\"count\":";
    int32_t rules = strstr(text, "\"new\":") ? RULES_1 : 0;
    for (const char *at = strstr(text, EVENT); at; at = strstr(at + 1, EVENT)) {
        long count = strtol(at + sizeof EVENT - 1, NULL, 10);
        rules = count > rules ? (int32_t)MIN(count, INT32_MAX) : rules;
    }
    return rules;
}

bool rules_settle(const char *ledger, int32_t recorded, int32_t for_new_ledger, MapFile *map,
                  Diagnostics *diags) {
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
