// The first byte chooses a game, and the second what to do with its frozen mod: export to it with
// some flags, or import it. The rest is files that replace or join those of the mod and of kept/.
#include "build_harness.h"
#include "games/game_list.h"
#include "os/file.h"
#include "project/export/export.h"
#include "project/import/import.h"

static const struct {
    const char *game, *picture;
} MODS[] = {
    {"hoi4", "project/mod/map/provinces.bmp"},
    {"eu4", "project/mod/map/provinces.bmp"},
    {"ck3", "project/mod/map_data/provinces.png"},
    {"imperator", "project/mod/map_data/provinces.png"},
    {"eu5", "project/mod/in_game/map_data/locations.png"},
};

static const GameExportFlags FLAGS[] = {
    {0},
    {.renumber = true},
    {.renumber = true, .apply = true},
    {.force = true, .mend = true},
    {.strict = true, .verbose = true},
};

// So that the export has new, retired and renamed locations to write.
static const char EDITS[] = "split location/elm --key yew --name Yew\n"
                            "join location/elm location/yew\n"
                            "split location/yew --key fir --name Fir\n"
                            "rename location/yew Oak\n";

// Makes the folder of that name, once for the whole run.
static void edit_project(Arena *arena, const char *game) {
    if (file_exists(game)) {
        return;
    }
    fuzz_copy_folder(arena, path_join(arena, SAMPLE "-mods", game), game);
    fuzz_write(path_join(arena, game, "edits.txt"), slice_of(EDITS));
    Diagnostics diags = {.arena = arena};
    BuildOptions options = {.map = path_join(arena, game, "map.json"),
                            .output = path_join(arena, "built", game),
                            .threads = 1,
                            .max_retired = NO_LIMIT_GIVEN};
    build_run(arena, &options, &diags);
    fuzz_require_verdict(true, &diags);
}

static void replace_files(Arena *arena, Slice rest) {
    for (Slice name, contents; fuzz_next_file(&rest, &name, &contents);) {
        const char *path = path_join(arena, "project", slice_copy(arena, name));
        if ((slice_starts_with(name, "mod/") || slice_starts_with(name, "kept/")) &&
            fuzz_is_plain_path(name) && file_is_folder(path_folder(arena, path)) &&
            !file_is_folder(path)) {
            fuzz_write(path, contents);
        }
    }
}

// It leaves out export_write(), since the mod's files say where that writes.
static void export_to_mod(Arena *arena, const Game *game, GameExportFlags flags) {
    Diagnostics diags = {.arena = arena};
    ExportOptions options = {.map = "project/map.json", .folder = "project/mod", .threads = 1};
    Export job;
    GameExport result;
    bool is_made =
        export_open(arena, options, &job, &diags) && export_game(&job, game, flags, &result);
    fuzz_require_verdict(is_made && !diags.failures, &diags);
    REQUIRE(is_made || diags.failures);
    if (!diags.failures) {
        export_tell_what_is_left(&job, &result);
    }
}

static void import_mod(Arena *arena, const char *picture) {
    fuzz_empty_folder(arena, "imported");
    ImportOptions options = {.picture = picture, .folder = "imported", .threads = 1};
    Diagnostics diags = {.arena = arena};
    ImportResult result;
    bool imported = import_run(arena, &options, &result, &diags);
    fuzz_require_verdict(imported, &diags);
    if (imported) {
        fuzz_require_builds(arena, "imported/map.json");
    }
}

void fuzz_one(Arena *arena, Slice input) {
    uint32_t mod = fuzz_choice(&input, COUNT_OF(MODS));
    uint32_t task = fuzz_choice(&input, COUNT_OF(FLAGS) + 1);
    edit_project(arena, MODS[mod].game);
    fuzz_copy_folder(arena, MODS[mod].game, "project");
    replace_files(arena, input);
    if (task < COUNT_OF(FLAGS)) {
        export_to_mod(arena, game_from_name(MODS[mod].game), FLAGS[task]);
    } else {
        import_mod(arena, MODS[mod].picture);
    }
}
