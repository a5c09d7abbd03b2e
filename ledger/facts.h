// What the ledger knows about a place.
#pragma once

#include "ledger/held.h"
#include "ledger/shares.h"
#include "model/levels.h"

// How a record finds its place in the next build.
typedef enum {
    MATCH_CENTER,
    MATCH_NAME,  // by the slug of its name, or by a key that was set by hand
    MATCH_STEM,  // a named lake
    MATCH_PAINT, // a hand-painted location
    MATCH_COUNT,
} Match;

extern const char *const MATCH_NAMES[MATCH_COUNT];

typedef struct {
    uint32_t id;
    Kind kind;
    Match match;
    const char *name;   // NULL for a place that the compiler made up
    const char *parent; // a key of the level above
    uint32_t color;     // of a location
    uint32_t paint;     // the color that a location was last painted in by hand, or 0
    Point center;
    int64_t size;    // in pixels, when last measured
    int64_t mass;    // of a land location: the sum of its pixels' weights
    uint32_t weight; // of a land location: that of its center
    bool dormant;
    const char *origin, *reason, *heir;
    // Only a ledger with outlines has these.
    const char *town;  // that it is called after, unless that is simply the best in a location
    Shares from, to;   // its ground at birth, and at retirement
    uint32_t barriers; // a hash of the rivers, ridges and lines within the outline, or 0
    Outline outline;   // of a location
    // Only edits set these.
    const char *title; // a name by hand, which it shows in the place of `name`
    const char *under; // its parent holds for as long as the sources put its center under this
    HeldParts held;    // of a location whose ground and kind hold
    bool edited;       // it was retired by hand
    // Any ledger may have this.
    const char *invented; // the name that was made up for it, while it has no real one
} Facts;

typedef enum {
    FACT_ID,
    FACT_KIND,
    FACT_MATCH,
    FACT_NAME,
    FACT_PARENT,
    FACT_COLOR,
    FACT_PAINT,
    FACT_CENTER,
    FACT_SIZE,
    FACT_MASS,
    FACT_WEIGHT,
    FACT_DORMANT,
    FACT_ORIGIN,
    FACT_REASON,
    FACT_HEIR,
    FACT_TOWN,
    FACT_FROM,
    FACT_TO,
    FACT_BARRIERS,
    FACT_OUTLINE,
    FACT_TITLE,
    FACT_UNDER,
    FACT_HELD,
    FACT_EDITED,
    FACT_INVENTED,
    FACT_COUNT,
} Fact;

extern const char *const FACT_NAMES[FACT_COUNT];

// A set of facts, one bit for each.
typedef uint32_t FactSet;
#define FACT(name) ((FactSet)1 << FACT_##name)

#define FACTS_FOR_LIFE (FACT(ID) | FACT(COLOR) | FACT(ORIGIN) | FACT(FROM))
#define FACTS_OF_RETIREMENT (FACT(REASON) | FACT(HEIR) | FACT(TO) | FACT(EDITED))
#define FACTS_MEASURED (FACT(SIZE) | FACT(MASS) | FACT(WEIGHT))
#define FACTS_OF_SHAPE (FACT(BARRIERS) | FACT(OUTLINE) | FACT(HELD))

static inline bool fact_in(FactSet set, Fact fact) {
    return set >> fact & 1;
}

// The color that a location has in the outputs.
static inline uint32_t facts_shown_color(const Facts *facts) {
    return facts->paint ? facts->paint : facts->color;
}

// Its own name, by hand or from the sources. NULL if it has none.
static inline const char *facts_own_name(const Facts *facts) {
    return facts->title ? facts->title : facts->name;
}

// The same, or else the invented one.
static inline const char *facts_any_name(const Facts *facts) {
    return facts_own_name(facts) ? facts_own_name(facts) : facts->invented;
}

// A made-up place with no town is called after the first place around its center that lends it a
// name, from this level up.
static inline Level lowest_lender(Level borrower) {
    return borrower == LEVEL_LOCATION ? LEVEL_PROVINCE : LEVEL_AREA;
}

// A name by hand is lent wherever the sources' was. Where they gave none, it is lent only by an
// area or more, and only to what lies in that. NULL if none is lent.
static inline const char *facts_lent_name(const Facts *facts, Level lender, Level borrower) {
    bool lends = facts->name || (lender > borrower && lender >= LEVEL_AREA);
    return lends ? facts_own_name(facts) : NULL;
}

// What a place shows. `lent` may be NULL.
const char *facts_shown_name(const Facts *facts, const char *town, const char *lent);

FactSet facts_differing(const Facts *a, const Facts *b);

// Those that a birth has to state.
FactSet facts_at_birth(const Facts *facts);

// Those that a retirement has to state.
static inline FactSet facts_at_retirement(const Facts *facts) {
    return FACT(REASON) | FACT(HEIR) | (facts->to.count ? FACT(TO) : 0) |
           (facts->edited ? FACT(EDITED) : 0);
}

void facts_copy(Facts *to, const Facts *from, FactSet which);

// Sizes and masses are recorded anew only when they are off by a quarter, and weights by a
// sixteenth. Only such a change can add or remove a location, so a rebuild finds nothing to do.
// Each gives -1, 0 or 1.
static inline int size_trend(int64_t recorded, int64_t now) {
    return (4 * now > 5 * recorded) - (4 * now < 3 * recorded);
}

static inline int weight_trend(int64_t recorded, int64_t now) {
    return (16 * now > 17 * recorded) - (16 * now < 15 * recorded);
}
