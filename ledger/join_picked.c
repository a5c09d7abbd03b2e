// A cherry-pick brings the sources of one commit, and not those of the commits before it. Their
// keys must stay behind too: the next build would find no ground for them, and retire them for
// good.
#include "ledger/join.h"

#define FACTS_WITH_OUTLINES (FACTS_OF_SHAPE | FACT(TOWN) | FACT(FROM) | FACT(TO))

static bool is_left_behind(const Join *join, Level level, const char *key) {
    return record_find(join->base, level, key) && !record_find(join->joined, level, key);
}

// Whether a new location lies on ground that came with an earlier commit.
static bool builds_on_earlier(const Join *join, const Record *location) {
    const Record *area = record_ancestor(join->sides[SIDE_THEIRS], location, LEVEL_AREA);
    return is_left_behind(join, LEVEL_LOCATION, location->facts.origin) ||
           (area->facts.match == MATCH_NAME && is_left_behind(join, LEVEL_AREA, area->key));
}

// Of a key that ours has, leaves theirs only as far as the pick changed it.
static void keep_changes(Versions *versions) {
    const Record *base = versions->base;
    Record *theirs = versions->sides[SIDE_THEIRS];
    if (theirs && base) {
        facts_copy(&theirs->facts, &base->facts, FACTS_FOR_LIFE);
        theirs->birthplace = base->birthplace;
        const Frame *before = base->facts.outline.frame;
        const Frame *after = theirs->facts.outline.frame;
        // Converted there and back, an outline would lose detail.
        if (before && after && !frame_equal(before, after)) {
            facts_copy(&theirs->facts, &base->facts, FACTS_OF_SHAPE);
        }
    }
    if (theirs && (base ? record_is_retired(base) || !facts_differing(&base->facts, &theirs->facts)
                        : record_is_retired(theirs))) {
        versions->sides[SIDE_THEIRS] = NULL;
    }
}

// A group that no name decides comes along only with a member.
static void add_births(Join *join, Level level, bool *has_member) {
    FOR_EACH (record, join->sides[SIDE_THEIRS]->records) {
        if (record->level != level || record_is_retired(record)) {
            continue;
        }
        bool is_new = !record_find(join->base, level, record->key) &&
                      !record_find(join->joined, level, record->key);
        bool is_wanted = level == LEVEL_LOCATION
                             ? !builds_on_earlier(join, record)
                             : record->facts.match == MATCH_NAME || has_member[record->index];
        if (is_new && is_wanted) {
            join_add(join, *record, (Versions){.sides[SIDE_THEIRS] = record});
        }
        if (record->parent != NONE && record_find(join->joined, level, record->key)) {
            has_member[record->parent] = true;
        }
    }
}

void join_picked_records(Join *join) {
    Ledger *theirs = join->sides[SIDE_THEIRS];
    // An upgrade that is left behind takes its outlines along.
    if (join->base->has_outlines && !join->joined->has_outlines) {
        Ledger *const upgraded[] = {join->base, theirs};
        for (size_t i = 0; i < COUNT_OF(upgraded); i++) {
            FOR_EACH (record, upgraded[i]->records) {
                facts_copy(&record->facts, &(Facts){0}, FACTS_WITH_OUTLINES);
            }
        }
    }
    FOR_EACH (versions, join->versions) {
        keep_changes(versions);
    }
    // New places need one of ours to borrow parents from.
    bool *has_member = NEW(join->arena, bool, theirs->records.count);
    for (Level level = 0; join->joined->last_id[LEVEL_LOCATION] && level < LEVEL_COUNT; level++) {
        add_births(join, level, has_member);
    }
}

static Shares known_shares(const Join *join, Level level, Shares shares) {
    VEC(Share) known = {0};
    FOR_EACH (share, shares) {
        if (record_find(join->joined, level, share->key)) {
            PUSH(join->arena, known, *share);
        }
    }
    return (Shares){known.items, known.count};
}

// The parent that its nearest neighbor among ours has. The next build finds the right one.
static const char *borrowed_parent(const Join *join, const Grid *centers, const Record *record) {
    const Ledger *ours = join->sides[SIDE_OURS];
    const Record *near = ledger_nearest_alike(join->joined, centers, record, INT64_MAX);
    uint32_t index =
        near ? near->index : grid_nearest(centers, record->facts.center, INT64_MAX, NULL, NULL);
    const Record *location = join->versions.items[index].sides[SIDE_OURS];
    const Record *parent = record_ancestor(ours, location, record->level + 1);
    return parent ? parent->key : NULL;
}

// Retired ones too, if there are no others.
static Grid our_centers(const Join *join) {
    Grid centers = grid_of_canvas(join->arena, join->joined->frame.canvas, join->woven.count);
    for (int all = 0; all <= 1 && !centers.entries.count; all++) {
        FOR_EACH (record, join->woven) {
            if (record->level == LEVEL_LOCATION && (all || record_is_live(record))) {
                grid_add(&centers, record->facts.center, record->index);
            }
        }
    }
    return centers;
}

void join_picked_references(Join *join) {
    const Ledger *joined = join->joined;
    Grid centers = our_centers(join);
    FOR_EACH (record, joined->records) {
        Versions *versions = &join->versions.items[record->index];
        const Record *ours = versions->sides[SIDE_OURS];
        Facts *facts = &record->facts;
        if (facts->parent && !record_find(joined, record->level + 1, facts->parent)) {
            facts->parent = ours ? ours->facts.parent : borrowed_parent(join, &centers, record);
        }
        facts->origin = record_find(joined, record->level, facts->origin) ? facts->origin : NULL;
        facts->from = known_shares(join, record->level, facts->from);
        facts->to = known_shares(join, record->level, facts->to);
        versions->needs_heir = facts->heir && !record_find(joined, record->level, facts->heir);
    }
}
