// Lays a pack's columns out as a file: the header, the directory and the sections.
#pragma once

#include "base/text.h"
#include "pack/format.h"

Slice pack_file(Arena *arena, const PackColumns *columns);

// For those who fill the columns: gives one its memory, and returns that.
#define NEW_COLUMN(arena, column, Type, length) \
    ((column).count = (length), (Type *)((column).items = NEW(arena, Type, (column).count)))
