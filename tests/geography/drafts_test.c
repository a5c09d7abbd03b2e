// What a memo keeps from one draft to the next must not show.
#include "scene.h"

#include "base/sort.h"
#include "output/sketch.h"
#include "source/settings/map_file.h"

SUITE(drafts);

// Tall, so that most bands lie far from an edit.
enum { WIDTH = 40, HEIGHT = 520, PIXELS = WIDTH * HEIGHT, FIRST_PLOTS = 150, MOST_PLOTS = 256 };

typedef struct {
    uint64_t random;
    Canvas canvas;
    uint32_t *owners, *terrain, *rivers;
    uint16_t *heights;
    Plot plots[MOST_PLOTS];
    uint64_t keys[MOST_PLOTS]; // by which they are numbered
    uint32_t count;
    MapFile map;
} DraftWorld;

static uint32_t roll(DraftWorld *world, uint32_t limit) {
    return test_random(&world->random, limit);
}

static void roll_plot(DraftWorld *world, uint32_t plot) {
    static const Kind KINDS[] = {KIND_LAND, KIND_LAND, KIND_LAND, KIND_LAND,      KIND_SEA,
                                 KIND_SEA,  KIND_SEA,  KIND_LAKE, KIND_IMPASSABLE};
    world->plots[plot] = (Plot){KINDS[roll(world, COUNT_OF(KINDS))], roll(world, LEVEL_CONTINENT)};
}

static const char *roll_key(DraftWorld *world) {
    return string_format(test_arena(), "location_%03u", roll(world, FIRST_PLOTS / 2));
}

// A ragged patch, which may cross the seam.
static void daub(DraftWorld *world, uint32_t *layer, uint32_t around, uint32_t value) {
    uint32_t width = 1 + roll(world, 9);
    uint32_t end = around / WIDTH + 1 + roll(world, roll(world, 8) ? 9 : 90);
    for (uint32_t y = around / WIDTH; y < MIN(end, HEIGHT); y++) {
        for (uint32_t x = roll(world, 2); x < width; x++) {
            layer[y * WIDTH + (around + x) % WIDTH] = value;
        }
    }
}

static void edit(DraftWorld *world) {
    uint32_t at = roll(world, PIXELS);
    uint32_t own = world->owners[at];
    uint32_t beside = world->owners[(at + 5) % PIXELS];
    uint32_t verb = roll(world, 25);
    if (verb < 7) {
        daub(world, world->owners, at, verb ? beside : roll(world, world->count));
    } else if (verb < 10 && world->count < MOST_PLOTS) {
        roll_plot(world, world->count);
        world->keys[world->count] = roll(world, HEIGHT);
        daub(world, world->owners, at, world->count++);
    } else if (verb < 12) {
        for (uint32_t i = 0; i < PIXELS; i++) {
            world->owners[i] = world->owners[i] == own ? beside : world->owners[i];
        }
    } else if (verb < 15) {
        roll_plot(world, own);
    } else if (verb == 15) {
        world->keys[own] = roll(world, HEIGHT);
    } else if (verb < 18) {
        daub(world, world->rivers, at, roll(world, 3));
    } else if (verb < 20) {
        daub(world, world->terrain, at, roll(world, 4) - 1);
    } else if (verb < 22) {
        world->heights[at / 2] = (uint16_t)roll(world, UINT16_MAX);
    } else if (verb == 22) {
        world->canvas.wrap ^= roll(world, 2);
        world->map.min_pixels = roll(world, 2) ? roll(world, 30) : world->map.min_pixels;
    } else if (verb == 23) {
        StraitRule rule = {roll_key(world), .to = roll_key(world)};
        rule.removed = !roll(world, 4);
        PUSH(test_arena(), world->map.straits, rule);
    } else {
        world->map.strait_reach = (int32_t)roll(world, 13) - 1;
    }
}

