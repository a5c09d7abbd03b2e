#include "output/packing/map_pack.h"

#include "base/sort.h"
#include "output/packing/columns.h"

#define SAME(a, b) ((uint32_t)(a) == (uint32_t)(b))
_Static_assert(SAME(KIND_LAND, MAPC_LAND) && SAME(KIND_IMPASSABLE, MAPC_IMPASSABLE) &&
                   SAME(KIND_SEA, MAPC_SEA) && SAME(KIND_LAKE, MAPC_LAKE) &&
                   SAME(KIND_COUNT, MAPC_KIND_COUNT) && SAME(LEVEL_COUNT, MAPC_LEVEL_COUNT) &&
                   SAME(MAX_CANVAS_SIDE, PACK_MAX_SIDE) && SAME(MAX_PARENTS, PACK_REVISION_PARENTS),
               "the compiler's numbers go into the pack as they are");
_Static_assert(SAME(LINK_LAND + 1, MAPC_LINK_LAND) && SAME(LINK_RIVER + 1, MAPC_LINK_RIVER) &&
                   SAME(LINK_COAST + 1, MAPC_LINK_COAST) && SAME(LINK_SEA + 1, MAPC_LINK_SEA) &&
                   SAME(LINK_IMPASSABLE + 1, MAPC_LINK_IMPASSABLE),
               "the types of link start at MAPC_LINK_LAND in the pack");

// Many places share a name, which is stored once.
static uint32_t add_name(Text *text, Table *offsets, const char *name) {
    Slice slice = slice_of(name ? name : "");
    uint32_t offset = table_add(offsets, slice, (uint32_t)text->size);
    if (offset == text->size) {
        text_add_slice(text, (Slice){slice.bytes, slice.size + 1});
    }
    return offset;
}

static void pack_places(Arena *arena, const Atlas *atlas, Text *text, PackColumns *columns) {
    const uint32_t *groups = columns->groups.items;
    size_t count = groups[LEVEL_COUNT];
    uint32_t *names = NEW_COLUMN(arena, columns->name, uint32_t, count);
    uint32_t *ids = NEW_COLUMN(arena, columns->id, uint32_t, count);
    uint8_t *kinds = NEW_COLUMN(arena, columns->kind, uint8_t, count);
    uint32_t *parents = NEW_COLUMN(arena, columns->parent, uint32_t, count);
    uint16_t *centers = NEW_COLUMN(arena, columns->center, uint16_t, 2 * count);
    uint32_t *pixels = NEW_COLUMN(arena, columns->pixels, uint32_t, count);
    uint32_t *colors = NEW_COLUMN(arena, columns->color, uint32_t, atlas->counts[LEVEL_LOCATION]);
    Table offsets = {.arena = arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
            *names++ = add_name(text, &offsets, place->name);
            *ids++ = place->id;
            *kinds++ = (uint8_t)place->kind;
            *parents++ = place->parent == NONE ? PACK_NONE : groups[level + 1] + place->parent;
            *centers++ = (uint16_t)place->center.x;
            *centers++ = (uint16_t)place->center.y;
            *pixels++ = (uint32_t)place->pixels;
            if (level == LEVEL_LOCATION) {
                *colors++ = place->color;
            }
        }
    }
}

static void pack_children(Arena *arena, PackColumns *columns) {
    uint32_t count = columns->groups.items[LEVEL_COUNT];
    Buckets children = sort_into_buckets(arena, columns->parent.items, count, count);
    columns->child_at.items = children.first;
    columns->child_at.count = (size_t)count + 1;
    columns->child.items = children.items;
    columns->child.count = children.first[count];
}

static void pack_links(Arena *arena, const Atlas *atlas, PackColumns *columns) {
    const uint32_t *first = atlas->neighbors.first;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    columns->link_at.items = first;
    columns->link_at.count = (size_t)count + 1;
    uint32_t *targets = NEW_COLUMN(arena, columns->link_to, uint32_t, first[count]);
    uint32_t *borders = NEW_COLUMN(arena, columns->border, uint32_t, first[count]);
    uint32_t *distances = NEW_COLUMN(arena, columns->distance, uint32_t, first[count]);
    for (uint32_t from = 0; from < count; from++) {
        for (uint32_t i = first[from]; i < first[from + 1]; i++) {
            Link link = atlas->neighbors.links[i];
            targets[i] = link.to;
            borders[i] = link.sides;
            distances[i] = pack_distance(atlas, from, link.to);
        }
    }
}

static void pack_pixels(Arena *arena, const Atlas *atlas, PackColumns *columns) {
    const RunMap *owners = &atlas->owners;
    uint32_t *canvas = NEW_COLUMN(arena, columns->canvas, uint32_t, CANVAS_FIELD_COUNT);
    canvas[CANVAS_WIDTH] = (uint32_t)owners->canvas.width;
    canvas[CANVAS_HEIGHT] = (uint32_t)owners->canvas.height;
    canvas[CANVAS_WRAP] = owners->canvas.wrap;
    columns->row_at.items = owners->row_start;
    columns->row_at.count = (size_t)owners->canvas.height + 1;
    uint16_t *ends = NEW_COLUMN(arena, columns->run_end, uint16_t, owners->runs.count);
    uint16_t *lows = NEW_COLUMN(arena, columns->run_of, uint16_t, owners->runs.count);
    for (uint32_t i = 0; i < owners->runs.count; i++) {
        ends[i] = (uint16_t)owners->runs.items[i].x1;
        lows[i] = (uint16_t)owners->runs.items[i].value;
    }
    if (atlas->counts[LEVEL_LOCATION] - 1 > UINT16_MAX) {
        uint16_t *highs = NEW_COLUMN(arena, columns->run_high, uint16_t, owners->runs.count);
        for (uint32_t i = 0; i < owners->runs.count; i++) {
            highs[i] = (uint16_t)(owners->runs.items[i].value >> 16);
        }
    }
}

Slice map_pack(Arena *arena, const Atlas *atlas, const Geography *geography, const Ledger *ledger,
               bool is_draft) {
    Arena *scratch = arena_child(arena);
    PackColumns columns = {.draft = {&(uint8_t){1}, is_draft}};
    Text text = {.arena = scratch};
    pack_keys(scratch, atlas, ledger, &text, &columns);
    pack_places(scratch, atlas, &text, &columns);
    pack_geography(scratch, atlas, geography, &text, &columns);
    columns.text.items = text.bytes;
    columns.text.count = text.size;
    pack_boxes(scratch, atlas, &columns);
    pack_children(scratch, &columns);
    pack_links(scratch, atlas, &columns);
    pack_pixels(scratch, atlas, &columns);
    Slice file = pack_file(arena, &columns);
    arena_destroy(scratch);
    return file;
}
