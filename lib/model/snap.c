// Strays are settled in waves from the outside in. Each wave sees only what earlier ones decided,
// so no direction is favored, and a color cannot creep along the edge between two others.
#include "model/snap.h"

#define WAITING (NONE - 1) // for the next wave

typedef struct {
    Point point;
    uint32_t run;
    uint32_t row; // that it took, or that it will take when its wave ends; else NONE
} Stray;

typedef VEC(Stray) Wave;

typedef struct {
    Arena *arena;
    const RunMap *map;
    const uint32_t *colors;
    uint32_t *first;   // for each stray run, where its pixels start in `settled`
    uint32_t *settled; // for each stray pixel: its row, NONE or WAITING
} Snapper;

// What lies round a stray.
typedef struct {
    uint32_t color;
    uint32_t best, distance;
    bool has_choice, has_strays;
    Wave *next; // if given, takes the unsettled strays
} Neighborhood;

static uint32_t *slot_of(const Snapper *snapper, uint32_t run, int32_t x) {
    return &snapper
                ->settled[snapper->first[run] + (uint32_t)(x - snapper->map->runs.items[run].x0)];
}

static uint32_t color_distance(uint32_t a, uint32_t b) {
    int32_t sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t step = (int32_t)(a >> shift & 0xff) - (int32_t)(b >> shift & 0xff);
        sum += step * step;
    }
    return (uint32_t)sum;
}

// Ties go by color, so that the order of the legend does not count.
static void consider(const Snapper *snapper, uint32_t row, Neighborhood *look) {
    if (row == look->best) {
        return;
    }
    uint32_t color = snapper->colors[row];
    uint32_t distance = color_distance(color, look->color);
    look->has_choice = look->best != NONE;
    if (look->best == NONE || distance < look->distance ||
        (distance == look->distance && color < snapper->colors[look->best])) {
        look->best = row;
        look->distance = distance;
    }
}

static void look_at(const Snapper *snapper, uint32_t run, Point point, Neighborhood *look) {
    uint32_t row = snapper->map->runs.items[run].value;
    if (is_stray(row)) {
        uint32_t *slot = slot_of(snapper, run, point.x);
        row = *slot;
        look->has_strays = look->has_strays || row >= WAITING;
        if (row == NONE && look->next) {
            *slot = WAITING;
            PUSH(snapper->arena, *look->next, (Stray){point, run, NONE});
        }
    }
    if (row < WAITING) {
        consider(snapper, row, look);
    }
}

static void look_round(const Snapper *snapper, Point middle, int32_t radius, Neighborhood *look) {
    const RunMap *map = snapper->map;
    int32_t bottom = MIN(middle.y + radius + 1, map->canvas.height);
    for (int32_t y = MAX(middle.y - radius, 0); y < bottom; y++) {
        uint32_t run = NONE;
        for (int32_t x = middle.x - radius; x <= middle.x + radius; x++) {
            Point point = {canvas_column(map->canvas, x), y};
            if (!canvas_holds(map->canvas, point) || point_equal(point, middle)) {
                continue;
            }
            if (run == NONE || point.x < map->runs.items[run].x0) {
                run = runmap_find(map, point);
            }
            while (point.x >= map->runs.items[run].x1) {
                run++;
            }
            look_at(snapper, run, point, look);
        }
    }
}

static uint32_t choose_row(const Snapper *snapper, Stray stray) {
    Neighborhood look = {.color = snapper->map->runs.items[stray.run].value - STRAY, .best = NONE};
    look_round(snapper, stray.point, 1, &look);
    // Across a soft edge, the other color is often a step further away.
    if (look.has_strays && !look.has_choice) {
        look_round(snapper, stray.point, 2, &look);
    }
    return look.best;
}

// Returns how many were settled.
static uint32_t settle_wave(const Snapper *snapper, Wave wave) {
    for (uint32_t i = 0; i < wave.count; i++) {
        wave.items[i].row = choose_row(snapper, wave.items[i]);
    }
    uint32_t count = 0;
    FOR_EACH (stray, wave) {
        *slot_of(snapper, stray->run, stray->point.x) = stray->row;
        count += stray->row != NONE;
    }
    return count;
}

static Wave list_strays(Snapper *snapper) {
    const RunMap *map = snapper->map;
    Wave wave = {0};
    snapper->first = NEW_RAW(snapper->arena, uint32_t, map->runs.count);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        Run run = map->runs.items[i];
        snapper->first[i] = wave.capacity;
        wave.capacity += is_stray(run.value) ? (uint32_t)(run.x1 - run.x0) : 0;
    }
    snapper->settled = arena_nones(snapper->arena, wave.capacity);
    wave.items = NEW_RAW(snapper->arena, Stray, wave.capacity);
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            for (int32_t x = run.x0; is_stray(run.value) && x < run.x1; x++) {
                wave.items[wave.count++] = (Stray){{x, y}, i, NONE};
            }
        }
    }
    return wave;
}

static RunMap repaint(Arena *arena, const Snapper *snapper) {
    const RunMap *map = snapper->map;
    RunMap snapped = runmap_begin_like(arena, map, map->runs.count);
    for (int32_t y = 0; y < map->canvas.height; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            if (!is_stray(run.value)) {
                runmap_add(arena, &snapped, run.x0, run.x1, run.value);
                continue;
            }
            for (int32_t x = run.x0; x < run.x1; x++) {
                uint32_t row = *slot_of(snapper, i, x);
                runmap_add(arena, &snapped, x, x + 1, row == NONE ? run.value : row);
            }
        }
        runmap_end_row(&snapped);
    }
    return snapped;
}

RunMap snap_strays(Arena *arena, Arena *scratch, const RunMap *map, const uint32_t *colors) {
    Snapper snapper = {.arena = arena_child(scratch), .map = map, .colors = colors};
    Wave wave = list_strays(&snapper);
    Wave next = {0};
    for (uint32_t left = wave.count; wave.count;) {
        left -= settle_wave(&snapper, wave);
        for (uint32_t i = 0; left && i < wave.count; i++) {
            if (wave.items[i].row != NONE) {
                look_round(&snapper, wave.items[i].point, 2,
                           &(Neighborhood){.best = NONE, .next = &next});
            }
        }
        Wave spent = {wave.items, 0, wave.capacity};
        wave = next;
        next = spent;
    }
    RunMap snapped = repaint(arena, &snapper);
    arena_destroy(snapper.arena);
    return snapped;
}
