#include "compile/names/local_words.h"

#include "base/sort.h"
#include "base/table.h"

enum {
    LEAST_TOWNS = 12, // on the map
    LEAST_AREAS = 30, // that stand in for them
    NEAR_WORDS = 40,
    WIDE_WORDS = 100,
    FEW_WORDS = 20,  // a region with fewer towns adds the names of its areas
    LEAST_WORDS = 8, // and with fewer even so, the towns across its border
    COAST_PIXELS = 4,
};

typedef struct {
    const Word *word;
    Point point;
    uint32_t region;
    Words around[2]; // near and wide, once they were asked for
} SampleTown;

typedef struct {
    Indexes towns;
    Strings areas;
    Grid grid; // of its towns, if it has any
} SampleRegion;

struct LocalWords {
    Arena *arena;
    const Surface *surface;
    VEC(SampleTown) towns;
    VEC(SampleRegion) regions; // the first is for all that lies in none
    uint32_t *region_of_row;
    Grid grid;
};

static bool is_ground(const void *unused, uint32_t paint) {
    (void)unused;
    return kind_is_ground(paint_kind(paint));
}

static uint32_t region_at(const LocalWords *local, Point point) {
    const RunMap *paint = &local->surface->paint;
    Nearest ground = runmap_nearest(paint, point, COAST_PIXELS, is_ground, NULL);
    return ground.run == NONE
               ? 0
               : local->region_of_row[paint_row(paint->runs.items[ground.run].value)];
}

// Areas are often named in English, whatever their towns are called.
static bool is_native_name(const char *name) {
    static const char *const ENGLISH[] = {"North", "South", "East",    "West",   "Centr",
                                          "Upper", "Lower", "Capital", "Island", "Coast"};
    bool is_native = !strchr(name, ' ');
    for (size_t i = 0; i < COUNT_OF(ENGLISH); i++) {
        is_native &= !strstr(name, ENGLISH[i]);
    }
    return is_native;
}

static void list_regions(LocalWords *local) {
    Arena *arena = local->arena;
    Table by_name = {.arena = arena};
    local->region_of_row = NEW(arena, uint32_t, local->surface->rows.count);
    PUSH(arena, local->regions, (SampleRegion){0});
    for (uint32_t i = 0; i < local->surface->rows.count; i++) {
        const SourceRow *row = &local->surface->rows.items[i];
        const char *name =
            row->name[LEVEL_REGION] ? row->name[LEVEL_REGION] : row->key[LEVEL_REGION];
        if (!name || !kind_is_ground(row->kind)) {
            continue;
        }
        uint32_t region = table_add(&by_name, slice_of(name), local->regions.count);
        if (region == local->regions.count) {
            PUSH(arena, local->regions, (SampleRegion){0});
        }
        local->region_of_row[i] = region;
        if (row->name[LEVEL_AREA] && is_native_name(row->name[LEVEL_AREA])) {
            PUSH(arena, local->regions.items[region].areas, row->name[LEVEL_AREA]);
        }
    }
}

static void file_towns(LocalWords *local, SampleRegion *region) {
    Box box = {INT32_MAX, INT32_MAX, 0, 0};
    FOR_VALUES (town, region->towns) {
        Point at = local->towns.items[town].point;
        box = (Box){MIN(box.x0, at.x), MIN(box.y0, at.y), MAX(box.x1, at.x + 1),
                    MAX(box.y1, at.y + 1)};
    }
    region->grid = grid_create(local->arena, local->grid.canvas, box, region->towns.count);
    FOR_VALUES (town, region->towns) {
        grid_add(&region->grid, local->towns.items[town].point, town);
    }
}

static void add_sample(LocalWords *local, const char *name, Point point) {
    const Word *word = name ? word_of_name(local->arena, name) : NULL;
    if (word) {
        uint32_t region = region_at(local, point);
        PUSH(local->arena, local->regions.items[region].towns, local->towns.count);
        grid_add(&local->grid, point, local->towns.count);
        PUSH(local->arena, local->towns, (SampleTown){word, point, .region = region});
    }
}

