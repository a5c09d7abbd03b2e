// Random series of canvas changes, in which the test keeps track of the ground by itself.
#include "map_fixture.h"

#include "model/frame.h"

SUITE(canvas_series);

enum { SERIES = 6, CHANGES = 8, SPECK = 20 };

#define COUNTS "\"locations\": {\"land\": 60, \"sea\": 16}"

static int32_t between(uint64_t *seed, int32_t least, int32_t most) {
    return least + (int32_t)test_random(seed, (uint32_t)(most - least + 1));
}

// 180 x 90, with three lands. The third lies across the seam.
static MapFixture *create_world(void) {
    static const char *const NAMES[] = {"West", "East", "Far"};
    static const Box LANDS[] = {{30, 12, 80, 60}, {90, 30, 140, 78}, {156, 18, 180, 66}};
    MapFixture *fixture = map_fixture_create(180, 90);
    for (size_t i = 0; i < COUNT_OF(LANDS); i++) {
        map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = NAMES[i]}),
                          LANDS[i]);
    }
    map_fixture_paint(fixture, COUNT_OF(LANDS), (Box){0, 18, 20, 66});
    fixture->wrap = fixture->unchecked = true;
    map_fixture_forget(fixture);
    return fixture;
}

// For each column and row of a new canvas, the old one that it shows, or -1.
typedef struct {
    int32_t *columns, *rows;
} Sources;

static Sources sources_for(int32_t width, int32_t height) {
    return (Sources){NEW(test_arena(), int32_t, (size_t)width),
                     NEW(test_arena(), int32_t, (size_t)height)};
}

static void resample(MapFixture *fixture, const MapFixture *from, int32_t width, int32_t height,
                     Sources sources) {
    MapFixture old = *from;
    map_fixture_reframe(fixture, width, height, 1, (Point){width, height});
    for (int32_t i = 0; i < width * height; i++) {
        Point at = {sources.columns[i % width], sources.rows[i / width]};
        fixture->paint[i] = at.x < 0 || at.y < 0 ? OCEAN : old.paint[at.y * old.width + at.x];
    }
}

// A location lives while its center is on the map, and not once all of its ground is gone. Specks
// may do either. Most land keeps its key: with no outlines to go by, cells are drawn anew.
static void build_and_follow(MapFixture *fixture, Sources sources, const char *story) {
    Atlas before = fixture->built.atlas;
    fixture->options.max_retired = INT32_MAX;
    fixture->options.retire_names = true;
    bool has_outlines = ledger_has_outlines(map_fixture_build(fixture)->ledger);
    const AtlasPlace *places = before.places[LEVEL_LOCATION];
    int32_t *shown = NEW(test_arena(), int32_t, before.counts[LEVEL_LOCATION]);
    bool *shows_center = NEW(test_arena(), bool, before.counts[LEVEL_LOCATION]);
    int32_t *held = NEW(test_arena(), int32_t, before.counts[LEVEL_LOCATION]);
    for (int32_t i = 0; i < fixture->width * fixture->height; i++) {
        Point at = {i % fixture->width, i / fixture->width};
        Point was = {sources.columns[at.x], sources.rows[at.y]};
        uint32_t owner = runmap_at(&before.owners, was);
        if (owner == NONE) {
            continue;
        }
        shown[owner]++;
        shows_center[owner] |= point_equal(was, places[owner].center);
        const AtlasPlace *now = map_fixture_at(fixture, LEVEL_LOCATION, at.x, at.y);
        held[owner] += string_equal(now->key, places[owner].key);
    }
    int32_t land = 0;
    int32_t kept = 0;
    for (uint32_t i = 0; i < before.counts[LEVEL_LOCATION]; i++) {
        bool lives = map_fixture_find(fixture, LEVEL_LOCATION, places[i].key) != NULL;
        cr_assert(lives || !shows_center[i] || shown[i] < SPECK, "%s retires after%s",
                  places[i].key, story);
        cr_assert(!lives || shown[i] || places[i].pixels < SPECK || !has_outlines,
                  "%s outlives its ground after%s", places[i].key, story);
        if (places[i].kind == KIND_LAND && (has_outlines || shows_center[i])) {
            land += shown[i];
            kept += held[i];
        }
    }
    cr_assert(land < 10 * SPECK || 100 * kept >= (has_outlines ? 90 : 60) * land,
              "%d of %d pixels keep their key after%s", kept, land, story);
}

