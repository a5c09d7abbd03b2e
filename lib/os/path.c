#include "os/path.h"

char *path_with_slashes(Arena *arena, const char *written) {
    char *path = slice_copy(arena, slice_of(written));
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return path;
}

bool path_is_absolute(const char *path) {
    return memchr(path, '/', path_root_size(path)) != NULL;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t root = path_root_size(path);
    const char *slash = strrchr(path + root, '/');
    return slash || root ? slice_copy(arena, (Slice){path, slash ? (size_t)(slash - path) : root})
                         : ".";
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (path_root_size(path) || folder[0] == '\0' || string_equal(folder, ".")) {
        return slice_copy(arena, slice_of(path));
    }
    bool is_bare_drive = !folder[path_root_size(folder)] && !path_is_absolute(folder);
    const char *slash = is_bare_drive || folder[strlen(folder) - 1] == '/' ? "" : "/";
    return string_format(arena, "%s%s%s", folder, slash, path);
}

const char *path_name(const char *path) {
    const char *names = path + path_root_size(path);
    const char *slash = strrchr(names, '/');
    return slash ? slash + 1 : names;
}

const char *path_below(const char *folder, const char *path) {
    size_t size = strlen(folder);
    if (strncmp(folder, path, size) != 0) {
        return NULL;
    }
    if (size && folder[size - 1] == '/' && size == path_root_size(folder)) {
        return path[size] ? path + size : NULL;
    }
    return path[size] == '/' ? path + size + 1 : NULL;
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Text way = {.arena = arena};
    char *common = slice_copy(arena, slice_of(folder));
    const char *rest = NULL;
    while (!(rest = path_below(common, path))) {
        *strrchr(common, '/') = '\0';
        text_add(&way, "../");
    }
    text_add(&way, rest);
    return text_slice(&way).bytes;
}