// Without a gazetteer, each named land area counts as a town at its first pixel.
static void sample_areas(LocalWords *local) {
    const RunMap *paint = &local->surface->paint;
    bool *is_seen = NEW(local->arena, bool, local->surface->rows.count);
    Table names = {.arena = local->arena};
    for (int32_t y = paint->top; y < paint->bottom; y++) {
        for (uint32_t i = runmap_row(paint, y); i < runmap_row(paint, y + 1); i++) {
            const Run *run = &paint->runs.items[i];
            uint32_t row = paint_row(run->value);
            if (is_seen[row] || paint_kind(run->value) != KIND_LAND) {
                continue;
            }
            is_seen[row] = true;
            const char *name = local->surface->rows.items[row].name[LEVEL_AREA];
            if (name && is_native_name(name) && table_claim(&names, slice_of(name))) {
                add_sample(local, name, (Point){run->x0, y});
            }
        }
    }
}

LocalWords *local_words_create(Arena *arena, const Surface *surface) {
    LocalWords *local = NEW(arena, LocalWords, 1);
    *local =
        (LocalWords){arena, surface,
                     .grid = grid_of_canvas(arena, surface->paint.canvas,
                                            MAX(surface->gazetteer.count, surface->rows.count))};
    list_regions(local);
    FOR_EACH (entry, surface->gazetteer) {
        add_sample(local, entry->name, entry->point);
    }
    uint32_t least = local->towns.count < LEAST_TOWNS ? LEAST_AREAS : LEAST_TOWNS;
    if (local->towns.count < LEAST_TOWNS) {
        sample_areas(local);
    }
    FOR_EACH (region, local->regions) {
        if (region->towns.count) {
            file_towns(local, region);
        }
    }
    return local->towns.count < least ? NULL : local;
}

// Fills `words` up to `count`, with the towns of other regions than `known`.
static void add_towns(LocalWords *local, const Grid *grid, Point point, uint32_t known,
                      uint32_t count, Words *words) {
    uint32_t nearest[WIDE_WORDS];
    uint32_t found = grid_nearest_few(grid, point, count, nearest);
    for (uint32_t i = 0; i < found && words->count < count; i++) {
        if (local->towns.items[nearest[i]].region != known) {
            PUSH(local->arena, *words, local->towns.items[nearest[i]].word);
        }
    }
}

// In an order that the order of the rows does not change.
static void add_areas(LocalWords *local, Strings areas, Words *words) {
    const uint32_t *order = sort_by_string(local->arena, areas.items, areas.count);
    for (uint32_t i = 0; i < areas.count && words->count < WIDE_WORDS; i++) {
        const char *name = areas.items[order[i]];
        bool repeats = i && string_equal(name, areas.items[order[i - 1]]);
        const Word *word = repeats ? NULL : word_of_name(local->arena, name);
        if (word) {
            PUSH(local->arena, *words, word);
        }
    }
}

static Words gather_near(LocalWords *local, const SampleTown *town) {
    const SampleRegion *region = &local->regions.items[town->region];
    Words words = {0};
    if (town->region) {
        add_towns(local, &region->grid, town->point, NONE, NEAR_WORDS, &words);
    }
    if (words.count < FEW_WORDS) {
        add_areas(local, region->areas, &words);
    }
    if (words.count < LEAST_WORDS) {
        add_towns(local, &local->grid, town->point, town->region ? town->region : NONE,
                  town->region ? FEW_WORDS : NEAR_WORDS, &words);
    }
    return words;
}

// All the points round one town share its words, which are gathered once.
Words local_words_at(LocalWords *local, Point point, bool widely) {
    uint32_t index = region_at(local, point);
    const SampleRegion *region = &local->regions.items[index];
    const Grid *grid = index && region->towns.count ? &region->grid : &local->grid;
    SampleTown *town = &local->towns.items[grid_nearest(grid, point, INT64_MAX, NULL, NULL)];
    Words *words = &town->around[widely];
    if (!words->count && widely) {
        add_towns(local, &local->grid, town->point, NONE, WIDE_WORDS, words);
    } else if (!words->count) {
        *words = gather_near(local, town);
    }
    return *words;
}
