// What holds on any map, tried on random ones from smooth cells to pure noise.
#include "geography/polygons.h"
#include "model/adjacency.h"
#include "output/sketch.h"
#include "scene.h"

#include <stdlib.h>

SUITE(shapes);

enum { TRIALS = 150 };

static Scene *random_scene(uint64_t seed) {
    uint64_t state = seed;
    Canvas canvas = {1 + (int32_t)test_random(&state, seed % 10 ? 24 : 200),
                     1 + (int32_t)test_random(&state, 24), seed % 2};
    uint32_t most = 1 + test_random(&state, 9);
    uint32_t size = (uint32_t)(canvas.width * canvas.height);
    uint32_t *owners = sketch_cells(canvas, most, seed);
    for (uint32_t i = seed % 10 ? size >> test_random(&state, 8) : 0; i > 0; i--) {
        uint32_t at = test_random(&state, size);
        owners[at] = test_random(&state, most);
    }
    uint32_t *numbers = arena_nones(test_arena(), most);
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; i++) {
        numbers[owners[i]] = numbers[owners[i]] == NONE ? count++ : numbers[owners[i]];
        owners[i] = numbers[owners[i]];
    }
    Scene *scene = scene_draw("a ", 1, false);
    scene->atlas = sketch_atlas(canvas, owners, sketch_plots(count, seed), count, LEVEL_COUNT);
    return scene;
}

static uint32_t place_at(const Atlas *atlas, Level level, Point pixel) {
    uint32_t place = runmap_at(&atlas->owners, pixel);
    for (Level below = 0; below < level && place != NONE; below++) {
        place = atlas->places[below][place].parent;
    }
    return place;
}

static int side_of(Point a, Point b, Point point) {
    return COMPARE((b.x - a.x) * (point.y - a.y), (b.y - a.y) * (point.x - a.x));
}

static bool lies_within(Point a, Point b, Point point) {
    return !side_of(a, b, point) &&
           (point.x - a.x) * (point.x - b.x) + (point.y - a.y) * (point.y - b.y) < 0;
}

// How often the ring goes round the point, against the clock on a screen.
static int turns_round(const Point *ring, uint32_t count, Point point) {
    int turns = 0;
    for (const Point *a = ring; a + 1 < ring + count; a++) {
        if (lies_within(a[0], a[1], point)) {
            cr_assert_fail("a line runs through a pixel's middle");
        }
        if ((a[0].y <= point.y) != (a[1].y <= point.y)) {
            int down = a[1].y > a[0].y ? 1 : -1;
            turns -= side_of(a[0], a[1], point) == down ? down : 0;
        }
    }
    return turns;
}

static bool is_simple(const Point *ring, uint32_t count) {
    bool simple = count >= 4 && point_equal(ring[0], ring[count - 1]);
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t j = 1; j < i; j++) {
            simple &= !point_equal(ring[i], ring[j]);
        }
    }
    return simple;
}

// Each polygon, holes and all, holds a pixel once or not at all, and the right one does.
static bool covers_rightly(const Polygons *polygons, Point pixel, uint32_t place) {
    int owners = 0;
    bool right = true;
    for (uint32_t i = 0; i < polygons->rings.count;) {
        uint32_t own = polygons->rings.items[i].place;
        int turns = 0;
        do {
            PolygonRing ring = polygons->rings.items[i++];
            turns += turns_round(polygons->points.items + ring.first, ring.count,
                                 (Point){2 * pixel.x + 1, 2 * pixel.y + 1});
        } while (i < polygons->rings.count && polygons->rings.items[i].is_hole);
        right &= turns == 0 || (turns == 1 && own == place);
        owners += turns;
    }
    return right && owners == 1;
}

