#include "os/file.h"
#include "os/spelling.h"
#include "support/support.h"

#include <unistd.h>

SUITE(file);

Test(file, bytes_come_back_with_a_terminator) {
    Slice contents = test_read(test_write("a", (Slice){"a\0b", 3}));
    cr_expect(contents.size == 3 && memcmp(contents.bytes, "a\0b", 4) == 0);
    cr_expect_str_eq(test_read(test_write_text("empty", "")).bytes, "");
}

Test(file, a_pipe_is_read_to_its_end) {
    const char *text = string_format(test_arena(), "%8192s", "end");
    int ends[2];
    cr_assert(pipe(ends) == 0 && write(ends[1], text, 8192) == 8192 && close(ends[1]) == 0);
    cr_expect_str_eq(test_read(string_format(test_arena(), "/dev/fd/%d", ends[0])).bytes, text);
    close(ends[0]);
}

Test(file, a_wrong_path_is_blamed_on_the_place_that_named_it) {
    test_write_text("folder/file", "");
    static const char *const NAMES[] = {"nothing", "folder", "folder/file/more"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Slice contents;
        Diagnostics *diags = test_diags();
        cr_assert_not(file_read(test_arena(), test_path(NAMES[i]), (Where){"map.json", 4, 0},
                                &contents, diags));
        const Diagnostic *fault = test_expect_diag(diags, "missing-file");
        cr_expect(fault->where.line == 4 && strstr(fault->message, NAMES[i]) && fault->hint);
    }
}

Test(file, a_link_is_the_same_file_and_exists_even_when_broken) {
    const char *path = test_write_text("a", "");
    cr_assert(symlink("a", test_path("link")) == 0 && symlink("gone", test_path("broken")) == 0);
    cr_expect(file_is_same(path, test_path("link")) &&
              !file_is_same(path, test_write_text("b", "")));
    cr_expect(file_exists(test_path("broken")) && !file_exists(test_path("gone")));
    cr_expect(file_is_folder(test_path(".")) && !file_is_folder(path));
}

Test(file, paths_are_split_and_joined) {
    Arena *arena = test_arena();
    cr_expect_str_eq(path_folder(arena, "a/b/c"), "a/b");
    cr_expect_str_eq(path_folder(arena, "c"), ".");
    cr_expect_str_eq(path_folder(arena, "/c"), "/");
    cr_expect_str_eq(path_join(arena, "a", "b"), "a/b");
    cr_expect_str_eq(path_join(arena, "/", "b"), "/b");
    cr_expect_str_eq(path_join(arena, ".", "b"), "b");
    cr_expect_str_eq(path_join(arena, "a", "/b"), "/b");
    cr_expect_str_eq(path_folder(arena, "/"), "/");
    cr_expect_str_eq(path_below("/", "/b"), "b");
    cr_expect(!path_below("/", "/") && !path_below("/a", "/ab") && !path_below("/a", "/a"));
}

Test(file, a_path_is_spelled_as_its_folders_have_it) {
    test_write_text("Maps/Türkiye/Çorum.png", "");
    test_write_text("Maps/twin", "");
    test_write_text("Maps/Twin", "");
    static const char *const CASES[][2] = {
        {"maps/TÜRKIYE/çorum.PNG", "Maps/Türkiye/Çorum.png"},
        {"./maps//türkiye/../TWIN", "./Maps//Türkiye/../Twin"},
        {"maps/twin", "Maps/twin"},
        {"maps/", "Maps/"},
        {"maps/New/*.png", "Maps/New/*.png"},
        {"Maps/Turkiye", "Maps/Turkiye"},
        {"Maps/twın", "Maps/twın"},
    };
    Spellings *known = spellings_create(test_arena(), test_diags());
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_expect_str_eq(spelling_as_saved(known, test_path("."), CASES[i][0]), CASES[i][1]);
    }
    cr_expect_str_eq(spelling_as_saved(known, "elsewhere", test_path("maps")), test_path("Maps"));
}
