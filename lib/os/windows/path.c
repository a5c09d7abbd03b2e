// Drives, shares, backslashes and long paths.
#include "win32.h"

#include <wchar.h>

size_t path_root_size(const char *path) {
    char letter = (char)(path[0] | 0x20);
    if (letter >= 'a' && letter <= 'z' && path[1] == ':') {
        return path[2] == '/' ? 3 : 2;
    }
    if (path[0] != '/' || path[1] != '/') {
        return path[0] == '/';
    }
    const char *end = path + 2;
    for (int names = 0; names < 2; names++) { // the server and its share
        end += strcspn(end, "/");
        end += *end == '/';
    }
    return (size_t)(end - path);
}

bool native_ignores_case(void) {
    return true;
}

const char *path_from_argument(Arena *arena, const char *word) {
    char *path = path_with_slashes(arena, word);
    // "my maps\", as PowerShell completes a folder, arrives with a quote for its backslash, and
    // with the words that follow it.
    char *quote = strchr(path, '"');
    if (quote && !quote[1]) {
        *quote = '/';
    } else if (quote && quote[1] == ' ') {
        return NULL;
    }
    Slice start = slice_of(path);
    return slice_starts_with(start, "//?/UNC/") ? string_format(arena, "//%s", path + 8)
           : slice_starts_with(start, "//?/") && path_root_size(path + 4) == 3 ? path + 4
                                                                               : path;
}

const char *win32_plain_path(Arena *arena, const wchar_t *wide) {
    const char *path = path_from_argument(arena, win32_narrow(arena, wide));
    return path[path_root_size(path)] ? path : path_join(arena, path, "");
}

const wchar_t *win32_path(const char *path, Win32Path *wide) {
    static const wchar_t LOCAL[] = L"\\\\?\\";
    static const wchar_t REMOTE[] = L"\\\\?\\UNC"; // in place of the first of two backslashes
    enum { PREFIX_ROOM = 8, ROOM = MAX_WIDE_PATH - 2 * PREFIX_ROOM };
    Win32Path given;
    wchar_t *full = wide->text + PREFIX_ROOM;
    // A colon in a name, as in main:keys.jsonl, would mean a hidden stream of the file before it.
    DWORD size = !strchr(path + path_root_size(path), ':') &&
                         MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text,
                                             MAX_WIDE_PATH)
                     ? GetFullPathNameW(given.text, ROOM, full, NULL)
                     : 0;
    if (!size || size >= ROOM) {
        return L"|";
    }
    bool is_remote = full[0] == L'\\';
    if (is_remote && (full[2] == L'.' || full[2] == L'?') && full[3] == L'\\') {
        return full; // a device, such as NUL
    }
    const wchar_t *prefix = is_remote ? REMOTE : LOCAL;
    return wmemcpy(full + is_remote - wcslen(prefix), prefix, wcslen(prefix));
}

const char *path_real(Arena *arena, const char *path) {
    int descriptor = win32_open(path, 0);
    if (descriptor < 0) {
        return NULL;
    }
    Win32Path real;
    DWORD size = GetFinalPathNameByHandleW(win32_handle(descriptor), real.text, MAX_WIDE_PATH, 0);
    native_close(descriptor);
    // Some virtual drives cannot tell.
    return win32_plain_path(arena,
                            size && size < MAX_WIDE_PATH ? real.text : win32_path(path, &real));
}
