// The layout of map.pack, for the loader and the writer. docs/pack-format.md describes it.
#pragma once

#include "mapc/pack.h"

#ifndef __clang_analyzer__ // which misreads the library's own code
#define XXH_INLINE_ALL
#define XXH_FORCE_MEMORY_ACCESS 0 // memcpy: its choice for gcc on Arm breaks the aliasing rules
#endif
#include <xxhash.h>

#define PACK_MAGIC "MAPCPACK"
#define PACK_NONE UINT32_MAX

enum {
    PACK_FORMAT = 1,
    // A loader of format 1 would pass over the section `draft`, and let a game save.
    PACK_DRAFT_FORMAT = 2,
    PACK_NEWEST_FORMAT = PACK_DRAFT_FORMAT,
    PACK_ALIGNMENT = 8,
    PACK_NAME_SIZE = 8,
    PACK_MAX_SIDE = 65535,
    PACK_REVISION_PARENTS = 2,
    PACK_MAX_DECIMALS = 18,
    // The live keys of each level, then the former keys of each level.
    PACK_GROUP_COUNT = 2 * MAPC_LEVEL_COUNT,
};

typedef struct {
    char magic[PACK_NAME_SIZE];
    uint64_t checksum; // of all that follows it
    uint32_t format;
    uint32_t section_count;
    uint64_t size;
} PackHeader;

// The directory of these follows the header.
typedef struct {
    char name[PACK_NAME_SIZE]; // padded with zeroes
    uint64_t offset, size;
} PackEntry;

enum { CANVAS_WIDTH, CANVAS_HEIGHT, CANVAS_WRAP, CANVAS_FIELD_COUNT };
// The first field has a place in its low bits, and the type of the link above them.
enum { NEARBY_END, NEARBY_BORDER, NEARBY_FIELD_COUNT };
enum { NEARBY_LINK_SHIFT = 28, NEARBY_PLACE_MASK = (1 << NEARBY_LINK_SHIFT) - 1 };

// How many make a pixel, in the points of a line.
enum { PACK_BORDER_UNITS = 2, PACK_RIVER_UNITS = 8 };

// Heights are a grid of samples, as coarse as the picture that they came from.
enum {
    GRID_COLUMNS,
    GRID_ROWS,
    GRID_BLENDS_X,
    GRID_BLENDS_Y,
    GRID_STEP, // in millionths of a metre
    GRID_BASE,
    GRID_LOWEST, // of the samples
    GRID_HIGHEST,
    GRID_FIELD_COUNT
};
enum { GRID_UNIT = 4096, GRID_STEPS_PER_METRE = 1000000 };

// A square of samples keeps their least, and for each as few bits as the rest needs.
enum { PACK_TILE_SIDE = 16, PACK_TILE_WORD_BITS = 64, PACK_TILE_MOST_BITS = 16 };
enum { PACK_TILE_WORDS_PER_BIT = PACK_TILE_SIDE * PACK_TILE_SIDE / PACK_TILE_WORD_BITS };

static inline size_t pack_tiles_along(int32_t samples) {
    return ((size_t)samples + PACK_TILE_SIDE - 1) / PACK_TILE_SIDE;
}

// Each section is one column of numbers: X(name in the file, type of a number).
// Every pack has these. Neither the list nor the meaning of a section changes within a format.
#define PACK_REQUIRED_SECTIONS(X) \
    X(canvas, uint32_t)           \
    X(groups, uint32_t)           \
    X(text, char)                 \
    X(key, uint32_t)              \
    X(born, uint32_t)             \
    X(origin, uint32_t)           \
    X(dormant, uint8_t)           \
    X(heir, uint32_t)             \
    X(name, uint32_t)             \
    X(id, uint32_t)               \
    X(kind, uint8_t)              \
    X(parent, uint32_t)           \
    X(center, uint16_t)           \
    X(box, uint16_t)              \
    X(pixels, uint32_t)           \
    X(color, uint32_t)            \
    X(child_at, uint32_t)         \
    X(child, uint32_t)            \
    X(link_at, uint32_t)          \
    X(link_to, uint32_t)          \
    X(border, uint32_t)           \
    X(distance, uint32_t)         \
    X(row_at, uint32_t)           \
    X(run_end, uint16_t)          \
    X(run_of, uint16_t)           \
    X(rev_id, uint64_t)           \
    X(rev_from, uint32_t)

