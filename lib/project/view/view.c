#include "project/view/view.h"

#include "base/glob.h"
#include "os/file.h"
#include "output/viewer/page.h"
#include "project/files/stored_map.h"

static void warn_of_lineage(const StoredMap *newer, const StoredMap *older, Diagnostics *diags) {
    Where where = {.file = newer->name};
    if (!newer->pack) {
        diag_warning(diags, DIAG_NO_PACK, where,
                     "it has no map.pack, so heirs and origins are not known, and a dormant "
                     "key counts as retired");
    } else if (stored_map_follows(newer, older)) {
        return;
    } else if (stored_map_is_issued(newer) && stored_map_follows(older, newer)) {
        diag_warning(diags, DIAG_BUILDS_REVERSED, where,
                     "this build is older than %s, so the change is shown backwards, with no heirs",
                     older->name);
        diag_hint(diags, "name the older build after --against");
    } else {
        diag_warning(diags, DIAG_BUILDS_UNRELATED, where,
                     "its ledger does not follow from that of %s, so one key may mean two places, "
                     "and heirs may be missing",
                     older->name);
        diag_hint(diags, "build both with one ledger, or merge the two branches first");
    }
}

static void warn_of_canvas(const StoredMap *newer, const StoredMap *older, Diagnostics *diags) {
    Canvas now = newer->atlas.owners.canvas;
    Canvas was = older->atlas.owners.canvas;
    if (now.width != was.width || now.height != was.height) {
        diag_warning(diags, DIAG_CANVASES_DIFFER, (Where){.file = newer->name},
                     "the canvas went from %d x %d to %d x %d, so keys are compared, but outlines "
                     "are not",
                     was.width, was.height, now.width, now.height);
    }
}

// Whoever opens the page may never see the terminal, so it repeats the warnings.
static Strings warn_of_pair(Arena *arena, const StoredMap *newer, const StoredMap *older,
                            Diagnostics *diags) {
    Strings notices = {0};
    uint32_t first = diags->list.count;
    warn_of_lineage(newer, older, diags);
    warn_of_canvas(newer, older, diags);
    for (uint32_t i = first; i < diags->list.count; i++) {
        PUSH(arena, notices,
             string_format(arena, "%s: %s.", newer->name, diags->list.items[i].message));
    }
    return notices;
}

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

ViewResult view_write(Arena *arena, ViewOptions options, Diagnostics *diags) {
    FileRef build;
    FileRef against;
    StoredMap newer;
    StoredMap older;
    if (!check_output(options.output, diags) ||
        !file_ref_find(arena, options.build, &build, diags) ||
        !stored_map_read(arena, &build, true, &newer, diags)) {
        return (ViewResult){0};
    }
    Strings notices = {0};
    if (options.against) {
        if (!file_ref_find(arena, options.against, &against, diags) ||
            !stored_map_read(arena, &against, true, &older, diags)) {
            return (ViewResult){0};
        }
        notices = warn_of_pair(arena, &newer, &older, diags);
    }
    Slice page = page_html(arena, &newer, options.against ? &older : NULL, notices);
    const char *path = options.output ? options.output : default_output(arena, &build);
    Arena *scope = arena_child(arena);
    Transaction *transaction = transaction_begin(scope, options.rollback, diags);
    bool written =
        transaction_stage(transaction, path, &page, 1) && transaction_commit(transaction);
    arena_destroy(scope);
    return written ? (ViewResult){path, page.size} : (ViewResult){0};
}
