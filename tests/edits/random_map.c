#include "random_map.h"

#include "soundness.h"

#include <stdlib.h>

enum { IMPORTANT = 90 };

typedef struct {
    RandomMap *map;
    uint64_t state;
    uint32_t number; // for names and colors that no other edit has
} Brush;

static int32_t roll(Brush *brush, int32_t limit) {
    return (int32_t)test_random(&brush->state, (uint32_t)limit);
}

static Point any_point(Brush *brush) {
    int32_t x = roll(brush, MAP_WIDTH);
    return (Point){x, roll(brush, MAP_HEIGHT)};
}

// A box, an oval, a slanted line or a spray.
static Indexes any_stroke(Brush *brush, bool thin) {
    Point middle = any_point(brush);
    int32_t most = roll(brush, 3) ? 16 : 3;
    Point reach = {1 + roll(brush, most), 0};
    reach.y = 1 + roll(brush, most);
    int32_t form = thin ? 2 : roll(brush, 4);
    Indexes pixels = {0};
    for (int32_t dy = -2 * reach.y; dy <= 2 * reach.y; dy++) {
        for (int32_t dx = -2 * reach.x; dx <= 2 * reach.x; dx++) {
            bool in_box = abs(dx) <= reach.x && abs(dy) <= reach.y;
            const bool inside[] = {in_box,
                                   dx * dx * reach.y * reach.y + dy * dy * reach.x * reach.x <=
                                       reach.x * reach.x * reach.y * reach.y,
                                   2 * abs(dx * reach.y - dy * reach.x) <= reach.x + reach.y,
                                   in_box && roll(brush, 4) == 0};
            Canvas canvas = {MAP_WIDTH, MAP_HEIGHT, brush->map->fixture->wrap};
            Point at = {canvas_column(canvas, middle.x + dx), middle.y + dy};
            if (inside[form] && canvas_holds(canvas, at)) {
                PUSH(test_arena(), pixels, (uint32_t)(at.y * MAP_WIDTH + at.x));
            }
        }
    }
    return pixels;
}

static void mark(RandomMap *map, uint32_t pixel, PixelEdit edit) {
    map->edits[pixel] = MAX(map->edits[pixel], edit);
}

static void mark_all(RandomMap *map) {
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        mark(map, i, PIXEL_ASKED);
    }
}

static const AtlasPlace *place_of(const RandomMap *map, Level level, uint32_t pixel) {
    return map_fixture_at(map->fixture, level, (int32_t)(pixel % MAP_WIDTH),
                          (int32_t)(pixel / MAP_WIDTH));
}

static void mark_place(RandomMap *map, Level level, const AtlasPlace *place) {
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        mark(map, i, place_of(map, level, i) == place ? PIXEL_ASKED : PIXEL_UNEDITED);
    }
}

static void paint_with(Brush *brush, uint32_t row) {
    Indexes stroke = any_stroke(brush, false);
    FOR_VALUES (pixel, stroke) {
        mark(brush->map, pixel, brush->map->fixture->paint[pixel] != row);
        brush->map->fixture->paint[pixel] = row;
    }
}

// Only the first rows, so that the choice is the same on both branches.
static uint32_t any_row(Brush *brush) {
    return (uint32_t)roll(brush, (int32_t)MIN(brush->map->fixture->rows.count, 10));
}

static void repaint(Brush *brush) {
    paint_with(brush, any_row(brush));
}

static void add_row(Brush *brush) {
    MapFixture *fixture = brush->map->fixture;
    Row row = {.kind = roll(brush, 2) ? KIND_LAND : (Kind)roll(brush, KIND_COUNT)};
    row.area = roll(brush, 3) ? string_format(test_arena(), "Place %u", brush->number) : NULL;
    row.region = roll(brush, 2) ? string_format(test_arena(), "Realm %d", roll(brush, 2)) : NULL;
    paint_with(brush, map_fixture_add(fixture, row));
}

static void toggle(Brush *brush, bool *layer, bool thin, PixelEdit edit) {
    bool clears = roll(brush, 4) == 0;
    Indexes stroke = any_stroke(brush, thin && !clears);
    FOR_VALUES (pixel, stroke) {
        mark(brush->map, pixel, layer[pixel] == clears ? edit : PIXEL_UNEDITED);
        layer[pixel] = !clears;
    }
}

static void paint_mountains(Brush *brush) {
    toggle(brush, brush->map->mountains, false, PIXEL_REPAINTED);
}

static void draw_river(Brush *brush) {
    toggle(brush, brush->map->rivers, true, PIXEL_BARRED);
}

