// The forms in which diff, show and query answer: for people, and for programs.
#pragma once

#include "command.h"
#include "ledger/life.h"
#include "project/history/diff.h"
#include <mapc/pack.h>

void add_diff_text(Text *out, const Diff *diff);
void add_diff_json(Text *out, const Diff *diff);

// The counts, and an annotation for each breach, each retired key and each lost or changed
// connection.
void add_diff_annotations(Text *out, const Diff *diff);

// It opens with the gates among `diags`. Long lists are cut to fit a comment, unless `whole`.
void add_diff_markdown(Text *out, const Diff *diff, const Diagnostics *diags, bool whole);

// A sentence on how far the newer side is behind, for a diff where it is. Names are not escaped.
const char *describe_lag(Arena *arena, const Diff *diff);

// Such as "lost straits".
const char *connection_title(Arena *arena, ConnectionType type, ConnectionFate fate);

void add_lives_text(Text *out, const Ledger *ledger, Indexes records);
void add_lives_json(Text *out, const Ledger *ledger, Indexes records);

void query_report_pack(Text *out, const MapcPack *pack, bool json);
// `pixel` is the one that the key was found at, or NULL.
void query_report_key(Text *out, const MapcPack *pack, MapcLevel level, const char *key,
                      const MapcPoint *pixel, bool json);
void query_report_path(Text *out, const MapcPack *pack, MapcPath path, bool json);
