// Two sides that redraw one area, raise one count or add one island each issue keys for it. With
// both sets the map would have twice the locations, so those of the leading side stay.
#include "ledger/join.h"
#include "ledger/outline_map.h"
#include "model/place_word.h"

// What the leading side has where a location of the other lies.
typedef struct {
    int64_t pixels, contested; // all of it, and what the leading side's new locations have
    VEC(Share) owners;         // that are live in the join
} Cover;

typedef struct {
    Join *join;
    Side other;
    Grid lead_centers;
    uint32_t *roots; // by record: the one of the common past that its ground came from, or NONE
    Cover *covers;   // by record; NULL unless the leading side has outlines
    RunMap lead_owners, other_owners;
    Quotas *lost_counts; // by revision of the other side, once they were looked for
    bool *looked;
} Doubles;

static const Record *version(const Join *join, uint32_t index, Side side) {
    return index == NONE ? NULL : join->versions.items[index].sides[side];
}

// Whether it is a place of the common past under a new key.
static bool is_rekeyed(const Join *join, const Record *record, Side side) {
    const Ledger *ledger = join->sides[side];
    const Record *origin = record_find(ledger, record->level, record->facts.origin);
    return origin && record_rekeyed_to(ledger, origin) == record_rekeyed_to(ledger, record) &&
           (record_find(join->base, origin->level, origin->key) || is_rekeyed(join, origin, side));
}

static bool is_new_on(const Join *join, uint32_t index, Side side) {
    const Record *own = version(join, index, side);
    return own && !join->versions.items[index].base &&
           record_is_live(&join->joined->records.items[index]) && !is_rekeyed(join, own, side);
}

// Whether it is the other side's alone, and no source, pick or trunk speaks for its key.
static bool may_yield(const Join *join, const Record *record) {
    const Versions *versions = &join->versions.items[record->index];
    return is_new_on(join, record->index, !join->lead) && !versions->sides[join->lead] &&
           record->facts.match == MATCH_CENTER &&
           table_get(&join->issuer.keys[record->level], slice_of(record->key)) == NONE &&
           !join_published(join, record);
}

// What was made by hand gives way only to its like.
static bool is_contested(const Join *join, uint32_t owner, const Record *record) {
    const Record *rival = record_or_null(join->joined, owner);
    return is_new_on(join, owner, join->lead) &&
           (record->facts.held.count
                ? rival->facts.held.count && kinds_alike(rival->facts.kind, record->facts.kind)
                : rival->facts.kind == record->facts.kind);
}

// The joined records as the leading side has them, or those that may yield to it.
static RunMap draw_side(const Join *join, Side side) {
    Ledger view = {.frame = join->joined->frame};
    FOR_EACH (record, join->joined->records) {
        const Record *own = version(join, record->index, side);
        Record shown = {record->level, .parent = NONE, .retired = NONE, .index = record->index};
        if (own && record_is_live(own) && (side == join->lead || may_yield(join, record))) {
            shown.facts.outline = own->facts.outline;
        }
        PUSH(join->arena, view.records, shown);
    }
    return outline_map(join->arena, &view, 1)->owners;
}

static void measure_covers(Doubles *doubles) {
    const Join *join = doubles->join;
    doubles->lead_owners = draw_side(join, join->lead);
    doubles->other_owners = draw_side(join, doubles->other);
    doubles->covers = NEW(join->arena, Cover, join->versions.count);
    ValuePairs pairs =
        runmap_pairs(join->arena, &doubles->other_owners, &doubles->lead_owners, NULL);
    FOR_EACH (pair, pairs) {
        const Record *record = record_or_null(join->joined, pair->a);
        const Record *owner = record_or_null(join->joined, pair->b);
        if (!record) {
            continue;
        }
        Cover *cover = &doubles->covers[pair->a];
        cover->pixels += pair->pixels;
        cover->contested += is_contested(join, pair->b, record) ? pair->pixels : 0;
        if (owner && record_is_live(owner) && kinds_alike(owner->facts.kind, record->facts.kind)) {
            PUSH(join->arena, cover->owners, (Share){owner->key, pair->pixels, 0});
        }
    }
}

static void trace_roots(Doubles *doubles) {
    const Join *join = doubles->join;
    doubles->roots = arena_nones(join->arena, join->versions.count);
    FOR_EACH (record, join->joined->records) {
        uint32_t origin = ledger_find(join->joined, record->level, record->facts.origin);
        if (join->versions.items[record->index].base) {
            doubles->roots[record->index] = record->index;
        } else if (origin != NONE) {
            doubles->roots[record->index] = doubles->roots[origin];
        }
    }
}

