// Sea that is shut in by ground is mostly an accident of GeoJSON: a gap between polygons, or a
// lagoon that a rough outline of the sea reaches under. A picture with one color for all water has
// it too.
#include "source/layers/waters.h"

#include "base/sort.h"
#include "base/table.h"

enum {
    LAGOON_PIXELS = 2000, // a sealed sea of so many stays one,
    LAGOON_SHARE = 100,   // and so does one that is this part of the map
};

typedef enum { BODY_STAYS, BODY_LAKE, BODY_GROUND } BodyFate;

// Sea that is joined by the sides of its pixels.
typedef struct {
    int64_t pixels, shore;
    uint32_t lake; // the paint of the first lake that it touches, or NONE
    bool is_meant; // it goes on past the map's edge, or the sources ask for it
    BodyFate fate;
    uint32_t number; // among the surface's sealed seas, or NONE
} SeaBody;

struct SeaBodies {
    const RunMap *paint;
    uint32_t *body_of; // each run, or NONE
    VEC(SeaBody) bodies;
};

static void join_seas(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    SeaBodies *seas = context;
    const Run *runs = seas->paint->runs.items;
    if (paint_is_sea(runs[a].value) && paint_is_sea(runs[b].value)) {
        sets_join(seas->body_of, a, b);
    }
}

static void measure_shore(void *context, uint32_t a, uint32_t b, int32_t sides) {
    SeaBodies *seas = context;
    if ((seas->body_of[a] == NONE) != (seas->body_of[b] == NONE)) {
        SeaBody *body = &seas->bodies.items[MIN(seas->body_of[a], seas->body_of[b])];
        uint32_t other = seas->paint->runs.items[seas->body_of[a] == NONE ? a : b].value;
        body->shore += sides;
        body->lake = body->lake == NONE && paint_kind(other) == KIND_LAKE ? other : body->lake;
    }
}

static bool is_painted_on_purpose(const LayerStack *stack, uint32_t value, bool of_polygons) {
    if (value == NONE) {
        return !of_polygons;
    }
    const Layer *layer = stack->layer_of_row[paint_row(value)];
    return layer->type == LAYER_GEOJSON
               ? !of_polygons || stack->surface->rows.items[paint_row(value)].is_location
               : !layer->lakes;
}

static SeaBodies find_bodies(Arena *arena, const LayerStack *stack, const RunMap *paint,
                             bool of_polygons) {
    SeaBodies seas = {paint, .body_of = sets_create(arena, paint->runs.count)};
    Canvas canvas = paint->canvas;
    runmap_touches(paint, join_seas, &seas);
    for (uint32_t i = 0; i < paint->runs.count; i++) {
        seas.bodies.capacity += seas.body_of[i] == i && paint_is_sea(paint->runs.items[i].value);
    }
    seas.bodies.items = NEW_RAW(arena, SeaBody, seas.bodies.capacity);
    // A run's set is known by an earlier run, which has its body by then.
    FOR_ALL_RUNS (run, y, paint) {
        uint32_t index = (uint32_t)(run - paint->runs.items);
        uint32_t earlier = seas.body_of[index];
        if (!paint_is_sea(run->value)) {
            seas.body_of[index] = NONE;
            continue;
        }
        if (earlier == index) {
            seas.bodies.items[seas.bodies.count++] = (SeaBody){.lake = NONE};
        }
        seas.body_of[index] = earlier == index ? seas.bodies.count - 1 : seas.body_of[earlier];
        SeaBody *body = &seas.bodies.items[seas.body_of[index]];
        body->pixels += run->x1 - run->x0;
        body->is_meant |= y == 0 || y == canvas.height - 1 ||
                          (!canvas.wrap && (run->x0 == 0 || run->x1 == canvas.width));
        body->is_meant |= is_painted_on_purpose(stack, run->value, of_polygons);
    }
    runmap_touches(paint, measure_shore, &seas);
    return seas;
}

