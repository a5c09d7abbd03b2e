#include "source/load.h"
#include "source/vectors/polygon_raster.h"

SUITE(polygon_raster);

// Corners lie on quarter pixels, so that whole numbers decide exactly, and many middles lie on an
// edge or a corner.
enum { QUARTERS = 4, MAX_RINGS = 5 };

static bool ring_holds(Ring ring, int64_t x, int64_t y) {
    bool inside = false;
    for (uint32_t i = 0; i < ring.count; i++) {
        Position a = ring.positions[i];
        Position b = ring.positions[(i + 1) % ring.count];
        Position north = a.y > b.y ? a : b;
        Position south = a.y > b.y ? b : a;
        int64_t drop = (int64_t)(north.y - south.y);
        if (y <= (int64_t)north.y && y > (int64_t)south.y) {
            inside ^= ((int64_t)north.y - y) * (int64_t)(south.x - north.x) <=
                      (x - (int64_t)north.x) * drop;
        }
    }
    return inside;
}

static Viewport plain_viewport(Canvas canvas, double east, double north) {
    return (Viewport){canvas, {0, 0, east, north}, .top = north};
}

static bool shape_holds(const Viewport *viewport, Shape shape, Point pixel) {
    int64_t x = QUARTERS * pixel.x + QUARTERS / 2;
    int64_t y = QUARTERS * (viewport->canvas.height - pixel.y) - QUARTERS / 2;
    bool in_shape = false;
    bool in_polygon = false;
    bool wraps = false;
    for (uint32_t i = 0; i < shape.count; i++) {
        Ring ring = shape.rings[i];
        if (!ring.is_hole) {
            in_shape = in_shape || in_polygon;
            in_polygon = false;
            wraps = viewport->canvas.wrap &&
                    extent_meets(extent_with_ring(NO_EXTENT, ring), 0, viewport->bounds);
        }
        int64_t period = wraps ? QUARTERS * viewport->canvas.width : 0;
        in_polygon ^= ring_holds(ring, x, y) || ring_holds(ring, x - period, y) ||
                      ring_holds(ring, x + period, y);
    }
    return in_shape || in_polygon;
}

static Shape random_shape(uint64_t *state, Canvas canvas) {
    uint32_t count = 1 + test_random(state, MAX_RINGS);
    Ring *rings = NEW(test_arena(), Ring, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t corners = 1 + test_random(state, test_random(state, 4) ? 7 : 90);
        Position *positions = NEW(test_arena(), Position, corners);
        for (uint32_t j = 0; j < corners; j++) {
            positions[j].x = test_random(state, 6 * (uint32_t)canvas.width) - (double)canvas.width;
            positions[j].y =
                test_random(state, 6 * (uint32_t)canvas.height) - (double)canvas.height;
        }
        rings[i] = (Ring){positions, corners, i && test_random(state, 2)};
    }
    return (Shape){rings, count};
}

Test(polygon_raster, agrees_with_a_point_in_polygon_test) {
    uint64_t state = 3;
    int32_t covered = 0;
    for (int round = 0; round < 600; round++) {
        Canvas canvas = {.wrap = round % 2};
        canvas.width = 1 + (int32_t)test_random(&state, 20);
        canvas.height = 1 + (int32_t)test_random(&state, 16);
        Viewport viewport =
            plain_viewport(canvas, QUARTERS * canvas.width, QUARTERS * canvas.height);
        Shape shape = random_shape(&state, canvas);
        RowSpans spans = polygon_raster(test_arena(), test_arena(), &viewport, shape);
        bool *inside = NEW(test_arena(), bool, (size_t)(canvas.width * canvas.height));
        int wrong = 0;
        Point last = {-1, 0};
        for (uint32_t i = 0; i < spans.count; i++) {
            RowSpan span = spans.items[i];
            wrong += span.x0 >= span.x1 || point_compare(last, (Point){span.x0, span.y}) >= 0;
            last = (Point){span.x1, span.y};
            memset(inside + span.y * canvas.width + span.x0, true, (size_t)(span.x1 - span.x0));
            covered += span.x1 - span.x0;
        }
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            Point pixel = {i % canvas.width, i / canvas.width};
            wrong += inside[i] != shape_holds(&viewport, shape, pixel);
        }
        cr_assert_eq(wrong, 0, "round %d", round);
    }
    cr_assert_gt(covered, 10000);
}

Test(polygon_raster, neighbors_share_out_the_pixels_on_their_common_edge) {
    uint64_t state = 5;
    Viewport viewport = plain_viewport((Canvas){30, 30, false}, 3, 3);
    for (int round = 0; round < 200; round++) {
        // Twentieths fall on pixel middles, and doubles cannot hold them exactly.
        Position hub = {test_random(&state, 60) / 20.0, test_random(&state, 60) / 20.0};
        const Position corners[] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}};
        int32_t covered = 0;
        for (size_t side = 0; side < 4; side++) {
            Ring ring = {(Position[]){hub, corners[side], corners[side + 1]}, 3, false};
            RowSpans spans =
                polygon_raster(test_arena(), test_arena(), &viewport, (Shape){&ring, 1});
            for (uint32_t i = 0; i < spans.count; i++) {
                covered += spans.items[i].x1 - spans.items[i].x0;
            }
        }
        cr_assert_eq(covered, 900, "round %d", round);
    }
}
