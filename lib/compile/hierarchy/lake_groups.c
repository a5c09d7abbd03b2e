#include "compile/hierarchy/lake_groups.h"

#include "base/grid.h"
#include "base/sort.h"
#include "compile/hierarchy/more_links.h"
#include "model/adjacency.h"

// How far a lake reaches for one in its own land region, and for any other, in widths of a usual
// location.
enum { HOME_REACH = 16, FOREIGN_REACH = 6 };

// Enough for a chain of lakes to hang together, and for the clustering to have a choice.
enum { LINKS_PER_LAKE = 6 };

static bool is_lake(const Grouping *grouping, const ClusterMember *members, uint32_t child) {
    return grouping->children[child].facts.kind == KIND_LAKE && members[child].domain != NONE;
}

// The named land region with which a lake has the longest shore, or NULL.
static const Division *home_of(const Grouping *grouping, uint32_t lake) {
    const Division *home = NULL;
    uint32_t longest = 0;
    FOR_LINKS (link, grouping->links, lake) {
        if (kind_is_ground(grouping->children[link->to].facts.kind) && link->sides > longest) {
            home = division_from(grouping->division[link->to], LEVEL_REGION);
            longest = link->sides;
        }
    }
    return home;
}

typedef struct {
    const ClusterMember *members;
    const Division *const *homes;
    uint32_t lake;
    uint32_t *found_by; // by child: the last lake that was linked to it
} LakeSearch;

static bool is_unlinked_fellow(const void *context, uint32_t other) {
    const LakeSearch *search = context;
    return other != search->lake && search->found_by[other] != search->lake &&
           search->homes[other] == search->homes[search->lake] &&
           search->members[other].domain == search->members[search->lake].domain;
}

void lakes_link(Arena *arena, const Grouping *grouping, ClusterMember *members,
                ClusterInput *input) {
    const Division **homes = NEW(arena, const Division *, grouping->count);
    int64_t size = grouping_usual_size(grouping, true, 1);
    Grid grid = grid_of_canvas(arena, input->canvas, grouping->count);
    Indexes lakes = {0};
    for (uint32_t i = 0; i < grouping->count; i++) {
        // A row with few parts stays one area.
        if (is_lake(grouping, members, i) &&
            (grouping->level > LEVEL_AREA || members[i].domain_size > members[i].target / 2)) {
            homes[i] = home_of(grouping, i);
            grid_add(&grid, members[i].center, i);
            PUSH(arena, lakes, i);
            members[i].reach2 = FOREIGN_REACH * FOREIGN_REACH * size;
        }
    }
    int64_t reach2 = HOME_REACH * HOME_REACH * size;
    LakeSearch search = {members, homes, .found_by = arena_nones(arena, grouping->count)};
    MoreLinks more = {0};
    FOR_VALUES (lake, lakes) {
        search.lake = lake;
        for (int i = 0; i < LINKS_PER_LAKE; i++) {
            Point from = members[lake].center;
            uint32_t other = grid_nearest(&grid, from, reach2, is_unlinked_fellow, &search);
            if (other == NONE) {
                break;
            }
            search.found_by[other] = lake;
            // The nearer, the longer the border that it stands for.
            int64_t distance2 = canvas_distance2(input->canvas, from, members[other].center);
            PUSH(arena, more,
                 (MoreLink){lake, other, (uint32_t)(1 + reach2 / (distance2 + size + 1))});
        }
    }
    if (more.count) {
        input->links = links_add(arena, input->links, grouping->count, more);
    }
}

void lakes_unite(Arena *arena, const Grouping *grouping, const ClusterMember *members,
                 const FormerGroups *former, uint32_t *leaders) {
    Table domains = {.arena = arena};
    uint32_t *first = arena_nones(arena, grouping->count); // by leader: in its domain
    uint32_t *best = sets_create(arena, grouping->count);  // by first
    int64_t *sizes = NEW(arena, int64_t, grouping->count); // by leader: as recorded
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Record *record = members[i].anchor == i ? former->records[i] : NULL;
        if (leaders[i] == i && is_lake(grouping, members, i) &&
            (!record || record->facts.kind == KIND_LAKE)) {
            sizes[i] = record ? record->facts.size : 0;
            first[i] = table_add_number(&domains, members[i].domain, i);
            best[first[i]] = sizes[i] > sizes[best[first[i]]] ? i : best[first[i]];
        }
    }
    bool has_new_rules = grouping_has_new_rules(grouping);
    for (uint32_t i = 0; i < grouping->count; i++) {
        uint32_t leader = leaders[i];
        if (leader != NONE && first[leader] != NONE && (!sizes[leader] || has_new_rules)) {
            leaders[i] = best[first[leader]];
        }
    }
}
