#include "source/load.h"

SUITE(locations);

#define PAINTED "{'locations': 'p.png', 'definitions': 'p.csv'}"

static const SourceRow *row_at(const Loaded *loaded, int32_t x, int32_t y) {
    test_expect_no_failure(loaded->diags);
    uint32_t value = runmap_at(&loaded->surface.paint, (Point){x, y});
    const SourceRow *row = &loaded->surface.rows.items[paint_row(value)];
    cr_assert(!row->is_location || row->kind == paint_kind(value));
    return row;
}

static Loaded load_painted(const char *sketch, const char *definitions) {
    write_sketch("p.png", sketch);
    test_write_text("p.csv", definitions);
    return load_map("{'layers': [" PAINTED "]}");
}

Test(locations, take_every_column_and_ignore_the_others) {
    Loaded loaded = load_painted(
        "rb", "id;R;G;B;kind;key;name;province;Province Key;area;area_key;continent;x;x;regoin\n"
              "7;255;0;0;land;rome;Roma;Lazio;latium;Italy;it;Europe;1;2;3\n"
              ";0;0;255;ocean\n");
    cr_assert_eq(loaded.diags->list.count, 0);
    const SourceRow *row = row_at(&loaded, 0, 0);
    cr_assert(row->is_location && !row->unlisted && row->id == 7 && row->color == 0xff0000);
    const char *const names[LEVEL_COUNT] = {"Roma", "Lazio", "Italy", NULL, NULL, "Europe"};
    const char *const keys[LEVEL_COUNT] = {"rome", "latium", "it"};
    for (size_t level = 0; level < LEVEL_COUNT; level++) {
        cr_assert(string_equal(row->name[level], names[level]));
        cr_assert(string_equal(row->key[level], keys[level]));
    }
    row = row_at(&loaded, 1, 0);
    cr_assert(row->kind == KIND_SEA && row->id == 0 && !row->name[LEVEL_PROVINCE]);
}

Test(locations, need_no_definitions) {
    write_sketch("p.png", "rgr");
    Loaded loaded = load_map("{'layers': [{'locations': 'p.png'}]}");
    cr_assert(loaded.diags->list.count == 0 && loaded.surface.rows.count == 2);
    const SourceRow *row = row_at(&loaded, 0, 0);
    cr_assert(row == row_at(&loaded, 2, 0) && row->unlisted && row->kind == KIND_LAND);
}

Test(locations, loose_ends_are_warnings_with_their_places) {
    Loaded loaded = load_painted("rrbb/rrbg", "color,kind,id\n#ff0000,land,9\n#0000ff,sea,2\n"
                                              "#ff0000,lake,3\n#123456,land,4\n");
    cr_assert_eq(row_at(&loaded, 0, 0)->id, 3);
    cr_assert_eq(test_expect_diag(loaded.diags, "repeated-color")->where.line, 2);
    cr_assert_eq(test_expect_diag(loaded.diags, "row-without-pixels")->where.line, 5);
    expect_contains(test_expect_diag(loaded.diags, "unlisted-color")->message, "at 3,1");
    const SourceRow *guessed = row_at(&loaded, 3, 1);
    cr_assert(guessed->unlisted && guessed->color == 0x00ff00 && guessed->kind == KIND_SEA);
    cr_assert_eq(loaded.surface.rows.count, 4);
}

Test(locations, name_each_kind_of_fault) {
    const char *const cases[][2] = {
        {"color,id\n#ff0000,1\n#00ff00,1\n", "repeated-id"},
        {"color,key\n#ff0000,a\n#00ff00,a\n", "repeated-key"},
        {"color,id\n#ff0000,PRV1\n", "bad-id"},
        {"color,province_key\n#ff0000,A b\n", "bad-key"},
        {"color,kind\n#ff0000,forest\n", "bad-kind"},
        {"1;255;0;0;x;x\n", "missing-column"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded loaded = load_painted("rg", cases[i][0]);
        test_expect_diag(loaded.diags, cases[i][1]);
        cr_assert_eq(loaded.diags->failures, 1, "%s", cases[i][0]);
    }
}

Test(locations, lie_over_other_layers_and_no_mask_blocks_them) {
    write_sketch("a.png", "rrbb");
    test_write_text("a.csv", "color,kind\n#ff0000,land\n#0000ff,sea\n");
    write_rgba("p.png", (uint32_t[]){0, 0xff112233, 0xff445566, 0}, 4, 1);
    write_sketch("m.png", "wwww");
    Loaded loaded = load_map("{'layers': [{'image': 'a.png', 'legend': 'a.csv'}, "
                             "{'locations': 'p.png'}, {'mask': 'm.png'}]}");
    expect_sketch(&loaded, "#+~~");
    cr_assert(row_at(&loaded, 2, 0)->is_location && !row_at(&loaded, 3, 0)->is_location);
}

Test(locations, a_painted_sea_does_not_spread_over_bare_pixels) {
    write_rgba("p.png", (uint32_t[]){0xff0000ff, 0}, 2, 1);
    test_write_text("p.csv", "color,kind\n#0000ff,sea\n");
    Loaded loaded = load_map("{'layers': [" PAINTED "]}");
    expect_sketch(&loaded, "~~");
    cr_assert(row_at(&loaded, 0, 0)->kind == KIND_SEA && !row_at(&loaded, 1, 0)->is_location);
}

Test(locations, one_color_on_two_layers_is_one_location) {
    write_sketch("q.png", "rgg");
    write_rgba("p.png", (uint32_t[]){0, 0, 0xffff0000}, 3, 1);
    test_write_text("p.csv", "color,kind\n#ff0000,lake\n");
    Loaded loaded = load_map("{'layers': [{'locations': 'q.png'}, " PAINTED "]}");
    expect_sketch(&loaded, "~+~");
    cr_assert(row_at(&loaded, 0, 0) == row_at(&loaded, 2, 0) && loaded.surface.rows.count == 2);
}
