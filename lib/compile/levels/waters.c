#include "compile/levels/waters.h"

#include "base/sort.h"
#include "ledger/slug.h"

typedef struct {
    Tier *tier;
    Indexes children;   // of named waters without a key
    const char **stems; // by leader
} Waters;

// A record that has no place yet.
typedef struct {
    uint32_t index;
    const Facts *facts;
    const char *stem; // of its name, or NULL
    int64_t reach;
} Seeker;

static bool is_open(const Waters *waters, uint32_t child, const Seeker *seeker) {
    const Tier *tier = waters->tier;
    uint32_t leader = child == NONE ? NONE : tier->leader[child];
    return leader != NONE && waters->stems[leader] && tier->record_of[leader] == NONE &&
           tier->children[child].facts.kind == seeker->facts->kind;
}

static bool is_namesake(const Waters *waters, uint32_t child, const Seeker *seeker) {
    return is_open(waters, child, seeker) &&
           string_equal(waters->stems[waters->tier->leader[child]], seeker->stem);
}

// Each rule gives a child of the area that the record goes to, or NONE.
typedef uint32_t Rule(const Waters *waters, const Seeker *seeker);

static uint32_t namesake_at_center(const Waters *waters, const Seeker *seeker) {
    uint32_t child = tier_child_at(waters->tier, seeker->facts->center);
    return is_namesake(waters, child, seeker) ? child : NONE;
}

static uint32_t nearest_namesake(const Waters *waters, const Seeker *seeker) {
    const Tier *tier = waters->tier;
    uint32_t best = NONE;
    int64_t reach2 = seeker->facts->match == MATCH_STEM ? INT64_MAX : seeker->reach * seeker->reach;
    for (uint32_t i = 0; i < waters->children.count; i++) {
        uint32_t child = waters->children.items[i];
        int64_t distance2 = canvas_distance2(tier->survey->frame.canvas, seeker->facts->center,
                                             tier->children[child].facts.center);
        if (distance2 < reach2 && is_namesake(waters, child, seeker)) {
            best = child;
            reach2 = distance2;
        }
    }
    return best;
}

static uint32_t lake_by_name(const Waters *waters, const Seeker *seeker) {
    return seeker->facts->match == MATCH_STEM ? nearest_namesake(waters, seeker) : NONE;
}

static uint32_t any_at_center(const Waters *waters, const Seeker *seeker) {
    uint32_t child = tier_child_at(waters->tier, seeker->facts->center);
    return seeker->facts->match != MATCH_STEM && is_open(waters, child, seeker) ? child : NONE;
}

// A sea may be renamed in the same edit that paints over its center.
static uint32_t former_member(const Waters *waters, const Seeker *seeker) {
    const Tier *tier = waters->tier;
    uint32_t best = NONE;
    for (uint32_t i = 0; seeker->facts->match != MATCH_STEM && i < waters->children.count; i++) {
        uint32_t child = waters->children.items[i];
        if (tier_old_parent(tier, child) == seeker->index && is_open(waters, child, seeker) &&
            (best == NONE || tier->children[child].facts.size > tier->children[best].facts.size)) {
            best = child;
        }
    }
    return best;
}

// Made-up areas whose centers are still in unnamed water are matched with the other made-up ones.
static bool stays_unnamed(const Tier *tier, const Facts *facts) {
    uint32_t child = tier_child_at(tier, facts->center);
    return !facts->name && child != NONE && !tier_named_parent(tier, child) &&
           tier->children[child].facts.kind == facts->kind;
}

void waters_match(Arena *arena, Tier *tier) {
    Waters waters = {tier, .stems = NEW(arena, const char *, tier->count)};
    for (uint32_t child = 0; child < tier->count; child++) {
        const Division *area = tier_named_parent(tier, child);
        if (area && !area->key) {
            PUSH(arena, waters.children, child);
            waters.stems[child] = tier->leader[child] == child ? slug_of(arena, area->name) : NULL;
        }
    }
    const Ledger *ledger = tier->brief->ledger;
    VEC(Seeker) seekers = {0};
    VEC(uint64_t) smallness = {0};
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        const Facts *facts = &record->facts;
        if (tier_may_match(tier, i) && !kind_is_ground(facts->kind) &&
            !stays_unnamed(tier, facts)) {
            const char *stem = facts->name ? slug_of(arena, facts->name) : NULL;
            PUSH(arena, seekers, (Seeker){i, facts, stem, heir_reach(record)});
            PUSH(arena, smallness, ~(uint64_t)facts->size);
        }
    }
    const uint32_t *order = sort_by_key(arena, smallness.items, smallness.count);
    Rule *const rules[] = {namesake_at_center, lake_by_name, any_at_center, nearest_namesake,
                           former_member};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
        for (uint32_t i = 0; i < seekers.count; i++) {
            const Seeker *seeker = &seekers.items[order[i]];
            uint32_t child = tier->claimed[seeker->index] ? NONE : rules[rule](&waters, seeker);
            if (child != NONE) {
                tier_match(tier, tier->leader[child], seeker->index);
            }
        }
    }
}
