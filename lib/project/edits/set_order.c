#include "project/edits/set_order.h"

#include "data/moves.h"
#include "source/edits/edit_read.h"
#include "source/text/names.h"

typedef enum {
    MENTION_SPLITS,
    MENTION_GAINS,
    MENTION_RETIRES,
    // Only the report of a pending line tells these, so they may lead to a warning but to no value.
    SIDE_EFFECT_ORIGIN, // of a new place
    SIDE_EFFECT_DONOR,  // of ground to one
    SIDE_EFFECT_TAKER,  // of the ground of a place that retires
    MENTION_TYPE_COUNT,
} MentionType;

// What the lines of one step do to a place. Of those that do the same, the outer two tell all.
typedef struct {
    MentionType type;
    const Record *record;
    uint32_t first_line, last_line, step;
    uint32_t next; // of the same place, or NONE
} PlaceMention;

struct SetOrder {
    Arena *arena;
    const Ledger *ledger;
    const uint32_t *steps; // by revision
    uint32_t *next_steps;  // by line: the earliest of those that follow it, or NONE
    VEC(PlaceMention) mentions;
    Table alike[MENTION_TYPE_COUNT]; // from a record and a step to its mention
    uint32_t *first_mentions;        // by the record of a place's last key
    Table gifts; // each place and step in which it got ground of a key that retired
};

static uint32_t place_of(const SetOrder *order, const Record *record) {
    return record_rekeyed_to(order->ledger, record)->index;
}

static uint64_t gift_number(const SetOrder *order, const Record *record, uint32_t step) {
    return (uint64_t)place_of(order, record) << 32 | step;
}

static uint32_t retirement_step(const SetOrder *order, const Record *record) {
    return record_is_retired(record) ? order->steps[record->retired] : NONE;
}

static void list_gifts(SetOrder *order) {
    FOR_RECORDS (record, order->ledger) {
        if (!record_is_retired(record) || record_is_rekeyed(record)) {
            continue;
        }
        FOR_EACH (share, record->facts.to) {
            const Record *taker = record_find(order->ledger, record->level, share->key);
            if (taker) {
                table_claim_number(&order->gifts,
                                   gift_number(order, taker, retirement_step(order, record)));
            }
        }
    }
}

static const Record *record_of_word(const SetOrder *order, Level level, EditWord word) {
    return record_of_place_word(order->ledger, level,
                                name_lower(order->arena, slice_of(word.text)));
}

// `mention` has the line and its step. The lines come from the last to the first.
static void add_mention(SetOrder *order, PlaceMention mention, MentionType type,
                        const Record *record) {
    if (!record) {
        return;
    }
    uint32_t index = table_add_number(
        &order->alike[type], (uint64_t)record->index << 32 | mention.step, order->mentions.count);
    if (index == order->mentions.count) {
        uint32_t *first = &order->first_mentions[place_of(order, record)];
        PUSH(order->arena, order->mentions,
             (PlaceMention){type, record, .last_line = mention.last_line, mention.step, *first});
        *first = index;
    }
    order->mentions.items[index].first_line = mention.first_line;
}

// The level is the one on which the first key retired.
static void read_retiring(SetOrder *order, PlaceMention at, EditWords words, bool is_join) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *first = record_of_word(order, level, words.items[1]);
        if (!first || retirement_step(order, first) != at.step ||
            record_is_rekeyed(first) == is_join) {
            continue;
        }
        for (uint32_t i = 1; i + 1 < words.count; i++) {
            add_mention(order, at, MENTION_RETIRES, record_of_word(order, level, words.items[i]));
        }
        const Record *last = record_of_word(order, level, words.items[words.count - 1]);
        add_mention(order, at, MENTION_GAINS, is_join ? last : NULL);
    }
}

static void add_shares(SetOrder *order, PlaceMention at, MentionType type, Level level,
                       Shares shares) {
    FOR_EACH (share, shares) {
        add_mention(order, at, type, record_find(order->ledger, level, share->key));
    }
}