// An empty one of these is left out of the file, and a missing one reads as empty. New sections
// go here, so that old packs still open.
#define PACK_OPTIONAL_SECTIONS(X) \
    X(run_high, uint16_t)         \
    X(twin, uint32_t)             \
    X(draft, uint8_t)             \
    X(label, uint16_t)            \
    X(terrains, uint32_t)         \
    X(terrain, uint32_t)          \
    X(height, int32_t)            \
    X(coastal, uint8_t)           \
    X(link_is, uint8_t)           \
    X(port_sea, uint32_t)         \
    X(port_xy, uint16_t)          \
    X(cross_at, uint32_t)         \
    X(cross_to, uint32_t)         \
    X(cross_by, uint32_t)         \
    X(cross_px, uint32_t)         \
    X(cross_xy, uint16_t)         \
    X(line_of, uint32_t)          \
    X(line_xy, uint32_t)          \
    X(step_at, uint32_t)          \
    X(step, int8_t)               \
    X(share_at, uint32_t)         \
    X(share_of, uint32_t)         \
    X(share_px, uint32_t)         \
    X(share_in, uint32_t)         \
    X(retired, uint32_t)          \
    X(next, uint32_t)             \
    X(link_as, uint8_t)           \
    X(cross_is, uint8_t)          \
    X(shut_at, uint32_t)          \
    X(shut_to, uint32_t)          \
    X(shut_len, uint32_t)         \
    X(shut_px, uint32_t)          \
    X(near_at, uint32_t)          \
    X(nearby, uint32_t)           \
    X(col_name, uint32_t)         \
    X(col_of, uint8_t)            \
    X(col_type, uint8_t)          \
    X(col_dec, uint8_t)           \
    X(col_at, uint32_t)           \
    X(value, int64_t)             \
    X(has, uint8_t)               \
    X(invented, uint8_t)          \
    X(riv_name, uint32_t)         \
    X(riv_size, uint8_t)          \
    X(riv_wide, uint8_t)          \
    X(riv_xy, uint32_t)           \
    X(riv_at, uint32_t)           \
    X(riv_step, int8_t)           \
    X(grid, int32_t)              \
    X(grid_x, uint32_t)           \
    X(grid_y, uint32_t)           \
    X(tile_low, uint16_t)         \
    X(tile_at, uint32_t)          \
    X(tile, uint64_t)

#define PACK_SECTIONS(X) PACK_REQUIRED_SECTIONS(X) PACK_OPTIONAL_SECTIONS(X)

#define PACK_CHECK_NAME(name, Type) \
    _Static_assert(sizeof #name <= PACK_NAME_SIZE + 1, "the name " #name " is too long");
PACK_SECTIONS(PACK_CHECK_NAME)
#undef PACK_CHECK_NAME

// A whole pack, as the writer fills it and as the loader finds it.
typedef struct {
#define PACK_COLUMN(name, Type) \
    struct {                    \
        const Type *items;      \
        size_t count;           \
    } name; // NOLINT(bugprone-macro-parentheses)
    PACK_SECTIONS(PACK_COLUMN)
#undef PACK_COLUMN
} PackColumns;

// Most maps have at most 65,536 locations, and their packs are spared the upper halves.
static inline uint32_t pack_run_location(const PackColumns *columns, size_t run) {
    uint32_t high = columns->run_high.count ? columns->run_high.items[run] : 0;
    return high << 16 | columns->run_of.items[run];
}

static inline uint64_t pack_checksum(const void *bytes, size_t size) {
    size_t start = offsetof(PackHeader, format);
    return XXH3_64bits((const char *)bytes + start, size - start);
}
