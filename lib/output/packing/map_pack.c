#include "output/packing/map_pack.h"

#include "base/sort.h"
#include "os/parallel.h"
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

enum { USUAL_BYTES_OF_WORDS = 32 }; // of a place's key and its name

uint32_t pack_string(Text *text, Table *offsets, const char *string) {
    Slice slice = slice_of(string ? string : "");
    uint32_t offset = table_add(offsets, slice, (uint32_t)text->size);
    if (offset == text->size) {
        pack_new_string(text, slice);
    }
    return offset;
}

static void pack_names(Arena *arena, const Atlas *atlas, Text *text, PackColumns *columns) {
    size_t count = columns->groups.items[LEVEL_COUNT];
    uint32_t *names = NEW_COLUMN(arena, columns->name, uint32_t, count);
    Table offsets = {.arena = arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            __builtin_prefetch(place_ahead(atlas, level, i)->name);
            *names++ = pack_string(text, &offsets, atlas->places[level][i].name);
        }
    }
}

static void pack_places(Arena *arena, const Atlas *atlas, PackColumns *columns) {
    const uint32_t *groups = columns->groups.items;
    size_t count = groups[LEVEL_COUNT];
    uint32_t *ids = NEW_COLUMN(arena, columns->id, uint32_t, count);
    uint8_t *kinds = NEW_COLUMN(arena, columns->kind, uint8_t, count);
    uint32_t *parents = NEW_COLUMN(arena, columns->parent, uint32_t, count);
    uint16_t *centers = NEW_COLUMN(arena, columns->center, uint16_t, 2 * count);
    uint32_t *pixels = NEW_COLUMN(arena, columns->pixels, uint32_t, count);
    uint32_t *colors = NEW_COLUMN(arena, columns->color, uint32_t, atlas->counts[LEVEL_LOCATION]);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            const AtlasPlace *place = &atlas->places[level][i];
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

typedef struct {
    const Atlas *atlas;
    const Geography *geography;
    const Ledger *ledger;
    // A ledger without outlines keeps its fingerprint, and so gets no section that came later.
    bool may_grow;
    uint32_t *groups;
    PackColumns columns;
} PackJob;

// All that adds to the one text, in the order that it has there.
static void pack_words(Arena *arena, PackJob *job) {
    PackColumns *columns = &job->columns;
    Text text = {.arena = arena};
    text_grow(&text, USUAL_BYTES_OF_WORDS * (size_t)ledger_record_count(job->ledger));
    pack_keys(arena, job->atlas, job->ledger, job->groups, &text, columns);
    pack_names(arena, job->atlas, &text, columns);
    if (job->geography) {
        pack_terrain_names(arena, job->geography->terrain_names, &text, columns);
    }
    pack_data(arena, job->atlas, &text, columns);
    if (job->may_grow && job->geography) {
        pack_rivers(arena, job->geography->rivers, &text, columns);
    }
    columns->text.items = text.bytes;
    columns->text.count = text.size;
}

// The longest come first.
typedef enum {
    PACKING_HEIGHTS,
    PACKING_WORDS,
    PACKING_LINKS,
    PACKING_BOXES,
    PACKING_GEOGRAPHY,
    PACKING_PIXELS,
    PACKING_COUNT,
} PackingStep;

static void pack_step(void *context, Task task) {
    PackJob *job = context;
    const Atlas *atlas = job->atlas;
    const Geography *geography = job->geography;
    PackColumns *columns = &job->columns;
    switch ((PackingStep)task.index) {
    case PACKING_HEIGHTS:
        if (job->may_grow && geography && elevation_is_given(&geography->heights)) {
            pack_heights(task.keep, atlas->owners.canvas, &geography->heights, columns);
        }
        break;
    case PACKING_WORDS:
        pack_words(task.keep, job);
        break;
    case PACKING_LINKS:
        pack_children(task.keep, columns);
        pack_links(task.keep, atlas, geography ? geography->link_types : NULL, columns);
        if (job->may_grow) { // else the loader finds these itself
            pack_group_borders(task.keep, columns);
        }
        break;
    case PACKING_BOXES:
        pack_boxes(task.keep, atlas, columns);
        break;
    case PACKING_GEOGRAPHY:
        if (geography) {
            pack_geography(task.keep, atlas, geography, columns);
        }
        break;
    default:
        pack_invented(task.keep, atlas, columns);
        pack_pixels(task.keep, atlas, columns);
    }
}

FileParts map_pack(Arena *arena, const Atlas *atlas, const Geography *geography,
                   const Ledger *ledger, bool is_draft, int threads) {
    static const uint8_t DRAFT = 1;
    PackJob job = {atlas, geography, ledger, ledger_has_outlines(ledger),
                   .columns.draft = {&DRAFT, is_draft}};
    job.groups = NEW_COLUMN(arena, job.columns.groups, uint32_t, PACK_GROUP_COUNT + 1);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        job.groups[level + 1] = job.groups[level] + atlas->counts[level];
    }
    pack_places(arena, atlas, &job.columns);
    parallel_for(arena, threads, PACKING_COUNT, pack_step, &job);
    return pack_file(arena, &job.columns);
}
