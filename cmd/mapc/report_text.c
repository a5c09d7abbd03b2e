#include "change_summary.h"
#include "report_forms.h"

enum { LISTED_REISSUES = 20, LABEL_WIDTH = 12 };

static void begin_part(Text *out) {
    text_add(out, out->size ? "\n" : "");
}

static void add_count(Text *out, Level level, Count count) {
    text_addf(out, "%-12s %8u %8u %8u %8u\n", LEVEL_NAMES[level], count.live, count.dormant,
              count.retired, count_issued(count));
}

static void add_count_header(Text *out) {
    text_addf(out, "%-12s %8s %8s %8s %8s\n", "level", "live", "dormant", "retired", "issued");
}

static void add_levels(Text *out, const Report *report) {
    begin_part(out);
    add_count_header(out);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (report_has_level(report, level)) {
            add_count(out, level, report->totals.levels[level]);
        }
    }
}

// One row for each level that the group has, with its label on each, so that grep can pick it.
static void add_group(Text *out, const char *label, int width, const Count *levels) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (count_issued(levels[level])) {
            text_addf(out, "%-*s ", width, label);
            add_count(out, level, levels[level]);
        }
    }
}

static void add_group_header(Text *out, const char *title, int width) {
    begin_part(out);
    text_addf(out, "%-*s ", width, title);
    add_count_header(out);
}

static void add_holdings(Text *out, const Report *report, Level level) {
    PlaceTotalsList places = totals_within(out->arena, report->ledger, level);
    int width = LABEL_WIDTH;
    FOR_EACH (place, places) {
        width = MAX(width, (int)strlen(place->record->key));
    }
    add_group_header(out, LEVEL_NAMES[level], width);
    FOR_EACH (place, places) {
        add_group(out, place->record->key, width, place->levels);
    }
}

static void add_revision(Text *out, const Report *report, uint32_t index) {
    const Revision *revision = &ledger_history(report->ledger)->revisions.items[index];
    const Turnover *levels = report->totals.revisions[index];
    Turnover above = {0};
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        above.live += levels[level].live;
        above.issued += levels[level].issued;
        above.retired += levels[level].retired;
    }
    const Turnover *locations = &levels[LEVEL_LOCATION];
    text_addf(out, "%8u  %s %9u %7u %7u %9u %7u %7u", index + 1,
              revision_id_text(out->arena, revision->id), locations->live, locations->issued,
              locations->retired, above.live, above.issued, above.retired);
    if (revision->parent_count == 2) {
        text_addf(out, "  merges %u and %u", revision->parents[0] + 1, revision->parents[1] + 1);
    } else if (revision->parent_count == 1 && revision->parents[0] + 1 != index) {
        text_addf(out, "  follows %u", revision->parents[0] + 1);
    }
    if (locations->outlined) {
        text_addf(out, "  adds %u outline%s", locations->outlined, plural(locations->outlined));
    }
    text_add_char(out, '\n');
}

static void add_reissues(Text *out, const Report *report, bool whole) {
    uint32_t count = report->totals.reissues.count;
    uint32_t first = whole ? 0 : count - MIN(count, LISTED_REISSUES);
    if (count) {
        text_addf(out, "\nreissued by merges (%u)\n", count);
    }
    if (first) {
        text_addf(out, "  %u earlier ones; --verbose lists them\n", first);
    }
    for (uint32_t i = first; i < count; i++) {
        const Reissue *reissue = &report->totals.reissues.items[i];
        const Record *record = ledger_record(report->ledger, reissue->record);
        text_addf(out, "  %s %s: %s, in revision %u\n", LEVEL_NAMES[record->level], record->key,
                  describe_reissue(out->arena, &reissue->before, &reissue->after),
                  reissue->revision + 1);
    }
}

static void add_revisions(Text *out, const Report *report, bool whole) {
    begin_part(out);
    text_addf(out, "%26s %25s %25s\n", "", "------- locations -------",
              "------ higher levels ----");
    text_addf(out, "%8s  %-16s %9s %7s %7s %9s %7s %7s\n", "revision", "id", "live", "new",
              "retired", "live", "new", "retired");
    for (uint32_t i = 0; i < ledger_history(report->ledger)->revisions.count; i++) {
        add_revision(out, report, i);
    }
    add_reissues(out, report, whole);
}

void add_report_text(Text *out, const Report *report, bool whole) {
    if (report->by_level) {
        add_levels(out, report);
    }
    if (report->by_kind) {
        add_group_header(out, "kind", LABEL_WIDTH);
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            add_group(out, KIND_NAMES[kind], LABEL_WIDTH, report->totals.kinds[kind]);
        }
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (report->within[level]) {
            add_holdings(out, report, level);
        }
    }
    if (report->by_revision) {
        add_revisions(out, report, whole);
    }
}
