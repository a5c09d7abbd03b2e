// A color that is used twice on a hand-painted map.
#include "project/build/build.h"
#include "support/support.h"

SUITE(stray_parts);

enum { SIDE = 160, CELL = 10, FIRST = 0x010101, SEA = 0x0000ff, LAKE = 0x00ffff };

// Squares of land, with sea along the south. `box` is then painted in `color`.
static const Diagnostic *stray_part(uint32_t color, Box box, const char *settings) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)SIDE * SIDE);
    Text rows = {.arena = test_arena()};
    text_add(&rows, "color,kind,key\n#0000ff,sea,main\n#00ffff,lake,mere\n");
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        Point at = {i % SIDE, i / SIDE};
        uint32_t cell = (uint32_t)(at.y / CELL * SIDE + at.x / CELL);
        bool in_box = at.x >= box.x0 && at.x < box.x1 && at.y >= box.y0 && at.y < box.y1;
        pixels[i] = in_box ? color : at.y >= SIDE - CELL ? SEA : cell == 1 ? LAKE : FIRST + cell;
        if (at.x % CELL == 0 && at.y % CELL == 0 && at.y < SIDE - CELL && cell != 1) {
            text_addf(&rows, "#%06x,land,cell_%u\n", FIRST + cell, cell);
        }
    }
    test_write_png("a.png", pixels, SIDE, SIDE);
    test_write("a.csv", text_slice(&rows));
    BuildOptions options = build_defaults();
    options.dry_run = true;
    options.map = test_write_text(
        "map.json",
        string_format(test_arena(),
                      "{\"layers\": [{\"locations\": \"a.png\", \"definitions\": \"a.csv\"}]%s}",
                      settings));
    Diagnostics *diags = test_diags();
    build_run(test_arena(), &options, diags);
    test_expect_no_failure(diags);
    return diag_find(diags, DIAG_STRAY_PART);
}

Test(stray_parts, a_far_part_inland_is_named_with_its_pixel) {
    const Box far = {112, 92, 115, 95};
    const Diagnostic *found = stray_part(FIRST, far, "");
    cr_assert_not_null(found);
    cr_expect(strstr(found->message, "cell_0 has 9 pixels at 112,92"), "%s", found->message);
    cr_expect_eq(found->where.line, 4);
    cr_expect_not_null(stray_part(
        FIRST, far, ", \"allow\": [{\"warning\": \"stray-part\", \"key\": \"cell_2\"}]"));
    cr_expect_null(stray_part(FIRST, far,
                              ", \"allow\": [{\"warning\": \"stray-part\", \"key\": \"cell_0\"}]"));
}

Test(stray_parts, an_exclave_an_island_and_a_second_lake_are_none) {
    cr_expect_null(stray_part(FIRST, (Box){22, 22, 25, 25}, ""));
    cr_expect_null(stray_part(FIRST, (Box){112, 153, 115, 156}, ""));
    cr_expect_null(stray_part(LAKE, (Box){112, 92, 115, 95}, ""));
}

Test(stray_parts, distances_go_round_the_seam) {
    const Box east = {152, 2, 155, 5};
    cr_expect_not_null(stray_part(FIRST, east, ""));
    cr_expect_null(stray_part(FIRST, east, ", \"wrap\": true"));
}