static void read_side_effects(SetOrder *order, PlaceMention at, const EditReport *report) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        FOR_VALUES (word, report->issued) {
            const Record *record = record_of_place_word(order->ledger, level, word);
            if (record) {
                add_mention(order, at, SIDE_EFFECT_ORIGIN, record_origin(order->ledger, record));
                add_shares(order, at, SIDE_EFFECT_DONOR, level, record->facts.from);
            }
        }
        FOR_VALUES (word, report->retired) {
            const Record *record = record_of_place_word(order->ledger, level, word);
            if (record) {
                add_shares(order, at, SIDE_EFFECT_TAKER, level, record->facts.to);
            }
        }
    }
}

static void read_mentions(SetOrder *order, PlaceMention at, const EditLine *line) {
    EditWords words = line->words;
    Verb verb = words.count > 1 ? edit_verb(order->arena, words) : VERB_COUNT;
    if (verb != VERB_SPLIT && verb != VERB_JOIN && verb != VERB_REKEY) {
        read_side_effects(order, at, &line->report);
    }
    if (verb == VERB_JOIN || verb == VERB_REKEY) {
        read_retiring(order, at, words, verb == VERB_JOIN);
    } else if (verb == VERB_SPLIT || verb == VERB_GIVE) {
        // --key and --name may stand before the location.
        uint32_t i = 1;
        while (i + 2 < words.count && words.items[i].is_option) {
            i += 2;
        }
        const Record *location = record_of_word(order, LEVEL_LOCATION, words.items[i]);
        if (line->report.retired.count) {
            add_mention(order, at, SIDE_EFFECT_TAKER, location); // though it may retire later
        }
        // A border that moves carries no value, unless it covers a location.
        if (verb == VERB_SPLIT ||
            (location &&
             table_get_number(&order->gifts, gift_number(order, location, at.step)) != NONE)) {
            add_mention(order, at, verb == VERB_SPLIT ? MENTION_SPLITS : MENTION_GAINS, location);
        }
    }
}

const SetOrder *set_order_read(Arena *arena, EditLines lines, const Ledger *ledger) {
    const History *history = ledger_history(ledger);
    SetOrder *order = NEW(arena, SetOrder, 1);
    *order = (SetOrder){arena,
                        ledger,
                        revision_steps(arena, history),
                        NEW_RAW(arena, uint32_t, lines.count),
                        .first_mentions = arena_nones(arena, ledger_record_count(ledger)),
                        .gifts = {.arena = arena}};
    for (MentionType type = 0; type < MENTION_TYPE_COUNT; type++) {
        order->alike[type].arena = arena;
    }
    list_gifts(order);
    uint32_t next_step = NONE;
    for (uint32_t i = lines.count; i-- > 0;) {
        const EditLine *line = &lines.items[i];
        order->next_steps[i] = next_step;
        if (!line->is_set && line->state != LINE_DOUBLED) {
            uint32_t step =
                order->steps[line->state == LINE_APPLIED ? line->known_as.revision
                                                         : history->revisions.count - 1];
            read_mentions(order, (PlaceMention){.first_line = i, .last_line = i, .step = step},
                          line);
            next_step = MIN(next_step, step);
        }
    }
    return order;
}

#define FOR_MENTIONS(mention, order, record)                                           \
    for (const PlaceMention *(mention) =                                               \
             mention_or_null(order, (order)->first_mentions[place_of(order, record)]); \
         (mention); (mention) = mention_or_null(order, (mention)->next))

static const PlaceMention *mention_or_null(const SetOrder *order, uint32_t index) {
    return index < order->mentions.count ? &order->mentions.items[index] : NULL;
}

bool set_order_has_later(const SetOrder *order, uint32_t line) {
    return order->next_steps[line] != NONE;
}

bool set_order_allows(const SetOrder *order, uint32_t line, const Record *record) {
    FOR_MENTIONS(mention, order, record) {
        if (mention->type == MENTION_RETIRES && mention->record == record &&
            mention->first_line < line) {
            return false;
        }
    }
    return retirement_step(order, record) >= order->next_steps[line];
}

