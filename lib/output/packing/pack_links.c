// The borders between places.
//
// A loader from before links were set by hand knows five types of link, and walks across all of
// them. So it is told the nearest type that it knows, and nothing of a closed border.
#include "output/packing/columns.h"

#include "pack/group_borders.h"

static uint8_t released_type(const PackColumns *columns, uint32_t from, uint32_t to,
                             LinkType type) {
    const uint8_t *kinds = columns->kind.items;
    return pack_link_type(
        type <= LINK_IMPASSABLE ? type : link_type_of_kinds((Kind)kinds[from], (Kind)kinds[to]));
}

static void pack_open_links(Arena *arena, const Atlas *atlas, const uint8_t *types, uint32_t count,
                            PackColumns *columns) {
    const uint32_t *first = atlas->neighbors.first;
    uint32_t locations = atlas->counts[LEVEL_LOCATION];
    uint32_t *at = NEW_COLUMN(arena, columns->link_at, uint32_t, (size_t)locations + 1);
    uint32_t *targets = NEW_COLUMN(arena, columns->link_to, uint32_t, count);
    uint32_t *borders = NEW_COLUMN(arena, columns->border, uint32_t, count);
    uint32_t *distances = NEW_COLUMN(arena, columns->distance, uint32_t, count);
    uint8_t *released = NEW_COLUMN(arena, columns->link_is, uint8_t, types ? count : 0);
    uint8_t *exact = NEW_COLUMN(arena, columns->link_as, uint8_t, types ? count : 0);
    bool differs = false;
    for (uint32_t from = 0, next = 0; from < locations; at[++from] = next) {
        for (uint32_t i = first[from]; i < first[from + 1]; i++) {
            Link link = atlas->neighbors.links[i];
            if (types && types[i] == LINK_CLOSED) {
                continue;
            }
            targets[next] = link.to;
            borders[next] = link.sides;
            distances[next] = pack_distance(atlas->owners.canvas, columns, from, link.to);
            if (types) {
                released[next] = released_type(columns, from, link.to, types[i]);
                exact[next] = pack_link_type(types[i]);
                differs |= exact[next] != released[next];
            }
            next++;
        }
    }
    columns->link_as.count = differs ? count : 0;
}

static void pack_closed_links(Arena *arena, const Atlas *atlas, const uint8_t *types,
                              uint32_t count, PackColumns *columns) {
    const uint32_t *first = atlas->neighbors.first;
    uint32_t locations = atlas->counts[LEVEL_LOCATION];
    uint32_t *at = NEW_COLUMN(arena, columns->shut_at, uint32_t, (size_t)locations + 1);
    uint32_t *targets = NEW_COLUMN(arena, columns->shut_to, uint32_t, count);
    uint32_t *borders = NEW_COLUMN(arena, columns->shut_len, uint32_t, count);
    uint32_t *distances = NEW_COLUMN(arena, columns->shut_px, uint32_t, count);
    for (uint32_t from = 0, next = 0; from < locations; at[++from] = next) {
        for (uint32_t i = first[from]; i < first[from + 1]; i++) {
            if (types[i] == LINK_CLOSED) {
                targets[next] = atlas->neighbors.links[i].to;
                borders[next] = atlas->neighbors.links[i].sides;
                distances[next] = pack_distance(atlas->owners.canvas, columns, from, targets[next]);
                next++;
            }
        }
    }
}

void pack_links(Arena *arena, const Atlas *atlas, const uint8_t *types, PackColumns *columns) {
    uint32_t count = atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]];
    uint32_t closed = 0;
    for (uint32_t i = 0; types && i < count; i++) {
        closed += types[i] == LINK_CLOSED;
    }
    pack_open_links(arena, atlas, types, count - closed, columns);
    if (closed) {
        pack_closed_links(arena, atlas, types, closed, columns);
    }
}

static void *allocate_in_arena(void *arena, size_t size) {
    return arena_alloc_raw(arena, size, 1);
}

static void leave_in_arena(void *arena, void *memory, size_t size) {
    (void)arena;
    (void)memory;
    (void)size;
}

// It cannot fail, since an arena does not come back without memory.
void pack_group_borders(Arena *arena, PackColumns *columns) {
    GroupBorders found;
    mapc__find_group_borders(columns, &(MapcAllocator){allocate_in_arena, leave_in_arena, arena},
                             &found, NULL);
}
