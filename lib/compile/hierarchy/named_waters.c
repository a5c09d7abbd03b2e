// Matches named seas and lakes to records. Their names may repeat, so a slug cannot decide.
#include "compile/hierarchy/grouping.h"

#include "base/grid.h"
#include "base/sort.h"
#include "ledger/slug.h"

typedef struct {
    Grouping *grouping;
    const char **stems; // by leader
    Table stem_numbers;
    Buckets by_old_parent; // the children of named waters without a key
    Grid *const *by_stem;  // the same, until a search finds that they have a record
} NamedWaters;

// A record that has no place yet.
typedef struct {
    const Record *record;
    const char *stem; // of its name, or NULL
    uint32_t main_member;
} OldWater;

static bool is_open(const NamedWaters *waters, uint32_t child, const OldWater *old) {
    const Grouping *grouping = waters->grouping;
    uint32_t leader = child == NONE ? NONE : grouping->leader[child];
    return leader != NONE && waters->stems[leader] && !grouping->record_of[leader] &&
           grouping->children[child].facts.kind == old->record->facts.kind;
}

static bool is_namesake(const NamedWaters *waters, uint32_t child, const OldWater *old) {
    return is_open(waters, child, old) &&
           string_equal(waters->stems[waters->grouping->leader[child]], old->stem);
}

// Each rule gives a child of the area that the record goes to, or NONE.
typedef uint32_t WaterRule(const NamedWaters *waters, const OldWater *old);

static uint32_t namesake_at_center(const NamedWaters *waters, const OldWater *old) {
    uint32_t child = grouping_child_at(waters->grouping, old->record->facts.center);
    return is_namesake(waters, child, old) ? child : NONE;
}

typedef struct {
    const NamedWaters *waters;
    const OldWater *old;
    uint32_t best;
} WaterSearch;

static bool is_taken(const Grouping *grouping, uint32_t child) {
    return grouping->leader[child] == NONE || grouping->record_of[grouping->leader[child]];
}

static bool is_taken_or_better(const void *context, uint32_t child) {
    const WaterSearch *search = context;
    return is_taken(search->waters->grouping, child) ||
           (child < search->best && is_namesake(search->waters, child, search->old));
}

// Of equally near children, the first.
static uint32_t nearest_namesake(const NamedWaters *waters, const OldWater *old) {
    const Grouping *grouping = waters->grouping;
    uint32_t stem = old->stem ? table_get(&waters->stem_numbers, slice_of(old->stem)) : NONE;
    Grid *grid = stem == NONE ? NULL : waters->by_stem[stem];
    Point from = old->record->facts.center;
    int64_t reach = heir_reach(old->record);
    int64_t reach2 = old->record->facts.match == MATCH_STEM ? INT64_MAX : reach * reach - 1;
    WaterSearch search = {waters, old, NONE};
    while (grid && grid->count) {
        uint32_t child = grid_nearest(grid, from, reach2, is_taken_or_better, &search);
        if (child == NONE) {
            break;
        }
        Point center = grouping->children[child].facts.center;
        if (is_taken(grouping, child)) {
            grid_remove(grid, center, child);
        } else {
            search.best = child;
            reach2 = canvas_distance2(grid->canvas, from, center);
        }
    }
    return search.best;
}

static uint32_t lake_by_name(const NamedWaters *waters, const OldWater *old) {
    return old->record->facts.match == MATCH_STEM ? nearest_namesake(waters, old) : NONE;
}

static uint32_t any_in_its_place(const NamedWaters *waters, const OldWater *old) {
    uint32_t child = old->main_member;
    return old->record->facts.match != MATCH_STEM && is_open(waters, child, old) ? child : NONE;
}

