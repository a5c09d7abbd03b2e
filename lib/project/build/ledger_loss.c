// Notices a ledger that has gone missing, or lost its last revisions, by the outputs beside it.
//
// What is left is sound by itself, but a build from it would issue lost keys and ids again.
#include "project/build/steps.h"

#include "base/hash.h"
#include "mapc/pack.h"
#include "os/file.h"
#include "os/git.h"
#include "project/files/output_files.h"

static Severity severity_of(LossCheck check) {
    return check.is_draft ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static void check_missing(Arena *arena, LossCheck check, const char *pack, Diagnostics *diags) {
    const char *path = check.history->path;
    const char *hierarchy = path_join(arena, check.folder, OUTPUT_NAMES[OUTPUT_HIERARCHY]);
    bool has_pack = file_exists(pack);
    bool has_hierarchy = file_exists(hierarchy);
    if (!has_pack && !has_hierarchy) {
        return;
    }
    diag_add(diags, severity_of(check), DIAG_MISSING_LEDGER, (Where){.file = path},
             "this ledger is missing, but %s was built with one; a new ledger would forget every "
             "key that was issued",
             has_pack ? pack : hierarchy);
    diag_hint(diags,
              "check the path, or restore it, as with `git checkout -- %s`; to start afresh on "
              "purpose, delete %s%s%s",
              path, has_pack ? pack : "", has_pack && has_hierarchy ? " and " : "",
              has_hierarchy ? hierarchy : "");
}

// The pack's revision if it goes on from where the history ends, and else 0. A pack that cannot be
// opened proves nothing, and is about to be replaced.
static uint32_t find_later_revision(const History *history, const char *path) {
    MapcPack *pack = mapc_open_file(path, NULL, NULL);
    if (!pack) {
        return 0;
    }
    bool is_later = !history->heads.count ||
                    mapc_lineage(pack, history->revisions.items[history->heads.items[0]].id,
                                 NULL) == MAPC_REVISION_OLDER;
    uint32_t revision = is_later && !mapc_is_draft(pack) ? mapc_info(pack).revision_number : 0;
    mapc_close(pack);
    return revision;
}

typedef struct {
    const History *history;
    const char *pack;
} RevisionSearch;

static const void *make_later_revision(Arena *arena, void *context) {
    const RevisionSearch *search = context;
    uint32_t revision = find_later_revision(search->history, search->pack);
    return arena_copy(arena, &revision, 1, sizeof revision);
}

static uint32_t recall_later_revision(Arena *arena, LossCheck check, const char *pack) {
    const History *history = check.history;
    uint64_t head = history->heads.count ? history->revisions.items[history->heads.items[0]].id : 0;
    uint64_t key = file_stamp(pack, hash_slice(slice_of("later revision"), head));
    return *(const uint32_t *)memo_get(check.memo, key, arena, make_later_revision,
                                       &(RevisionSearch){history, pack});
}

static Where last_line(const History *history) {
    Where where = {.file = history->path};
    for (Slice rest = history->text, line; history_next_line(&rest, &line, &where.line);) {
    }
    return where;
}

static void check_cut(Arena *arena, LossCheck check, const char *pack, Diagnostics *diags) {
    const History *history = check.history;
    uint32_t later = recall_later_revision(arena, check, pack);
    if (!later || git_has_at_a_tip(arena, history->path)) {
        return;
    }
    // Sources that fit the older ledger were most likely taken back with it.
    diag_add(diags, check.would_append ? severity_of(check) : SEVERITY_WARNING,
             DIAG_LEDGER_CUT_SHORT, last_line(history),
             "the ledger ends at revision %u, but %s was built from its revision %u: it was cut "
             "short, or replaced by an older copy",
             history->revisions.count, pack, later);
    if (check.would_append) {
        diag_hint(
            diags,
            "restore it, as with `git checkout -- %s`; if you went back on purpose, delete %s",
            history->path, pack);
    } else {
        diag_hint(diags, "unless you went back on purpose, restore it and build again");
    }
}

void ledger_loss_check(Arena *arena, LossCheck check, Diagnostics *diags) {
    const char *pack = path_join(arena, check.folder, OUTPUT_NAMES[OUTPUT_PACK]);
    if (!check.history->revisions.count && !file_exists(check.history->path)) {
        check_missing(arena, check, pack, diags);
    } else {
        check_cut(arena, check, pack, diags);
    }
}
