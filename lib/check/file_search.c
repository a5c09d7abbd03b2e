#include "check/file_search.h"

#include "base/glob.h"
#include "base/json.h"
#include "base/table.h"
#include "check/game_rules.h"
#include "check/lexing.h"
#include "os/file.h"
#include "os/transaction.h"
#include "source/tables/id_swaps.h"

enum { PEEK_SIZE = 4096 };

static const char *const REPOSITORY_NAMES[] = {".git", ".hg", ".svn"};

typedef struct {
    Arena *arena;
    Rules *rules;
    Table seen;  // real paths
    Table ruled; // folders whose rules file was looked for
    GamePaths *files;
    AbsentIndex in_git;
    AbsentFiles *absent;
    Diagnostics *diags;
    bool takes_swapped;
} FolderWalk;

void file_search_skip_map(Arena *arena, FileSearch *search, const MapFile *map) {
    Strings sources = map_file_sources(arena, map);
    FOR_VALUES (source, sources) {
        PUSH(arena, search->own_files, source);
    }
    PUSH(arena, search->own_files, map->edits);
}

static Table real_paths(Arena *arena, Strings files) {
    Table paths = {.arena = arena};
    FOR_VALUES (file, files) {
        const char *real = path_real(arena, file);
        if (real && !file_is_folder(real)) {
            table_claim(&paths, slice_of(real));
        }
    }
    return paths;
}

static bool is_repository(const char *name) {
    return slice_index(slice_of(name), REPOSITORY_NAMES, COUNT_OF(REPOSITORY_NAMES)) <
           COUNT_OF(REPOSITORY_NAMES);
}

// kept/GAME has a mod's files as they were at their import, and they must stay so. Excel holds a
// file named ~$... beside each workbook that it has open.
static bool is_passed_over(const char *folder, const char *name) {
    bool found = is_repository(name) || strncmp(name, "~$", 2) == 0;
    for (const GameRules *rules = GAME_RULES; !found && rules->game; rules++) {
        found = string_equal(name, rules->game) && string_equal(path_name(folder), "kept");
    }
    return found;
}

static bool is_top_of_mod(Arena *arena, const char *folder) {
    static const char *const SIGNS[] = {"descriptor.mod", ".metadata/metadata.json",
                                        "map/default.map", "in_game/map_data"};
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(SIGNS); i++) {
        found = file_exists(path_join(arena, folder, SIGNS[i]));
    }
    return found;
}

// Their ids are not the map's, so --fix would take one place for another.
static void skip_swapped_files(FolderWalk *walk, const char *folder) {
    const char *path = path_join(walk->arena, folder, ID_SWAPS_FILE_NAME);
    IdSwaps swaps;
    if (walk->takes_swapped || !file_exists(path) ||
        !id_swaps_read(walk->arena, path, &swaps, walk->diags)) {
        return;
    }
    FOR_VALUES (name, swaps.files) {
        const char *real = path_real(walk->arena, path_join(walk->arena, folder, name));
        if (real) {
            table_claim(&walk->seen, slice_of(real));
        }
    }
    diag_warning(walk->diags, DIAG_NOT_CHECKED, (Where){.file = path},
                 "the files listed here were renumbered for one export, so they are not checked");
    diag_hint(walk->diags, "export again without --renumber, or with --renumber --apply");
}

static void read_rules_in(FolderWalk *walk, const char *shown, const char *absolute) {
    const char *path = path_join(walk->arena, shown, RULES_FILE_NAME);
    if (!table_claim(&walk->ruled, slice_of(absolute))) {
        return;
    }
    if (file_exists(path)) {
        rules_read(walk->arena, walk->rules, path, absolute, walk->diags);
    }
    skip_swapped_files(walk, shown);
    Rule mod = {RULE_MOD, .folder = absolute};
    path = path_join(walk->arena, shown, GAME_IDS_FILE_NAME);
    mod.ids = file_exists(path) ? game_ids_read(walk->arena, path, walk->diags) : NULL;
    if (mod.ids || is_top_of_mod(walk->arena, shown)) {
        PUSH(walk->arena, *walk->rules, mod);
    }
}