static DraftWorld *world_create(uint64_t seed) {
    Arena *arena = test_arena();
    DraftWorld *world = NEW(arena, DraftWorld, 1);
    Canvas canvas = {WIDTH, HEIGHT, seed & 1};
    *world = (DraftWorld){seed,
                          canvas,
                          sketch_cells(canvas, FIRST_PLOTS, seed),
                          NEW(arena, uint32_t, PIXELS),
                          NEW(arena, uint32_t, PIXELS),
                          NEW(arena, uint16_t, PIXELS),
                          .count = FIRST_PLOTS,
                          map_file_defaults()};
    world->map.rivers.is_picture = true;
    for (uint32_t i = 0; i < FIRST_PLOTS; i++) {
        roll_plot(world, i);
        daub(world, world->rivers, roll(world, PIXELS), 1);
        daub(world, world->terrain, roll(world, PIXELS), roll(world, 3));
    }
    for (uint32_t i = 0; i < PIXELS; i++) {
        world->keys[world->owners[i]] = i / WIDTH;
    }
    for (uint32_t i = 0; i < 100; i++) {
        edit(world);
    }
    return world;
}

// Of the plots that have pixels, by key.
static const Atlas *atlas_of(const DraftWorld *world) {
    uint32_t *index_of = arena_nones(test_arena(), world->count);
    for (uint32_t i = 0; i < PIXELS; i++) {
        index_of[world->owners[i]] = 0;
    }
    const uint32_t *order = sort_by_key(test_arena(), world->keys, world->count);
    Plot plots[MOST_PLOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        if (index_of[order[i]] != NONE) {
            plots[count] = world->plots[order[i]];
            index_of[order[i]] = count++;
        }
    }
    uint32_t *owners = NEW(test_arena(), uint32_t, PIXELS);
    for (uint32_t i = 0; i < PIXELS; i++) {
        owners[i] = index_of[world->owners[i]];
    }
    return sketch_atlas(world->canvas, owners, plots, count, LEVEL_CONTINENT);
}

// Each row of heights serves two of the map.
static Surface surface_of(const DraftWorld *world) {
    static const char *names[] = {"farmland", "forest", "marsh"};
    int32_t *columns = NEW(test_arena(), int32_t, WIDTH);
    int32_t *rows = NEW(test_arena(), int32_t, HEIGHT);
    for (int32_t i = 0; i < PIXELS; i++) {
        columns[i % WIDTH] = i % WIDTH * SAMPLE_UNIT;
        rows[i / WIDTH] = i / WIDTH / 2 * SAMPLE_UNIT;
    }
    SampleGrid grid = {{WIDTH, .at = columns}, {HEIGHT / 2, .at = rows}, world->heights};
    return (Surface){.rivers = runs_of(world->canvas, world->rivers),
                     .terrain = runs_of(world->canvas, world->terrain),
                     .terrain_names = {names, COUNT_OF(names), COUNT_OF(names)},
                     .elevation = {grid, .step = FIXED_ONE}};
}

#define EXPECT_SAME(a, b, count) \
    cr_assert(!(count) || !memcmp(a, b, (count) * sizeof *(a)), "%s differ in %s", #a, when)

#define EXPECT_SAME_LIST(a, b)                                \
    cr_assert_eq((a).count, (b).count, "%s in %s", #a, when); \
    EXPECT_SAME((a).items, (b).items, (a).count)

static void expect_same(const Atlas *atlas, const Geography *a, const Geography *b,
                        const char *when) {
    cr_assert(borders_are_same(a->borders, b->borders), "the borders differ in %s", when);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            PlaceFacts one = a->facts[level][i];
            PlaceFacts other = b->facts[level][i];
            if (!point_equal(one.label, other.label) || one.terrain != other.terrain ||
                one.elevation != other.elevation || one.coastal != other.coastal) {
                cr_assert_fail("%s %u differs in %s", LEVEL_NAMES[level], i, when);
            }
        }
    }
    cr_assert_eq(a->rivers.count, b->rivers.count, "the rivers differ in %s", when);
    for (uint32_t i = 0; i < a->rivers.count; i++) {
        EXPECT_SAME(&a->rivers.items[i].size, &b->rivers.items[i].size, 1);
        EXPECT_SAME_LIST(a->rivers.items[i].points, b->rivers.items[i].points);
    }
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    EXPECT_SAME(a->link_types, b->link_types, atlas->neighbors.first[count]);
    EXPECT_SAME(a->ports, b->ports, count);
    EXPECT_SAME_LIST(a->straits, b->straits);
    EXPECT_SAME_LIST(a->hand_links, b->hand_links);
    EXPECT_SAME_LIST(a->to_review, b->to_review);
}

