// The steps of map_pack(): each fills some of a pack's columns, and the last lays them out.
// All may read the places' own columns, and the live levels of `groups`.
#pragma once

#include "base/file_parts.h"
#include "ledger/ledger.h"
#include "model/geography.h"
#include "pack/format.h"

// Gives a column its memory, and returns that.
#define NEW_COLUMN(arena, column, Type, length) \
    ((column).count = (length), (Type *)((column).items = NEW(arena, Type, (column).count)))

// Every key ever issued with its shares, and the revisions. The keys are added to `text`, and the
// former levels to `groups`.
void pack_keys(Arena *arena, const Atlas *atlas, const Ledger *ledger, uint32_t *groups, Text *text,
               PackColumns *columns);

// Terrain, ports, straits, labels and border lines.
void pack_geography(Arena *arena, const Atlas *atlas, const Geography *geography,
                    PackColumns *columns);

// They are added to `text`.
void pack_terrain_names(Arena *arena, Strings names, Text *text, PackColumns *columns);

// Their names are added to `text`.
void pack_rivers(Arena *arena, RiverLines rivers, Text *text, PackColumns *columns);

// The height of every pixel, from an elevation that is given.
void pack_heights(Arena *arena, Canvas canvas, const Elevation *elevation, PackColumns *columns);

// The borders between locations. `types` is a LinkType for each, or NULL.
void pack_links(Arena *arena, const Atlas *atlas, const uint8_t *types, PackColumns *columns);

// The borders of the places above the locations. It needs the links and the children.
void pack_group_borders(Arena *arena, PackColumns *columns);

// The game's values. The columns' names and the texts are added to `text`.
void pack_data(Arena *arena, const Atlas *atlas, Text *text, PackColumns *columns);

// The smallest box round each place, which may cross the seam.
void pack_boxes(Arena *arena, const Atlas *atlas, PackColumns *columns);

// The header, the directory and the sections, which stay where the columns are.
FileParts pack_file(Arena *arena, const PackColumns *columns);

// Adds a string to `text`, and returns its offset there.
static inline uint32_t pack_new_string(Text *text, Slice string) {
    uint32_t offset = (uint32_t)text->size;
    text_add_slice(text, (Slice){string.bytes, string.size + 1});
    return offset;
}

// The same for one that many places may share, which `offsets` lets be stored once.
uint32_t pack_string(Text *text, Table *offsets, const char *string);

// A later place, whose key or name can be sent for meanwhile.
static inline const AtlasPlace *place_ahead(const Atlas *atlas, Level level, uint32_t index) {
    return &atlas->places[level][MIN(index + 8, atlas->counts[level] - 1)];
}

static inline uint8_t pack_link_type(LinkType type) {
    return (uint8_t)(type + MAPC_LINK_LAND);
}

// Rounded up, so that no path is shorter than the straight line.
static inline uint32_t pack_distance(Canvas canvas, const PackColumns *columns, size_t from,
                                     size_t to) {
    const uint16_t *centers = columns->center.items;
    int64_t distance2 = canvas_distance2(canvas, (Point){centers[2 * from], centers[2 * from + 1]},
                                         (Point){centers[2 * to], centers[2 * to + 1]});
    return (uint32_t)floor_sqrt(distance2 - 1) + 1;
}
