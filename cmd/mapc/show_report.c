#include "show_report.h"

#include "escape.h"

static void add_row(Text *out, const char *label, const char *value) {
    if (value && *value) {
        text_addf(out, "  %-10s ", label);
        add_plain(out, value);
        text_add_char(out, '\n');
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

static const char *describe_milestone(Arena *arena, const Milestone *milestone) {
    Text text = {.arena = arena};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (!fact_in(milestone->concerned, fact)) {
            continue;
        }
        text_addf(&text, "%s%s ", text.size ? ", " : "", FACT_NAMES[fact]);
        if (milestone->has_before) {
            event_write_fact(&text, &milestone->before, fact);
            text_add(&text, " -> ");
        }
        event_write_fact(&text, &milestone->after, fact);
    }
    return text_slice(&text).bytes;
}

static void add_facts_text(Text *out, const Ledger *ledger, const Record *record) {
    Arena *arena = out->arena;
    const Facts *facts = &record->facts;
    add_row(out, "id", string_format(arena, "%u", facts->id));
    add_row(out, "name", facts->name);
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
    add_row(out, "reason", facts->reason);
}

void add_life_text(Text *out, const Ledger *ledger, const Life *life) {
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
    for (uint32_t i = 0; i < life->milestones.count; i++) {
        const Milestone *milestone = &life->milestones.items[i];
        text_addf(out, "  %8u %8u  %s: ", milestone->revision + 1, milestone->line,
                  MILESTONE_NAMES[milestone->type]);
        add_plain(out, describe_milestone(arena, milestone));
        text_add_char(out, '\n');
    }
}

// Each field opens with a comma, unless it is the first of its object.
static void add_facts_json(Text *out, const Facts *facts, FactSet which) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (fact_in(which, fact)) {
            text_addf(out, "%s\"%s\": ", out->bytes[out->size - 1] == '{' ? "" : ", ",
                      FACT_NAMES[fact]);
            event_write_fact(out, facts, fact);
        }
    }
}

static void add_keys_json(Text *out, const char *name, const Ledger *ledger, Indexes records) {
    text_addf(out, ", \"%s\": [", name);
    for (uint32_t i = 0; i < records.count; i++) {
        text_addf(out, "%s\"%s\"", i ? ", " : "", ledger_record(ledger, records.items[i])->key);
    }
    text_add_char(out, ']');
}

static void add_milestone_json(Text *out, const Ledger *ledger, const Milestone *milestone) {
    uint64_t id = ledger_history(ledger)->revisions.items[milestone->revision].id;
    text_addf(out, "{\"event\": \"%s\", \"revision\": %u, \"revision_id\": \"%s\", \"line\": %u",
              MILESTONE_NAMES[milestone->type], milestone->revision + 1,
              revision_id_text(out->arena, id), milestone->line);
    text_add(out, ", \"from\": {");
    add_facts_json(out, &milestone->before, milestone->has_before ? milestone->concerned : 0);
    text_add(out, "}, \"to\": {");
    add_facts_json(out, &milestone->after, milestone->concerned);
    text_add(out, "}}");
}

void add_life_json(Text *out, const Ledger *ledger, const Life *life) {
    const Record *record = life->record;
    uint32_t heir = ledger_final_heir(ledger, record->heir);
    FactSet shown = FACT(ID) | FACT(KIND) | FACT(NAME) | FACT(PARENT) | FACT(CENTER) | FACT(SIZE) |
                    FACT(ORIGIN) | FACT(REASON) | (record->facts.color ? FACT(COLOR) : 0);
    text_addf(out, "{\"level\": \"%s\", \"key\": \"%s\", \"status\": \"%s\"",
              LEVEL_NAMES[record->level], record->key, record_status(record));
    add_facts_json(out, &record->facts, shown);
    text_addf(out, ", \"born\": [%d,%d], \"strayed\": %s, \"heir\": ", record->birthplace.x,
              record->birthplace.y,
              record_has_strayed(record, ledger_frame(ledger)->canvas) ? "true" : "false");
    text_add_json(out, heir == NONE ? NULL : ledger_record(ledger, heir)->key);
    add_keys_json(out, "heirs", ledger, life->heirs);
    add_keys_json(out, "heir_of", ledger, life->inherited);
    add_keys_json(out, "origin_of", ledger, life->offspring);
    text_add(out, ", \"events\": [");
    for (uint32_t i = 0; i < life->milestones.count; i++) {
        text_add(out, i ? ",\n  " : "\n  ");
        add_milestone_json(out, ledger, &life->milestones.items[i]);
    }
    text_add(out, "]}");
}