// Ends a round of the memo.
static TracedBorders expect_as_fresh(GeographyInputs inputs, Memo *memo, bool wants_lines,
                                     const char *when) {
    inputs.ledger = ledger_empty(test_arena(), "keys.jsonl");
    Geography fresh = *geography_describe(test_arena(), inputs, test_diags());
    fresh.borders.count *= wants_lines;
    fresh.rivers.count *= wants_lines;
    inputs.memo = memo;
    TracedBorders traced = geography_trace(test_arena(), inputs, wants_lines);
    expect_same(inputs.atlas,
                geography_describe_traced(test_arena(), inputs, &traced, (Edits){0}, test_diags()),
                &fresh, when);
    memo_end_round(memo, true);
    return traced;
}

static void draft_series(uint64_t seed, bool wants_lines) {
    DraftWorld *world = world_create(seed);
    Memo *memo = memo_create(test_arena());
    const ShorePixel *last_shore = NULL;
    uint32_t kept = 0;
    uint32_t straits = 0;
    for (uint32_t draft = 0; draft < 50; draft++) {
        edit(world);
        Surface surface = surface_of(world);
        GeographyInputs inputs = {atlas_of(world), &surface, &world->map,
                                  .threads = 1 + (draft % 8 == 0)};
        TracedBorders traced = expect_as_fresh(
            inputs, memo, wants_lines,
            string_format(test_arena(), "draft %u of seed %u", draft, (uint32_t)seed));
        straits += traced.straits.count;
        kept += traced.shores.list.items->pixels == last_shore;
        last_shore = traced.shores.list.items->pixels;
    }
    cr_expect_gt(straits, 0);
    cr_expect_gt(kept, 0);
}

Test(drafts, a_memo_changes_nothing_over_series_of_mixed_edits) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        draft_series(seed, seed > 2);
    }
}

// A channel from north to south, with a location for each of its rows. So has its east bank, unless
// that is whole. Each row in turn is filled in, which a band's neighbors and far ones must notice.
static void fill_each_row(bool has_whole_bank, Kind filling) {
    enum { ROWS = 100, COLUMNS = 3 };
    uint32_t owners[ROWS * COLUMNS];
    Plot plots[1 + 2 * ROWS];
    for (uint32_t y = 0; y < ROWS; y++) {
        const uint32_t row[COLUMNS] = {0, 1 + y, 1 + ROWS + (has_whole_bank ? 0 : y)};
        for (uint32_t x = 0; x < COLUMNS; x++) {
            owners[y * COLUMNS + x] = row[x];
            plots[row[x]] = (Plot){x == 1 ? KIND_SEA : KIND_LAND, LEVEL_AREA};
        }
    }
    MapFile map = map_file_defaults();
    map.strait_reach = 2;
    map.min_pixels = 1;
    Memo *memo = memo_create(test_arena());
    for (uint32_t step = 0; step < 2 * ROWS; step++) {
        plots[ROWS - step / 2].kind = step % 2 ? KIND_SEA : filling;
        const Atlas *atlas = sketch_atlas((Canvas){COLUMNS, ROWS, false}, owners, plots,
                                          owners[ROWS * COLUMNS - 1] + 1, LEVEL_CONTINENT);
        expect_as_fresh((GeographyInputs){atlas, NEW(test_arena(), Surface, 1), &map, .threads = 1},
                        memo, false, string_format(test_arena(), "step %u", step));
    }
}

Test(drafts, a_change_in_one_row_reaches_every_band_that_it_concerns) {
    fill_each_row(false, KIND_IMPASSABLE);
    fill_each_row(true, KIND_LAND);
}
