#include "ledger/survey.h"

#include "base/sort.h"
#include "ledger/issue.h"

static const char *const REASONS[FATE_COUNT] = {
    [FATE_GONE] = "gone",       [FATE_PAINTED_OVER] = "painted over", [FATE_CROPPED] = "cropped",
    [FATE_THINNED] = "thinned", [FATE_REDRAWN] = "redrawn",           [FATE_JOINED] = "joined",
    [FATE_MERGED] = "merged",   [FATE_RENAMED] = "renamed",
};

// Of the places that would like one slug, the best landmark gets it, or else the largest.
static void issue_slugs(Issuer *issuer, Level level, Place *places, uint32_t count) {
    Indexes askers = {0};
    VEC(uint64_t) keys = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!places[i].key && places[i].slug) {
            PUSH(issuer->arena, askers, i);
            PUSH(issuer->arena, keys,
                 places[i].rank ? places[i].rank : ~(uint64_t)places[i].facts.size);
        }
    }
    const uint32_t *order = sort_by_key(issuer->arena, keys.items, keys.count);
    for (uint32_t i = 0; i < askers.count; i++) {
        Place *place = &places[askers.items[order[i]]];
        place->key = issue_exact_key(issuer, level, place->slug)
                         ? slice_copy(issuer->arena, slice_of(place->slug))
                         : NULL;
    }
}

// A painted location is born with its own color, unless that was another's before.
static uint32_t first_color(Issuer *issuer, const Facts *facts) {
    return facts->paint && table_get_number(&issuer->ledger->colors, facts->paint) == NONE
               ? facts->paint
               : issue_color(issuer, facts->kind, facts->center);
}

static void issue_level(Issuer *issuer, Survey *survey, Level level) {
    const Record *records = issuer->ledger->records.items;
    Place *places = survey->places[level].items;
    uint32_t count = survey->places[level].count;
    for (Place *place = places; place < places + count; place++) {
        if (place->record != NONE) {
            place->key = records[place->record].key;
            facts_copy(&place->facts, &records[place->record].facts,
                       FACTS_FOR_LIFE | (place->facts.paint ? 0 : FACT(PAINT)));
        } else if (place->key) {
            issue_exact_key(issuer, level, place->key);
        }
    }
    issue_slugs(issuer, level, places, count);
    for (Place *place = places; place < places + count; place++) {
        Facts *facts = &place->facts;
        if (place->parent != NONE) {
            facts->parent = survey->places[level + 1].items[place->parent].key;
        }
        if (!place->key) {
            place->key = issue_key(issuer, level, place->slug ? place->slug : place->stem,
                                   facts->kind, facts->center);
        }
        if (place->record == NONE) {
            facts->id = facts->id ? facts->id : issue_id(issuer, level);
            facts->color = level == LEVEL_LOCATION ? first_color(issuer, facts) : 0;
            facts->origin = place->origin == NONE ? NULL : records[place->origin].key;
        }
    }
}

void survey_issue(Arena *arena, const Ledger *ledger, Survey *survey) {
    Issuer issuer = issuer_create(arena, ledger);
    for (uint32_t i = 0; i < survey->reserved.count; i++) {
        issue_exact_key(&issuer, survey->reserved.items[i].level, survey->reserved.items[i].key);
    }
    for (uint32_t i = 0; i < survey->painted_colors.count; i++) {
        table_add_number(&issuer.colors, survey->painted_colors.items[i], issuer.colors.count);
    }
    issuer.last_id[LEVEL_LOCATION] = MAX(issuer.last_id[LEVEL_LOCATION], survey->last_painted_id);
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        if (survey->places[level].count) {
            issue_level(&issuer, survey, level);
        }
    }
}

typedef struct {
    const Survey *survey;
    const Record *record;
} Estate;

static bool may_inherit(const void *context, uint32_t location) {
    const Estate *estate = context;
    uint32_t place = survey_ancestor(estate->survey, location, estate->record->level);
    Kind kind = estate->record->facts.kind;
    return place != NONE &&
           kinds_alike(kind, estate->survey->places[LEVEL_LOCATION].items[location].facts.kind) &&
           kinds_alike(kind, estate->survey->places[estate->record->level].items[place].facts.kind);
}

uint32_t survey_heir(const Survey *survey, const Record *record) {
    Estate estate = {survey, record};
    Nearest nearest = runmap_nearest(&survey->owners, record->facts.center, heir_reach(record),
                                     may_inherit, &estate);
    return nearest.run == NONE
               ? NONE
               : survey_ancestor(survey, survey->owners.runs.items[nearest.run].value,
                                 record->level);
}

// What has to be recorded of a place's facts. Small changes in its measures do not.
static FactSet news(const Facts *recorded, const Facts *now) {
    FactSet changed = facts_differing(recorded, now);
    bool remeasure = changed & FACT(CENTER) || size_trend(recorded->size, now->size) ||
                     size_trend(recorded->mass, now->mass) ||
                     weight_trend(recorded->weight, now->weight);
    return remeasure ? changed : changed & ~FACTS_MEASURED;
}

static void write_place(Text *events, const Ledger *ledger, Level level, const Place *place) {
    Event event = {.level = level, .key = place->key, .facts = place->facts};
    if (place->record == NONE) {
        event.type = EVENT_NEW;
        event.stated = facts_at_birth(&place->facts);
    } else {
        event.type = EVENT_SET;
        event.stated = news(&ledger->records.items[place->record].facts, &place->facts);
    }
    if (event.stated) {
        event_write(events, &event);
    }
}

static void write_fate(Text *events, const Survey *survey, const Record *record, Fate fate) {
    Event event = {.level = record->level, .key = record->key};
    if (fate == FATE_DORMANT) {
        event.type = EVENT_SET;
        event.facts.dormant = true;
        event.stated = record->facts.dormant ? 0 : FACT(DORMANT);
    } else {
        uint32_t heir = survey_heir(survey, record);
        event.type = EVENT_RETIRE;
        event.facts.reason = REASONS[fate];
        event.facts.heir = heir == NONE ? NULL : survey->places[record->level].items[heir].key;
        event.stated = FACTS_OF_RETIREMENT;
    }
    if (event.stated) {
        event_write(events, &event);
    }
}

Slice survey_events(Arena *arena, const Ledger *ledger, const Survey *survey, bool canvas_changed) {
    Text events = {.arena = arena};
    if (canvas_changed) {
        event_write(&events, &(Event){.type = EVENT_CANVAS, .frame = survey->frame});
    }
    for (uint32_t i = 0; i < survey->quotas.count; i++) {
        event_write(&events, &(Event){.type = EVENT_QUOTA, .quota = survey->quotas.items[i]});
    }
    bool *matched = NEW(arena, bool, ledger->records.count);
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        for (uint32_t i = 0; i < survey->places[level].count; i++) {
            const Place *place = &survey->places[level].items[i];
            write_place(&events, ledger, level, place);
            if (place->record != NONE) {
                matched[place->record] = true;
            }
        }
    }
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        if (!matched[i] && !record_is_retired(&ledger->records.items[i])) {
            write_fate(&events, survey, &ledger->records.items[i], survey->fates[i]);
        }
    }
    return text_slice(&events);
}
