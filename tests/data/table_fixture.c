#include "table_fixture.h"

void declare_data(const char *tables) {
    test_write_text("map.json", with_double_quotes(string_format(
                                    test_arena(),
                                    "{'layers': [{'locations': 'a.png'}], 'data': [%s]}", tables)));
}

void declare_columns(const char *columns) {
    declare_data(string_format(test_arena(),
                               "{'csv': 't.csv', 'level': 'location', 'columns': {%s}}", columns));
}

Slice write_ledger(const char *const *revisions) {
    Slice text = ledger_fixture_first();
    for (; *revisions; revisions++) {
        text = ledger_fixture_add(text, *revisions);
    }
    test_write(LEDGER_PATH, text);
    return text;
}

const char *contents_of(const char *name) {
    return test_read(test_path(name)).bytes;
}

const char *fixed(int status, const char *table) {
    test_write_text("t.csv", table);
    test_mapc(status, "data", "--fix");
    const char *once = contents_of("t.csv");
    test_mapc(status, "data");
    test_mapc(status, "data", "--fix");
    cr_expect_str_eq(contents_of("t.csv"), once);
    return once;
}