// From the top of the repository down to `folder`.
static void read_rules_down_to(FolderWalk *walk, const char *folder, const char *here) {
    Arena *arena = walk->arena;
    if (table_get(&walk->ruled, slice_of(folder)) != NONE) {
        return;
    }
    if (folder[path_root_size(folder)] && !file_exists(path_join(arena, folder, ".git"))) {
        read_rules_down_to(walk, path_folder(arena, folder), here);
    }
    const char *inside = here ? path_below(here, folder) : NULL;
    read_rules_in(walk, string_equal(folder, here) ? "." : inside ? inside : folder, folder);
}

static GamePath path_inside(Arena *arena, GamePath folder, const char *name) {
    return (GamePath){path_join(arena, folder.shown, name), path_join(arena, folder.absolute, name),
                      path_join(arena, folder.below, name), false};
}

// What a folder lacks. The links that editors leave as locks, such as .#war.txt, never lead
// anywhere.
static AbsentFiles absent_in(FolderWalk *walk, const char *real, FolderEntries entries) {
    AbsentFiles absent = {0};
    AbsentFiles in_git = absent_below(&walk->in_git, real);
    FOR_EACH (file, in_git) {
        PUSH(walk->arena, absent, *file);
    }
    FOR_EACH (entry, entries) {
        if (entry->is_broken && strncmp(entry->name, ".#", 2) != 0 &&
            absent_may_be_text(entry->name)) {
            PUSH(walk->arena, absent, (AbsentFile){entry->name, ABSENCE_LINK});
        }
    }
    return absent;
}

static bool may_be_folder(const AbsentFile *file) {
    return file->reason != ABSENCE_SPARSE && !strchr(file->path, '.');
}

static void note_absent(FolderWalk *walk, GamePath folder, const AbsentFile *file) {
    GamePath path = *file->path ? path_inside(walk->arena, folder, file->path) : folder;
    if (!rules_leave_out(walk->rules, &path, may_be_folder(file))) {
        PUSH(walk->arena, *walk->absent, (AbsentFile){path.shown, file->reason});
    }
}

static void visit(FolderWalk *walk, GamePath path, const char *real, bool is_folder);

static void visit_entries(FolderWalk *walk, GamePath folder, const char *real) {
    Arena *arena = walk->arena;
    FolderEntries entries;
    if (!folder_list_all(arena, folder.shown, &entries, walk->diags)) {
        return;
    }
    read_rules_in(walk, folder.shown, folder.absolute);
    AbsentFiles absent = absent_in(walk, real, entries);
    FOR_EACH (file, absent) {
        note_absent(walk, folder, file);
    }
    FOR_EACH (entry, entries) {
        GamePath path = path_inside(arena, folder, entry->name);
        const char *target =
            entry->is_link ? path_real(arena, path.shown) : path_join(arena, real, entry->name);
        // A link that leads up would bring in all that lies round the game.
        if (target && !entry->is_broken && !is_passed_over(real, entry->name) &&
            !path_below(target, real)) {
            visit(walk, path, target, entry->is_folder);
        }
    }
}

static void visit(FolderWalk *walk, GamePath path, const char *real, bool is_folder) {
    if (rules_leave_out(walk->rules, &path, is_folder) ||
        !table_claim(&walk->seen, slice_of(real))) {
        return;
    }
    if (is_folder) {
        visit_entries(walk, path, real);
    } else if (!string_equal(path_name(path.shown), RULES_FILE_NAME) &&
               !string_equal(path_name(path.shown), GAME_IDS_FILE_NAME) &&
               !string_equal(path_name(path.shown), ID_SWAPS_FILE_NAME) &&
               !transaction_is_staged(walk->arena, path.shown)) {
        PUSH(walk->arena, *walk->files, path);
    }
}

