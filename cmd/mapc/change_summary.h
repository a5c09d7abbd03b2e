// The counts and lists of a change to a ledger, as `build` and `diff` both give them.
#pragma once

#include "ledger/changes.h"

// A table of live, kept, new and retired keys by level.
void add_tally_table(Text *out, const Changes *changes);

// The fields "levels", "new", "retired" and the other lists, without the braces around them.
void add_changes_json(Text *out, const Changes *changes);

// A few words on one change, such as "painted over; heir ankara_k3x9". Names are not escaped.
const char *describe_change(Arena *arena, const Changes *changes, ChangeType type, Change change);

// How a merge changed an id or a color: in words, and as fields that each open with a comma.
const char *describe_reissue(Arena *arena, const Facts *before, const Facts *now);
void add_reissue_json(Text *out, const Facts *before, const Facts *now);

// One line for each of the first `most` changes of a type, under a heading. Nothing if none.
void add_change_list(Text *out, const Changes *changes, ChangeType type, uint32_t most);

// Whether the level has or had any place: a map need not have continents.
bool tally_is_used(const Tally *tally);
