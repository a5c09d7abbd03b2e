// The forms in which `mapc show` tells a key's life.
#include "reports.h"

#include "change_summary.h"
#include "escape.h"

static void add_row(Text *out, const char *label, const char *value) {
    if (value && *value) {
        add_plain_line(out, "  %-10s %s", label, value);
    }
}

static const char *list_keys(Arena *arena, const Ledger *ledger, Indexes records, const char *gap) {
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < records.count; i++) {
        const Record *record = ledger_record(ledger, records.items[i]);
        text_addf(&text, "%s%s", i ? gap : "", record->key);
        if (!record_is_live(record)) {
            text_addf(&text, " (%s)", record_status(record));
        }
    }
    return text_slice(&text).bytes;
}

static const char *list_ancestors(Arena *arena, const Ledger *ledger, const Record *record) {
    Text text = {.arena = arena};
    while (record->parent != NONE) {
        record = ledger_record(ledger, record->parent);
        text_addf(&text, "%s%s %s", text.size ? ", " : "", LEVEL_NAMES[record->level], record->key);
    }
    return text_slice(&text).bytes;
}

static void add_facts_text(Text *out, const Ledger *ledger, const Record *record) {
    Arena *arena = out->arena;
    const Facts *facts = &record->facts;
    add_row(out, "id", string_format(arena, "%u", facts->id));
    add_row(out, "name", facts_own_name(facts));
    add_row(out, "invented", facts->invented);
    add_row(out, "kind", KIND_NAMES[facts->kind]);
    add_row(out, "color", facts->color ? string_format(arena, "#%06x", facts->color) : NULL);
    add_row(out, "center", string_format(arena, "%d,%d", facts->center.x, facts->center.y));
    if (record_has_strayed(record, ledger_frame(ledger)->canvas)) {
        add_row(out, "strayed",
                string_format(arena, "from %d,%d", record->birthplace.x, record->birthplace.y));
    }
    add_row(out, "size", string_format(arena, "about %lld pixels", (long long)facts->size));
    add_row(out, record_is_live(record) ? "in" : "last in", list_ancestors(arena, ledger, record));
    add_row(out, "origin", facts->origin);
    add_row(out, "took", describe_shares(arena, facts->from, UINT32_MAX));
    add_row(out, "reason", facts->reason);
    add_row(out, "gave", describe_shares(arena, facts->to, UINT32_MAX));
}

static const char *describe_milestone(Arena *arena, const Milestone *milestone) {
    if (!milestone->pixels) {
        const Facts *before = milestone->has_before ? &milestone->before : NULL;
        return facts_describe(arena, before, &milestone->after, milestone->concerned);
    }
    return milestone->has_before
               ? string_format(arena, "pixels %lld -> %lld", (long long)milestone->pixels_before,
                               (long long)milestone->pixels)
               : string_format(arena, "pixels %lld", (long long)milestone->pixels);
}

static void add_life_text(Text *out, const Ledger *ledger, const Life *life) {
    Arena *arena = out->arena;
    const Record *record = life->record;
    text_addf(out, "%s %s is %s\n", LEVEL_NAMES[record->level], record->key, record_status(record));
    add_facts_text(out, ledger, record);
    if (record_is_retired(record)) {
        add_row(out, "heir",
                life->heirs.count ? list_keys(arena, ledger, life->heirs, " -> ") : "none");
    }
    add_row(out, "heir of", list_keys(arena, ledger, life->inherited, ", "));
    add_row(out, "origin of", list_keys(arena, ledger, life->offspring, ", "));
    text_addf(out, "\n  %8s %8s  event\n", "revision", "line");
    FOR_EACH (milestone, life->milestones) {
        add_plain_line(out, "  %8u %8u  %s: %s", milestone->revision + 1, milestone->line,
                       MILESTONE_NAMES[milestone->type], describe_milestone(arena, milestone));
    }
}

void add_lives_text(Text *out, const Ledger *ledger, Indexes records) {
    for (uint32_t i = 0; i < records.count; i++) {
        Life life = life_of(out->arena, ledger, records.items[i]);
        text_add(out, i ? "\n" : "");
        add_life_text(out, ledger, &life);
    }
}

static void add_facts_json(cJSON *object, const Facts *facts, FactSet which) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (fact_in(which, fact)) {
            report_add_fact(object, FACT_NAMES[fact], facts, fact);
        }
    }
}

static void add_side_json(cJSON *side, const Facts *facts, FactSet which, int64_t pixels) {
    add_facts_json(side, facts, which);
    if (pixels) {
        report_add_int(side, "pixels", pixels);
    }
}

static void add_keys_json(cJSON *list, const Ledger *ledger, Indexes records) {
    FOR_VALUES (record, records) {
        report_add_string(list, NULL, ledger_record(ledger, record)->key);
    }
}

static void add_life_json(Arena *arena, cJSON *list, const Ledger *ledger, const Life *life) {
    const Record *record = life->record;
    FactSet shown = FACT(ID) | FACT(KIND) | FACT(NAME) | FACT(PARENT) | FACT(CENTER) | FACT(SIZE) |
                    FACT(ORIGIN) | FACT(REASON) | (record->facts.color ? FACT(COLOR) : 0);
    shown |= record->facts.invented ? FACT(INVENTED) : 0;
    cJSON *json = add_key_json(list, record->level, record->key);
    report_add_string(json, "status", record_status(record));
    add_facts_json(json, &record->facts, shown);
    report_add_point(json, "born", record->birthplace);
    report_add_bool(json, "strayed", record_has_strayed(record, ledger_frame(ledger)->canvas));
    report_add_string(json, "heir", record_last_heir(ledger, record));
    add_keys_json(report_add_array(json, "heirs"), ledger, life->heirs);
    add_keys_json(report_add_array(json, "heir_of"), ledger, life->inherited);
    add_keys_json(report_add_array(json, "origin_of"), ledger, life->offspring);
    add_shares_json(json, "shares",
                    record_is_retired(record) ? record->facts.to : record->facts.from);
    if (record_is_retired(record)) {
        add_shares_json(json, "birth_shares", record->facts.from);
    }
    cJSON *events = report_add_rows(json, "events");
    FOR_EACH (milestone, life->milestones) {
        cJSON *row = report_add_object(events, NULL);
        report_add_string(row, "event", MILESTONE_NAMES[milestone->type]);
        report_add_int(row, "revision", milestone->revision + 1);
        report_add_string(row, "revision_id",
                          history_id_text(arena, ledger_history(ledger), milestone->revision));
        report_add_int(row, "line", milestone->line);
        add_side_json(report_add_object(row, "from"), &milestone->before,
                      milestone->has_before ? milestone->concerned : 0, milestone->pixels_before);
        add_side_json(report_add_object(row, "to"), &milestone->after, milestone->concerned,
                      milestone->pixels);
    }
}

void add_lives_json(Text *out, const Ledger *ledger, Indexes records) {
    cJSON *report = report_create(out->arena);
    cJSON *list = report_add_array(report, "records");
    FOR_VALUES (record, records) {
        Life life = life_of(out->arena, ledger, record);
        add_life_json(out->arena, list, ledger, &life);
    }
    report_print(out, report);
}
