#include "ledger/audit.h"

#include "base/sort.h"
#include "ledger/state.h"

const char *const BREACH_NAMES[BREACH_TYPE_COUNT] = {"reused", "revived", "lost", "changed"};

// The worst breach of each of the older ledger's records. `key` is NULL where there is none.
typedef struct {
    Arena *arena;
    const Ledger *older;
    Breach *worst;
} Audit;

static Audit audit_begin(Arena *arena, const Ledger *older) {
    return (Audit){arena, older, NEW(arena, Breach, older->records.count)};
}

static void note(Audit *audit, uint32_t index, BreachType type, uint32_t line, const char *detail) {
    const Record *record = &audit->older->records.items[index];
    Breach *worst = &audit->worst[index];
    if (!worst->key || type < worst->type) {
        *worst = (Breach){type, record->level, record->key, detail, line};
    }
}

static Breaches audit_end(const Audit *audit) {
    uint32_t count = audit->older->records.count;
    uint32_t *buckets = NEW_RAW(audit->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Breach *breach = &audit->worst[i];
        buckets[i] = breach->key ? breach->type * LEVEL_COUNT + breach->level : NONE;
    }
    Buckets sorted =
        sort_into_buckets(audit->arena, buckets, count, BREACH_TYPE_COUNT * LEVEL_COUNT);
    Breaches breaches = {0};
    for (uint32_t i = 0; i < sorted.first[BREACH_TYPE_COUNT * LEVEL_COUNT]; i++) {
        PUSH(audit->arena, breaches, audit->worst[sorted.items[i]]);
    }
    return breaches;
}

typedef struct {
    const History *older, *newer;
    FactSet *unrecorded; // by older record: the facts that a lost revision stated
} Losses;

static void note_lost_facts(void *context, const Effect *effect) {
    Losses *losses = context;
    if (history_find(losses->newer, losses->older->revisions.items[effect->revision].id) == NONE) {
        losses->unrecorded[effect->record] |= effect->event->stated;
    }
}

static void compare_records(Audit *audit, uint32_t index, const Record *now, FactSet unrecorded,
                            const Ledger *newer) {
    Arena *arena = audit->arena;
    const Record *old = &audit->older->records.items[index];
    uint64_t birth = audit->older->history.revisions.items[old->born].id;
    FactSet differing = facts_differing(&old->facts, &now->facts) & unrecorded;
    if (history_find(&newer->history, birth) == NONE &&
        !records_coincide(old, now, newer->frame.canvas)) {
        note(audit, index, BREACH_REUSED, now->line,
             string_format(arena, "it was %s at %d,%d, and is issued again for %s at %d,%d",
                           KIND_NAMES[old->facts.kind], old->facts.center.x, old->facts.center.y,
                           KIND_NAMES[now->facts.kind], now->facts.center.x, now->facts.center.y));
    } else if (record_is_retired(old) && !record_is_retired(now)) {
        note(audit, index, BREACH_REVIVED, now->line,
             string_format(arena, "it was retired in revision %u, and is %s again",
                           old->retired + 1, record_status(now)));
    } else if (differing) {
        note(audit, index, BREACH_CHANGED, now->line,
             facts_describe(arena, &old->facts, &now->facts, differing));
    }
}

static uint64_t number_code(const Record *record, Fact fact) {
    return fact == FACT_ID ? (uint64_t)record->level << 32 | record->facts.id : record->facts.color;
}

static Table holders_of(Arena *arena, const Ledger *ledger, Fact fact) {
    Table holders = {.arena = arena};
    FOR_EACH (record, ledger->records) {
        table_add_number(&holders, number_code(record, fact), record->index);
    }
    return holders;
}

static void find_reused_numbers(Audit *audit, const Ledger *newer, const FactSet *unrecorded,
                                Fact fact) {
    Table holders = holders_of(audit->arena, newer, fact);
    for (uint32_t i = 0; i < audit->older->records.count; i++) {
        const Record *old = &audit->older->records.items[i];
        uint32_t holder = table_get_number(&holders, number_code(old, fact));
        if (!fact_in(unrecorded[i], fact) || holder == NONE || !audit->worst[i].key ||
            string_equal(newer->records.items[holder].key, old->key)) {
            continue;
        }
        audit->worst[i].detail =
            string_format(audit->arena, "%s; its %s now belongs to %s", audit->worst[i].detail,
                          FACT_NAMES[fact], newer->records.items[holder].key);
    }
}

Breaches audit_ledger(Arena *arena, const Ledger *older, const Ledger *newer) {
    Audit audit = audit_begin(arena, older);
    Losses losses = {&older->history, &newer->history, NEW(arena, FactSet, older->records.count)};
    ledger_observe(arena, older, note_lost_facts, &losses);
    for (uint32_t i = 0; i < older->records.count; i++) {
        const Record *old = &older->records.items[i];
        uint32_t now = ledger_find(newer, old->level, old->key);
        if (now == NONE) {
            note(&audit, i, BREACH_LOST, 0,
                 string_format(arena, "it was issued in revision %u", old->born + 1));
        } else {
            compare_records(&audit, i, &newer->records.items[now], losses.unrecorded[i], newer);
        }
    }
    find_reused_numbers(&audit, newer, losses.unrecorded, FACT_ID);
    find_reused_numbers(&audit, newer, losses.unrecorded, FACT_COLOR);
    return audit_end(&audit);
}

static void note_id_event(void *context, const Effect *effect) {
    Effect *events = context;
    if (!effect->before || effect->before->facts.id != effect->after->facts.id) {
        events[effect->record] = (Effect){.revision = effect->revision, .line = effect->line};
    }
}

