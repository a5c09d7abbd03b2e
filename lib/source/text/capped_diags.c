#include "source/text/capped_diags.h"

#include "base/geometry.h"

void diag_append_capped(const Diagnostics *found, const char *path, const char *things,
                        Diagnostics *diags) {
    Diagnostics first = *found;
    first.list.count = MIN(found->list.count, MAX_LISTED_FAULTS);
    diag_append(diags, &first);
    if (found->list.count > MAX_LISTED_FAULTS) {
        diag_add(diags, found->worst, DIAG_MORE_FAULTS, (Where){.file = path}, "and %u more %s",
                 found->list.count - MAX_LISTED_FAULTS, things);
    }
}
