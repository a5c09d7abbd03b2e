#include "team.h"

#include "edits/soundness.h"

#include <stdlib.h>

void team_init(void) {
    // A git hook that runs the tests sets the first three.
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    git(0, "init", "--quiet", "--initial-branch=main");
    git(0, "config", "user.name", "Designer");
    git(0, "config", "user.email", "designer@example.com");
    test_write_text(".gitignore", "build/\n");
}

void team_commit(const char *message) {
    git(0, "add", "--all");
    git(0, "commit", "--quiet", "--allow-empty", "--message", message);
}

static size_t pixels_of(const MapFixture *fixture) {
    return (size_t)fixture->width * (size_t)fixture->height;
}

uint32_t *team_copy_paint(const MapFixture *fixture) {
    return arena_copy(test_arena(), fixture->paint, pixels_of(fixture), sizeof(uint32_t));
}

void team_switch(MapFixture *fixture, const char *branch, const uint32_t *paint) {
    git(0, "switch", "--quiet", branch);
    memcpy(fixture->paint, paint, pixels_of(fixture) * sizeof *paint);
}

void team_build(MapFixture *fixture) {
    Slice ledger = team_read("keys.jsonl");
    Diagnostics *diags = test_diags();
    BuildOptions options = fixture->options;
    fixture->options = build_defaults();
    options.map = fixture->options.map = test_path("map.json");
    map_fixture_save(fixture);
    fixture->previous = fixture->built.atlas;
    fixture->built = build_run(test_arena(), &options, diags);
    test_expect_no_failure(diags);
    cr_assert(fixture->built.written && begins_with(team_read("keys.jsonl"), ledger));
    if (!fixture->unchecked) {
        expect_sound_map(fixture);
    }
    Arena *scratch = arena_child(test_arena());
    options = fixture->options;
    options.locked = options.dry_run = true;
    build_run(scratch, &options, diags);
    test_expect_no_failure(diags);
    arena_destroy(scratch);
}

static void delete_json(void *json) {
    cJSON_Delete(json);
}

const cJSON *team_json(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    cr_assert_not_null(json, "not JSON:\n%s", text);
    arena_defer(test_arena(), delete_json, json);
    return json;
}

const cJSON *json_at(const cJSON *value, const char *path) {
    for (const char *rest = path; *rest; rest += *rest == '.') {
        const char *step = slice_copy(test_arena(), (Slice){rest, strcspn(rest, ".")});
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(step, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, step);
        cr_assert_not_null(value, "the JSON has no %s", path);
        rest += strlen(step);
    }
    return value;
}

Slice team_read(const char *name) {
    return test_read(test_path(name));
}

bool begins_with(Slice text, Slice start) {
    return text.size >= start.size && memcmp(text.bytes, start.bytes, start.size) == 0;
}