// A sea may be renamed in the same edit that paints over its center.
static uint32_t former_member(const NamedWaters *waters, const OldWater *old) {
    const Grouping *grouping = waters->grouping;
    uint32_t best = NONE;
    const uint32_t *first = &waters->by_old_parent.first[old->record->index];
    for (uint32_t i = first[0]; old->record->facts.match != MATCH_STEM && i < first[1]; i++) {
        uint32_t child = waters->by_old_parent.items[i];
        if (is_open(waters, child, old) &&
            (best == NONE ||
             grouping->children[child].facts.size > grouping->children[best].facts.size)) {
            best = child;
        }
    }
    return best;
}

// Made-up areas that are still in unnamed water are matched with the other made-up ones.
static bool stays_unnamed(const Grouping *grouping, const Facts *facts, uint32_t child) {
    return !facts->name && child != NONE && !grouping_named_parent(grouping, child) &&
           grouping->children[child].facts.kind == facts->kind;
}

static Grid **file_by_stem(Arena *arena, const Grouping *grouping, const uint32_t *stem_of) {
    Buckets children = sort_into_buckets(arena, stem_of, grouping->count, grouping->count);
    Grid **grids = NEW(arena, Grid *, grouping->count);
    for (uint32_t child = 0; child < grouping->count; child++) {
        uint32_t stem = stem_of[child];
        if (stem == child) {
            grids[stem] = NEW(arena, Grid, 1);
            *grids[stem] =
                grid_of_canvas(arena, grouping->map->owners.canvas, bucket_size(children, stem));
        }
        if (stem != NONE) {
            grid_add(grids[stem], grouping->children[child].facts.center, child);
        }
    }
    return grids;
}

static NamedWaters list_named_waters(Arena *arena, Grouping *grouping) {
    NamedWaters waters = {grouping, NEW(arena, const char *, grouping->count),
                          .stem_numbers = {.arena = arena}};
    uint32_t *stem_of = arena_nones(arena, grouping->count);
    uint32_t *old_parent_of = arena_nones(arena, grouping->count);
    for (uint32_t child = 0; child < grouping->count; child++) {
        const Division *area = grouping_named_parent(grouping, child);
        if (area && !area->key) {
            const char *stem = slug_of(arena, area->name);
            const Record *old_parent = grouping_old_parent(grouping, child);
            waters.stems[child] = grouping->leader[child] == child ? stem : NULL;
            stem_of[child] = table_add(&waters.stem_numbers, slice_of(stem), child);
            old_parent_of[child] = old_parent ? old_parent->index : NONE;
        }
    }
    waters.by_stem = file_by_stem(arena, grouping, stem_of);
    waters.by_old_parent = sort_into_buckets(arena, old_parent_of, grouping->count,
                                             ledger_record_count(grouping->input->ledger));
    return waters;
}

void named_waters_match(Arena *arena, Grouping *grouping) {
    const NamedWaters waters = list_named_waters(arena, grouping);
    const uint32_t *main_member = members_main(arena, grouping);
    VEC(OldWater) olds = {0};
    VEC(uint64_t) smallness = {0};
    FOR_RECORDS (record, grouping->input->ledger) {
        const Facts *facts = &record->facts;
        if (grouping_may_match(grouping, record) && !kind_is_ground(facts->kind) &&
            !stays_unnamed(grouping, facts, main_member[record->index])) {
            const char *stem = facts->name ? slug_of(arena, facts->name) : NULL;
            PUSH(arena, olds, (OldWater){record, stem, main_member[record->index]});
            PUSH(arena, smallness, ~(uint64_t)facts->size);
        }
    }
    olds.items = sort_items(arena, olds.items, sizeof(OldWater), smallness.items, olds.count);
    WaterRule *const rules[] = {namesake_at_center, lake_by_name, any_in_its_place,
                                nearest_namesake, former_member};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
        FOR_EACH (old, olds) {
            uint32_t child =
                grouping->matched[old->record->index] ? NONE : rules[rule](&waters, old);
            if (child != NONE) {
                grouping_match(grouping, grouping->leader[child], old->record);
            }
        }
    }
}
