// A game that is linked to mapc_pack.dll, and has no manifest. It opens the pack that each line of
// its input names, says what it saw, and keeps them all open.
#include "../../lib/pack/include/mapc/pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { LONGEST_PATH = 2048 };

typedef struct {
    wchar_t path[LONGEST_PATH];
    bool was_open, was_movable;
} Watch;

static bool can_open(const Watch *watch, DWORD access, DWORD sharing) {
    HANDLE file = CreateFileW(watch->path, access, sharing, NULL, OPEN_EXISTING, 0, NULL);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

// The loader allocates while it reads, which is the moment to look at the file.
static void *allocate(void *context, size_t size) {
    Watch *watch = context;
    if (!can_open(watch, GENERIC_READ, 0)) {
        watch->was_open = true;
        watch->was_movable =
            can_open(watch, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
    }
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

int main(void) {
    MapcPack *first = NULL;
    Watch watch;
    for (char path[LONGEST_PATH]; fgets(path, sizeof path, stdin); fflush(stdout)) {
        path[strcspn(path, "\n")] = '\0';
        watch = (Watch){0};
        MultiByteToWideChar(CP_UTF8, 0, path, -1, watch.path, LONGEST_PATH);
        MapcError error;
        MapcPack *pack = mapc_open_file(path, &(MapcAllocator){allocate, release, &watch}, &error);
        if (!pack) {
            printf("%s\n", error.message);
            continue;
        }
        first = first ? first : pack;
        printf("%u locations, at first %u; %s while read, %s afterwards\n",
               mapc_count(pack, MAPC_LOCATION), mapc_count(first, MAPC_LOCATION),
               watch.was_open && watch.was_movable ? "movable" : "fixed",
               can_open(&watch, GENERIC_WRITE, 0) ? "free" : "held");
    }
    return 0;
}
