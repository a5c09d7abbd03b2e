#include "project/view/view.h"

#include "base/glob.h"
#include "os/file.h"
#include "output/viewer/page.h"
#include "project/files/stored_map.h"
#include "project/history/former_ledger.h"
#include "project/view/steps.h"

static const char *default_output(Arena *arena, const FileRef *build) {
    if (build->revision) {
        return "view.html";
    }
    return path_join(arena, build->is_folder ? build->path : path_folder(arena, build->path),
                     "view.html");
}

// A browser goes by the ending, and a slip cannot replace a ledger or a pack.
static bool check_output(const char *path, Diagnostics *diags) {
    if (!path || glob_match("*.{html,htm,HTML,HTM}", slice_of(path_name(path)))) {
        return true;
    }
    diag_error(diags, DIAG_NOT_A_PAGE, (Where){.file = path}, "the page's name must end in .html");
    diag_hint(diags, "give --out a file's name, such as view.html");
    return false;
}

static bool read_build(Arena *arena, const char *name, ViewedBuild *build, Diagnostics *diags) {
    return file_ref_find(arena, name, &build->ref, diags) &&
           stored_map_read(arena, &build->ref, true, &build->map, diags);
}

// `*older` stays NULL where the change brings the map's first ledger into git.
static bool read_older(Arena *arena, const char *name, const ViewedBuild *newer,
                       const MapFile *file, ViewedBuild **older, Diagnostics *diags) {
    ViewedBuild *build = NEW(arena, ViewedBuild, 1);
    const char *path = newer->map.ledger ? newer->ref.name : file->ledger;
    FileRef ledger = {path, path, .exists = file_exists(path)};
    bool is_first = false;
    if (!file_ref_find(arena, name, &build->ref, diags) ||
        !former_ledger_substitute(arena, &build->ref, &ledger, &is_first, diags)) {
        return false;
    }
    *older = is_first ? NULL : build;
    return is_first || (stored_map_read(arena, &build->ref, true, &build->map, diags) &&
                        view_rewind_to_fork(arena, &newer->map, build, diags));
}

// `older` may be NULL. Both lose the names that the user gave them. They go by one map file, so
// that their warnings differ only by what was done to the map.
static Slice make_page(Arena *arena, const MapFile *file, ViewedBuild *newer, ViewedBuild *older) {
    stored_map_find_warnings(arena, &newer->map, file);
    newer->map.name = view_title(arena, &newer->ref, file);
    if (older) {
        stored_map_find_warnings(arena, &older->map, file);
        older->map.name = view_short_name(arena, &older->ref);
    }
    return page_html(arena, &newer->map, older ? &older->map : NULL,
                     view_notices(arena, newer, older));
}

ViewResult view_write(Arena *arena, ViewOptions options, Diagnostics *diags) {
    ViewedBuild newer = {0};
    ViewedBuild *older = NULL;
    MapFile file;
    if (!check_output(options.output, diags) || !read_build(arena, options.build, &newer, diags) ||
        !view_find_map_file(arena, options.map, &newer.ref, &file, diags)) {
        return (ViewResult){0};
    }
    if (options.against && !read_older(arena, options.against, &newer, &file, &older, diags)) {
        return (ViewResult){0};
    }
    view_warn(&newer, older, diags);
    Slice page = make_page(arena, &file, &newer, older);
    const char *path = options.output ? options.output : default_output(arena, &newer.ref);
    Arena *scope = arena_child(arena);
    Transaction *transaction = transaction_begin(scope, options.rollback, diags);
    bool written =
        transaction_stage(transaction, path, &page, 1) && transaction_commit(transaction);
    arena_destroy(scope);
    return written ? (ViewResult){path, page.size} : (ViewResult){0};
}