// The counts that a revision of the other side met, and that the leading side has changed too.
static Quotas lost_counts(Doubles *doubles, uint32_t revision) {
    const Join *join = doubles->join;
    Slice rest = join->sides[doubles->other]->history.revisions.items[revision].events;
    uint32_t number = 0;
    Event event;
    for (Slice line; !doubles->looked[revision] && history_next_line(&rest, &line, &number) &&
                     !event_read(join->arena, line, &event) && !event.key;) {
        if (event.type == EVENT_QUOTA && event.quota.count) {
            const Quota *base = ledger_quota(join->base, event.quota.subject);
            const Quota *lead = ledger_quota(join->sides[join->lead], event.quota.subject);
            if (lead && lead->count && (!base || base->count != lead->count)) {
                PUSH(join->arena, doubles->lost_counts[revision], event.quota);
            }
        }
    }
    doubles->looked[revision] = true;
    return doubles->lost_counts[revision];
}

static bool counts_towards(const Ledger *ledger, const Record *record, const char *subject) {
    PlaceWord place = place_word_read(subject);
    if (!place.has_level) {
        return string_equal(subject, KIND_NAMES[record->facts.kind]);
    }
    const Record *target = record_ancestor(ledger, record, place.level);
    return record->facts.kind == KIND_LAND && target && string_equal(target->key, place.key);
}

// The leading side's count holds, and it has the locations for that.
static bool was_made_for_lost_count(Doubles *doubles, const Record *record) {
    const Record *own = version(doubles->join, record->index, doubles->other);
    Quotas counts = own->facts.origin ? lost_counts(doubles, own->born) : (Quotas){0};
    FOR_EACH (quota, counts) {
        if (counts_towards(doubles->join->sides[doubles->other], own, quota->subject)) {
            return true;
        }
    }
    return false;
}

static bool was_made_for_same_density(const Join *join, uint32_t root) {
    bool denser = root != NONE;
    for (Side side = 0; denser && side < SIDE_COUNT; side++) {
        const Record *now = version(join, root, side);
        denser = now &&
                 weight_trend(join->versions.items[root].base->facts.weight, now->facts.weight) > 0;
    }
    return denser;
}

// Without outlines: the leading side has redrawn its ground, or has a new center so near that this
// one lies in its cell.
static bool seems_covered(const Doubles *doubles, const Record *record) {
    const Join *join = doubles->join;
    const Record *root = version(join, doubles->roots[record->index], join->lead);
    if (root && string_equal(root->facts.reason, "redrawn")) {
        return true;
    }
    Point center = record->facts.center;
    const Record *near =
        ledger_nearest_alike(join->joined, &doubles->lead_centers, record, 2 * record->facts.size);
    if (!near || !is_contested(join, near->index, record)) {
        return false;
    }
    // A cell's corners lie some three quarters of its width from its center.
    const Facts *rival = &near->facts;
    return 5 * canvas_distance2(join->joined->frame.canvas, center, rival->center) <=
           3 * rival->size;
}

static bool is_double(Doubles *doubles, const Record *record) {
    const Cover *cover = doubles->covers ? &doubles->covers[record->index] : NULL;
    return (cover && cover->pixels ? 2 * cover->contested > cover->pixels
                                   : seems_covered(doubles, record)) ||
           (!record->facts.held.count &&
            (was_made_for_lost_count(doubles, record) ||
             was_made_for_same_density(doubles->join, doubles->roots[record->index])));
}

static void retire(Join *join, Record *record) {
    record->retired = join->joined->history.revisions.count;
    record->facts.reason = "merged";
    join->versions.items[record->index].doubled = true;
    join->versions.items[record->index].needs_heir = true;
}

// A location that gave ground to a double is again as the leading side has it.
static void restore_donor(Join *join, const char *key) {
    uint32_t index = ledger_find(join->joined, LEVEL_LOCATION, key);
    const Record *lead = version(join, index, join->lead);
    if (lead && record_is_live(&join->joined->records.items[index])) {
        facts_copy(&join->joined->records.items[index].facts, &lead->facts,
                   FACT(CENTER) | FACTS_MEASURED |
                       (lead->facts.outline.text.size ? FACTS_OF_SHAPE : 0));
    }
}

static void retire_location(const Doubles *doubles, Record *record) {
    Join *join = doubles->join;
    Facts *facts = &record->facts;
    retire(join, record);
    restore_donor(join, facts->origin);
    FOR_EACH (share, facts->from) {
        restore_donor(join, share->key);
    }
    if (!doubles->covers) {
        return;
    }
    const Cover *cover = &doubles->covers[record->index];
    const Record *heir =
        record_or_null(join->joined, runmap_at(&doubles->lead_owners, facts->center));
    facts->to = shares_sum(join->arena, cover->owners.items, cover->owners.count);
    if (heir && record_is_live(heir) && kinds_alike(heir->facts.kind, facts->kind)) {
        facts->heir = heir->key;
        join->versions.items[record->index].needs_heir = false;
    }
}

