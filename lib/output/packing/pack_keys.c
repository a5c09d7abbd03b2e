#include "output/packing/columns.h"

#include "base/sort.h"

// By depth and then by id, so that their order in the file does not show.
static uint32_t *order_revisions(Arena *arena, const History *history) {
    const char **keys = NEW_RAW(arena, const char *, history->revisions.count);
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        keys[i] =
            string_format(arena, "%08x%s", revision->depth, revision_id_text(arena, revision->id));
    }
    return sort_by_string(arena, keys, history->revisions.count);
}

// Returns the position of each revision.
static uint32_t *pack_revisions(Arena *arena, const History *history, PackColumns *columns) {
    const Revision *revisions = history->revisions.items;
    uint32_t count = history->revisions.count;
    const uint32_t *order = order_revisions(arena, history);
    uint32_t *position = NEW(arena, uint32_t, count);
    uint64_t *ids = NEW_COLUMN(arena, columns->rev_id, uint64_t, count);
    uint32_t *parents =
        NEW_COLUMN(arena, columns->rev_from, uint32_t, PACK_REVISION_PARENTS * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        const Revision *revision = &revisions[order[i]];
        position[order[i]] = i;
        ids[i] = revision->id;
        for (uint32_t p = 0; p < PACK_REVISION_PARENTS; p++) {
            *parents++ = p < revision->parent_count ? position[revision->parents[p]] : PACK_NONE;
        }
    }
    return position;
}

// What few ledgers have, found in one pass so that the others need no more.
typedef struct {
    bool has_former[LEVEL_COUNT];
    bool has_second_births;
    size_t shares;
} LedgerSurvey;

static LedgerSurvey survey_ledger(const Ledger *ledger) {
    LedgerSurvey survey = {0};
    FOR_RECORDS (record, ledger) {
        survey.has_former[record->level] |= !record_is_live(record);
        survey.has_second_births |= record->born_twice;
        survey.shares += record->facts.from.count + record->facts.to.count;
    }
    return survey;
}

// The ledger's records, in the order of the pack's keys.
static Indexes order_records(Arena *arena, const Atlas *atlas, const Ledger *ledger,
                             const bool *has_former, uint32_t *groups) {
    uint32_t count = ledger_record_count(ledger);
    Indexes records = {NEW_RAW(arena, uint32_t, count), 0, count};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            __builtin_prefetch(place_ahead(atlas, level, i)->key);
            PUSH(arena, records, ledger_find(ledger, level, atlas->places[level][i].key));
        }
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Indexes former =
            has_former[level] ? ledger_by_key(arena, ledger, level, false) : (Indexes){0};
        FOR_VALUES (record, former) {
            PUSH(arena, records, record);
        }
        groups[LEVEL_COUNT + level + 1] = records.count;
    }
    return records;
}

typedef struct {
    Arena *arena;
    const uint32_t *number, *position; // of each record, and of each revision
    Indexes pairs;
} SecondBirths;

static void note_second_birth(void *context, const Effect *effect) {
    SecondBirths *births = context;
    if (effect->event->type == EVENT_NEW && effect->before) {
        PUSH(births->arena, births->pairs, births->number[effect->record]);
        PUSH(births->arena, births->pairs, births->position[effect->revision]);
    }
}

// A record keeps only its first birth. The others are found by a replay.
static void pack_second_births(SecondBirths births, const Ledger *ledger, PackColumns *columns) {
    ledger_observe(births.arena, ledger, note_second_birth, &births);
    columns->twin.items = births.pairs.items;
    columns->twin.count = births.pairs.count;
}

static void pack_retirements(Arena *arena, const Ledger *ledger, Indexes records,
                             const uint32_t *number, const uint32_t *position,
                             PackColumns *columns) {
    uint32_t live = columns->groups.items[LEVEL_COUNT];
    uint32_t *retired = NEW_COLUMN(arena, columns->retired, uint32_t, records.count - live);
    uint32_t *next = NEW_COLUMN(arena, columns->next, uint32_t, records.count - live);
    for (uint32_t i = live; i < records.count; i++) {
        const Record *record = ledger_record(ledger, records.items[i]);
        *retired++ = record_is_retired(record) ? position[record->retired] : PACK_NONE;
        *next++ = record->heir == NONE ? PACK_NONE : number[record->heir];
    }
}

