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
                   SAME(LINK_IMPASSABLE + 1, MAPC_LINK_IMPASSABLE) &&
                   SAME(LINK_STRAIT + 1, MAPC_LINK_STRAIT) &&
                   SAME(LINK_BRIDGE + 1, MAPC_LINK_BRIDGE) &&
                   SAME(LINK_CANAL + 1, MAPC_LINK_CANAL) && SAME(LINK_CLOSED + 1, MAPC_LINK_CLOSED),
               "the types of link start at MAPC_LINK_LAND in the pack");
_Static_assert(SAME(DATA_INTEGER, MAPC_DATA_INTEGER) && SAME(DATA_DECIMAL, MAPC_DATA_DECIMAL) &&
                   SAME(DATA_TEXT, MAPC_DATA_TEXT) && SAME(DATA_BOOLEAN, MAPC_DATA_BOOLEAN),
               "the types of data go into the pack as they are");

uint32_t pack_string(Text *text, Table *offsets, const char *string) {
    Slice slice = slice_of(string ? string : "");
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
            *names++ = pack_string(text, &offsets, place->name);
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

// A bit for each place. A map with no invented name has no such section.
static void pack_invented(Arena *arena, const Atlas *atlas, PackColumns *columns) {
    const uint32_t *groups = columns->groups.items;
    uint8_t *bits = NULL;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            if (!atlas->places[level][i].invented) {
                continue;
            }
            if (!bits) {
                bits = NEW_COLUMN(arena, columns->invented, uint8_t, (groups[LEVEL_COUNT] + 7) / 8);
            }
            bits[(groups[level] + i) / 8] |= (uint8_t)(1 << (groups[level] + i) % 8);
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
    pack_invented(scratch, atlas, &columns);
    pack_geography(scratch, atlas, geography, &text, &columns);
    pack_data(scratch, atlas, &text, &columns);
    // A ledger without outlines keeps its fingerprint, and so gets no section that came later.
    bool may_grow = ledger_has_outlines(ledger);
    if (may_grow && geography) {
        pack_rivers(scratch, geography->rivers, &text, &columns);
        if (elevation_is_given(&geography->heights)) {
            pack_heights(scratch, atlas->owners.canvas, &geography->heights, &columns);
        }
    }
    columns.text.items = text.bytes;
    columns.text.count = text.size;
    pack_boxes(scratch, atlas, &columns);
    pack_children(scratch, &columns);
    pack_links(scratch, atlas, geography ? geography->link_types : NULL, &columns);
    if (may_grow) { // else the loader finds these itself
        pack_group_borders(scratch, &columns);
    }
    pack_pixels(scratch, atlas, &columns);
    Slice file = pack_file(arena, &columns);
    arena_destroy(scratch);
    return file;
}
