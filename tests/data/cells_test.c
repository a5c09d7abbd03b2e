// Reading tables, and the map file's "data".
#include "table_fixture.h"

#include "data/data_table.h"
#include "source/settings/map_file.h"

SUITE(cells);

static DataTable read_table(const char *columns, const char *text, Diagnostics *diags) {
    MapFile *map = NEW(test_arena(), MapFile, 1);
    DataTable table;
    declare_columns(columns);
    test_write_text("t.csv", text);
    cr_assert(map_file_read(test_arena(), test_path("map.json"), map, diags));
    data_table_read(test_arena(), map, map->data.items, &table, diags);
    return table;
}

#define INTEGER "'v': {'type': 'integer', 'carry': 'copy'}"
#define DECIMAL "'v': {'type': 'decimal', 'carry': 'copy'}"
#define ROUNDED "'v': {'type': 'decimal', 'carry': 'copy', 'decimals': 2}"
#define BOOLEAN "'v': {'type': 'boolean'}"

Test(cells, numbers_are_read_exactly) {
    static const struct {
        const char *column, *text;
        int64_t number;
        int decimals;
    } CASES[] = {
        {INTEGER, "key,v\na,+007", 7, 0},
        {INTEGER, "key,v\na,\u22121\u202f250", -1250, 0},
        {INTEGER, "key,v\na,\"1,250\"", 1250, 0},
        {INTEGER, "key;v\na;1.250", 1250, 0},
        {INTEGER, "key\tv\na\t1.250\nb\t1.250.000", 1250, 0},
        {INTEGER, "key,v\na,1250.0", 1250, 0},
        {INTEGER, "key,v\na,2.000\nb,1250.000", 2, 0},
        {INTEGER, "key;v\na;1,2E+06", 1200000, 0},
        {INTEGER, "key,v\na,9007199254740993", 9007199254740993, 0},
        {DECIMAL, "key,v\na,1.250", 125, 2},
        {DECIMAL, "key;v\na;1,250", 125, 2},
        {DECIMAL, "key;v\na;1.250\nb;0,5", 12500, 1},
        {DECIMAL, "key;v\na;1.250\nb;0.5", 125, 2},
        {DECIMAL, "key,v\na,\"1,250\"\nb,\"0,5\"", 125, 2},
        {DECIMAL, "key,v\na,\"1,234.5\"", 12345, 1},
        {DECIMAL, "key,v\na,-.5e-3", -5, 4},
        {ROUNDED, "key,v\na,0.30000000000000000000004\nb,1250", 30, 2},
        {ROUNDED, "key,v\na,-0.125", -13, 2},
        {BOOLEAN, "key,v\na,WAHR", 1, 0},
        {BOOLEAN, "key,v\na,No", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Diagnostics *diags = test_diags();
        DataTable table = read_table(CASES[i].column, CASES[i].text, diags);
        test_expect_no_failure(diags);
        CellValues cells = table.columns.items[0].cells;
        cr_expect(cells.values[0].is_set && cells.values[0].number == CASES[i].number &&
                      cells.decimals == CASES[i].decimals,
                  "%s", CASES[i].text);
    }
}

Test(cells, an_empty_cell_is_no_value_and_text_is_what_it_says) {
    Diagnostics *diags = test_diags();
    DataTable table = read_table(INTEGER ", " CULTURE, "key,v,culture\na,NA,NA\nb\nc,0,007", diags);
    test_expect_no_failure(diags);
    const DataValue *numbers = table.columns.items[0].cells.values;
    const DataValue *texts = table.columns.items[1].cells.values;
    cr_expect(!numbers[0].is_set && !numbers[1].is_set && numbers[2].is_set && !texts[1].is_set);
    cr_expect_str_eq(texts[0].text, "NA");
    cr_expect_str_eq(texts[2].text, "007");
}

Test(cells, a_fault_has_its_line_and_column) {
    static const struct {
        const char *column, *text, *name;
        uint32_t line, at;
    } CASES[] = {
        {INTEGER, "key,x,v\na,\"\n\",1\nb,,many", "bad-cell", 4, 3},
        {INTEGER, "key,v\na,1.5", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,12%", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,1e", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,1 2", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,1e999", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,9223372036854775808", "bad-cell", 2, 2},
        {INTEGER, "key,v\na,2.000", "ambiguous-number", 2, 2},
        {INTEGER, "key;v\na;2,000", "ambiguous-number", 2, 2},
        {DECIMAL, "key,v\na,\"1,250\"", "ambiguous-number", 2, 2},
        {DECIMAL, "key\tv\na\t1.250", "ambiguous-number", 2, 2},
        {DECIMAL, "key;v\na;1,250\nb;0,5\nc;0.5", "ambiguous-number", 2, 2},
        {DECIMAL, "key,v\na,1e-19", "bad-cell", 2, 2},
        {DECIMAL, "key,v\na,0.30000000000000004\nb,1250", "bad-cell", 3, 2},
        {DECIMAL, "key,v\na,1,5", "extra-cells", 2, 0},
        {DECIMAL, "key,v,notes\na,2,\nb,1,5,", "extra-cells", 3, 2},
        {PEOPLE, "key,people\na,5e18\nb,-5e18", "bad-cell", 3, 2},
        {BOOLEAN, "key,v\na,maybe", "bad-cell", 2, 2},
        {INTEGER, "v,key\n1,", "bad-cell", 2, 2},
        {INTEGER, "key,v\nDover,1", "bad-key", 2, 1},
        {INTEGER, "key,v\na,1\na,1", "repeated-key", 3, 1},
        {INTEGER, "key,v\n<<<<<<< HEAD\na,1\n=======\na,2\n>>>>>>> b", "bad-data", 2, 0},
        {INTEGER, "key,v,V\na,1,2", "repeated-column", 1, 0},
        {INTEGER, "key,w\na,1", "missing-column", 1, 0},
        {INTEGER, "", "missing-column", 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Diagnostics *diags = test_diags();
        read_table(CASES[i].column, CASES[i].text, diags);
        const Diagnostic *fault = test_expect_diag(diags, CASES[i].name);
        cr_expect(diags->failures == 1 && fault->hint && fault->where.line == CASES[i].line &&
                      fault->where.column == CASES[i].at,
                  "%s", CASES[i].text);
    }
}

Test(cells, a_long_number_is_told_what_would_help) {
    static const struct {
        const char *column, *text, *fault, *hint;
    } CASES[] = {
        {INTEGER, "key,v\na,123456789012345678901234", "is too large", "a larger unit"},
        {DECIMAL, "key,v\na,123456789012345678901234.5", "is too large", "a larger unit"},
        {DECIMAL, "key,v\na,1e30\nb,0.5", "is too large", "a larger unit"},
        {INTEGER, "key,v\na,100.000000000000000000001", "is not an integer", "round it"},
        {DECIMAL, "key,v\na,100.000000000000000000001", "has too many digits", "round it"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Diagnostics *diags = test_diags();
        read_table(CASES[i].column, CASES[i].text, diags);
        const Diagnostic *fault = test_expect_diag(diags, "bad-cell");
        expect_contains(fault->message, CASES[i].fault);
        expect_contains(fault->hint, CASES[i].hint);
    }
}

Test(cells, a_level_has_up_to_255_columns) {
    Text columns = {.arena = test_arena()};
    Text text = {.arena = test_arena()};
    text_add(&text, "key");
    for (int i = 0; i < 255; i++) {
        text_addf(&columns, "%s'c%d': {'type': 'boolean'}", i ? ", " : "", i);
        text_addf(&text, ",c%d", 254 - i);
    }
    text_add(&text, "\na,yes\n");
    Diagnostics *diags = test_diags();
    DataTable table = read_table(columns.bytes, text.bytes, diags);
    test_expect_no_failure(diags);
    cr_expect_eq(table.columns.items[254].cells.values[0].number, 1);
    declare_columns(string_format(test_arena(), "%s, " CULTURE, columns.bytes));
    expect_contains(test_mapc(2, "data").err, "not 256");
}

#define OF_TABLE(columns) "{'csv': 't.csv', 'columns': {" columns "}}"
#define FILLED(type, fill) "{'columns': {'v': {'type': '" type "', 'fill': {" fill "}}}}"

Test(cells, the_map_file_says_what_is_wrong_with_its_data) {
    static const char *const CASES[][2] = {
        {"{'csv': 't.csv'}", "needs the field \"columns\""},
        {OF_TABLE(""), "from 1 to 255 columns"},
        {"{'level': 'shire', 'columns': {}}", "\"level\" takes \"location\", "},
        {OF_TABLE("'v': {'type': 'float'}"), "or \"boolean\", not \"float\""},
        {OF_TABLE("'v': {'type': 'integer'}"), "needs the field \"carry\""},
        {OF_TABLE("'v': {'type': 'text', 'carry': 'share'}"), "has no shares"},
        {OF_TABLE("'v': {'type': 'text', 'decimals': 1}"), "\"decimals\" goes only with"},
        {OF_TABLE("'Key': {'type': 'text'}"), "cannot be called"},
        {OF_TABLE(PEOPLE) ", {'csv': 'u.csv', 'columns': {" PEOPLE "}}", "already has the column"},
        {OF_TABLE(PEOPLE) ", " OF_TABLE(CULTURE), "already the table of line 1"},
        {"{'columns': {" CULTURE "}}", "nothing gives"},
        {FILLED("text", "'csv': 'p.csv', 'property': 'a', 'combine': 'mean'"), "has no mean"},
        {FILLED("integer", "'combine': 'sum'"), "exactly one of"},
        {FILLED("integer", "'image': 'a.png'"), "needs the field \"combine\""},
        {FILLED("integer", "'image': 'a.png', 'combine': 'majority'"), "\"legend\""},
        {FILLED("integer", "'image': 'a.png', 'combine': 'mean', 'total': 1"), "goes only with"},
        {FILLED("integer", "'geojson': 'a.json', 'combine': 'sum'"), "\"bounds\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Diagnostics *diags = test_diags();
        MapFile map;
        declare_data(CASES[i][0]);
        cr_assert_not(map_file_read(test_arena(), test_path("map.json"), &map, diags), "%s",
                      CASES[i][0]);
        expect_contains(diags->list.items[0].message, CASES[i][1]);
    }
}