static void pack_shares(Arena *arena, const Ledger *ledger, Indexes records, const uint32_t *number,
                        size_t count, PackColumns *columns) {
    uint32_t *at = NEW_COLUMN(arena, columns->share_at, uint32_t, 2 * (size_t)records.count + 1);
    uint32_t *keys = NEW_COLUMN(arena, columns->share_of, uint32_t, count);
    uint32_t *pixels = NEW_COLUMN(arena, columns->share_px, uint32_t, count);
    uint32_t *wholes = NEW_COLUMN(arena, columns->share_in, uint32_t, count);
    for (size_t list = 0; list < 2 * (size_t)records.count; list++) {
        const Record *record = ledger_record(ledger, records.items[list / 2]);
        Shares shares = list % 2 == MAPC_SHARES_TO ? record->facts.to : record->facts.from;
        FOR_EACH (share, shares) {
            *keys++ = number[ledger_find(ledger, record->level, share->key)];
            *pixels++ = (uint32_t)share->pixels;
            *wholes++ = (uint32_t)share->whole;
        }
        at[list + 1] = at[list] + shares.count;
    }
}

static void pack_heirs(Arena *arena, const Ledger *ledger, Indexes records, const uint32_t *number,
                       PackColumns *columns) {
    uint32_t live = columns->groups.items[LEVEL_COUNT];
    uint8_t *dormant = NEW_COLUMN(arena, columns->dormant, uint8_t, records.count - live);
    uint32_t *heirs = NEW_COLUMN(arena, columns->heir, uint32_t, records.count - live);
    for (uint32_t i = live; i < records.count; i++) {
        uint32_t heir = ledger_final_heir(ledger, records.items[i]);
        *dormant++ = !record_is_retired(ledger_record(ledger, records.items[i]));
        *heirs++ = heir != NONE && number[heir] < live ? number[heir] : PACK_NONE;
    }
}

static void pack_key_texts(Arena *arena, const Atlas *atlas, const Ledger *ledger, Indexes records,
                           Text *text, PackColumns *columns) {
    uint32_t *keys = NEW_COLUMN(arena, columns->key, uint32_t, records.count);
    const uint32_t *groups = columns->groups.items;
    for (uint32_t i = 0, level = 0; i < records.count; i++) {
        while (level < LEVEL_COUNT && i == groups[level + 1]) {
            level++;
        }
        const char *key = level < LEVEL_COUNT ? atlas->places[level][i - groups[level]].key
                                              : ledger_record(ledger, records.items[i])->key;
        keys[i] = pack_new_string(text, slice_of(key));
    }
}

void pack_keys(Arena *arena, const Atlas *atlas, const Ledger *ledger, uint32_t *groups, Text *text,
               PackColumns *columns) {
    const uint32_t *position = pack_revisions(arena, ledger_history(ledger), columns);
    LedgerSurvey survey = survey_ledger(ledger);
    Indexes records = order_records(arena, atlas, ledger, survey.has_former, groups);
    pack_key_texts(arena, atlas, ledger, records, text, columns);
    uint32_t *number = arena_nones(arena, ledger_record_count(ledger));
    for (uint32_t i = 0; i < records.count; i++) {
        number[records.items[i]] = i;
    }
    if (survey.has_second_births) {
        pack_second_births((SecondBirths){arena, number, position, {0}}, ledger, columns);
    }
    // A ledger without outlines has no shares, and keeps the fingerprint that its replays have.
    if (survey.shares) {
        pack_shares(arena, ledger, records, number, survey.shares, columns);
        pack_retirements(arena, ledger, records, number, position, columns);
    }
    pack_heirs(arena, ledger, records, number, columns);
    uint32_t *born = NEW_COLUMN(arena, columns->born, uint32_t, records.count);
    uint32_t *origins = NEW_COLUMN(arena, columns->origin, uint32_t, records.count);
    FOR_RECORDS (record, ledger) {
        if (number[record->index] == NONE) {
            continue;
        }
        uint32_t origin = ledger_find(ledger, record->level, record->facts.origin);
        born[number[record->index]] = position[record->born];
        origins[number[record->index]] = origin == NONE ? PACK_NONE : number[origin];
    }
}