static void draw_line(Brush *brush) {
    toggle(brush, brush->map->lines, true, PIXEL_BARRED);
}

static void shade(Brush *brush) {
    uint32_t grey = 20 + (uint32_t)roll(brush, 236);
    Indexes stroke = any_stroke(brush, false);
    FOR_VALUES (pixel, stroke) {
        mark(brush->map, pixel, PIXEL_ASKED);
        brush->map->fixture->density[pixel] = grey * 0x010101;
    }
}

static void paint_by_hand(Brush *brush) {
    uint32_t color = roll(brush, 3) ? 0xff0000 + brush->number : NONE;
    Indexes stroke = any_stroke(brush, false);
    FOR_VALUES (pixel, stroke) {
        // A painted location is one piece, which a stroke anywhere on it may change.
        if (brush->map->hand[pixel] != NONE) {
            mark_place(brush->map, LEVEL_LOCATION, place_of(brush->map, LEVEL_LOCATION, pixel));
        }
        mark(brush->map, pixel, PIXEL_ASKED);
        brush->map->hand[pixel] = color;
    }
}

static void take_over(Brush *brush) {
    const AtlasPlace *place =
        place_of(brush->map, LEVEL_LOCATION, (uint32_t)roll(brush, MAP_PIXELS));
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        if (place_of(brush->map, LEVEL_LOCATION, i) == place && brush->map->hand[i] == NONE) {
            brush->map->hand[i] = 0xff0000 + brush->number;
            mark(brush->map, i, PIXEL_ASKED);
        }
    }
}

// A town in the water is set down on ground up to four pixels away.
static bool is_by_town(const RandomMap *map, const Town *town, int32_t pixel) {
    Canvas canvas = {MAP_WIDTH, MAP_HEIGHT, map->fixture->wrap};
    return town->rank && canvas_distance2(canvas, town->point,
                                          (Point){pixel % MAP_WIDTH, pixel / MAP_WIDTH}) <= 16;
}

// An important town on or by impassable ground may lie on any land within its way down.
static void mark_descent(RandomMap *map, const Atlas *atlas, const Town *town) {
    enum { REACH = 4 + 12 };
    Canvas canvas = atlas->owners.canvas;
    bool may_descend = town->rank >= IMPORTANT && atlas->counts[LEVEL_LOCATION];
    bool descends = false;
    for (int32_t i = 0; may_descend && i < MAP_PIXELS; i++) {
        uint32_t owner = runmap_at(&atlas->owners, (Point){i % MAP_WIDTH, i / MAP_WIDTH});
        descends |=
            is_by_town(map, town, i) &&
            (map->mountains[i] || atlas->places[LEVEL_LOCATION][owner].kind == KIND_IMPASSABLE ||
             map->fixture->rows.items[map->fixture->paint[i]].kind == KIND_IMPASSABLE);
    }
    for (int32_t i = 0; descends && i < MAP_PIXELS; i++) {
        Point at = {i % MAP_WIDTH, i / MAP_WIDTH};
        if (canvas_distance2(canvas, town->point, at) <= (int64_t)REACH * REACH) {
            mark(map, (uint32_t)i, PIXEL_ASKED);
        }
    }
}

// A pin that was ignored has left its location elsewhere.
static void mark_town(RandomMap *map, const Atlas *atlas, const Town *town) {
    mark_descent(map, atlas, town);
    for (int32_t i = 0; i < MAP_PIXELS; i++) {
        mark(map, (uint32_t)i, is_by_town(map, town, i) ? PIXEL_ASKED : PIXEL_UNEDITED);
    }
    const AtlasPlace *pinned =
        find_place(atlas, LEVEL_LOCATION, string_format(test_arena(), "pin_%u", town->pin));
    if (pinned) {
        mark(map, (uint32_t)(pinned->center.y * MAP_WIDTH + pinned->center.x), PIXEL_ASKED);
    }
}

static void move_town(Brush *brush) {
    Town *town = &brush->map->towns[roll(brush, MAP_TOWNS)];
    mark_town(brush->map, &brush->map->fixture->built.atlas, town);
    town->point = any_point(brush);
    town->rank = (uint32_t)roll(brush, 120);
    town->pin = roll(brush, 4) ? town->pin : brush->number;
    mark_town(brush->map, &brush->map->fixture->built.atlas, town);
}

