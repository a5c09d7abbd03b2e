// Finds the places and rows in which a map differs from one that the page has, for
// web/script/renumbering.js. What only has another index does not differ.
#include "output/viewer/parts.h"

// A patch goes into the JSON of every state, so one that is larger is not worth its bytes.
enum { MOST_PATCHED_RUNS = 400000, MOST_PATCHED_PLACES = 10000 };

typedef struct {
    Arena *arena;
    const PageMap *base, *map;
    uint32_t *new_of[LEVEL_COUNT + 1]; // for each old place. NONE if its key is gone
    uint32_t *old_of[LEVEL_COUNT];
    PageSelection selection;
} PatchFinder;

static bool have_one_layout(const PageMap *a, const PageMap *b) {
    bool is_same = a->rows.canvas.width == b->rows.canvas.width &&
                   a->rows.canvas.height == b->rows.canvas.height;
    for (Level level = 0; is_same && level < LEVEL_COUNT; level++) {
        const PageLevel *one = &a->levels[level];
        const PageLevel *other = &b->levels[level];
        is_same = one->strings.count == other->strings.count;
        for (uint32_t i = 0; is_same && i < one->strings.count; i++) {
            is_same = string_equal(one->strings.items[i].name, other->strings.items[i].name);
        }
    }
    return is_same;
}

static void match_keys(PatchFinder *finder, Level level) {
    const PageLevel *olds = &finder->base->levels[level];
    const PageLevel *news = &finder->map->levels[level];
    LevelPatch *patch = &finder->selection.levels[level];
    uint32_t *new_of = finder->new_of[level] = arena_nones(finder->arena, olds->count);
    uint32_t *old_of = finder->old_of[level] = arena_nones(finder->arena, news->count);
    for (uint32_t old = 0, now = 0; old < olds->count || now < news->count;) {
        int order = old == olds->count ? 1
                    : now == news->count
                        ? -1
                        : strcmp(page_string(&olds->strings.items[STRINGS_KEYS], old),
                                 page_string(&news->strings.items[STRINGS_KEYS], now));
        if (order < 0) {
            PUSH(finder->arena, patch->dropped, old);
        } else if (order > 0) {
            PUSH(finder->arena, patch->added, now);
        } else {
            new_of[old] = now;
            old_of[now] = old;
        }
        old += order <= 0;
        now += order >= 0;
    }
}

static uint32_t renumbered(const uint32_t *new_of, uint32_t index) {
    return new_of && index != NONE ? new_of[index] : NONE;
}

static bool is_unchanged(const PatchFinder *finder, Level level, uint32_t now) {
    const PageLevel *olds = &finder->base->levels[level];
    const PageLevel *news = &finder->map->levels[level];
    uint32_t old = finder->old_of[level][now];
    if (old == NONE) {
        return false;
    }
    PagePlace place = olds->places[old];
    place.numbers[NUMBER_PARENT] =
        renumbered(finder->new_of[level + 1], place.numbers[NUMBER_PARENT]);
    place.port.sea = renumbered(finder->new_of[LEVEL_LOCATION], place.port.sea);
    bool is_same = memcmp(&place, &news->places[now], sizeof place) == 0;
    for (uint32_t i = STRINGS_NAMES; is_same && i < news->strings.count; i++) {
        is_same = string_equal(page_string(&olds->strings.items[i], old),
                               page_string(&news->strings.items[i], now));
    }
    return is_same;
}

static bool is_same_row(const PatchFinder *finder, uint32_t y) {
    const PageRows *olds = &finder->base->rows;
    const PageRows *news = &finder->map->rows;
    uint32_t old = olds->row_start[y];
    uint32_t now = news->row_start[y];
    uint32_t count = news->row_start[y + 1] - now;
    if (count != olds->row_start[y + 1] - old ||
        memcmp(olds->ends + old, news->ends + now, count * sizeof *news->ends) != 0) {
        return false;
    }
    const uint32_t *new_of = finder->new_of[LEVEL_LOCATION];
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences |= new_of[olds->owners[old + i]] ^ news->owners[now + i];
    }
    return !differences;
}

// False if there is too much.
static bool select_differences(PatchFinder *finder) {
    const PageMap *map = finder->map;
    PageSelection *selection = &finder->selection;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        match_keys(finder, level);
    }
    size_t places = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < map->levels[level].count; i++) {
            if (!is_unchanged(finder, level, i)) {
                PUSH(finder->arena, selection->levels[level].told, i);
            }
        }
        places += selection->levels[level].told.count + selection->levels[level].dropped.count;
    }
    uint32_t runs = 0;
    for (uint32_t y = 0; y < (uint32_t)map->rows.canvas.height; y++) {
        if (!is_same_row(finder, y)) {
            PUSH(finder->arena, selection->rows, y);
            runs += map->rows.row_start[y + 1] - map->rows.row_start[y];
        }
    }
    return places <= MOST_PATCHED_PLACES && runs <= MOST_PATCHED_RUNS;
}

Slice page_map_patch(Arena *arena, const PageMap *base, const PageMap *map) {
    Arena *scratch = arena_child(arena);
    PatchFinder finder = {scratch, base, map, .selection.is_patch = true};
    Text text = {.arena = arena};
    if (have_one_layout(base, map) && select_differences(&finder)) {
        JsonWriter json = {.text = &text};
        Slice numbers = numbers_encode(scratch, map, &finder.selection);
        json_open_object(&json, NULL);
        json_put_word(&json, "base", base->id);
        json_put_raw(&json, "tables", tables_json(scratch, map, &finder.selection));
        json_put_word(&json, "numbers", base64_encode(scratch, numbers).bytes);
        json_close_object(&json);
    }
    arena_destroy(scratch);
    return text_slice(&text);
}
