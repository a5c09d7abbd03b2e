// The forms in which `mapc diff` reports.
#pragma once

#include "command.h"
#include "project/history/diff.h"

void add_diff_text(Text *out, const Diff *diff);
void add_diff_json(Text *out, const Diff *diff);

// The counts, and an annotation for each breach and each retired key.
void add_diff_annotations(Text *out, const Diff *diff);

// It opens with the gates among `diags`. Long lists are cut to fit a comment, unless `whole`.
void add_diff_markdown(Text *out, const Diff *diff, const Diagnostics *diags, bool whole);

// A sentence on how far the newer side is behind, for a diff where it is. Names are not escaped.
const char *describe_lag(Arena *arena, const Diff *diff);
