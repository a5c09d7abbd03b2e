#include "compile/keys/events.h"

static const char *const REASONS[FATE_COUNT] = {
    [FATE_GONE] = "gone",       [FATE_PAINTED_OVER] = REASON_PAINTED_OVER,
    [FATE_CROPPED] = "cropped", [FATE_THINNED] = "thinned",
    [FATE_REDRAWN] = "redrawn", [FATE_JOINED] = "joined",
    [FATE_MERGED] = "merged",   [FATE_RENAMED] = "renamed",
};

// What has to be recorded of a place's facts. Small changes in its measures do not.
static FactSet facts_to_record(const Facts *recorded, const Facts *now) {
    FactSet changed = facts_differing(recorded, now);
    bool remeasure =
        changed & (FACT(CENTER) | FACT(OUTLINE)) || size_trend(recorded->size, now->size) ||
        size_trend(recorded->mass, now->mass) || weight_trend(recorded->weight, now->weight);
    // A tiny piece is told from a sliver by having all of its recorded size.
    remeasure |= now->outline.text.size && now->size < recorded->size;
    return remeasure ? changed : changed & ~FACTS_MEASURED;
}

static void write_place(Text *events, const KeyedMap *keyed, Level level, uint32_t index) {
    const KeyedPlace *place = &keyed->places[level][index];
    const Record *record = keyed->map.places[level][index].record;
    FactSet stated =
        record ? facts_to_record(&record->facts, &place->facts) : facts_at_birth(&place->facts);
    if (stated) {
        event_write(events, &(Event){record ? EVENT_SET : EVENT_NEW, level, place->key, stated,
                                     .facts = place->facts});
    }
}

static void write_fate(Text *events, const LedgerUpdate *update, const Record *record) {
    const KeyedMap *keyed = &update->keyed;
    Fate fate = update->fates[record->index];
    if (fate == FATE_DORMANT && !record->facts.dormant) {
        event_write(events, &(Event){EVENT_SET, record->level, record->key, FACT(DORMANT),
                                     .facts.dormant = true});
    } else if (REASONS[fate]) {
        uint32_t heir = heir_find(&keyed->map, record);
        Facts end = {.reason = REASONS[fate],
                     .heir = heir == NONE ? NULL : keyed->places[record->level][heir].key,
                     .to = update->shares[record->index]};
        event_write(events, &(Event){EVENT_RETIRE, record->level, record->key,
                                     facts_at_retirement(&end), .facts = end});
    }
}

// A key that came and went in one build is issued all the same, since other lines may name it.
static void write_removed(Text *events, const LedgerUpdate *update, const RemovedPlace *place) {
    Event event = {EVENT_NEW, place->level, place->key,
                   facts_at_birth(&place->facts) & ~FACTS_OF_SHAPE, .facts = place->facts};
    if (place->record) {
        event.facts.to = update->shares[place->record->index];
    } else {
        event_write(events, &event);
    }
    if (!place->facts.dormant) {
        event.type = EVENT_RETIRE;
        event.stated = facts_at_retirement(&event.facts);
        event_write(events, &event);
    }
}

Slice ledger_update_events(Arena *arena, const LedgerUpdate *update, bool canvas_changed) {
    Text events = {.arena = arena};
    if (canvas_changed) {
        event_write(&events, &(Event){EVENT_CANVAS, .frame = *ledger_frame(update->ledger)});
    }
    FOR_VALUES (quota, update->quotas) {
        event_write(&events, &(Event){EVENT_QUOTA, .quota = quota});
    }
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        for (uint32_t i = 0; i < update->keyed.map.counts[level]; i++) {
            write_place(&events, &update->keyed, level, i);
        }
    }
    FOR_RECORDS (record, update->ledger) {
        write_fate(&events, update, record);
    }
    FOR_EACH (place, update->keyed.removed) {
        write_removed(&events, update, place);
    }
    FOR_VALUES (link, update->links) {
        event_write(&events, &(Event){EVENT_LINK, .link = link});
    }
    return text_slice(&events);
}
