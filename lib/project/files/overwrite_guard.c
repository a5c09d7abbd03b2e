#include "project/files/overwrite_guard.h"

#include "os/file.h"
#include "os/folder.h"
#include "os/transaction.h"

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
            found.size == contents->size &&
            memcmp(found.bytes, contents->bytes, found.size) == 0) ||
           refuse_overwrite(guard, path);
}

static bool is_planned(Arena *arena, const char *path, Strings planned) {
    for (uint32_t i = 0; i < planned.count; i++) {
        if (string_equal(path, planned.items[i]) ||
            string_equal(path, transaction_staged_path(arena, planned.items[i]))) {
            return true;
        }
    }
    return false;
}

bool overwrite_check_folder(OverwriteGuard guard, const char *folder, Strings planned) {
    FolderEntries entries;
    if (!file_is_folder(folder)) {
        return overwrite_check(guard, folder, NULL);
    }
    if (!folder_list(guard.arena, folder, &entries, guard.diags)) {
        return false;
    }
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *path = path_join(guard.arena, folder, entries.items[i].name);
        if (!is_planned(guard.arena, path, planned)) {
            return refuse_overwrite(guard, folder);
        }
    }
    return true;
}
