#include "project/files/overwrite_guard.h"

#include "base/table.h"
#include "os/file.h"
#include "os/transaction.h"

bool check_is_no_file(const char *folder, const char *hint, Diagnostics *diags) {
    if (file_exists(folder) && !file_is_folder(folder)) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){.file = folder}, "this is a file, not a folder");
        diag_hint(diags, "%s", hint);
        return false;
    }
    return true;
}

static bool refuse_overwrite(OverwriteGuard guard, const char *path) {
    diag_error(guard.diags, DIAG_FILE_EXISTS, (Where){.file = path},
               "this is there already, and mapc %s replaces nothing", guard.command);
    diag_hint(guard.diags, "choose another folder with --out, or move it away");
    return false;
}

bool overwrite_check(OverwriteGuard guard, const char *path, const Slice *contents) {
    if (!file_exists(path)) {
        return true;
    }
    Diagnostics ignored = {.arena = guard.arena};
    Slice found;
    return (contents && file_read(guard.arena, path, (Where){0}, &found, &ignored) &&
            slice_equal(found, *contents)) ||
           refuse_overwrite(guard, path);
}

bool overwrite_check_project(OverwriteGuard guard, const char *folder, const char *map) {
    return check_is_no_file(folder, "give --out the folder that the project should be in",
                            guard.diags) &&
           overwrite_check(guard, map, NULL);
}

static bool holds_only(OverwriteGuard guard, const char *folder, const Table *planned) {
    FolderEntries entries;
    if (!file_is_folder(folder)) {
        return overwrite_check(guard, folder, NULL);
    }
    if (!folder_list(guard.arena, folder, &entries, guard.diags)) {
        return false;
    }
    FOR_EACH (entry, entries) {
        const char *path = path_join(guard.arena, folder, entry->name);
        if (entry->is_folder && !holds_only(guard, path, planned)) {
            return false;
        }
        if (!entry->is_folder && table_get(planned, slice_of(path)) == NONE) {
            return refuse_overwrite(guard, folder);
        }
    }
    return true;
}

bool overwrite_check_folder(OverwriteGuard guard, const char *folder, Strings planned) {
    Table paths = {.arena = guard.arena};
    for (uint32_t i = 0, count = file_is_folder(folder) ? planned.count : 0; i < count; i++) {
        table_claim(&paths, slice_of(planned.items[i]));
        table_claim(&paths, slice_of(transaction_staged_path(guard.arena, planned.items[i])));
    }
    return holds_only(guard, folder, &paths);
}
