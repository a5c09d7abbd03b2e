#include "engine.h"

static void fail(const char *promise) {
    cr_assert_fail("%s", promise);
}

// Criterion's own assertions are too slow for every pixel.
#define CHECK(condition) ((condition) ? (void)0 : fail(#condition))

const MapcPack *land_pack(int32_t width, int32_t height, bool wrap) {
    char map[200];
    test_write_png("map.png", NEW(test_arena(), uint32_t, (size_t)(width * height)), width, height);
    test_write_text("legend.csv", "color,kind,area\n#000000,land,All\n");
    snprintf(map, sizeof map,
             "{\"format\": 1, \"wrap\": %s, \"locations\": {\"land\": %d}, \"layers\": "
             "[{\"image\": \"map.png\", \"legend\": \"legend.csv\"}]}",
             wrap ? "true" : "false", width * height / 150 + 2);
    test_write_text("map.json", map);
    remove(test_path("keys.jsonl"));
    remove(test_path("land/map.pack"));
    remove(test_path("land/hierarchy.json"));
    build_map("map.json", "land");
    return open_pack(test_path("land/map.pack"));
}

// It goes by what two budgets reserve, so that no test knows the size of a struct.
MapcTileOptions room_for(uint32_t slots, int32_t side, uint32_t threads) {
    const MapcPack *pack = open_pack(FROZEN("map.pack"));
    MapcTileOptions options = {.budget = SIZE_MAX, .side = 1};
    MapcTileUsage all = mapc_tiles_usage(open_tiles(pack, options));
    options.budget = all.reserved - 1;
    size_t slot = all.reserved - mapc_tiles_usage(open_tiles(pack, options)).reserved;
    size_t samples = (size_t)(side * side - 1) * sizeof(uint32_t);
    return (MapcTileOptions){.budget = all.reserved - all.slots * slot + slots * (slot + samples),
                             .side = side,
                             .threads = threads};
}

static void release_tiles(void *tiles) {
    mapc_tiles_destroy(tiles);
}

MapcTiles *open_tiles(const MapcPack *pack, MapcTileOptions options) {
    MapcFault fault;
    MapcTiles *tiles = mapc_tiles_create(pack, options, &fault);
    cr_assert(tiles, "%s", fault.message);
    arena_defer(test_arena(), release_tiles, tiles);
    return tiles;
}

Engine *open_engine(const MapcPack *pack, MapcTileOptions options) {
    Engine *engine = NEW(test_arena(), Engine, 1);
    MapcInfo map = mapc_info(pack);
    *engine = (Engine){pack, map, NEW(test_arena(), uint32_t, (size_t)(map.width * map.height)),
                       .tiles = open_tiles(pack, options)};
    mapc_decode(pack, (MapcBox){0, 0, map.width, map.height}, engine->pixels, (size_t)map.width);
    engine->usage = mapc_tiles_usage(engine->tiles);
    engine->copies = NEW(test_arena(), MapcTile, engine->usage.slots);
    cr_assert_leq(engine->usage.reserved, options.budget);
    return engine;
}

static int64_t wrapped(const Engine *engine, int64_t x) {
    int64_t width = engine->map.width;
    return engine->map.wrap ? (x % width + width) % width : x;
}

uint32_t engine_pixel(const Engine *engine, int64_t x, int64_t y) {
    x = wrapped(engine, x);
    bool on_map = x >= 0 && x < engine->map.width && y >= 0 && y < engine->map.height;
    return on_map ? engine->pixels[y * engine->map.width + x] : MAPC_NO_INDEX;
}

static void check_samples(const Engine *engine, const MapcTile *tile) {
    int64_t side = engine->usage.side;
    for (int64_t i = 0; i < side * side; i++) {
        CHECK(tile->indexes[i] == engine_pixel(engine, tile->box.x + i % side * tile->step,
                                               tile->box.y + i / side * tile->step));
    }
}

static void check_known(const Engine *engine, const MapcTile *tile) {
    CHECK(tile->slot < engine->usage.slots);
    const MapcTile *copy = &engine->copies[tile->slot];
    CHECK(copy->step == tile->step && memcmp(&copy->box, &tile->box, sizeof tile->box) == 0);
}

static void follow_changes(Engine *engine, const MapcTileFrame *frame) {
    for (const MapcTile *tile = frame->went; tile < frame->went + frame->went_count; tile++) {
        check_known(engine, tile);
        engine->copies[tile->slot].step = 0;
    }
    for (const MapcTile *tile = frame->came; tile < frame->came + frame->came_count; tile++) {
        CHECK(tile->slot < engine->usage.slots && !engine->copies[tile->slot].step);
        engine->copies[tile->slot] = *tile;
        check_samples(engine, tile);
    }
}

static bool box_holds(MapcBox box, MapcBox part) {
    return part.x >= box.x && part.x + part.width <= box.x + box.width && part.y >= box.y &&
           part.y + part.height <= box.y + box.height;
}

