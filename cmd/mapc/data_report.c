#include "data_report.h"

#include "base/suggestions.h"
#include "data/due.h"
#include "escape.h"
#include "json_report.h"

enum { MAX_NAMED_RECIPIENTS = 4 };

static Shares recipients_of(Arena *arena, const Ledger *ledger, const Carried *carried,
                            const CarriedRow *row) {
    return row->stands ? (Shares){0} : due_recipients(arena, ledger, row->record, carried->divides);
}

static const char *describe_retired(Arena *arena, const CarriedRow *row, Shares to) {
    Text text = {.arena = arena};
    text_addf(&text, "retired %s (%s): ", row->key, row->record->facts.reason);
    text_add(&text, to.count ? "goes to " : "has no heir, so it stays");
    for (uint32_t i = 0; i < MIN(to.count, MAX_NAMED_RECIPIENTS); i++) {
        text_addf(&text, "%s%s", i ? ", " : "", to.items[i].key);
    }
    if (to.count > MAX_NAMED_RECIPIENTS) {
        text_addf(&text, " and %u more", to.count - MAX_NAMED_RECIPIENTS);
    }
    return text.bytes;
}

static const char *describe_unknown(Arena *arena, const Ledger *ledger, Level level,
                                    const char *key, bool suggests) {
    const char *start =
        string_format(arena, "unknown %s: no %s ever had this key", key, LEVEL_NAMES[level]);
    for (Level other = 0; other < LEVEL_COUNT; other++) {
        if (record_find(ledger, other, key)) {
            return string_format(arena, "%s; it belongs to the level \"%s\"", start,
                                 LEVEL_NAMES[other]);
        }
    }
    const char *nearest = suggests ? ledger_nearest_key(arena, ledger, level, key) : NULL;
    return nearest ? string_format(arena, "%s; did you mean %s?", start, nearest) : start;
}

static void add_finding(Text *out, const DataTable *table, uint32_t row, const char *message) {
    add_where(out, (Where){table->source->path,
                           row < table->rows.count ? table->rows.items[row].line : 0, 0});
    add_plain_line(out, "%s", message);
}

static void add_findings(Text *out, Arena *scratch, const Ledger *ledger, const Carried *carried) {
    const DataTable *table = carried->table;
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < carried->rows.count; i++) {
        const CarriedRow *row = &carried->rows.items[i];
        if (!row->record) {
            add_finding(out, table, i,
                        describe_unknown(scratch, ledger, table->source->level, row->key,
                                         unknown++ < MAX_SUGGESTIONS));
        } else if (row->is_missing) {
            add_finding(out, table, i,
                        string_format(scratch, "missing %s: comes from %s", row->key,
                                      row->record->facts.origin));
        } else if (carried_is_retired(carried, i)) {
            add_finding(
                out, table, i,
                describe_retired(scratch, row, recipients_of(scratch, ledger, carried, row)));
        }
        arena_reset(scratch);
    }
    FOR_EACH (column, table->columns) {
        if (!column_is_in_table(column)) {
            add_finding(out, table, NONE,
                        string_format(scratch, "missing column \"%s\": starts %s",
                                      column->source->name,
                                      column->source->fill.type ? "from its fill" : "empty"));
        }
    }
}

void add_data_text(Text *out, const DataResult *result) {
    Arena *scratch = arena_child(out->arena);
    FOR_EACH (carried, result->tables) {
        add_findings(out, scratch, result->ledger, carried);
    }
    FOR_EACH (line, result->sets) {
        add_where(out, (Where){result->edits, line->number, 0});
        add_plain_line(out, "%s", line->sentence);
    }
    FOR_EACH (carried, result->tables) {
        const DataTable *table = carried->table;
        DataTally tally = data_tally(carried);
        if (result->written && data_is_due(carried)) {
            add_plain_line(out, "%s %s.", table->has_file ? "Fixed" : "Wrote", table->source->path);
        } else if (table->has_file) {
            add_plain_line(out, "%s has %u row%s: %u missing, %u retired, %u unknown.",
                           table->source->path, table->rows.count, plural(table->rows.count),
                           tally.missing, tally.retired, tally.unknown);
        }
    }
    if (!result->tables.count) {
        text_add(out, "The map file's \"data\" names no table.\n");
    }
    arena_destroy(scratch);
}

static void add_rows_json(Arena *arena, cJSON *json, const Ledger *ledger, const Carried *carried) {
    cJSON *missing = report_add_rows(json, "missing");
    cJSON *retired = report_add_rows(json, "retired");
    cJSON *unknown = report_add_rows(json, "unknown");
    for (uint32_t i = 0; i < carried->rows.count; i++) {
        const CarriedRow *row = &carried->rows.items[i];
        if (row->record && !row->is_missing && !carried_is_retired(carried, i)) {
            continue;
        }
        cJSON *item = report_add_object(!row->record      ? unknown
                                        : row->is_missing ? missing
                                                          : retired,
                                        NULL);
        report_add_string(item, "key", row->key);
        if (row->record && row->is_missing) {
            report_add_string(item, "origin", row->record->facts.origin);
            continue;
        }
        report_add_int(item, "line", carried->table->rows.items[i].line);
        if (row->record) {
            cJSON *keys = report_add_array(item, "to");
            Shares to = recipients_of(arena, ledger, carried, row);
            FOR_EACH (share, to) {
                report_add_string(keys, NULL, share->key);
            }
        }
    }
}

static void add_set_json(cJSON *sets, uint32_t line, bool waits) {
    cJSON *item = report_add_object(sets, NULL);
    report_add_int(item, "line", line);
    report_add_bool(item, "waits", waits);
}

void add_data_json(Text *out, const DataResult *result) {
    cJSON *report = report_create(out->arena);
    cJSON *tables = report_add_rows(report, "tables");
    FOR_EACH (carried, result->tables) {
        const DataTable *table = carried->table;
        cJSON *json = report_add_object(tables, NULL);
        report_add_string(json, "csv", table->source->path);
        report_add_string(json, "level", LEVEL_NAMES[table->source->level]);
        report_add_int(json, "rows", table->rows.count);
        add_rows_json(out->arena, json, result->ledger, carried);
        cJSON *columns = report_add_array(json, "missing_columns");
        FOR_EACH (column, table->columns) {
            if (!column_is_in_table(column)) {
                report_add_string(columns, NULL, column->source->name);
            }
        }
        report_add_bool(json, "written", result->written && data_is_due(carried));
    }
    cJSON *sets = report_add_rows(report, "set");
    FOR_EACH (line, result->sets) {
        add_set_json(sets, line->number, false);
    }
    FOR_VALUES (number, result->waiting) {
        add_set_json(sets, number, true);
    }
    report_add_bool(report, "written", result->written);
    report_print(out, report);
}
