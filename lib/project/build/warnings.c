// Which warnings are heard, and whether they stop a build.
#include "project/build/steps.h"

static bool is_allowed(const MapFile *map, const Diagnostic *found) {
    bool allowed = found->keys.count > 0;
    FOR_VALUES (key, found->keys) {
        allowed = allowed && map_allows(map, found->id, key);
    }
    return found->severity == SEVERITY_WARNING && (allowed || map_allows(map, found->id, NULL));
}

void warnings_drop_allowed(const MapFile *map, Diagnostics *diags) {
    uint32_t kept = 0;
    FOR_EACH (found, diags->list) {
        if (!is_allowed(map, found)) {
            diags->list.items[kept++] = *found;
        }
    }
    diags->list.count = kept;
}

void warnings_gate(const MapFile *map, Diagnostics *diags) {
    uint32_t count = 0;
    const Diagnostic *first = NULL;
    FOR_EACH (diag, diags->list) {
        // That one only advises a flag, and builds without the flag must go on passing.
        if (diag->severity == SEVERITY_WARNING && diag->id != DIAG_IDS_NOT_SOUGHT) {
            first = first ? first : diag;
            count++;
        }
    }
    if (!first) {
        return;
    }
    const char *name = diag_name(first->id);
    diag_gate(diags, DIAG_STRICT, (Where){.file = map->path},
              "there %s %u warning%s, and --strict forbids that", count == 1 ? "is" : "are", count,
              plural(count));
    diag_hint(diags, "fix what they name, or list those that are meant: \"allow\": [\"%s\"]", name);
}
