#include "group_borders.h"

#include "errors.h"
#include "loaded.h"

#include <string.h>

_Static_assert(sizeof(GroupBorder) == NEARBY_FIELD_COUNT * sizeof(uint32_t), "it has no padding");

// The borders of one place after another, as they are gathered from those of its children.
typedef struct {
    const PackColumns *columns;
    const MapcAllocator *allocator;
    GroupBorders *found;
    uint32_t locations;
    uint32_t *ends; // by place above the locations: just past where its border was last put
    uint32_t place, first, count;
} BorderGatherer;

static uint32_t easier_link(uint32_t a, uint32_t b) {
    static const uint8_t RANKS[] = {
        [MAPC_LINK_LAND] = 1,  [MAPC_LINK_BRIDGE] = 2,     [MAPC_LINK_RIVER] = 3,
        [MAPC_LINK_SEA] = 4,   [MAPC_LINK_CANAL] = 5,      [MAPC_LINK_STRAIT] = 6,
        [MAPC_LINK_COAST] = 7, [MAPC_LINK_IMPASSABLE] = 8, [MAPC_LINK_CLOSED] = 9};
    return RANKS[a] < RANKS[b] ? a : b;
}

static uint32_t place_across(GroupBorder border) {
    return border.end & NEARBY_PLACE_MASK;
}

static uint32_t link_across(GroupBorder border) {
    return border.end >> NEARBY_LINK_SHIFT;
}

static inline void gather_border(BorderGatherer *gatherer, uint32_t child_to, uint32_t sides,
                                 uint32_t link) {
    uint32_t to = gatherer->columns->parent.items[child_to];
    if (to == gatherer->place) {
        return;
    }
    uint32_t *end = &gatherer->ends[to - gatherer->locations];
    if (*end > gatherer->first) {
        GroupBorder *border = &gatherer->found->borders[*end - 1];
        border->sides += sides;
        border->end = to | easier_link(link_across(*border), link) << NEARBY_LINK_SHIFT;
    } else {
        gatherer->found->borders[gatherer->count] =
            (GroupBorder){to | link << NEARBY_LINK_SHIFT, sides};
        *end = ++gatherer->count;
    }
}

static void gather_child(BorderGatherer *gatherer, uint32_t child) {
    const PackColumns *columns = gatherer->columns;
    if (child >= gatherer->locations) {
        ListRange list = list_of(gatherer->found->at, child - gatherer->locations);
        for (uint32_t i = list.first; i < list.end; i++) {
            GroupBorder border = gatherer->found->borders[i];
            gather_border(gatherer, place_across(border), border.sides, link_across(border));
        }
        return;
    }
    ListRange open = list_of(columns->link_at.items, child);
    for (uint32_t i = open.first; i < open.end; i++) {
        gather_border(gatherer, columns->link_to.items[i], columns->border.items[i],
                      type_of_link(columns, i));
    }
    ListRange closed = list_of(columns->shut_at.items, child);
    for (uint32_t i = closed.first; i < closed.end; i++) {
        gather_border(gatherer, columns->shut_to.items[i], columns->shut_len.items[i],
                      MAPC_LINK_CLOSED);
    }
}

// Shell's sort. Most lists have half a dozen items, for which qsort() is slow.
static void sort_borders(GroupBorder *borders, size_t count) {
    size_t gap = 1;
    while (gap < count / 9) {
        gap = 3 * gap + 1;
    }
    for (; gap; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            GroupBorder border = borders[i];
            size_t at = i;
            for (; at >= gap && place_across(borders[at - gap]) > place_across(border); at -= gap) {
                borders[at] = borders[at - gap];
            }
            borders[at] = border;
        }
    }
}

static bool make_room(const BorderGatherer *gatherer, size_t more, MapcError *error) {
    GroupBorders *found = gatherer->found;
    if (found->borders && found->capacity - gatherer->count >= more) {
        return true;
    }
    size_t capacity = 2 * (size_t)gatherer->count + more;
    GroupBorder *borders = mapc__allocate(gatherer->allocator, capacity, sizeof *borders, error);
    if (!borders) {
        return false;
    }
    if (found->borders) {
        memcpy(borders, found->borders, gatherer->count * sizeof *borders);
    }
    mapc__release(gatherer->allocator, found->borders, found->capacity, sizeof *borders);
    found->borders = borders;
    found->capacity = capacity;
    return true;
}

// Children have lower numbers than their parents, so theirs are there in time.
static bool gather_all(BorderGatherer *gatherer, MapcError *error) {
    const PackColumns *columns = gatherer->columns;
    GroupBorders *found = gatherer->found;
    // Enough where a province has a few locations, so that most maps allocate once.
    if (!make_room(gatherer, columns->link_to.count / 2 + found->at_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i + 1 < found->at_count; i++) {
        if (!make_room(gatherer, found->at_count, error)) {
            return false;
        }
        gatherer->place = gatherer->locations + i;
        gatherer->first = gatherer->count;
        ListRange children = list_of(columns->child_at.items, gatherer->place);
        for (uint32_t at = children.first; at < children.end; at++) {
            gather_child(gatherer, columns->child.items[at]);
        }
        sort_borders(found->borders + gatherer->first, gatherer->count - gatherer->first);
        found->at[i + 1] = gatherer->count;
    }
    return true;
}

bool mapc__find_group_borders(PackColumns *columns, const MapcAllocator *allocator,
                              GroupBorders *found, MapcError *error) {
    uint32_t locations = columns->groups.items[MAPC_LOCATION + 1];
    size_t count = (size_t)columns->groups.items[MAPC_LEVEL_COUNT] - locations + 1;
    *found = (GroupBorders){mapc__allocate(allocator, count, sizeof(uint32_t), error),
                            .at_count = count};
    BorderGatherer gatherer = {columns, allocator, found, locations,
                               .ends = mapc__allocate(allocator, count, sizeof(uint32_t), error)};
    bool done = found->at && gatherer.ends;
    if (done) {
        found->at[0] = 0;
        memset(gatherer.ends, 0, count * sizeof *gatherer.ends);
        done = gather_all(&gatherer, error);
    }
    if (done) {
        columns->near_at.items = found->at;
        columns->near_at.count = count;
        columns->nearby.items = (const uint32_t *)found->borders;
        columns->nearby.count = NEARBY_FIELD_COUNT * (size_t)gatherer.count;
    }
    mapc__release(allocator, gatherer.ends, count, sizeof *gatherer.ends);
    return done;
}

void mapc__release_group_borders(const GroupBorders *found, const MapcAllocator *allocator) {
    mapc__release(allocator, found->borders, found->capacity, sizeof *found->borders);
    mapc__release(allocator, found->at, found->at_count, sizeof *found->at);
}
