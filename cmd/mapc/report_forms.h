// The forms in which `mapc report` reports.
#pragma once

#include "command.h"
#include "ledger/totals.h"

typedef struct {
    const Ledger *ledger;
    Totals totals;
    bool by_level, by_kind, by_revision;
    bool within[LEVEL_COUNT]; // by each place of that level
} Report;

// Unless `whole`, it lists only the latest of the ids and colors that merges gave anew.
void add_report_text(Text *out, const Report *report, bool whole);
void add_report_csv(Text *out, const Report *report);

// Always holds the levels, kinds and revisions.
void add_report_json(Text *out, const Report *report);

// Whether the ledger ever had a key of that level.
static inline bool report_has_level(const Report *report, Level level) {
    return count_issued(report->totals.levels[level]) > 0;
}