typedef struct {
    const char *glob; // below the folder where the search starts
    uint32_t depth;   // how many names a match can have
    Strings matches;
    Table followed; // the links, by where they lie
} Expansion;

// An unbounded search follows each link once and never upward, or it could go round in circles.
static const char *folder_to_enter(FolderWalk *walk, Expansion *expansion, const char *real,
                                   const FolderEntry *entry) {
    const char *path = path_join(walk->arena, real, entry->name);
    const char *target = entry->is_link ? path_real(walk->arena, path) : path;
    bool is_barred = target && entry->is_link && expansion->depth == NONE &&
                     (string_equal(target, real) || path_below(target, real) ||
                      !table_claim(&expansion->followed, slice_of(path)));
    return is_barred ? NULL : target;
}

static void expand_in(FolderWalk *walk, Expansion *expansion, GamePath folder, uint32_t depth) {
    Arena *arena = walk->arena;
    const char *real = folder.absolute;
    FolderEntries entries;
    if (!folder_list_all(arena, folder.shown, &entries, walk->diags)) {
        return;
    }
    bool goes_deeper = depth < expansion->depth;
    AbsentFiles absent = absent_in(walk, real, entries);
    FOR_EACH (file, absent) {
        const char *name = path_join(arena, folder.below, file->path);
        if (!*file->path || (goes_deeper && may_be_folder(file)) ||
            glob_match(expansion->glob, slice_of(name)) ||
            glob_match(string_format(arena, "%s/**", expansion->glob), slice_of(name))) {
            read_rules_down_to(walk, real, path_real(arena, "."));
            note_absent(walk, folder, file);
        }
    }
    FOR_EACH (entry, entries) {
        if (entry->is_broken || is_passed_over(real, entry->name)) {
            continue;
        }
        GamePath path = path_inside(arena, folder, entry->name);
        if (glob_match(expansion->glob, slice_of(path.below))) {
            PUSH(arena, expansion->matches, path.shown);
        } else if (entry->is_folder && goes_deeper) {
            path.absolute = folder_to_enter(walk, expansion, real, entry);
            if (path.absolute) {
                expand_in(walk, expansion, path, depth + 1);
            }
        }
    }
}

// What a path stands for. Shells differ on **, and a CI job's may not know it at all.
static Strings expand(FolderWalk *walk, const char *given) {
    Expansion expansion = {.depth = 1, .followed = {.arena = walk->arena}};
    size_t start = strcspn(given, "*?{");
    if (!given[start] || file_exists(given)) {
        PUSH(walk->arena, expansion.matches, given);
        return expansion.matches;
    }
    while (start && given[start - 1] != '/') {
        start--;
    }
    const char *folder = start ? slice_copy(walk->arena, (Slice){given, start}) : ".";
    expansion.glob = given + start;
    for (const char *at = expansion.glob; *at; at++) {
        expansion.depth += *at == '/';
    }
    expansion.depth = strstr(expansion.glob, "**") ? NONE : expansion.depth;
    const char *real = file_is_folder(folder) ? path_real(walk->arena, folder) : NULL;
    uint32_t absent = walk->absent->count;
    if (real) {
        expand_in(walk, &expansion, (GamePath){folder, real, "", false}, 1);
    }
    if (!expansion.matches.count && walk->absent->count == absent) {
        diag_error(walk->diags, DIAG_MISSING_FILE, (Where){0}, "no file or folder matches %s",
                   given);
        diag_hint(walk->diags, "check the glob: * stays within a name, and ** crosses folders");
    }
    return expansion.matches;
}

static void visit_given(FolderWalk *walk, const char *given, const char *here) {
    Arena *arena = walk->arena;
    const char *real = path_real(arena, given);
    bool is_folder = file_is_folder(given);
    const char *folder = is_folder ? real : path_real(arena, path_folder(arena, given));
    if (!folder || !file_exists(given)) {
        diag_error(walk->diags, DIAG_MISSING_FILE, (Where){0}, "there is no file or folder %s",
                   given);
        diag_hint(walk->diags, "check the path");
        return;
    }
    GamePath path = is_folder ? (GamePath){given, folder, "", false} : game_path(arena, given);
    read_rules_down_to(walk, folder, here);
    // A pipe has no real path.
    visit(walk, path, real ? real : path.absolute, is_folder);
}

