// The counts and lists of a change to a ledger, as `build` and `diff` both give them.
#pragma once

#include "json_report.h"
#include "ledger/changes.h"

// A table of live, kept, new and retired keys by level.
void add_tally_table(Text *out, const Changes *changes);

// A new report, with the fields "levels", "new", "retired" and the other lists.
cJSON *changes_json(Arena *arena, const Changes *changes);

// Adds an object with the fields "level" and "key" to a list.
cJSON *add_key_json(cJSON *list, Level level, const char *key);

// The field "revision": that one, or else the ledger's latest or null.
void add_revision_field(cJSON *report, uint32_t number, const char *id);
void add_head_json(Arena *arena, cJSON *report, const Ledger *ledger);

// A few words on one change, such as "painted over; heir ankara_k3x9". Names are not escaped.
const char *describe_change(Arena *arena, const Changes *changes, ChangeType type, Change change);

// Such as "paris 120 px, melun 30 px and 2 more", with no more than `most` keys.
const char *describe_shares(Arena *arena, Shares shares, uint32_t most);

// A field that gives each key's pixels.
void add_shares_json(cJSON *row, const char *name, Shares shares);

// How a merge changed an id or a color: in words, and as fields.
const char *describe_reissue(Arena *arena, const Facts *before, const Facts *now);
void add_reissue_json(cJSON *row, const Facts *before, const Facts *now);

// One line for each of the first `most` changes of a type, under a heading. Nothing if none.
void add_change_list(Text *out, const Changes *changes, ChangeType type, uint32_t most);

// Whether the level has or had any place: a map need not have continents.
bool tally_is_used(const Tally *tally);
