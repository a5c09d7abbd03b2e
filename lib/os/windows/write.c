// Makes, locks, writes and replaces files. A file is locked by not sharing it with other writers,
// which every kind of drive can do.
#include "win32.h"

#include "os/held.h"

#include <wchar.h>

bool native_make_folder(const char *path) {
    Win32Path wide;
    return CreateDirectoryW(win32_path(path, &wide), NULL) || win32_fail_to_create();
}

void native_remove_empty_folder(const char *path) {
    Win32Path wide;
    RemoveDirectoryW(win32_path(path, &wide));
}

// Many drives cannot, and do not say why.
bool native_sync_folder(const char *path) {
    int descriptor = win32_open(path, GENERIC_WRITE);
    if (descriptor >= 0) {
        FlushFileBuffers(win32_handle(descriptor));
        native_close(descriptor);
    }
    return true;
}

int native_open_locked(const char *path, bool create) {
    Win32Path wide;
    const wchar_t *name = win32_path(path, &wide);
    for (HeldFile held = {0};;) {
        int descriptor = HandleToLong(CreateFileW(name, GENERIC_WRITE | DELETE, FILE_SHARE_READ,
                                                  NULL, create ? OPEN_ALWAYS : OPEN_EXISTING,
                                                  FILE_FLAG_OPEN_REPARSE_POINT, NULL));
        if (descriptor >= 0) {
            return descriptor;
        }
        win32_fail_to_create();
        int error = errno == EBUSY ? EWOULDBLOCK : errno;
        // A file that its last holder has removed denies all access until a scanner lets go of it.
        errno = EBUSY;
        if (error != EACCES || !held_try_again(&held)) {
            errno = error;
            return -1;
        }
    }
}

bool native_write(int descriptor, const Slice *parts, size_t count, const char *target) {
    (void)target;
    bool written = SetEndOfFile(win32_handle(descriptor)) || win32_fail();
    for (size_t i = 0; written && i < count; i++) {
        written = win32_write(win32_handle(descriptor), parts[i]);
    }
    return written;
}

bool native_sync(int descriptor) {
    return FlushFileBuffers(win32_handle(descriptor)) || win32_fail();
}

static bool may_delete(const char *path) {
    int descriptor = win32_open(path, DELETE);
    if (descriptor >= 0) {
        native_close(descriptor);
    }
    return descriptor >= 0;
}

bool native_is_held(const char *path) {
    return !may_delete(path) && errno == EBUSY;
}

// Access is denied too where a holder shares the file, but has mapped it, or the drive cannot
// replace an open file. Our rights tell which it is.
static void blame_holder(const char *path) {
    if (errno == EACCES) {
        errno = may_delete(path) || errno == EBUSY ? EBUSY : EACCES;
    }
}

// By its handle, so that the file is locked until it has its new name.
static bool rename_open_file(HANDLE file, const wchar_t *target) {
    // FILE_RENAME_INFO and FileRenameInfoEx, which older headers lack.
    enum { RENAME_WITH_FLAGS = 22, REPLACE = 1, EVEN_IF_OPEN = 2 };
    struct {
        DWORD flags;
        HANDLE folder;
        DWORD name_size;
        wchar_t name[MAX_WIDE_PATH];
    } request;
    request.flags = REPLACE | EVEN_IF_OPEN;
    request.folder = NULL;
    request.name_size = (DWORD)(wcslen(target) * sizeof *target);
    wmemcpy(request.name, target, wcslen(target) + 1);
    DWORD size = (DWORD)(sizeof request - sizeof request.name) + request.name_size + sizeof *target;
    if (SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request,
                                   size)) {
        return true;
    }
    // Only local NTFS drives replace a file that is open.
    request.flags = REPLACE;
    return SetFileInformationByHandle(file, FileRenameInfo, &request, size) || win32_fail();
}

// Windows neither replaces nor removes a read-only file, and Perforce keeps all files so. Returns
// the attributes to give back, or 0.
static DWORD make_writable(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES ||
        !(attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN))) {
        return 0;
    }
    SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    return attributes;
}

bool native_replace(int descriptor, const char *path, const char *target) {
    (void)path;
    Win32Path wide;
    const wchar_t *name = win32_path(target, &wide);
    DWORD attributes = make_writable(name);
    bool moved = rename_open_file(win32_handle(descriptor), name);
    if (moved) {
        native_close(descriptor);
    } else {
        blame_holder(target);
    }
    if (attributes) {
        SetFileAttributesW(name, attributes);
    }
    return moved;
}

void native_remove(int descriptor, const char *path) {
    if (descriptor < 0) {
        native_unlink(path);
        return;
    }
    SetFileInformationByHandle(win32_handle(descriptor), FileDispositionInfo,
                               &(FILE_DISPOSITION_INFO){TRUE}, sizeof(FILE_DISPOSITION_INFO));
    native_close(descriptor);
}

bool native_unlink(const char *path) {
    Win32Path wide;
    const wchar_t *name = win32_path(path, &wide);
    DWORD attributes = make_writable(name);
    bool is_gone = DeleteFileW(name) || win32_fail() || errno == ENOENT;
    if (!is_gone) {
        blame_holder(path);
    }
    if (!is_gone && attributes) {
        SetFileAttributesW(name, attributes);
    }
    return is_gone;
}
