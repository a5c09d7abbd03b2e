#include "os/path.h"

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : slice_copy(arena, (Slice){path, (size_t)(slash - path)});
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (path[0] == '/' || folder[0] == '\0' || string_equal(folder, ".")) {
        return slice_copy(arena, slice_of(path));
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    return string_format(arena, "%s%s%s", folder, slash, path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *folder, const char *path) {
    size_t size = string_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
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
