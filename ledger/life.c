#include "ledger/life.h"

#include "base/sort.h"
#include "ledger/state.h"

const char *const MILESTONE_NAMES[MILESTONE_TYPE_COUNT] = {
    "born",     "born again", "moved",      "strayed",   "outlined", "reshaped",
    "resized",  "renamed",    "reparented", "converted", "dormant",  "woken",
    "reissued", "retired",    "settled",    "overruled",
};

typedef struct {
    Arena *arena;
    const Frame *frame;
    uint32_t record;
    Life life;
} LifeReader;

static void add(LifeReader *writer, const Effect *effect, MilestoneType type, FactSet concerned,
                const Facts *before, const Facts *after) {
    concerned &= ~(FACTS_OF_SHAPE | FACT(FROM) | FACT(TO) | FACT(UNDER));
    PUSH(writer->arena, writer->life.milestones,
         (Milestone){type, effect->revision, effect->line, concerned, before != NULL,
                     .before = before ? *before : *after, .after = *after});
}

static int64_t pixels_now(const LifeReader *writer, const Facts *facts) {
    Outline outline = facts->outline;
    return outline.text.size ? frame_convert_area(outline.frame, writer->frame,
                                                  outline_pixels(outline.text), &facts->center)
                             : 0;
}

// The same ground, written anew for another canvas, is no milestone.
static void add_reshaping(LifeReader *writer, const Effect *effect) {
    const Facts *before = &effect->before->facts;
    const Facts *after = &effect->after->facts;
    Outline old = outline_convert(writer->arena, before->outline, after->outline.frame);
    if (after->outline.text.size && !slice_equal(old.text, after->outline.text)) {
        bool had_one = before->outline.text.size;
        add(writer, effect, had_one ? MILESTONE_RESHAPED : MILESTONE_OUTLINED, 0,
            had_one ? before : NULL, after);
        Milestone *added = &writer->life.milestones.items[writer->life.milestones.count - 1];
        added->pixels_before = pixels_now(writer, before);
        added->pixels = pixels_now(writer, after);
    }
}

static void add_changes(LifeReader *writer, const Effect *effect) {
    const Facts *before = &effect->before->facts;
    const Facts *after = &effect->after->facts;
    FactSet changed = facts_differing(before, after);
    const FactSet concerns[MILESTONE_TYPE_COUNT] = {
        [MILESTONE_MOVED] = FACT(CENTER),
        [MILESTONE_RESIZED] = FACTS_MEASURED,
        [MILESTONE_RENAMED] = FACT(NAME) | FACT(TITLE) | FACT(INVENTED),
        [MILESTONE_REPARENTED] = FACT(PARENT),
        [MILESTONE_CONVERTED] = FACT(KIND) | FACT(MATCH),
        [MILESTONE_DORMANT] = after->dormant ? FACT(DORMANT) : 0,
        [MILESTONE_WOKEN] = after->dormant ? 0 : FACT(DORMANT),
        [MILESTONE_REISSUED] = FACT(ID) | FACT(COLOR),
        [MILESTONE_SETTLED] = FACT(ORIGIN) | FACT(REASON) | FACT(HEIR),
    };
    for (MilestoneType type = 0; type < MILESTONE_TYPE_COUNT; type++) {
        if (changed & concerns[type]) {
            add(writer, effect, type, changed & concerns[type], before, after);
        } else if (type == MILESTONE_RESHAPED && changed & FACT(OUTLINE)) {
            add_reshaping(writer, effect);
        } else if (type == MILESTONE_STRAYED && changed & FACT(CENTER) &&
                   record_has_strayed(effect->after, writer->frame->canvas)) {
            Facts at_birth = {.center = effect->after->birthplace};
            add(writer, effect, type, FACT(CENTER), &at_birth, after);
        }
    }
}

static void note_effect(void *context, const Effect *effect) {
    LifeReader *writer = context;
    const Event *event = effect->event;
    if (effect->record != writer->record) {
        return;
    }
    if (event->type == EVENT_NEW) {
        add(writer, effect, effect->before ? MILESTONE_BORN_AGAIN : MILESTONE_BORN, event->stated,
            NULL, &event->facts);
    } else if (record_is_retired(effect->before) &&
               !facts_differing(&effect->before->facts, &effect->after->facts)) {
        add(writer, effect, MILESTONE_OVERRULED, event->stated, NULL, &event->facts);
    } else if (event->type == EVENT_RETIRE) {
        add(writer, effect, MILESTONE_RETIRED, event->stated, NULL, &event->facts);
    } else {
        add_changes(writer, effect);
    }
}

// By record: whether its chain of heirs reaches `goal`.
static const bool *find_forebears(Arena *arena, const Ledger *ledger, uint32_t goal) {
    uint32_t count = ledger->records.count;
    uint32_t *heirs = NEW_RAW(arena, uint32_t, count);
    FOR_RECORDS (record, ledger) {
        heirs[record->index] = record->heir;
    }
    Buckets by_heir = sort_into_buckets(arena, heirs, count, count);
    bool *is_forebear = NEW(arena, bool, count);
    Indexes reached = {0};
    PUSH(arena, reached, goal);
    while (reached.count) {
        uint32_t heir = reached.items[--reached.count];
        for (uint32_t i = by_heir.first[heir]; i < by_heir.first[heir + 1]; i++) {
            is_forebear[by_heir.items[i]] = true;
            PUSH(arena, reached, by_heir.items[i]);
        }
    }
    return is_forebear;
}

Life life_of(Arena *arena, const Ledger *ledger, uint32_t record) {
    const Record *records = ledger->records.items;
    LifeReader writer = {arena, &ledger->frame, record, {.record = &records[record]}};
    ledger_observe(arena, ledger, note_effect, &writer);
    Life life = writer.life;
    for (uint32_t heir = records[record].heir; heir != NONE; heir = records[heir].heir) {
        PUSH(arena, life.heirs, heir);
    }
    const bool *is_forebear = find_forebears(arena, ledger, record);
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        if (is_forebear[i]) {
            PUSH(arena, life.inherited, i);
        }
        if (records[i].level == life.record->level &&
            string_equal(records[i].facts.origin, life.record->key)) {
            PUSH(arena, life.offspring, i);
        }
    }
    return life;
}
