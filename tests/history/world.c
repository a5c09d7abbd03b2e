#include "world.h"

#include <png.h>

enum { ROWS = 12 };

static int32_t roll(uint64_t *seed, int32_t limit) {
    return (int32_t)test_random(seed, (uint32_t)limit);
}

MapFixture *world_fixture(bool wrap) {
    static const Row LEGEND[ROWS - 1] = {
        {KIND_LAND, "Alba", .region = "North"},
        {KIND_LAND, "Bria", .region = "North"},
        {KIND_LAND, "Cora", .region = "South"},
        {KIND_LAND, .area = "Dara"},
        {KIND_LAND, "Elba", .region = "Isles"},
        {KIND_IMPASSABLE, "Alba", .region = "North"},
        {KIND_LAKE, .area = "Mere"},
        {KIND_SEA, .area = "Gulf"},
        {.kind = KIND_LAND},
        {.kind = KIND_LAKE},
        {.kind = KIND_SEA},
    };
    MapFixture *fixture = map_fixture_create(WORLD_WIDTH, WORLD_HEIGHT);
    for (size_t i = 0; i < COUNT_OF(LEGEND); i++) {
        map_fixture_add(fixture, LEGEND[i]);
    }
    fixture->wrap = wrap;
    return fixture;
}

void world_start(World *world, uint64_t *seed) {
    *world = (World){.knobs[KNOB_ZOOM].value = 1};
    for (int32_t i = 0; i < WORLD_PIXELS; i++) {
        world->planes[PLANE_DENSITY][i].value = 100;
    }
    for (int i = 0; i < 10; i++) {
        world_stroke(world, PLANE_AREAS, 0, seed);
    }
    world_turn(world, KNOB_LAND, 0, seed);
    world_turn(world, KNOB_PROVINCE_SIZE, 0, seed);
}

void world_stroke(World *world, Plane plane, uint32_t step, uint64_t *seed) {
    int32_t most = plane == PLANE_HAND ? 10 : 24;
    Box box;
    box.x0 = roll(seed, WORLD_WIDTH - 4);
    box.y0 = roll(seed, WORLD_HEIGHT - 4);
    box.x1 = box.x0 + 3 + roll(seed, most);
    box.y1 = box.y0 + 3 + roll(seed, most);
    uint32_t value = (uint32_t)roll(seed, plane == PLANE_AREAS ? ROWS : 256);
    if (plane == PLANE_HAND) {
        value = value < 64 ? 0 : 0xff0000 + step;
    }
    for (int32_t y = box.y0; y < MIN(box.y1, WORLD_HEIGHT); y++) {
        for (int32_t x = box.x0; x < MIN(box.x1, WORLD_WIDTH); x++) {
            world->planes[plane][y * WORLD_WIDTH + x] = (Stamped){value, step};
        }
    }
}

void world_turn(World *world, Knob knob, uint32_t step, uint64_t *seed) {
    static const int32_t LEAST[KNOB_COUNT] = {15, 2, 0, 1};
    static const int32_t CHOICES[KNOB_COUNT] = {40, 4, 9, 2};
    world->knobs[knob] = (Stamped){(uint32_t)(LEAST[knob] + roll(seed, CHOICES[knob])), step};
}

static void take_later(Stamped *own, const Stamped *other, size_t count, uint32_t since) {
    for (size_t i = 0; i < count; i++) {
        own[i] = other[i].step > own[i].step && other[i].step >= since ? other[i] : own[i];
    }
}

void world_merge(World *world, const World *other, uint32_t since) {
    for (Plane plane = 0; plane < PLANE_COUNT; plane++) {
        take_later(world->planes[plane], other->planes[plane], WORLD_PIXELS, since);
    }
    take_later(world->knobs, other->knobs, KNOB_COUNT, since);
    // It names keys, which a cherry-pick may leave behind.
    if (other->override_step > world->override_step && !since) {
        world->override = other->override;
        world->override_step = other->override_step;
    }
}

Point world_point(const World *world, int32_t pixel) {
    int32_t margin = (int32_t)world->knobs[KNOB_MARGIN].value;
    int32_t zoom = (int32_t)world->knobs[KNOB_ZOOM].value;
    return (Point){(pixel % WORLD_WIDTH + margin) * zoom, (pixel / WORLD_WIDTH + margin) * zoom};
}

// Returns whether any of it is painted.
static bool save_hand_layer(const World *world, const MapFixture *fixture) {
    int32_t zoom = (int32_t)world->knobs[KNOB_ZOOM].value;
    uint8_t *bytes =
        NEW(test_arena(), uint8_t, 4 * (size_t)fixture->width * (size_t)fixture->height);
    Table listed = {.arena = test_arena()};
    Text table = {.arena = test_arena()};
    text_add(&table, "color,kind\n");
    for (int32_t i = 0; i < WORLD_PIXELS; i++) {
        uint32_t color = world->planes[PLANE_HAND][i].value;
        const uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
        Point at = world_point(world, i);
        for (int32_t part = 0; color && part < zoom * zoom; part++) {
            int32_t pixel = (at.y + part / zoom) * fixture->width + at.x + part % zoom;
            memcpy(bytes + sizeof rgba * (size_t)pixel, rgba, sizeof rgba);
        }
        if (color && table_claim_number(&listed, color)) {
            text_addf(&table, "#%06x,land\n", color);
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)fixture->width,
                       .height = (uint32_t)fixture->height,
                       .format = PNG_FORMAT_RGBA};
    cr_assert(png_image_write_to_file(&image, test_path("hand.png"), 0, bytes, 0, NULL));
    test_write("table.csv", text_slice(&table));
    return listed.count > 0;
}

void world_apply(const World *world, uint32_t seed, MapFixture *fixture) {
    int32_t zoom = (int32_t)world->knobs[KNOB_ZOOM].value;
    Point first = world_point(world, 0);
    Point last = world_point(world, WORLD_PIXELS - 1);
    map_fixture_reframe(fixture, last.x + zoom, last.y + zoom, 0, (Point){0, 0});
    for (int32_t i = 0; i < WORLD_PIXELS; i++) {
        Point at = world_point(world, i);
        Box box = {at.x, at.y, at.x + zoom, at.y + zoom};
        map_fixture_paint(fixture, world->planes[PLANE_AREAS][i].value, box);
        map_fixture_shade(fixture, world->planes[PLANE_DENSITY][i].value, box);
    }
    fixture->unchecked = save_hand_layer(world, fixture);
    fixture->layers = fixture->unchecked ? PAINTED_AREAS_LAYER
                          ", {\"locations\": \"hand.png\", \"definitions\": \"table.csv\"}"
                                         : NULL;
    map_fixture_set(fixture,
                    "\"seed\": %u, \"province_size\": %u, \"overrides\": [%s],\n"
                    " \"locations\": {\"land\": %u, \"sea\": 20},\n"
                    " \"canvas\": {\"offset\": [%d, %d], \"scale\": %d}",
                    seed, world->knobs[KNOB_PROVINCE_SIZE].value,
                    world->override ? world->override : "", world->knobs[KNOB_LAND].value, first.x,
                    first.y, zoom);
}
