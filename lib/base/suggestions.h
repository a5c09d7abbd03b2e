// Finding a like name takes a look at every known one, so only the first errors get a suggestion.
#pragma once

#include "base/diag.h"

enum { MAX_SUGGESTIONS = MAX_LISTED_FAULTS };

// Whether the latest error is among those.
static inline bool suggestion_is_due(const Diagnostics *diags) {
    return diags->failures <= MAX_SUGGESTIONS;
}
