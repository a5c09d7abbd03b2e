// A large file as the parts that it was made in. They are written as they are, and so never copied.
#pragma once

#include "base/text.h"

typedef VEC(Slice) FileParts;

static inline size_t file_parts_size(FileParts parts) {
    size_t size = 0;
    FOR_EACH (part, parts) {
        size += part->size;
    }
    return size;
}

static inline Slice file_parts_join(Arena *arena, FileParts parts) {
    return slices_join(arena, parts.items, parts.count);
}