// How much of a span lies in another.
static int64_t overlap(int64_t start, int64_t size, int64_t other, int64_t other_size) {
    int64_t end = start + size < other + other_size ? start + size : other + other_size;
    start = start > other ? start : other;
    return end > start ? end - start : 0;
}

static int64_t pixels_in_view(const Engine *engine, MapcBox view, MapcBox box) {
    int64_t width = engine->map.width;
    int64_t across = overlap(view.x, view.width, box.x, box.width);
    if (engine->map.wrap) {
        int64_t x = wrapped(engine, view.x);
        int64_t size = view.width < width ? view.width : width;
        across = overlap(x, size, box.x, box.width) + overlap(x - width, size, box.x, box.width);
    }
    return across * overlap(view.y, view.height, box.y, box.height);
}

// Patches lie on one grid and differ, so they cover the view if their pixels add up to its.
static void check_patches(const Engine *engine, MapcBox view, const MapcTileFrame *frame) {
    MapcBox map = {0, 0, engine->map.width, engine->map.height};
    int32_t side = frame->step * engine->usage.side;
    int64_t covered = 0;
    uint32_t stand_ins = 0;
    for (uint32_t i = 0; i < frame->patch_count; i++) {
        MapcBox box = frame->patches[i].box;
        const MapcTile *tile = frame->patches[i].tile;
        CHECK(box.x % side == 0 && box.y % side == 0 && box.width <= side && box.height <= side);
        for (uint32_t j = 0; j < i; j++) {
            CHECK(frame->patches[j].box.x != box.x || frame->patches[j].box.y != box.y);
        }
        CHECK(pixels_in_view(engine, view, box) > 0);
        covered += pixels_in_view(engine, view, box);
        CHECK(box_holds(map, tile->box) && box_holds(tile->box, box) && tile->step >= frame->step);
        int32_t last_x = box.x + box.width - 1 - (engine->map.wrap ? map.width : 0);
        CHECK(mapc_tiles_at(engine->tiles, last_x, box.y + box.height - 1) == tile);
        check_known(engine, tile);
        check_samples(engine, tile);
        stand_ins += tile->step > frame->step;
        // No finer tile that the engine has would do.
        for (uint32_t slot = 0; tile->step > frame->step && slot < engine->usage.slots; slot++) {
            const MapcTile *other = &engine->copies[slot];
            CHECK(other->step < frame->step || other->step >= tile->step ||
                  !box_holds(other->box, box));
        }
    }
    CHECK(covered == pixels_in_view(engine, view, map));
    CHECK(stand_ins == frame->stand_ins);
}

MapcTileFrame engine_show(Engine *engine, MapcTileView view) {
    MapcTileFrame frame = mapc_tiles_update(engine->tiles, view);
    engine->usage = mapc_tiles_usage(engine->tiles);
    CHECK(engine->usage.peak <= engine->usage.reserved);
    follow_changes(engine, &frame);
    check_patches(engine, view.box, &frame);
    CHECK(!view.wait || !frame.stand_ins);
    CHECK(frame.step == 1 || frame.coarsened || (float)frame.step <= view.scale);
    bool one_tile = frame.step * engine->usage.side >= engine->map.width &&
                    frame.step * engine->usage.side >= engine->map.height;
    CHECK(one_tile || !((float)frame.step * 2 <= view.scale));
    return frame;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is that of MapcTileOptions.prepare
static void pass_gate(void *context, const MapcTile *tile, uint32_t *samples) {
    (void)tile;
    (void)samples;
    Gate *gate = context;
    pthread_mutex_lock(&gate->lock);
    bool own = pthread_equal(pthread_self(), gate->owner);
    gate->passed_by_owner += own;
    gate->held += !own && gate->closed;
    pthread_cond_broadcast(&gate->changed);
    while (!own && gate->closed) {
        pthread_cond_wait(&gate->changed, &gate->lock);
    }
    pthread_mutex_unlock(&gate->lock);
}

Gate *add_gate(MapcTileOptions *options) {
    Gate *gate = NEW(test_arena(), Gate, 1);
    *gate = (Gate){.owner = pthread_self(), .closed = true};
    pthread_mutex_init(&gate->lock, NULL);
    pthread_cond_init(&gate->changed, NULL);
    options->prepare = pass_gate;
    options->context = gate;
    return gate;
}

void gate_await(Gate *gate, uint32_t held) {
    pthread_mutex_lock(&gate->lock);
    while (gate->held < held) {
        pthread_cond_wait(&gate->changed, &gate->lock);
    }
    pthread_mutex_unlock(&gate->lock);
}

void gate_open(Gate *gate) {
    pthread_mutex_lock(&gate->lock);
    gate->closed = false;
    pthread_cond_broadcast(&gate->changed);
    pthread_mutex_unlock(&gate->lock);
}
