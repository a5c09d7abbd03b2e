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
    const char *id = history_id_text(out->arena, ledger_history(report->ledger), index);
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
        PlaceTotalsList places = report->within[level]
                                     ? totals_within(out->arena, report->ledger, level)
                                     : (PlaceTotalsList){0};
        FOR_EACH (place, places) {
            const Record *record = place->record;
            add_csv_group(out, LEVEL_NAMES[level], record->key, facts_any_name(&record->facts),
                          place->levels);
        }
    }
    for (uint32_t i = 0; report->by_revision && i < ledger_history(report->ledger)->revisions.count;
         i++) {
        add_csv_revision(out, report, i);
    }
}

// Of the levels below `end`.
static void add_counts_json(cJSON *parent, const char *name, const Count *levels, Level end) {
    cJSON *by_level = report_add_object(parent, name);
    for (Level level = 0; level < end; level++) {
        cJSON *counts = report_add_object(by_level, LEVEL_NAMES[level]);
        report_add_int(counts, "live", levels[level].live);
        report_add_int(counts, "dormant", levels[level].dormant);
        report_add_int(counts, "retired", levels[level].retired);
    }
}

static void add_revision_json(Arena *arena, cJSON *row, const Report *report, uint32_t index) {
    const History *history = ledger_history(report->ledger);
    const Revision *revision = &history->revisions.items[index];
    report_add_int(row, "number", index + 1);
    report_add_string(row, "id", history_id_text(arena, history, index));
    cJSON *parents = report_add_array(row, "parents");
    for (uint32_t p = 0; p < revision->parent_count; p++) {
        report_add_string(parents, NULL, history_id_text(arena, history, revision->parents[p]));
    }
    report_add_int(row, "outlined", report->totals.revisions[index][LEVEL_LOCATION].outlined);
    cJSON *by_level = report_add_object(row, "levels");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Turnover *turnover = &report->totals.revisions[index][level];
        cJSON *counts = report_add_object(by_level, LEVEL_NAMES[level]);
        report_add_int(counts, "live", turnover->live);
        report_add_int(counts, "new", turnover->issued);
        report_add_int(counts, "changed", turnover->changed);
        report_add_int(counts, "retired", turnover->retired);
    }
}

static void add_holdings_json(Arena *arena, cJSON *json, const Report *report, Level level) {
    PlaceTotalsList places = totals_within(arena, report->ledger, level);
    cJSON *list = report_add_rows(json, string_format(arena, "%ss", LEVEL_NAMES[level]));
    FOR_EACH (place, places) {
        const Record *record = place->record;
        cJSON *row = report_add_object(list, NULL);
        report_add_string(row, "key", record->key);
        report_add_int(row, "id", record->facts.id);
        report_add_string(row, "status", record_status(record));
        report_add_string(row, "name", facts_any_name(&record->facts));
        add_counts_json(row, "levels", place->levels, level);
    }
}

void add_report_json(Text *out, const Report *report) {
    cJSON *json = report_create(out->arena);
    add_counts_json(json, "levels", report->totals.levels, LEVEL_COUNT);
    cJSON *kinds = report_in_rows(report_add_object(json, "kinds"));
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        add_counts_json(kinds, KIND_NAMES[kind], report->totals.kinds[kind], LEVEL_COUNT);
    }
    cJSON *revisions = report_add_rows(json, "revisions");
    for (uint32_t i = 0; i < ledger_history(report->ledger)->revisions.count; i++) {
        add_revision_json(out->arena, report_add_object(revisions, NULL), report, i);
    }
    cJSON *reissued = report_add_rows(json, "reissued");
    FOR_EACH (reissue, report->totals.reissues) {
        const Record *record = ledger_record(report->ledger, reissue->record);
        cJSON *row = add_key_json(reissued, record->level, record->key);
        report_add_int(row, "revision", reissue->revision + 1);
        add_reissue_json(row, &reissue->before, &reissue->after);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (report->within[level]) {
            add_holdings_json(out->arena, json, report, level);
        }
    }
    report_print(out, json);
}