// A painted map, and what its "canvas" says.
typedef struct {
    MapFixture *fixture;
    Point offset;
    int32_t scale;
    Text story;
} Painting;

// Turns the picture, then adds or takes columns and rows, and then doubles it.
static void change_painting(Painting *painting, int32_t turn, Box more, int32_t zoom) {
    MapFixture *fixture = painting->fixture;
    int32_t width = (fixture->width + more.x0 + more.x1) * zoom;
    int32_t height = (fixture->height + more.y0 + more.y1) * zoom;
    Sources sources = sources_for(width, height);
    for (int32_t x = 0; x < width; x++) {
        int32_t column = x / zoom - more.x0;
        sources.columns[x] = column < 0 || column >= fixture->width
                                 ? -1
                                 : (column - turn + fixture->width) % fixture->width;
    }
    for (int32_t y = 0; y < height; y++) {
        int32_t row = y / zoom - more.y0;
        sources.rows[y] = row < 0 || row >= fixture->height ? -1 : row;
    }
    resample(fixture, fixture, width, height, sources);
    painting->offset = (Point){(painting->offset.x + turn + more.x0) * zoom,
                               (painting->offset.y + more.y0) * zoom};
    painting->scale *= zoom;
    map_fixture_set(fixture, COUNTS ", \"canvas\": {\"offset\": [%d, %d], \"scale\": %d}",
                    painting->offset.x, painting->offset.y, painting->scale);
    text_addf(&painting->story, "\n turn %d, add %d %d %d %d, zoom %d, wrap %d", turn, more.x0,
              more.y0, more.x1, more.y1, zoom, fixture->wrap);
    build_and_follow(fixture, sources, painting->story.bytes);
}

static Painting start_painting(bool without_outlines) {
    MapFixture *fixture = create_world();
    fixture->settings = COUNTS;
    fixture->options.without_outlines = without_outlines;
    map_fixture_build(fixture);
    return (Painting){fixture, .scale = 1, .story = {.arena = test_arena()}};
}

Test(canvas_series, keys_follow_stated_offsets) {
    for (uint64_t series = 1; series <= SERIES; series++) {
        uint64_t seed = series;
        Painting painting = start_painting(series % 2);
        MapFixture *fixture = painting.fixture;
        for (int i = 0; i < CHANGES; i++) {
            int32_t turn = 0;
            Box more = {0};
            int32_t zoom = painting.scale == 1 && between(&seed, 0, 7) == 0 ? 2 : 1;
            int32_t sign = between(&seed, 0, 1) ? 1 : -1;
            if (between(&seed, 0, 3) == 0) {
                fixture->wrap = !fixture->wrap;
            } else if (fixture->wrap && between(&seed, 0, 1)) {
                turn = between(&seed, 1, fixture->width - 1);
            } else {
                more = (Box){sign * between(&seed, 0, 16), between(&seed, -4, 4),
                             sign * between(&seed, 0, 16), between(&seed, -4, 4)};
            }
            change_painting(&painting, turn, more, zoom);
        }
    }
}