static void change_setting(Brush *brush) {
    RandomMap *map = brush->map;
    uint32_t *const numbers[] = {&map->land, &map->land, &map->wander, &map->province_size,
                                 &map->min_pixels};
    const int32_t ranges[][2] = {{10, 120}, {30, 30}, {0, 101}, {1, 6}, {3, 7}};
    int32_t which = roll(brush, COUNT_OF(numbers) + 1);
    if (which < (int32_t)COUNT_OF(numbers)) {
        *numbers[which] = (uint32_t)(ranges[which][0] + roll(brush, ranges[which][1]));
    } else {
        map->archipelago ^= true;
    }
    mark_all(map);
}

static void redraw(Brush *brush) {
    Level level = (Level)roll(brush, LEVEL_REGION);
    const AtlasPlace *place = place_of(brush->map, level, (uint32_t)roll(brush, MAP_PIXELS));
    PUSH(test_arena(), brush->map->fixture->options.redraw,
         string_format(test_arena(), "%s/%s", LEVEL_NAMES[level], place->key));
    mark_place(brush->map, level, place);
}

// Of two locations that touch within one row of the legend, where nothing forbids it.
static void override(Brush *brush) {
    RandomMap *map = brush->map;
    bool joins = roll(brush, 2);
    for (uint32_t i = (uint32_t)roll(brush, MAP_PIXELS); i + 1 < MAP_PIXELS; i++) {
        const AtlasPlace *one = place_of(map, LEVEL_LOCATION, i);
        const AtlasPlace *other = place_of(map, LEVEL_LOCATION, i + 1);
        if (one->parent != other->parent && one->kind == other->kind && (i + 1) % MAP_WIDTH &&
            place_of(map, LEVEL_AREA, i) == place_of(map, LEVEL_AREA, i + 1)) {
            map->override = string_format(
                test_arena(), "{\"%s\": \"%s\", \"to\": \"%s\"}", joins ? "join" : "move", one->key,
                joins ? other->key : place_of(map, LEVEL_PROVINCE, i + 1)->key);
            mark_place(map, LEVEL_LOCATION, one);
            mark_place(map, LEVEL_LOCATION, other);
            return;
        }
    }
}

const char *random_map_edit(RandomMap *map, uint64_t seed) {
    static const struct {
        const char *name;
        void (*make)(Brush *brush);
    } EDITS[] = {{"paint", repaint},
                 {"paint", repaint},
                 {"paint", repaint},
                 {"new row", add_row},
                 {"mountains", paint_mountains},
                 {"river", draw_river},
                 {"line", draw_line},
                 {"density", shade},
                 {"hand", paint_by_hand},
                 {"takeover", take_over},
                 {"town", move_town},
                 {"town", move_town},
                 {"setting", change_setting},
                 {"redraw", redraw},
                 {"override", override}};
    Brush brush = {map, seed, (uint32_t)(seed % 0xffff) + 1};
    int32_t which = roll(&brush, COUNT_OF(EDITS));
    EDITS[which].make(&brush);
    return EDITS[which].name;
}

RandomMap *random_map_create(uint64_t seed) {
    RandomMap *map = NEW(test_arena(), RandomMap, 1);
    map->fixture = map_fixture_create(MAP_WIDTH, MAP_HEIGHT);
    map->fixture->wrap = seed % 2;
    map->invent = seed % 3 == 1;
    map->fixture->unchecked = true;
    memset(map->hand, UINT8_MAX, sizeof map->hand);
    map->land = 40;
    map->wander = 50;
    map->province_size = 4;
    map->min_pixels = 9;
    map->archipelago = seed % 3 == 0;
    Brush brush = {map, seed, 0};
    map_fixture_paint(map->fixture,
                      map_fixture_add(map->fixture, (Row){.kind = KIND_LAND,
                                                          .area = seed % 4 < 2 ? "Home" : NULL}),
                      (Box){8, 8, 70, 56});
    for (brush.number = 0x10000; map->fixture->rows.count < 10; brush.number++) {
        add_row(&brush);
        move_town(&brush);
    }
    return map;
}

RandomMap *random_map_copy(const RandomMap *map) {
    Arena *arena = test_arena();
    RandomMap *copy = arena_copy(arena, map, 1, sizeof *map);
    MapFixture *fixture = copy->fixture = arena_copy(arena, map->fixture, 1, sizeof *fixture);
    fixture->paint = arena_copy(arena, fixture->paint, MAP_PIXELS, sizeof(uint32_t));
    fixture->density = arena_copy(arena, fixture->density, MAP_PIXELS, sizeof(uint32_t));
    fixture->rows.items = arena_copy(arena, fixture->rows.items, fixture->rows.count, sizeof(Row));
    fixture->rows.capacity = fixture->rows.count;
    return copy;
}