Test(shapes, polygons_have_simple_rings_and_give_the_pixels_back) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        const Atlas *atlas = random_scene(seed)->atlas;
        Canvas canvas = atlas->owners.canvas;
        Level level = (Level)(seed / 2 % 3);
        Mesh mesh = mesh_create(test_arena(), atlas, seed % 7 == 3);
        Polygons polygons = polygons_of_level(test_arena(), atlas, &mesh, level);
        bool sound = true;
        for (uint32_t i = 0; i < polygons.rings.count; i++) {
            PolygonRing ring = polygons.rings.items[i];
            sound &= is_simple(polygons.points.items + ring.first, ring.count);
        }
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            Point pixel = {i % canvas.width, i / canvas.width};
            sound &= covers_rightly(&polygons, pixel, place_at(atlas, level, pixel));
        }
        cr_assert(sound, "seed %u", (unsigned)seed);
    }
}

static bool collide(const Point *a, const Point *b) {
    return lies_within(a[0], a[1], b[0]) || lies_within(a[0], a[1], b[1]) ||
           (point_equal(a[0], b[0]) && point_equal(a[1], b[1])) ||
           (side_of(a[0], a[1], b[0]) * side_of(a[0], a[1], b[1]) < 0 &&
            side_of(b[0], b[1], a[0]) * side_of(b[0], b[1], a[1]) < 0);
}

Test(shapes, lines_never_cross_and_every_two_neighbors_have_some) {
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Scene *scene = random_scene(seed);
        BorderLines borders = scene_describe(scene)->borders;
        Adjacency neighbors = scene->atlas->neighbors;
        Indexes steps = {0};
        uint32_t pairs = 0;
        bool sound = true;
        for (uint32_t i = 0; i < borders.count; i++) {
            const BorderLine *line = &borders.lines[i];
            pairs += !i || line[-1].left != line->left || line[-1].right != line->right;
            sound &= line->left < line->right &&
                     adjacency_find(neighbors, line->left, line->right) != NONE;
            for (uint32_t p = 1; p < line->count; p++) {
                PUSH(test_arena(), steps, line->first + p - 1);
            }
        }
        for (uint32_t i = 0; i < steps.count; i++) {
            const Point *a = borders.points + steps.items[i];
            sound &= MAX(abs(a[1].x - a->x), abs(a[1].y - a->y)) <= LONGEST_LINE_STEP;
            for (uint32_t j = 0; j < steps.count; j++) {
                sound &= i == j || !collide(a, borders.points + steps.items[j]);
            }
        }
        cr_assert(sound, "seed %u", (unsigned)seed);
        cr_assert_eq(2 * pairs, neighbors.first[scene->atlas->counts[LEVEL_LOCATION]]);
    }
}

Test(shapes, stairs_become_a_straight_line) {
    Scene *scene = scene_draw("abbbbbbbbbbb aaabbbbbbbbb aaaaabbbbbbb aaaaaaabbbbb aaaaaaaaabbb "
                              "aaaaaaaaaaab ",
                              1, false);
    BorderLines borders = scene_describe(scene)->borders;
    cr_assert(borders.count == 1 && borders.lines[0].count <= 4);
    const Point *points = border_points(borders, 0);
    cr_expect(point_equal(points[0], (Point){22, 12}) &&
              point_equal(points[borders.lines[0].count - 1], (Point){2, 0}));
}

Test(shapes, labels_lie_in_their_places_and_ports_at_their_shores) {
    uint32_t ports = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        Scene *scene = random_scene(seed);
        const Atlas *atlas = scene->atlas;
        const Geography *geography = scene_describe(scene);
        bool sound = true;
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            for (uint32_t i = 0; i < atlas->counts[level]; i++) {
                sound &= place_at(atlas, level, geography->facts[level][i].label) == i;
            }
        }
        for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
            Port port = geography->ports[i];
            bool touches = port.sea == NONE;
            for (int32_t side = 1; side < 8; side += 2) {
                Point at = {canvas_column(atlas->owners.canvas, port.point.x + side % 3 - 1),
                            port.point.y + side / 3 - 1};
                touches |= runmap_at(&atlas->owners, at) == i &&
                           runmap_at(&atlas->owners, port.point) == port.sea;
            }
            sound &= touches;
            ports += port.sea != NONE;
        }
        cr_assert(sound, "seed %u", (unsigned)seed);
    }
    cr_expect_gt(ports, 30);
}