// For each record, the revision and line that gave it its id.
static const Effect *find_id_events(Arena *arena, const Ledger *ledger) {
    Effect *events = NEW(arena, Effect, ledger->records.count);
    ledger_observe(arena, ledger, note_id_event, events);
    return events;
}

Breaches audit_ids(Arena *arena, const Ledger *older, const Ledger *newer) {
    Indexes changed = {0};
    FOR_EACH (old, older->records) {
        const Record *now = record_find(newer, old->level, old->key);
        if (now && now->facts.id != old->facts.id) {
            PUSH(arena, changed, old->index);
        }
    }
    if (!changed.count) {
        return (Breaches){0};
    }
    Audit audit = audit_begin(arena, older);
    const Effect *given = find_id_events(arena, older);
    const Effect *taken = find_id_events(arena, newer);
    Table holders = holders_of(arena, newer, FACT_ID);
    FOR_VALUES (index, changed) {
        const Record *old = &older->records.items[index];
        const Record *now = record_find(newer, old->level, old->key);
        const Record *holder =
            record_or_null(newer, table_get_number(&holders, number_code(old, FACT_ID)));
        uint64_t revision = older->history.revisions.items[given[index].revision].id;
        if (history_find(&newer->history, revision) != NONE) {
            note(&audit, index, holder ? BREACH_REUSED : BREACH_CHANGED, taken[now->index].line,
                 string_format(arena, "id %u -> %u%s%s", old->facts.id, now->facts.id,
                               holder ? "; its id now belongs to " : "",
                               holder ? holder->key : ""));
        }
    }
    return audit_end(&audit);
}

typedef struct {
    Slice text;
    uint32_t number;
    bool matched;
} Line;

typedef VEC(Line) AuditLines;

static AuditLines split_lines(Arena *arena, Slice text) {
    AuditLines lines = {0};
    uint32_t number = 0;
    for (Slice line; history_next_line(&text, &line, &number);) {
        PUSH(arena, lines, (Line){line, number, false});
    }
    return lines;
}

static void match_lines(Arena *arena, AuditLines old, AuditLines now) {
    Table indexes = {.arena = arena};
    for (uint32_t i = 0; i < old.count; i++) {
        table_add(&indexes, old.items[i].text, i);
    }
    for (uint32_t i = 0; i < now.count; i++) {
        uint32_t index = table_get(&indexes, now.items[i].text);
        if (index < old.count && !old.items[index].matched) {
            old.items[index].matched = now.items[i].matched = true;
        }
    }
}

// The older record that an unmatched line is about, or NONE. It need not be sound beyond its key.
static uint32_t subject_of(const Audit *audit, Line line, Event *event) {
    if (line.matched) {
        return NONE;
    }
    event_read(audit->arena, line.text, event);
    return ledger_find(audit->older, event->level, event->key);
}

// A line of the older ledger that the newer one lacks.
typedef struct {
    Event event;
    uint32_t record, line;
    bool replaced;
} Missing;

// Names the line's revision, its type of event and its key, whatever its spacing.
static uint64_t slot_of(Slice line, const Event *event, uint32_t record) {
    uint32_t tag = 0;
    const char *colon = memchr(line.bytes, ':', line.size);
    for (const char *at = colon; at && at < line.bytes + line.size && *at != ','; at++) {
        tag = hex_digit(*at) < 0 ? tag : tag << 4 | (uint32_t)hex_digit(*at);
    }
    return (uint64_t)tag << 32 | (record * EVENT_TYPE_COUNT + event->type);
}

static void note_edit(Audit *audit, Missing *missing, const Event *now, uint32_t line) {
    FactSet differing = facts_differing(&missing->event.facts, &now->facts);
    missing->replaced = true;
    // Beyond a fault in the line, its facts are unknown.
    differing &= now->stated;
    note(audit, missing->record, BREACH_CHANGED, line,
         differing ? facts_describe(audit->arena, &missing->event.facts, &now->facts, differing)
                   : "its line was edited or cut short");
}

Breaches audit_text(Arena *arena, const Ledger *older, Slice newer) {
    Audit audit = audit_begin(arena, older);
    AuditLines old = split_lines(arena, older->history.text);
    AuditLines now = split_lines(arena, newer);
    match_lines(arena, old, now);
    VEC(Missing) missing = {0};
    Table by_slot = {.arena = arena};
    Event event;
    for (uint32_t i = 0; i < old.count; i++) {
        uint32_t record = subject_of(&audit, old.items[i], &event);
        if (record != NONE) {
            table_add_number(&by_slot, slot_of(old.items[i].text, &event, record), missing.count);
            PUSH(arena, missing, (Missing){event, record, old.items[i].number, false});
        }
    }
    FOR_EACH (line, now) {
        uint32_t record = subject_of(&audit, *line, &event);
        uint32_t edited =
            record == NONE ? NONE : table_get_number(&by_slot, slot_of(line->text, &event, record));
        if (edited < missing.count) {
            note_edit(&audit, &missing.items[edited], &event, line->number);
        } else if (record != NONE && event.type == EVENT_NEW) {
            note(&audit, record, BREACH_REUSED, line->number, "it is issued a second time");
        }
    }
    FOR_EACH (gone, missing) {
        static const BreachType TYPES[] = {BREACH_LOST, BREACH_CHANGED, BREACH_REVIVED};
        static const char *const NOUNS[] = {"birth", "change", "retirement"};
        if (!gone->replaced) {
            note(&audit, gone->record, TYPES[gone->event.type], 0,
                 string_format(arena, "its %s, line %u of the old ledger, is gone",
                               NOUNS[gone->event.type], gone->line));
        }
    }
    return audit_end(&audit);
}
