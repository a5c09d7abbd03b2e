// The pictures of a series of drafts, which keep their bands in a memo, against fresh ones.
#include "output/build_files.h"
#include "output/preview/preview_png.h"
#include "output/sketch.h"
#include "support/support.h"

SUITE(memo);

// The preview's two bands meet at row 63, and the first two of locations.png at row 32.
enum { WIDTH = 16400, HEIGHT = 88, SEAM = 63, COUNT = 12, SAMPLES = 3, ROUNDS = 24 };

typedef struct {
    uint64_t seed;
    uint32_t *owners;
    Plot *plots;
    uint16_t *samples;
    uint32_t recolored; // a location, or NONE
    Surface surface;
    MapFile map;
    Geography geography;
} Draft;

static Draft first_draft(Canvas canvas) {
    Draft draft = {5, sketch_stripes(canvas, COUNT), sketch_plots(COUNT, 2),
                   NEW(test_arena(), uint16_t, (size_t)SAMPLES * (HEIGHT + 2)), .recolored = NONE};
    int32_t *columns = NEW(test_arena(), int32_t, WIDTH);
    int32_t *rows = NEW(test_arena(), int32_t, HEIGHT);
    for (int32_t x = 0; x < WIDTH; x++) {
        columns[x] = SAMPLE_UNIT;
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        rows[y] = (y + 1) * SAMPLE_UNIT;
    }
    SampleGrid grid = {
        {.count = SAMPLES, .at = columns}, {.count = HEIGHT + 2, .at = rows}, draft.samples};
    draft.surface.elevation = (Elevation){grid, .step = fixed_from(1)};
    return draft;
}

// Up to `reach` rows from where the bands meet.
static int32_t row_near_seam(Draft *draft, int32_t reach) {
    return SEAM - reach + (int32_t)test_random(&draft->seed, 2 * (uint32_t)reach);
}

static void edit(Draft *draft, uint32_t round) {
    Point at = {(int32_t)test_random(&draft->seed, WIDTH), row_near_seam(draft, 20)};
    uint32_t location = test_random(&draft->seed, COUNT);
    draft->map.preview_relief = round >= ROUNDS * 5 / 6;
    if (draft->map.preview_relief) {
        draft->samples[SAMPLES * (row_near_seam(draft, 2) + 1) + 1] += 3;
    } else if (round % 6 == 1) {
        draft->plots[location].parted_at = LEVEL_REGION + test_random(&draft->seed, 3);
    } else if (round % 6 == 3) {
        draft->recolored = location;
        at.y = row_near_seam(draft, 3);
        PUSH(test_arena(), draft->geography.straits, (Strait){.start = at, .end = at});
    } else {
        draft->owners[at.y * WIDTH + at.x] = location;
    }
}

static bool is_same(Arena *arena, FileParts a, FileParts b) {
    return slice_equal(file_parts_join(arena, a), file_parts_join(arena, b));
}

Test(memo, kept_bands_give_the_bytes_of_a_fresh_picture) {
    Canvas canvas = {WIDTH, HEIGHT, true};
    Draft draft = first_draft(canvas);
    Memo *memo = memo_create(test_arena());
    Arena *arena = arena_child(test_arena());
    for (uint32_t round = 0; round < ROUNDS; round++, arena_reset(arena)) {
        edit(&draft, round);
        Atlas *atlas = sketch_atlas(canvas, draft.owners, draft.plots, COUNT, LEVEL_COUNT);
        if (draft.recolored != NONE) {
            atlas->places[LEVEL_LOCATION][draft.recolored].color ^= 1;
        }
        PreviewInputs inputs = {atlas, &draft.surface, &draft.map, &draft.geography};
        cr_expect(is_same(arena, preview_png(arena, inputs, 2, memo),
                          preview_png(arena, inputs, 1, NULL)),
                  "preview.png in round %u", round);
        cr_expect(is_same(arena, locations_png(arena, atlas, 2, memo),
                          locations_png(arena, atlas, 1, NULL)),
                  "locations.png in round %u", round);
        memo_end_round(memo, round % 2);
    }
}
