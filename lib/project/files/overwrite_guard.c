#include "project/files/overwrite_guard.h"

#include "os/file.h"
#include "os/folder.h"
#include "os/transaction.h"

static bool refuse(Vacancy vacancy, const char *path) {
    diag_error(vacancy.diags, "file-exists", (Where){.file = path},
               "this is there already, and mapc %s replaces nothing", vacancy.command);
    diag_hint(vacancy.diags, "choose another folder with --out, or move it away");
    return false;
}

bool overwrite_check(Vacancy vacancy, const char *path, const Slice *contents) {
    if (!file_exists(path)) {
        return true;
    }
    Diagnostics ignored = {.arena = vacancy.arena};
    Slice found;
    return (contents && file_read(vacancy.arena, path, (Where){0}, &found, &ignored) &&
            found.size == contents->size &&
            memcmp(found.bytes, contents->bytes, found.size) == 0) ||
           refuse(vacancy, path);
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

bool overwrite_check_folder(Vacancy vacancy, const char *folder, Strings planned) {
    FolderEntries entries;
    if (!file_is_folder(folder)) {
        return overwrite_check(vacancy, folder, NULL);
    }
    if (!folder_list(vacancy.arena, folder, &entries, vacancy.diags)) {
        return false;
    }
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *path = path_join(vacancy.arena, folder, entries.items[i].name);
        if (!is_planned(vacancy.arena, path, planned)) {
            return refuse(vacancy, folder);
        }
    }
    return true;
}