// Nearly all of a game's JSON is ruled out without being parsed.
bool file_search_is_map(Arena *arena, const char *path, MapFile *map) {
    const char *extension = strrchr(path_name(path), '.');
    if (!string_equal(extension, ".json")) {
        return false;
    }
    Arena *scratch = arena_child(arena);
    Diagnostics ignored = {.arena = scratch};
    Slice text;
    bool is_map = file_read(scratch, path, (Where){0}, &text, &ignored) &&
                  strstr(text.bytes, "\"layers\"") && strstr(text.bytes, "\"format\"") &&
                  map_file_read(arena, path, map, &ignored);
    arena_destroy(scratch);
    return is_map;
}

// A map's overrides and legends hold retired keys on purpose, whatever it is called.
static void drop_maps(Arena *arena, GamePaths *files) {
    FileSearch maps = {0};
    FOR_EACH (file, *files) {
        MapFile map;
        if (file_search_is_map(arena, file->shown, &map)) {
            file_search_skip_map(arena, &maps, &map);
        }
    }
    Table sources = real_paths(arena, maps.own_files);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *real = sources.count ? path_real(arena, files->items[i].shown) : NULL;
        if (!real || table_get(&sources, slice_of(real)) == NONE) {
            files->items[kept++] = files->items[i];
        }
    }
    files->count = kept;
}

bool file_search_run(Arena *arena, FileSearch *search, GamePaths *files, AbsentFiles *absent,
                     Diagnostics *diags) {
    uint32_t failures = diags->failures;
    *files = (GamePaths){0};
    *absent = (AbsentFiles){0};
    FolderWalk walk = {arena,
                       &search->rules,
                       real_paths(arena, search->own_files),
                       {.arena = arena},
                       files,
                       absent_index(arena),
                       absent,
                       diags,
                       search->takes_swapped};
    const char *here = path_real(arena, ".");
    FOR_VALUES (path, search->paths) {
        Strings paths = expand(&walk, path);
        for (uint32_t j = 0; j < paths.count; j++) {
            visit_given(&walk, paths.items[j], here);
        }
    }
    drop_maps(arena, files);
    return diags->failures == failures;
}

// Any ledger, hierarchy or paint file is known by how it starts, wherever it was put.
static bool is_written_by_mapc(Arena *arena, Slice text) {
    static const char *const HIERARCHY[] = {"format", "size", "wrap", "locations"};
    static const char *const LEDGER[] = {"format", "ledger"};
    if (byte_at(text, 0) != '{') {
        return slice_starts_with(text, "mapc paint ");
    }
    JsonReader json = json_reader(arena, text);
    json_enter_object(&json);
    bool is_hierarchy = true;
    bool is_ledger = true;
    Slice name;
    for (size_t i = 0; (is_hierarchy || is_ledger) && json_next_field(&json, &name); i++) {
        is_hierarchy = is_hierarchy && slice_is(name, HIERARCHY[i]);
        is_ledger = is_ledger && slice_is(name, LEDGER[i]);
        if ((is_ledger && i + 1 == COUNT_OF(LEDGER)) ||
            (is_hierarchy && i + 1 == COUNT_OF(HIERARCHY))) {
            return true;
        }
        json_skip(&json);
    }
    return false;
}

bool file_search_read(Arena *arena, const char *path, DecodedText *file, Diagnostics *diags) {
    Slice saved;
    return text_decode(arena, file_peek(arena, path, PEEK_SIZE), file) &&
           file_read(arena, path, (Where){0}, &saved, diags) && text_decode(arena, saved, file) &&
           !is_written_by_mapc(arena, file->text);
}