// A location that stays gives way where it overlaps new ones of the leading side. Left to the next
// build, the younger would win, whichever side that is of.
static void trim_outlines(const Doubles *doubles) {
    const Join *join = doubles->join;
    const RunMap *owners = &doubles->other_owners;
    bool *wanted = NEW(join->arena, bool, join->versions.count);
    FOR_EACH (record, join->joined->records) {
        wanted[record->index] = doubles->covers[record->index].contested && record_is_live(record);
    }
    RunMap left = runmap_begin_like(join->arena, owners, owners->runs.count);
    for (int32_t y = owners->top; y < owners->bottom; y++, runmap_end_row(&left)) {
        FOR_OVERLAPS(overlap, owners, &doubles->lead_owners, y) {
            const Record *record = record_or_null(join->joined, overlap.a->value);
            bool stays = record && !is_contested(join, overlap.b->value, record);
            runmap_add(join->arena, &left, overlap.x0, overlap.x1, stays ? record->index : NONE);
        }
    }
    const Slice *texts = outlines_trace(join->arena, &left, join->versions.count, wanted);
    FOR_EACH (record, join->joined->records) {
        if (wanted[record->index]) {
            record->facts.held = held_convert(join->arena, record->facts.held,
                                              record->facts.outline.frame, &join->joined->frame);
            record->facts.outline = (Outline){texts[record->index], &join->joined->frame};
        }
    }
}

static uint32_t parent_of(const Join *join, const Record *record) {
    return ledger_find(join->joined, record->level + 1, record->facts.parent);
}

// A sea that has a name is left for the sources to decide on.
static bool group_may_yield(const Join *join, const Record *group) {
    return may_yield(join, group) && (group->level == LEVEL_PROVINCE || !group->facts.name);
}

// The groups of one level that the other side made or changed along with its doubles.
static bool *find_disturbed(Doubles *doubles, Level level) {
    const Join *join = doubles->join;
    bool *disturbed = NEW(join->arena, bool, join->versions.count);
    FOR_EACH (record, join->joined->records) {
        if (record->level + 1 == level && join->versions.items[record->index].doubled) {
            const Record *donor = version(join, doubles->roots[record->index], join->lead);
            const uint32_t groups[] = {parent_of(join, record),
                                       donor ? parent_of(join, donor) : NONE};
            for (size_t i = 0; i < COUNT_OF(groups); i++) {
                if (groups[i] != NONE) {
                    disturbed[groups[i]] = true;
                }
            }
        } else if (record->level == level && group_may_yield(join, record)) {
            disturbed[record->index] |= was_made_for_lost_count(doubles, record);
        }
    }
    return disturbed;
}

// Members that the other side regrouped for the sake of its doubles are again where the leading
// side has them. A group that this empties goes too, or it might take the place of the leading
// side's.
static void undo_regrouping(Doubles *doubles, Level level) {
    Join *join = doubles->join;
    const bool *disturbed = find_disturbed(doubles, level);
    bool *has_member = NEW(join->arena, bool, join->versions.count);
    FOR_EACH (record, join->joined->records) {
        uint32_t index = record->level + 1 == level ? parent_of(join, record) : NONE;
        if (index == NONE || !record_is_live(record)) {
            continue;
        }
        const Record *parent = &join->joined->records.items[index];
        const Record *lead = version(join, record->index, join->lead);
        const Record *home = lead ? record_or_null(join->joined, parent_of(join, lead)) : NULL;
        if (home && record_is_live(home) && (disturbed[index] || disturbed[home->index]) &&
            parent->facts.match == MATCH_CENTER && home->facts.match == MATCH_CENTER) {
            parent = home;
            record->facts.parent = home->key;
        }
        has_member[parent->index] = true;
    }
    FOR_EACH (record, join->joined->records) {
        if (disturbed[record->index] && !has_member[record->index] &&
            group_may_yield(join, record)) {
            retire(join, record);
        }
    }
}

void join_doubles(Join *join) {
    Arena *arena = join->arena;
    Doubles doubles = {join, !join->lead,
                       .lead_centers =
                           grid_of_canvas(arena, join->joined->frame.canvas, join->versions.count)};
    Indexes candidates = {0};
    bool has_rivals = false;
    FOR_EACH (record, join->joined->records) {
        const Record *lead = version(join, record->index, join->lead);
        if (lead && record_is_live_location(lead)) {
            grid_add(&doubles.lead_centers, lead->facts.center, record->index);
            has_rivals |= is_new_on(join, record->index, join->lead);
        } else if (record->level == LEVEL_LOCATION && may_yield(join, record)) {
            PUSH(arena, candidates, record->index);
        }
    }
    if (!candidates.count || !has_rivals) {
        return;
    }
    uint32_t revisions = join->sides[doubles.other]->history.revisions.count;
    doubles.lost_counts = NEW(arena, Quotas, revisions);
    doubles.looked = NEW(arena, bool, revisions);
    trace_roots(&doubles);
    if (join->sides[join->lead]->has_outlines) {
        measure_covers(&doubles);
    }
    FOR_VALUES (index, candidates) {
        if (is_double(&doubles, &join->joined->records.items[index])) {
            retire_location(&doubles, &join->joined->records.items[index]);
        }
    }
    if (doubles.covers) {
        trim_outlines(&doubles);
    }
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        undo_regrouping(&doubles, level);
    }
}
