#include "project/init/init.h"

#include "os/file.h"
#include "project/files/overwrite_guard.h"

static bool write_files(Arena *arena, const char *folder, Transaction *transaction,
                        InitResult *result, Diagnostics *diags) {
    OverwriteGuard guard = {arena, "init", diags};
    Slice map;
    // The lock makes the folder. Another mapc init may have filled it since the first look.
    if (!transaction_lock(transaction, path_join(arena, folder, map_file_defaults().ledger)) ||
        !overwrite_check(guard, result->map, NULL) ||
        !proposal_map_file(arena, &result->proposal, folder, &map, diags)) {
        return false;
    }
    Slice legend = proposal_legend(arena, &result->proposal);
    return (!result->legend || (overwrite_check(guard, result->legend, &legend) &&
                                transaction_stage(transaction, result->legend, &legend, 1))) &&
           git_files_stage(arena, folder, transaction, result->git_files, diags) &&
           transaction_stage(transaction, result->map, &map, 1) && transaction_commit(transaction);
}

bool init_run(Arena *arena, const InitOptions *options, Rollback *rollback, InitResult *result,
              Diagnostics *diags) {
    const char *folder = options->folder;
    *result = (InitResult){.map = path_join(arena, folder, "map.json")};
    if (!overwrite_check_project((OverwriteGuard){arena, "init", diags}, folder, result->map) ||
        !propose_map(arena, options, &result->proposal, diags)) {
        return false;
    }
    if (result->proposal.chosen[ROLE_PAINTED] && !result->proposal.chosen[ROLE_LEGEND]) {
        result->legend = path_join(arena, folder, LEGEND_NAME);
    }
    const char *ledger = path_join(arena, folder, map_file_defaults().ledger);
    if (file_exists(ledger)) {
        diag_warning(diags, DIAG_LEDGER_EXISTS, (Where){.file = ledger},
                     "the new map will go on from this ledger");
        diag_hint(diags, "if it belongs to another map, move it away before you build");
    }
    Arena *scope = arena_child(arena);
    Transaction *transaction = transaction_begin(scope, rollback, diags);
    bool written = write_files(arena, folder, transaction, result, diags);
    arena_destroy(scope);
    return written;
}
