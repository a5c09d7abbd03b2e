#include "source/load.h"
#include "source/tables/legend.h"

SUITE(legend);

static Legend read_legend(Slice bytes, Diagnostics *diags) {
    return legend_read(test_arena(), test_write("legend.csv", bytes), (Where){0}, diags);
}

static void expect_two_rows(Slice bytes) {
    Diagnostics *diags = test_diags();
    Legend legend = read_legend(bytes, diags);
    test_expect_no_failure(diags);
    cr_assert_eq(legend.rows.count, 2, "%s", bytes.bytes);
    const SourceRow *rows = legend.rows.items;
    cr_assert(rows[0].kind == KIND_LAND && rows[1].kind == KIND_SEA && !rows[1].name[LEVEL_AREA]);
    cr_assert_str_eq(rows[0].name[LEVEL_AREA], "Entre Ríos");
    cr_assert_eq(table_get_number(&legend.colors, 0xff0011), 0, "%s", bytes.bytes);
    cr_assert_eq(table_get_number(&legend.colors, 0x0000ff), 1, "%s", bytes.bytes);
}

Test(legend, reads_files_as_they_are_saved) {
    const char *const files[] = {
        "color,kind,area\n#ff0011,land,Entre Ríos\n#0000ff,sea,\n",
        "\357\273\277color,kind,area\r\n#ff0011,land,Entre Ríos\r\n#0000ff,sea",
        "color,kind,area\r#ff0011,land,Entre Ríos\r#0000ff,sea,\r",
        "sep=;\nColour;Kind;Area;;\n#FF0011;Land;Entre Ríos;;\n;;;;\n#0000FF;OCEAN;;;\n",
        "My map\n\narea\tnotes\tkind\tcolor\nEntre Ríos\ta, b\tland\tff0011\n\t\tsea\t0x0000ff\n",
        "\"color\", \"kind\", area\n\"#ff0011\", land , \" Entre Ríos \"\n #0000ff ,sea,\"\"\n",
        "r,g,b,kind,area\n255,0,17.0,land,Entre Ríos\n0,0,255,sea,\n",
        "color,kind,area\n# land\n#ff0011ff,land,Entre Ríos\ncolor,kind,area\n#00f,sea,\n",
        "color,kind,area\n#ff0011,land,Entre Ri\xcc\x81os\n#0000ff,sea,\n",
        "color,kind,area\n#ff0011,land,Entre\xc2\xa0Ríos\xc2\xa0\n#0000ff,sea,\xc2\xa0\n",
        "color,kind,area\n#ff0011,land,\"Entre\r\nRíos\"\n#0000ff,sea,\n",
        "color,kind,area\n#ff0011,land,Entre R\xedos\n#0000ff,sea,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_two_rows(slice_of(files[i]));
    }
}

Test(legend, reads_utf16_in_either_byte_order) {
    const char *latin1 = "color\tkind\tarea\r\n#ff0011\tland\tEntre R\xedos\r\n#0000ff\tsea\r\n";
    size_t size = 2 * strlen(latin1) + 2;
    for (size_t big = 0; big < 2; big++) {
        char *bytes = NEW(test_arena(), char, size + 1);
        bytes[big] = '\xff';
        bytes[!big] = '\xfe';
        for (size_t i = 0; latin1[i]; i++) {
            bytes[2 + 2 * i + big] = latin1[i];
        }
        expect_two_rows((Slice){bytes, size});
    }
}

Test(legend, keeps_quoted_text_and_keys) {
    Diagnostics *diags = test_diags();
    Legend legend = read_legend(slice_of("color,kind,area,continent,key,Region Key\n"
                                         "#010203,land,\"A, \"\"the\"\" first\",Asia,a1,r1\n"),
                                diags);
    cr_assert_eq(diags->list.count, 0);
    const SourceRow *row = legend.rows.items;
    cr_assert_str_eq(row->name[LEVEL_AREA], "A, \"the\" first");
    cr_assert_str_eq(row->name[LEVEL_CONTINENT], "Asia");
    cr_assert_str_eq(row->key[LEVEL_AREA], "a1");
    cr_assert_str_eq(row->key[LEVEL_REGION], "r1");
    cr_assert(!row->name[LEVEL_REGION] && row->where.line == 2);
}

Test(legend, reports_all_faults_and_keeps_the_sound_rows) {
    Diagnostics *diags = test_diags();
    Legend legend = read_legend(slice_of("color,kind,area,key\n"
                                         "#000001,land,A\n"
                                         "1.2E+57,land,B\n"
                                         "#000003,swamp,C\n"
                                         "#000004,land,D,Not A Key\n"
                                         "#000005,land,E,e,more\n"
                                         "#000001,sea\n"
                                         "#000007,land,\"G\n"),
                                diags);
    const char *const names[] = {"bad-color",   "bad-kind",       "bad-key",
                                 "extra-cells", "repeated-color", "open-quote"};
    cr_assert_eq(diags->failures, COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert_eq(test_expect_diag(diags, names[i])->where.line, i + 3, "%s", names[i]);
    }
    expect_contains(diag_find(diags, DIAG_REPEATED_COLOR)->message, "#000001 is already on line 2");
    cr_assert_str_eq(legend.rows.items[0].name[LEVEL_AREA], "A");
    cr_assert_not(legend.complete);
}

Test(legend, tells_what_is_wrong_with_the_whole_file) {
    const struct {
        const char *bytes, *name;
    } cases[] = {
        {"", "missing-column"},
        {"color,area\n#000001,A\n", "missing-column"},
        {"#000001,land\n", "missing-column"},
        {"color,kind,kind\n", "repeated-column"},
        {"color,kind,regoin\n", "unknown-column"},
        {"color,kind,area\n#000001,land,\xe9\n", "legacy-encoding"},
        {"color,kind,area\n#000001,land,éé\n#000002,land,\xe9\n", "mixed-encoding"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics *diags = test_diags();
        read_legend(slice_of(cases[i].bytes), diags);
        test_expect_diag(diags, cases[i].name);
    }
    Diagnostics *diags = test_diags();
    read_legend((Slice){"PK\3\4\0\0", 6}, diags);
    expect_contains(test_expect_diag(diags, "not-text")->message, "workbook");
}
