// Makes what each side did by hand hold, also where the other changed the same place.
#include "ledger/join.h"

// The pixels that `base` has and both sides kept, and those that either one gained.
static Slice blend_outlines(Arena *arena, Outline base, Outline lead, Outline other) {
    Arena *scratch = arena_child(arena);
    const Outline outlines[] = {base, lead, other};
    RunMap votes = runmap_of_box(scratch, base.frame->canvas, canvas_box(base.frame->canvas), 1);
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        RunMap one = outlines_draw(scratch, votes.canvas, &outlines[i].text, 1, &(uint32_t){NONE});
        RunMap sum = runmap_begin_like(scratch, &votes, votes.runs.count);
        for (int32_t y = 0; y < votes.bottom; y++, runmap_end_row(&sum)) {
            FOR_OVERLAPS(at, &votes, &one, y) {
                uint32_t vote = at.b->value != NONE;
                runmap_add(scratch, &sum, at.x0, at.x1,
                           i ? at.a->value + vote : at.a->value - vote);
            }
        }
        votes = sum;
    }
    RunMap blend = runmap_begin_like(scratch, &votes, 0);
    for (int32_t y = 0; y < votes.bottom; y++, runmap_end_row(&blend)) {
        FOR_RUNS (run, &votes, y) {
            runmap_add(scratch, &blend, run->x0, run->x1, run->value > 1 ? 0 : NONE);
        }
    }
    Slice text = outlines_trace(arena, &blend, 1, &(bool){true})[0];
    arena_destroy(scratch);
    return text;
}

static void blend_ground(const Join *join, const Facts *base, const Facts *lead, const Facts *other,
                         Facts *facts) {
    const Frame *frame = &join->joined->frame;
    if (!(lead->held.count || other->held.count) || !base->outline.text.size ||
        !(facts_differing(base, lead) & FACTS_OF_SHAPE) ||
        !(facts_differing(base, other) & FACTS_OF_SHAPE) ||
        !(facts_differing(lead, other) & FACTS_OF_SHAPE)) {
        return;
    }
    Arena *arena = join->arena;
    Outline was = outline_convert(arena, base->outline, frame);
    was.frame = frame;
    Slice text = blend_outlines(arena, was, outline_convert(arena, lead->outline, frame),
                                outline_convert(arena, other->outline, frame));
    VEC(HeldPart) parts = {0};
    const Facts *const sides[] = {other, lead};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        HeldParts held = held_convert(arena, sides[i]->held, sides[i]->outline.frame, frame);
        FOR_EACH (part, held) {
            PUSH(arena, parts, *part);
        }
    }
    if (text.size) {
        facts->outline = (Outline){text, frame};
        facts->held = (HeldParts){parts.items, parts.count};
    }
}

// A rekeyed place is still the place that the other side changed under its old key.
static void follow_rekey(Join *join, const Versions *versions, Side side) {
    const Record *old = versions->sides[side];
    const Record *other = versions->sides[!side];
    const Record *own = record_rekeyed_to(join->sides[side], old);
    uint32_t index = ledger_find(join->joined, own->level, own->key);
    if (own == old || record_is_retired(own) || record_is_rekeyed(other) || index == NONE) {
        return;
    }
    const Facts *base = &versions->base->facts;
    Facts *facts = &join->joined->records.items[index].facts;
    if (record_is_retired(other)) {
        Record *first = &join->joined->records.items[versions - join->versions.items];
        facts_copy(&first->facts, &old->facts, FACTS_OF_RETIREMENT);
        facts_copy(facts, &other->facts, FACTS_OF_RETIREMENT);
        join->joined->records.items[index].retired = join->joined->history.revisions.count;
        return;
    }
    FactSet own_news = facts_differing(base, &own->facts);
    FactSet news = facts_differing(base, &other->facts);
    own_news |= own_news & FACTS_OF_SHAPE ? FACTS_OF_SHAPE : 0;
    news |= news & FACTS_OF_SHAPE ? FACTS_OF_SHAPE : 0;
    facts_copy(facts, &other->facts, news & ~own_news & ~FACTS_FOR_LIFE);
    blend_ground(join, base, &own->facts, &other->facts, facts);
}

void join_edits(Join *join) {
    FOR_EACH (record, join->joined->records) {
        const Versions *versions = &join->versions.items[record->index];
        const Record *lead = versions->sides[join->lead];
        const Record *other = versions->sides[!join->lead];
        if (!versions->base || !lead || !other) {
            continue;
        }
        if (record_is_live_location(lead) && record_is_live_location(other)) {
            blend_ground(join, &versions->base->facts, &lead->facts, &other->facts, &record->facts);
        }
        for (Side side = 0; side < SIDE_COUNT; side++) {
            follow_rekey(join, versions, side);
        }
    }
}

void join_picked_edits(const Join *join, Text *events) {
    const Ledger *theirs = join->sides[SIDE_THEIRS];
    for (uint32_t i = join->base->links.count; i < theirs->links.count; i++) {
        HandLink link = theirs->links.items[i];
        if (record_find(join->joined, LEVEL_LOCATION, link.from) &&
            record_find(join->joined, LEVEL_LOCATION, link.to)) {
            event_write(events, &(Event){EVENT_LINK, .link = link});
        }
    }
    for (uint32_t i = join->base->edits.count; i < theirs->edits.count; i++) {
        event_write(events, &(Event){EVENT_EDIT, .edit = theirs->edits.items[i]});
    }
}
