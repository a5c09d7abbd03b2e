// The report for programs and spreadsheets.
#include "change_summary.h"
#include "escape.h"
#include "report_forms.h"

static void add_csv_group(Text *out, const char *by, const char *group, const char *name,
                          const Count *levels) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (count_issued(levels[level])) {
            text_addf(out, "%s,%s,", by, group);
            add_csv(out, name ? name : "");
            text_addf(out, ",%s,%u,%u,%u,%u\r\n", LEVEL_NAMES[level], levels[level].live,
                      levels[level].dormant, levels[level].retired, count_issued(levels[level]));
        }
    }
}

// A spreadsheet would take an id such as 12e4567890123456 for a number, so it gets a word first.
static void add_csv_revision(Text *out, const Report *report, uint32_t index) {
    const char *id =
        revision_id_text(out->arena, ledger_history(&report->ledger)->revisions.items[index].id);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Turnover *turnover = &report->totals.revisions[index][level];
        if (report_has_level(report, level)) {
            text_addf(out, "revision,%u,id %s,%s,%u,,%u,%u\r\n", index + 1, id, LEVEL_NAMES[level],
                      turnover->live, turnover->retired, turnover->issued);
        }
    }
}

void add_report_csv(Text *out, const Report *report) {
    text_add(out, "by,group,name,level,live,dormant,retired,issued\r\n");
    if (report->by_level) {
        add_csv_group(out, "level", "all", NULL, report->totals.levels);
    }
    for (Kind kind = 0; report->by_kind && kind < KIND_COUNT; kind++) {
        add_csv_group(out, "kind", KIND_NAMES[kind], NULL, report->totals.kinds[kind]);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Holdings holdings = report->within[level]
                                ? totals_within(out->arena, &report->ledger, level)
                                : (Holdings){0};
        for (uint32_t i = 0; i < holdings.count; i++) {
            const Record *record = holdings.items[i].record;
            add_csv_group(out, LEVEL_NAMES[level], record->key, record->facts.name,
                          holdings.items[i].levels);
        }
    }
    for (uint32_t i = 0;
         report->by_revision && i < ledger_history(&report->ledger)->revisions.count; i++) {
        add_csv_revision(out, report, i);
    }
}

// Of the levels below `end`.
static void add_counts_json(Text *out, const Count *levels, Level end) {
    for (Level level = 0; level < end; level++) {
        text_addf(out, "%s\"%s\": {\"live\": %u, \"dormant\": %u, \"retired\": %u}",
                  level ? ", " : "{", LEVEL_NAMES[level], levels[level].live, levels[level].dormant,
                  levels[level].retired);
    }
    text_add_char(out, '}');
}

static void add_revision_json(Text *out, const Report *report, uint32_t index) {
    const Revision *revisions = ledger_history(&report->ledger)->revisions.items;
    text_addf(out, "{\"number\": %u, \"id\": \"%s\", \"parents\": [", index + 1,
              revision_id_text(out->arena, revisions[index].id));
    for (uint32_t p = 0; p < revisions[index].parent_count; p++) {
        text_addf(out, "%s\"%s\"", p ? ", " : "",
                  revision_id_text(out->arena, revisions[revisions[index].parents[p]].id));
    }
    text_add(out, "], \"levels\": ");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Turnover *turnover = &report->totals.revisions[index][level];
        text_addf(out, "%s\"%s\": {\"live\": %u, \"new\": %u, \"changed\": %u, \"retired\": %u}",
                  level ? ", " : "{", LEVEL_NAMES[level], turnover->live, turnover->issued,
                  turnover->changed, turnover->retired);
    }
    text_add(out, "}}");
}

static void add_holdings_json(Text *out, const Report *report, Level level) {
    Holdings holdings = totals_within(out->arena, &report->ledger, level);
    text_addf(out, ",\n \"%ss\": [", LEVEL_NAMES[level]);
    for (uint32_t i = 0; i < holdings.count; i++) {
        const Record *record = holdings.items[i].record;
        text_addf(out, "%s\n  {\"key\": \"%s\", \"id\": %u, \"status\": \"%s\", \"name\": ",
                  i ? "," : "", record->key, record->facts.id, record_status(record));
        text_add_json(out, record->facts.name);
        text_add(out, ", \"levels\": ");
        add_counts_json(out, holdings.items[i].levels, level);
        text_add_char(out, '}');
    }
    text_add_char(out, ']');
}

void add_report_json(Text *out, const Report *report) {
    text_add(out, "{\"levels\": ");
    add_counts_json(out, report->totals.levels, LEVEL_COUNT);
    text_add(out, ",\n \"kinds\": {");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        text_addf(out, "%s\n  \"%s\": ", kind ? "," : "", KIND_NAMES[kind]);
        add_counts_json(out, report->totals.kinds[kind], LEVEL_COUNT);
    }
    text_add(out, "},\n \"revisions\": [");
    for (uint32_t i = 0; i < ledger_history(&report->ledger)->revisions.count; i++) {
        text_add(out, i ? ",\n  " : "\n  ");
        add_revision_json(out, report, i);
    }
    text_add(out, "],\n \"reissued\": [");
    for (uint32_t i = 0; i < report->totals.reissues.count; i++) {
        const Reissue *reissue = &report->totals.reissues.items[i];
        const Record *record = ledger_record(&report->ledger, reissue->record);
        text_addf(out, "%s\n  {\"level\": \"%s\", \"key\": \"%s\", \"revision\": %u", i ? "," : "",
                  LEVEL_NAMES[record->level], record->key, reissue->revision + 1);
        add_reissue_json(out, &reissue->before, &reissue->after);
        text_add_char(out, '}');
    }
    text_add_char(out, ']');
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (report->within[level]) {
            add_holdings_json(out, report, level);
        }
    }
    text_add(out, "}\n");
}
