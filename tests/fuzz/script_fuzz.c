// Imports a game's map. The input is its text files.
#include "build_harness.h"
#include "games/game_list.h"
#include "os/file.h"
#include "project/import/import.h"

static const char DEFINITIONS[] = "game/definition.csv";
static const char RETIRED[] = "game/retired.csv";

static const char *path_of(Arena *arena, Slice name) {
    for (const Game *const *game = GAMES; *game; game++) {
        for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
            const char *known = (*game)->files[i].name;
            if (known && slice_is(name, known)) {
                return path_join(arena, "game", known);
            }
        }
    }
    return slice_is(name, "retired.csv") ? RETIRED : DEFINITIONS;
}

void fuzz_one(Arena *arena, Slice input) {
    fuzz_empty_folder(arena, "game");
    fuzz_empty_folder(arena, "imported");
    for (Slice name, contents; fuzz_next_file(&input, &name, &contents);) {
        fuzz_write(path_of(arena, name), contents);
    }
    ImportOptions options = {.picture = SAMPLE "/locations.png",
                             .definitions = DEFINITIONS,
                             .retired = file_exists(RETIRED) ? RETIRED : NULL,
                             .folder = "imported",
                             .threads = 1};
    Diagnostics diags = {.arena = arena};
    ImportResult result;
    bool imported = import_run(arena, &options, &result, &diags);
    fuzz_require_verdict(imported, &diags);
    if (imported) {
        fuzz_require_builds(arena, "imported/map.json");
    }
}
