// Lists a folder.
#include "os/file.h"

#include "os/native.h"

#include <errno.h>
#include <stdlib.h>

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

bool folder_list_all(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags) {
    *entries = (FolderEntries){0};
    bool listed = native_list_folder(arena, path, entries);
    if (!listed) {
        diag_system(diags, DIAG_READ_FAILED, (Where){0}, "cannot read the folder %s: %s", path,
                    error_text(arena, errno));
        diag_hint(diags, "check its permissions, or leave it out");
    }
    if (entries->count) {
        qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    }
    return listed;
}

bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Diagnostics *diags) {
    bool listed = folder_list_all(arena, path, entries, diags);
    uint32_t kept = 0;
    FOR_EACH (entry, *entries) {
        if (!entry->is_broken) {
            entries->items[kept++] = *entry;
        }
    }
    entries->count = kept;
    return listed;
}