// What happens to a place in one step, before a line and after it.
typedef struct {
    bool before[MENTION_TYPE_COUNT], after[MENTION_TYPE_COUNT];
    const Record *first, *last; // its keys. It has no first if it is born there
} StepChanges;

static bool was_live_before(const SetOrder *order, const Record *record, uint32_t step) {
    return order->steps[record->born] < step && retirement_step(order, record) >= step;
}

static StepChanges changes_in(const SetOrder *order, uint32_t step, uint32_t line,
                              const Record *record) {
    StepChanges changes = {.first = was_live_before(order, record, step) ? record : NULL,
                           .last = record};
    FOR_MENTIONS(mention, order, record) {
        if (mention->step == step) {
            changes.before[mention->type] |= mention->first_line < line;
            changes.after[mention->type] |= mention->last_line >= line;
        }
        changes.first =
            was_live_before(order, mention->record, step) ? mention->record : changes.first;
    }
    while (record_is_rekeyed(changes.last) && changes.last->heir != NONE &&
           retirement_step(order, changes.last) <= step) {
        changes.last = ledger_record(order->ledger, changes.last->heir);
    }
    return changes;
}

// Whether the value acts on the wrong side of one.
static bool misses_side_effect(const SetOrder *order, uint32_t line, const Record *record,
                               bool is_shared, const Setting *setting) {
    FOR_MENTIONS(mention, order, record) {
        bool counts = mention->type == SIDE_EFFECT_ORIGIN ||
                      (is_shared && mention->type > SIDE_EFFECT_ORIGIN);
        SetMoment latest =
            mention->type == SIDE_EFFECT_TAKER ? SET_BEFORE_RETIREMENTS : SET_BEFORE_BIRTHS;
        bool acts_before =
            set_time(setting->step, setting->moment) <= set_time(mention->step, latest);
        if (counts && (acts_before ? mention->first_line <= line : mention->last_line > line)) {
            return true;
        }
    }
    return false;
}

// A value waits for as long as it can: until the step in which its place next changes, if any.
SetOrderFault set_order_place(const SetOrder *order, uint32_t line, const Record *record,
                              bool is_shared, Setting *setting) {
    uint32_t step = retirement_step(order, record_rekeyed_to(order->ledger, record));
    FOR_MENTIONS(mention, order, record) {
        if (mention->last_line > line &&
            (mention->type == MENTION_SPLITS || (is_shared && mention->type == MENTION_GAINS))) {
            step = MIN(step, mention->step);
        }
    }
    StepChanges changes = changes_in(order, step, line, record);
    bool has_gained = is_shared && changes.before[MENTION_GAINS];
    bool is_untouched = changes.first && !changes.before[MENTION_SPLITS] && !has_gained;
    bool retires = retirement_step(order, changes.last) == step;
    // If a new place or its origin retires, the ledger has no share for the value to replace.
    const Record *origin = record_rekeyed_to(order->ledger, record_origin(order->ledger, record));
    bool lacks_share = is_shared && !changes.first &&
                       (retires || (origin && retirement_step(order, origin) == step));
    bool is_carried = step == NONE || is_untouched ||
                      !(has_gained || lacks_share || changes.after[MENTION_SPLITS]);
    setting->step = step;
    setting->moment = step == NONE             ? SET_AFTER_ALL
                      : is_untouched           ? SET_BEFORE_BIRTHS
                      : retires || !has_gained ? SET_BEFORE_RETIREMENTS
                                               : SET_AFTER_ALL;
    setting->record =
        (changes.first && setting->moment != SET_AFTER_ALL ? changes.first : changes.last)->index;
    return !is_carried                                                   ? SET_BETWEEN_CHANGES
           : misses_side_effect(order, line, record, is_shared, setting) ? SET_BESIDE_SIDE_EFFECT
                                                                         : SET_IN_ORDER;
}
