#include "win32.h"

wchar_t *win32_widen(Arena *arena, const char *text) {
    int room = (int)strlen(text) + 1;
    wchar_t *wide = NEW(arena, wchar_t, (size_t)room);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room);
    return wide;
}

char *win32_narrow(Arena *arena, const wchar_t *text) {
    int room = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = NEW(arena, char, (size_t)room + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, room, NULL, NULL);
    return narrow;
}

int win32_open(const char *path, DWORD access) {
    Win32Path wide;
    return win32_descriptor(CreateFileW(win32_path(path, &wide), access, SHARE_ALL, NULL,
                                        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL));
}

void native_close(int descriptor) {
    CloseHandle(win32_handle(descriptor));
}

bool win32_write(HANDLE handle, Slice bytes) {
    enum { MOST_AT_ONCE = 1 << 24 }; // a network drive refuses much more
    for (DWORD written = 0; bytes.size; bytes = slice_from(bytes, written)) {
        if (!WriteFile(handle, bytes.bytes, (DWORD)MIN(bytes.size, MOST_AT_ONCE), &written, NULL)) {
            return win32_fail();
        }
    }
    return true;
}
