// Looks at files and folders, and reads them.
#include "win32.h"

#include "base/hash.h"

#include <wchar.h>

bool file_exists(const char *path) {
    Win32Path wide;
    if (GetFileAttributesW(win32_path(path, &wide)) != INVALID_FILE_ATTRIBUTES) {
        return true;
    }
    // A file that cannot be reached may well be there, and reading it will say what is wrong.
    win32_fail();
    return errno != ENOENT && errno != ENOTDIR;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    int descriptor = win32_open(path, 0);
    bool is_known = descriptor >= 0 && GetFileInformationByHandle(win32_handle(descriptor), facts);
    if (descriptor >= 0) {
        native_close(descriptor);
    }
    return is_known;
}

// It opens only links: a file that is open, however briefly, can make another program's save fail.
static bool look_at(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    Win32Path wide;
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!GetFileAttributesExW(win32_path(path, &wide), GetFileExInfoStandard, &found)) {
        return false;
    }
    *facts = (BY_HANDLE_FILE_INFORMATION){.dwFileAttributes = found.dwFileAttributes,
                                          .ftCreationTime = found.ftCreationTime,
                                          .ftLastWriteTime = found.ftLastWriteTime,
                                          .nFileSizeHigh = found.nFileSizeHigh,
                                          .nFileSizeLow = found.nFileSizeLow};
    return !(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || identify(path, facts);
}

bool file_is_folder(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    return look_at(path, &facts) && facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
}

uint64_t file_stamp(const char *path, uint64_t seed) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!path || !look_at(path, &facts)) {
        return hash_number(0, seed);
    }
    const FILETIME times[] = {facts.ftCreationTime, facts.ftLastWriteTime};
    uint64_t size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return hash_bytes(times, sizeof times, hash_number(size, seed));
}

bool file_is_same(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    if (!identify(a, &one) || !identify(b, &other)) {
        return false;
    }
    // Some network drives number no file.
    if (!one.nFileIndexHigh && !one.nFileIndexLow) {
        Win32Path wide[2];
        return CompareStringOrdinal(win32_path(a, &wide[0]), -1, win32_path(b, &wide[1]), -1,
                                    TRUE) == CSTR_EQUAL;
    }
    // ReFS has longer numbers than these, so the time has to agree too.
    return one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow &&
           CompareFileTime(&one.ftCreationTime, &other.ftCreationTime) == 0;
}

int native_open(const char *path, uint64_t *size) {
    int descriptor = win32_open(path, GENERIC_READ);
    BY_HANDLE_FILE_INFORMATION facts = {0}; // a pipe has none
    if (descriptor >= 0 && GetFileInformationByHandle(win32_handle(descriptor), &facts) &&
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        native_close(descriptor);
        errno = EISDIR;
        return -1;
    }
    *size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return descriptor;
}

int64_t native_read(int descriptor, int64_t offset, void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 1 << 24 };
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset;
    place.OffsetHigh = (DWORD)((uint64_t)offset >> 32);
    DWORD got = 0;
    if (ReadFile(win32_handle(descriptor), bytes, (DWORD)MIN(size, MOST_AT_ONCE), &got,
                 offset < 0 ? NULL : &place) ||
        GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE) {
        return got;
    }
    win32_fail();
    return -1;
}

int64_t native_regular_size(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    bool is_regular = look_at(path, &facts) && !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    return is_regular ? (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow : -1;
}

uint32_t file_allow_open(uint32_t count) {
    return count;
}

static void close_search(void *resource) {
    FindClose(resource);
}

// Symbolic links and junctions are links. OneDrive's files are reparse points too, but no links.
static FolderEntry entry_of(Arena *arena, const char *folder, const WIN32_FIND_DATAW *found) {
    FolderEntry entry = {win32_narrow(arena, found->cFileName),
                         .is_folder = found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY,
                         .is_link = found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                                    IsReparseTagNameSurrogate(found->dwReserved0)};
    BY_HANDLE_FILE_INFORMATION facts;
    entry.is_broken = entry.is_link && !identify(path_join(arena, folder, entry.name), &facts);
    entry.is_folder &= !entry.is_broken;
    return entry;
}

bool native_list_folder(Arena *arena, const char *path, FolderEntries *entries) {
    Arena *scope = arena_child(arena);
    Win32Path wide;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(win32_path(path_join(scope, path, "*"), &wide),
                                     FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (HandleToLong(search) != -1) {
        arena_defer(scope, close_search, search);
        do {
            if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0) {
                PUSH(arena, *entries, entry_of(arena, path, &found));
            }
        } while (FindNextFileW(search, &found));
    }
    // The top of an empty drive has not even "." in it.
    DWORD error = GetLastError();
    arena_destroy(scope);
    SetLastError(error);
    return error == ERROR_NO_MORE_FILES || error == ERROR_FILE_NOT_FOUND || win32_fail();
}
