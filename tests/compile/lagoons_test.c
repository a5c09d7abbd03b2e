#include "stages.h"

#include "compile/lagoons/lagoons.h"

SUITE(lagoons);

static uint32_t paint_of(Stages *stages, char letter) {
    const SourceRow *row = stages_row(stages, letter);
    return paint_value((uint32_t)(row - stages->surface.rows.items), row->kind);
}

static Stages *edit_of(const char *before, const char *after) {
    Stages *first = stages_sketch(before);
    first->input.records_outlines = true;
    return stages_run(stages_edit(first, after), STAGE_PAINTED);
}

// The box is a sealed sea. As sea, it has the Sound east of `split`.
static const RunMap *paint_with_sealed(Stages *stages, Box box, int32_t split) {
    Arena *arena = test_arena();
    SealedSeas *sealed = &stages->surface.sealed;
    RunMap sound = runmap_of_box(arena, stages->canvas, (Box){split, box.y0, box.x1, box.y1},
                                 paint_of(stages, 's'));
    sealed->bodies = runmap_begin(arena, stages->canvas, 0, stages->canvas.height, 0);
    RunMap seas = runmap_begin(arena, stages->canvas, 0, stages->canvas.height, 0);
    for (int32_t y = 0; y < box.y1; y++) {
        if (y >= box.y0) {
            runmap_add(arena, &sealed->bodies, box.x0, box.x1, 0);
            runmap_add(arena, &seas, box.x0, box.x1, paint_of(stages, '.'));
        }
        runmap_end_row(&sealed->bodies);
        runmap_end_row(&seas);
    }
    sealed->seas = runmap_stamp(arena, &seas, &sound);
    PUSH(arena, sealed->lakes, paint_of(stages, 'o'));
    return &lagoons_keep(arena, &stages->input)->surface->paint;
}

static const Box MIDDLE = {10, 0, 20, 10};

Test(lagoons, water_of_the_ledger_keeps_its_kind_and_its_seas) {
    Stages *stages = edit_of("a.a", "aoa");
    const RunMap *paint = paint_with_sealed(stages, MIDDLE, 15);
    cr_expect_eq(runmap_at(paint, (Point){14, 5}), paint_of(stages, '.'));
    cr_expect_eq(runmap_at(paint, (Point){15, 5}), paint_of(stages, 's'));
    stages = edit_of("aoa", "a.a");
    cr_expect_eq(runmap_at(paint_with_sealed(stages, MIDDLE, 15), (Point){15, 5}),
                 paint_of(stages, 'o'));
}

Test(lagoons, fresh_water_is_left_as_it_is_painted) {
    Stages *stages = edit_of("aaa", "aoa");
    cr_expect_eq(paint_with_sealed(stages, MIDDLE, 15), &stages->surface.paint);
}

Test(lagoons, seas_that_would_all_be_slivers_become_one) {
    Stages *stages = edit_of("a.a", "aoa");
    const RunMap *paint = paint_with_sealed(stages, (Box){13, 4, 17, 7}, 15);
    cr_expect_eq(paint_kind(runmap_at(paint, (Point){13, 5})), KIND_SEA);
    cr_expect_eq(runmap_at(paint, (Point){13, 5}), runmap_at(paint, (Point){16, 5}));
}

Test(lagoons, a_named_lake_is_no_lagoon) {
    Stages *stages = edit_of("aoa", "a.a");
    stages->surface.sealed.were_sought = true;
    const Record *mere = input_former_at(&stages->input, block_middle(1, 0));
    cr_expect_eq(lagoon_kind(&stages->input, mere), KIND_LAKE);
}
