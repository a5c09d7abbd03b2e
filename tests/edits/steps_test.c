// The four steps of a build, called apart as an editor would.
#include "map_fixture.h"
#include "os/file.h"

#include <stdio.h>

SUITE(steps);

typedef struct {
    BuildOptions options;
    Transaction *transaction;
    Diagnostics *diags;
    const LoadedBuild *loaded;
} Editor;

// The two areas, with the south of West sunk since their last build.
static Editor load_edited_map(void) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, OCEAN, (Box){0, 60, 80, 100});
    map_fixture_save(fixture);
    Editor editor = {build_defaults(), .diags = test_diags()};
    editor.options.map = test_path("map.json");
    editor.transaction = transaction_begin(test_arena(), NULL, editor.diags);
    editor.loaded = build_load(test_arena(), &editor.options, editor.transaction, editor.diags);
    cr_assert(editor.loaded);
    return editor;
}

static BuildResult compile_loaded(Editor *editor) {
    BuildResult result = build_compile(test_arena(), &editor->options, editor->loaded,
                                       (EarlyPreview){0}, editor->diags);
    test_expect_no_failure(editor->diags);
    cr_assert(result.compiled);
    return result;
}

static const char *ledger_text(const BuildResult *result) {
    return slice_copy(test_arena(), ledger_history(result->changes.ledger)->text);
}

Test(steps, compiling_needs_no_file_and_can_be_repeated) {
    Editor editor = load_edited_map();
    static const char *const FILES[] = {"map.json", "areas.png", "legend.csv", "keys.jsonl"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        cr_assert_eq(remove(test_path(FILES[i])), 0);
    }
    BuildResult first = compile_loaded(&editor);
    BuildResult second = compile_loaded(&editor);
    cr_expect(first.changes_ledger);
    cr_expect_str_eq(ledger_text(&first), ledger_text(&second));
    cr_expect_not(file_exists(test_path("keys.jsonl")));
}

Test(steps, one_result_can_be_gated_with_several_limits) {
    Editor editor = load_edited_map();
    BuildResult result = compile_loaded(&editor);
    uint32_t retired = count_of(&result.changes, LEVEL_LOCATION, CHANGE_RETIRED);
    cr_assert_gt(retired, 0);
    editor.options.max_retired = retired;
    cr_expect(build_gate(test_arena(), &editor.options, editor.loaded, &result, test_diags()));
    editor.options.max_retired = retired - 1;
    cr_expect_not(build_gate(test_arena(), &editor.options, editor.loaded, &result, editor.diags));
    test_expect_diag(editor.diags, "too-many-retired");
}

Test(steps, only_the_commit_writes) {
    Editor editor = load_edited_map();
    Slice ledger = test_read(test_path("keys.jsonl"));
    Slice hierarchy = test_read(test_path("build/hierarchy.json"));
    BuildResult result = compile_loaded(&editor);
    cr_assert(build_gate(test_arena(), &editor.options, editor.loaded, &result, editor.diags));
    cr_expect_str_eq(test_read(test_path("keys.jsonl")).bytes, ledger.bytes);
    cr_expect_str_eq(test_read(test_path("build/hierarchy.json")).bytes, hierarchy.bytes);

    cr_assert(build_commit(test_arena(), &editor.options, &result, editor.transaction));
    cr_expect_str_eq(test_read(test_path("keys.jsonl")).bytes, ledger_text(&result));
    cr_expect_str_neq(test_read(test_path("build/hierarchy.json")).bytes, hierarchy.bytes);
}

static bool refuse_preview(void *context, FileParts png) {
    *(Slice *)context = file_parts_join(test_arena(), png);
    return false;
}

Test(steps, the_early_preview_is_the_final_one_and_can_stop_the_build) {
    Editor editor = load_edited_map();
    Slice early = {0};
    cr_expect_not(build_compile(test_arena(), &editor.options, editor.loaded,
                                (EarlyPreview){refuse_preview, &early}, editor.diags)
                      .compiled);
    Slice final = file_parts_join(test_arena(), compile_loaded(&editor).preview);
    cr_assert(early.size > 0 && early.size == final.size);
    cr_expect_arr_eq(early.bytes, final.bytes, final.size);
}
