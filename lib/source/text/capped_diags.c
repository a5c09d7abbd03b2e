#include "source/text/capped_diags.h"

#include "base/geometry.h"

void diag_append_capped(const Diagnostics *found, const char *path, const char *things,
                        Diagnostics *diags) {
    for (uint32_t i = 0; i < MIN(found->list.count, MAX_LISTED_FAULTS); i++) {
        const Diagnostic *one = &found->list.items[i];
        diag_add(diags, one->severity, one->name, one->where, "%s", one->message);
        if (one->hint) {
            diag_hint(diags, "%s", one->hint);
        }
    }
    if (found->list.count > MAX_LISTED_FAULTS) {
        diag_add(diags, found->worst, "more-faults", (Where){.file = path}, "and %u more %s",
                 found->list.count - MAX_LISTED_FAULTS, things);
    }
}
