#include "ledger/facts.h"

const char *const MATCH_NAMES[MATCH_COUNT] = {"center", "name", "stem", "paint"};

const char *const FACT_NAMES[FACT_COUNT] = {
    "id",       "kind",    "match",   "name",   "parent", "color",  "paint",    "center", "size",
    "mass",     "weight",  "dormant", "origin", "reason", "heir",   "town",     "from",   "to",
    "barriers", "outline", "title",   "under",  "held",   "edited", "invented",
};

const char *facts_shown_name(const Facts *facts, const char *town, const char *lent) {
    static const char *const KIND_TITLES[KIND_COUNT] = {"Land", "Impassable", "Sea", "Lake"};
    const char *name = facts_any_name(facts) ? facts_any_name(facts) : town;
    return name ? name : lent ? lent : KIND_TITLES[facts->kind];
}

FactSet facts_differing(const Facts *a, const Facts *b) {
    const bool same[FACT_COUNT] = {
        [FACT_ID] = a->id == b->id,
        [FACT_KIND] = a->kind == b->kind,
        [FACT_MATCH] = a->match == b->match,
        [FACT_NAME] = string_equal(a->name, b->name),
        [FACT_PARENT] = string_equal(a->parent, b->parent),
        [FACT_COLOR] = a->color == b->color,
        [FACT_PAINT] = a->paint == b->paint,
        [FACT_CENTER] = point_equal(a->center, b->center),
        [FACT_SIZE] = a->size == b->size,
        [FACT_MASS] = a->mass == b->mass,
        [FACT_WEIGHT] = a->weight == b->weight,
        [FACT_DORMANT] = a->dormant == b->dormant,
        [FACT_ORIGIN] = string_equal(a->origin, b->origin),
        [FACT_REASON] = string_equal(a->reason, b->reason),
        [FACT_HEIR] = string_equal(a->heir, b->heir),
        [FACT_TOWN] = string_equal(a->town, b->town),
        [FACT_FROM] = shares_equal(a->from, b->from),
        [FACT_TO] = shares_equal(a->to, b->to),
        [FACT_BARRIERS] = a->barriers == b->barriers,
        [FACT_OUTLINE] = outline_equal(a->outline, b->outline),
        [FACT_TITLE] = string_equal(a->title, b->title),
        [FACT_UNDER] = string_equal(a->under, b->under),
        [FACT_HELD] = held_equal(a->held, b->held),
        [FACT_EDITED] = a->edited == b->edited,
        [FACT_INVENTED] = string_equal(a->invented, b->invented),
    };
    FactSet differing = 0;
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        differing |= (FactSet)!same[fact] << fact;
    }
    return differing;
}

FactSet facts_at_birth(const Facts *facts) {
    return (facts_differing(&(Facts){0}, facts) | FACT(KIND) | FACT(CENTER)) & ~FACTS_OF_RETIREMENT;
}

void facts_copy(Facts *to, const Facts *from, FactSet which) {
    *to = (Facts){
        .id = (which & FACT(ID) ? from : to)->id,
        .kind = (which & FACT(KIND) ? from : to)->kind,
        .match = (which & FACT(MATCH) ? from : to)->match,
        .name = (which & FACT(NAME) ? from : to)->name,
        .parent = (which & FACT(PARENT) ? from : to)->parent,
        .color = (which & FACT(COLOR) ? from : to)->color,
        .paint = (which & FACT(PAINT) ? from : to)->paint,
        .center = (which & FACT(CENTER) ? from : to)->center,
        .size = (which & FACT(SIZE) ? from : to)->size,
        .mass = (which & FACT(MASS) ? from : to)->mass,
        .weight = (which & FACT(WEIGHT) ? from : to)->weight,
        .dormant = (which & FACT(DORMANT) ? from : to)->dormant,
        .origin = (which & FACT(ORIGIN) ? from : to)->origin,
        .reason = (which & FACT(REASON) ? from : to)->reason,
        .heir = (which & FACT(HEIR) ? from : to)->heir,
        .town = (which & FACT(TOWN) ? from : to)->town,
        .from = (which & FACT(FROM) ? from : to)->from,
        .to = (which & FACT(TO) ? from : to)->to,
        .barriers = (which & FACT(BARRIERS) ? from : to)->barriers,
        .outline = (which & FACT(OUTLINE) ? from : to)->outline,
        .title = (which & FACT(TITLE) ? from : to)->title,
        .under = (which & FACT(UNDER) ? from : to)->under,
        .held = (which & FACT(HELD) ? from : to)->held,
        .edited = (which & FACT(EDITED) ? from : to)->edited,
        .invented = (which & FACT(INVENTED) ? from : to)->invented,
    };
}
