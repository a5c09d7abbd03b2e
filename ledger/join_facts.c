// Each side's changes to a record hold. Where both changed a fact, the leading side's does.
#include "ledger/join.h"

// Whether the side did something that leaves no room for the other's changes: retired the record,
// or learned from an earlier merge that its key belongs to another place.
static bool prevails(const Versions *versions, Side side) {
    const Record *own = versions->sides[side];
    const Record *other = versions->sides[!side];
    if (record_is_retired(own) != record_is_retired(other)) {
        return record_is_retired(own);
    }
    return versions->base && !point_equal(own->birthplace, versions->base->birthplace);
}

// Whether `now` is `base` on another canvas, while `other` was reshaped on the old one.
static bool only_reframed(Arena *arena, Outline base, Outline now, Outline other) {
    return base.text.size && now.text.size && other.text.size &&
           frame_equal(base.frame, other.frame) && !frame_equal(base.frame, now.frame) &&
           !outline_equal(base, other) &&
           outline_equal(outline_convert(arena, base, now.frame), now);
}

// Which of a record's facts come from the side that does not lead.
static FactSet taken_from_other(const Join *join, const Versions *versions) {
    const Facts *lead = &versions->sides[join->lead]->facts;
    const Facts *other = &versions->sides[!join->lead]->facts;
    const Facts *base = versions->base ? &versions->base->facts : other;
    FactSet lead_news = facts_differing(base, lead);
    if (only_reframed(join->arena, base->outline, lead->outline, other->outline)) {
        lead_news &= ~FACTS_OF_SHAPE;
    }
    FactSet taken = facts_differing(base, other) & ~lead_news;
    // Measures belong to the center that they were taken at, and a heir to its reason.
    taken &= lead_news & FACT(CENTER) ? ~FACTS_MEASURED : ~(FactSet)0;
    taken |= taken & FACT(CENTER) ? FACTS_MEASURED : 0;
    taken &= lead_news & FACTS_OF_SHAPE ? ~FACTS_OF_SHAPE : ~(FactSet)0;
    taken |= taken & FACTS_OF_SHAPE || !lead->outline.text.size ? FACTS_OF_SHAPE : 0;
    taken |=
        taken & FACT(HEIR) || (!base->heir && !lead->heir && other->heir) ? FACTS_OF_RETIREMENT : 0;
    if (prevails(versions, join->lead)) {
        return taken & FACTS_FOR_LIFE;
    }
    return prevails(versions, !join->lead) ? taken | ~FACTS_FOR_LIFE : taken;
}

static void blend(const Join *join, const Versions *versions, Record *record) {
    const Record *lead = versions->sides[join->lead];
    const Record *other = versions->sides[!join->lead];
    const Record *first = lead ? lead : other;
    record->facts = first->facts;
    if (lead && other) {
        facts_copy(&record->facts, &other->facts, taken_from_other(join, versions));
        first = !prevails(versions, join->lead) && prevails(versions, !join->lead) ? other : lead;
    }
    record->birthplace = first->birthplace;
    if (record->facts.reason && !record_is_retired(record)) {
        record->retired = join->joined->history.revisions.count;
    }
}

void join_facts(Join *join) {
    FOR_EACH (record, join->joined->records) {
        blend(join, &join->versions.items[record->index], record);
    }
}