Test(canvas_series, the_ground_tells_a_turn_from_a_crop) {
    static const struct {
        int32_t turn, left, right;
        bool wraps;
    } CASES[] = {
        {95, 0, 0, false}, // turned, and cut open
        {95, 30, 0, true}, // turned and extended, on either side or both
        {95, 0, 30, true},     {95, 15, 15, false},
        {95, -40, -40, false},                     // cut to a region across the seam
        {95, -20, 0, true},    {0, -70, 40, true}, // cropped on one side, and extended on the other
        {0, -70, 90, true},    {0, -70, 70, false},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        Painting painting = start_painting(i % 2);
        painting.fixture->wrap = CASES[i / 2].wraps;
        change_painting(&painting, CASES[i / 2].turn,
                        (Box){CASES[i / 2].left, 0, CASES[i / 2].right, 0}, 1);
    }
}

// A part of the globe. Its longitudes are as the map file has them.
typedef struct {
    int32_t west, span, south, north, width, height;
    Projection projection;
} View;

static const View GLOBE = {-180, 360, -90, 90, 180, 90, PROJECTION_EQUIRECTANGULAR};

static Sources sources_between(const View *from, const View *to) {
    Sources sources = sources_for(to->width, to->height);
    for (int32_t x = 0; x < to->width; x++) {
        double east = to->west - from->west + (x + 0.4999) * to->span / to->width;
        east -= 360 * (double)floor_within(east / 360, 10);
        sources.columns[x] = east < from->span ? (int32_t)(east / from->span * from->width) : -1;
    }
    double top = projection_northing(to->projection, to->north);
    double bottom = projection_northing(to->projection, to->south);
    double old_top = projection_northing(from->projection, from->north);
    double old_bottom = projection_northing(from->projection, from->south);
    for (int32_t y = 0; y < to->height; y++) {
        double latitude =
            projection_latitude(to->projection, top + (bottom - top) * (y + 0.4999) / to->height);
        double down =
            (projection_northing(from->projection, latitude) - old_top) / (old_bottom - old_top);
        sources.rows[y] = down >= 0 && down < 1 ? (int32_t)(down * from->height) : -1;
    }
    return sources;
}

static View random_view(uint64_t *seed, const View *last) {
    View view = *last;
    view.span = between(seed, 0, 1) ? 360 : 10 * between(seed, 12, 34);
    view.west = 10 * between(seed, -36, 18);
    view.width = view.span * between(seed, 2, 3) / 4;
    if (between(seed, 0, 2) == 0) {
        view.projection = (Projection)between(seed, 0, PROJECTION_COUNT - 1);
        view.south = -between(seed, 50, 75);
        view.north = between(seed, 50, 75);
        view.height = last->height == 90 ? 120 : 90;
    }
    return view;
}

static void state_view(MapFixture *fixture, const View *view) {
    int32_t east = view->west + view->span;
    bool crosses = view->west > 0 && east > 180 && east < 360 && view->span % 20;
    map_fixture_set(fixture, COUNTS ", \"bounds\": [%d, %d, %d, %d], \"projection\": \"%s\"",
                    view->west, view->south, crosses ? east - 360 : east, view->north,
                    PROJECTION_NAMES[view->projection]);
}

Test(canvas_series, keys_follow_bounds_and_projections) {
    for (uint64_t series = 1; series <= SERIES; series++) {
        uint64_t seed = series;
        MapFixture *fixture = create_world();
        const MapFixture world = *fixture;
        View view = GLOBE;
        Text story = {.arena = test_arena()};
        state_view(fixture, &view);
        fixture->options.without_outlines = series % 2;
        map_fixture_build(fixture);
        for (int i = 0; i < CHANGES; i++) {
            View next = random_view(&seed, &view);
            resample(fixture, &world, next.width, next.height, sources_between(&GLOBE, &next));
            fixture->wrap = next.span == 360 && between(&seed, 0, 2);
            state_view(fixture, &next);
            text_addf(&story, "\n %d x %d, wrap %d, %s", next.width, next.height, fixture->wrap,
                      fixture->settings + strlen(COUNTS));
            build_and_follow(fixture, sources_between(&view, &next), story.bytes);
            view = next;
        }
    }
}