// A feature that lies mostly in one body was drawn for it.
static void find_drawn(Arena *arena, const LayerStack *stack, SeaBodies *seas) {
    int64_t *of_row = NEW(arena, int64_t, stack->surface->rows.count);
    Table indexes = {.arena = arena};
    ValuePairs pairs = {0}; // of a row and a body that may yet be no sea
    for (uint32_t i = 0; i < seas->paint->runs.count; i++) {
        Run run = seas->paint->runs.items[i];
        uint32_t body = seas->body_of[i];
        if (body == NONE || run.value == NONE) {
            continue;
        }
        uint32_t row = paint_row(run.value);
        of_row[row] += run.x1 - run.x0;
        if (!seas->bodies.items[body].is_meant) {
            uint32_t index = table_add_number(&indexes, (uint64_t)row << 32 | body, pairs.count);
            if (index >= pairs.count) {
                PUSH(arena, pairs, (ValuePair){row, body, 0});
            }
            pairs.items[index].pixels += run.x1 - run.x0;
        }
    }
    FOR_EACH (pair, pairs) {
        seas->bodies.items[pair->b].is_meant |= 2 * pair->pixels > of_row[pair->a];
    }
}

static BodyFate fate_of(const SeaBody *body, const MapFile *map, Canvas canvas) {
    if (body->is_meant) {
        return BODY_STAYS;
    }
    // It has more shore than pixels if it is about two pixels wide, or less.
    if (body->pixels < map->min_pixels || body->pixels < body->shore) {
        return body->lake == NONE ? BODY_GROUND : BODY_LAKE;
    }
    bool is_small = body->pixels < LAGOON_PIXELS &&
                    body->pixels * LAGOON_SHARE < (int64_t)canvas.width * canvas.height;
    return is_small ? BODY_LAKE : BODY_STAYS;
}

// One that is too small for a location is no matter for the ledger, and is not listed.
static void decide_fates(Arena *arena, const LayerStack *stack, SeaBodies *seas) {
    Surface *surface = stack->surface;
    FOR_EACH (body, seas->bodies) {
        body->fate = fate_of(body, stack->map, seas->paint->canvas);
        bool is_listed = !body->is_meant && body->pixels >= stack->map->min_pixels;
        bool joins = body->lake != NONE && !surface->rows.items[paint_row(body->lake)].is_location;
        if ((is_listed || body->fate == BODY_LAKE) && !joins) {
            body->lake = paint_value(surface->rows.count, KIND_LAKE);
            PUSH(arena, surface->rows,
                 (SourceRow){
                     .kind = KIND_LAKE, .where = {.file = stack->map->path}, .may_be_empty = true});
        }
        body->number = is_listed ? surface->sealed.lakes.count : NONE;
        if (is_listed) {
            PUSH(arena, surface->sealed.lakes, body->lake);
        }
    }
}

SeaBodies *sealed_seas_find(Arena *arena, const LayerStack *stack, const RunMap *unfilled,
                            bool of_polygons) {
    SeaBodies *seas = NEW(arena, SeaBodies, 1);
    *seas = find_bodies(arena, stack, unfilled, of_polygons);
    find_drawn(arena, stack, seas);
    return seas;
}

void sealed_seas_settle(Arena *arena, const LayerStack *stack, SeaBodies *seas) {
    Arena *work = arena_child(arena);
    Surface *surface = stack->surface;
    const RunMap *unfilled = seas->paint;
    decide_fates(arena, stack, seas);

    RunMap listed = runmap_begin_like(arena, unfilled, 0);
    RunMap stamp = runmap_begin_like(work, unfilled, 0);
    for (int32_t y = 0; y < unfilled->bottom; y++) {
        FOR_RUNS (run, unfilled, y) {
            uint32_t index = seas->body_of[run - unfilled->runs.items];
            if (index == NONE) {
                continue;
            }
            const SeaBody *body = &seas->bodies.items[index];
            if (body->number != NONE) {
                runmap_add(arena, &listed, run->x0, run->x1, body->number);
            }
            if (body->fate == BODY_LAKE) {
                runmap_add(work, &stamp, run->x0, run->x1, body->lake);
            }
            for (int32_t x = run->x0; body->fate == BODY_GROUND && x < run->x1; x++) {
                uint32_t ground = paint_nearest_ground(stack, unfilled, (Point){x, y});
                if (ground != NONE) {
                    runmap_add(work, &stamp, x, x + 1, ground);
                }
            }
        }
        runmap_end_row(&listed);
        runmap_end_row(&stamp);
    }
    surface->sealed.were_sought = true;
    surface->sealed.bodies = listed;
    surface->sealed.seas = runmap_stamp(arena, &listed, &surface->paint);
    surface->paint = runmap_stamp(arena, &surface->paint, &stamp);
    arena_destroy(work);
}