static void write_layer(const char *name, const bool *layer, uint32_t on) {
    uint32_t pixels[MAP_PIXELS];
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        pixels[i] = layer[i] ? on : on ^ 0xffffff;
    }
    test_write_png(name, pixels, MAP_WIDTH, MAP_HEIGHT);
}

static const char *town_name(const RandomMap *map, const Town *town) {
    return string_format(test_arena(), "Town %d", (int)(town - map->towns));
}

static void write_towns(const RandomMap *map) {
    Text text = {.arena = test_arena()};
    text_add(&text, "name,rank,x,y,key\n");
    for (const Town *town = map->towns; town < map->towns + MAP_TOWNS; town++) {
        if (town->rank) {
            text_addf(&text, "%s,%u,%d,%d,", town_name(map, town), town->rank, town->point.x,
                      town->point.y);
            text_addf(&text, town->pin ? "pin_%u\n" : "\n", town->pin);
        }
    }
    test_write("towns.csv", text_slice(&text));
}

void random_map_prepare(RandomMap *map) {
    MapFixture *fixture = map->fixture;
    write_layer("mountains.png", map->mountains, 0xffffff);
    write_layer("rivers.png", map->rivers, 0);
    write_layer("lines.png", map->lines, 0);
    test_write_png("hand.png", map->hand, MAP_WIDTH, MAP_HEIGHT);
    write_towns(map);
    fixture->layers = PAINTED_AREAS_LAYER ", {\"mask\": \"mountains.png\"}, {\"locations\": "
                                          "\"hand.png\"}, {\"borders\": \"lines.png\"}";
    map_fixture_set(fixture,
                    "\"locations\": {\"land\": %u, \"sea\": 15}, \"wander\": %u, "
                    "\"province_size\": %u, \"min_pixels\": %u, \"archipelago\": %s, "
                    "\"rivers\": \"rivers.png\", \"overrides\": [%s], "
                    "\"names\": {\"csv\": \"towns.csv\", \"key\": \"key\", \"important\": %d, "
                    "\"invent\": %s}",
                    map->land, map->wander, map->province_size, map->min_pixels,
                    map->archipelago ? "true" : "false", map->override ? map->override : "",
                    IMPORTANT, map->invent ? "true" : "false");
    fixture->options.retire_names = true;
    fixture->options.max_retired = MAP_PIXELS;
}

// An edit beside a line may close it, and a closed line cuts whatever reaches over it.
static void mark_lines(RandomMap *map, const PixelEdit *edits) {
    Canvas canvas = {MAP_WIDTH, MAP_HEIGHT, map->fixture->wrap};
    bool may_close = false;
    for (int32_t i = 0; i < MAP_PIXELS * PIXEL_SIDES; i++) {
        int32_t pixel = i / PIXEL_SIDES;
        Point beside = canvas_beside(canvas, (Point){pixel % MAP_WIDTH, pixel / MAP_WIDTH},
                                     (size_t)i % PIXEL_SIDES);
        may_close |= map->lines[pixel] && canvas_holds(canvas, beside) &&
                     edits[beside.y * MAP_WIDTH + beside.x];
    }
    for (uint32_t i = 0; may_close && i < MAP_PIXELS; i++) {
        mark(map, i, map->lines[i] ? PIXEL_ASKED : PIXEL_UNEDITED);
    }
}

EditedPixels random_map_edited(RandomMap *map, const Atlas *before) {
    const PixelEdit *edits = arena_copy(test_arena(), map->edits, MAP_PIXELS, sizeof *edits);
    uint32_t *ground = NEW_RAW(test_arena(), uint32_t, MAP_PIXELS);
    for (int32_t i = 0; i < MAP_PIXELS; i++) {
        ground[i] = map->hand[i] != NONE
                        ? map->hand[i]
                        : 4 * map->fixture->paint[i] + 2 * map->lines[i] + map->mountains[i];
    }
    Strings gone_towns = {0};
    for (const Town *town = map->towns; town < map->towns + MAP_TOWNS; town++) {
        if (!town->rank) {
            PUSH(test_arena(), gone_towns, town_name(map, town));
        }
        bool may_shift = false;
        for (int32_t i = 0; i < MAP_PIXELS; i++) {
            may_shift |= edits[i] && is_by_town(map, town, i);
        }
        if (may_shift) {
            mark_town(map, before, town);
        }
    }
    mark_lines(map, edits);
    return (EditedPixels){map->edits, ground, gone_towns};
}
