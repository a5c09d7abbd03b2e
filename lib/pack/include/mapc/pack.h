// Reads map.pack, the file that `mapc build` compiles for an engine. For C99 and C++11 or later.
//
// A pack is checked once, when it is opened, and never changes: any number of threads may read it.
// Every string lives as long as the pack, and is UTF-8. Every answer is the same on every machine.
#ifndef MAPC_PACK_H
#define MAPC_PACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Only the build of the shared library defines MAPC_PACK_EXPORTS. A game defines nothing, whichever
// library it links to.
#if !defined(MAPC_PACK_EXPORTS)
#define MAPC_API
#elif defined(_WIN32)
#define MAPC_API __declspec(dllexport)
#else
#define MAPC_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Opening ----

typedef struct MapcPack MapcPack;

typedef enum MapcStatus {
    MAPC_OK,
    MAPC_ERROR_FILE,       // the file cannot be read
    MAPC_ERROR_MEMORY,     // the allocator said no
    MAPC_ERROR_NOT_A_PACK, // another kind of file
    MAPC_ERROR_NEWER,      // a format that this loader does not know yet
    MAPC_ERROR_CUT,        // the end is missing
    MAPC_ERROR_DAMAGED,    // the checksum fails, or the contents contradict each other
    MAPC_ERROR_MACHINE,    // a big-endian processor
    MAPC_ERROR_REVISION,   // a save from a newer or unrelated ledger
} MapcStatus;

// Wherever a function takes one of these, it may be NULL.
typedef struct MapcError {
    MapcStatus status;
    char message[200]; // what is wrong and what to do, without the file's name
} MapcError;

// `allocate` returns memory aligned as malloc's is, or NULL. `release` is told the same size.
// They are called on the threads that call the functions marked "Allocates", and those that free.
typedef struct MapcAllocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} MapcAllocator;

// Maps the file into memory, or reads it on Windows and where that cannot be done. The path is
// UTF-8, and a NULL allocator means malloc. While it is open the file may be replaced by a rename,
// as mapc does, but not written over. Allocates. NULL on failure.
MAPC_API MapcPack *mapc_open_file(const char *path, const MapcAllocator *allocator,
                                  MapcError *error);

// Uses the bytes in place, so they must stay as they are until the pack is closed. They are copied
// only if they do not start at a multiple of 8. Allocates. NULL on failure.
MAPC_API MapcPack *mapc_open_memory(const void *bytes, size_t size, const MapcAllocator *allocator,
                                    MapcError *error);

// Takes NULL too.
MAPC_API void mapc_close(MapcPack *pack);

typedef struct MapcInfo {
    int32_t width, height;
    bool wrap;            // east meets west
    uint64_t fingerprint; // of the whole pack: players whose fingerprints match have the same map
    uint64_t revision;    // the id of the ledger's last revision: write it into every save
    uint32_t revision_number; // the same for people, from 1
} MapcInfo;

MAPC_API MapcInfo mapc_info(const MapcPack *pack);

// Whether `mapc build --draft` wrote it. No ledger has issued a draft's new keys or its revision,
// so a game may show it and load a save on it, but must not save on it.
MAPC_API bool mapc_is_draft(const MapcPack *pack);

// ---- Places ----

typedef enum MapcLevel {
    MAPC_LOCATION,
    MAPC_PROVINCE,
    MAPC_AREA,
    MAPC_REGION,
    MAPC_SUBCONTINENT,
    MAPC_CONTINENT, // a map may have none
    MAPC_LEVEL_COUNT
} MapcLevel;

typedef enum MapcKind { MAPC_LAND, MAPC_IMPASSABLE, MAPC_SEA, MAPC_LAKE, MAPC_KIND_COUNT } MapcKind;

// "location", "land" and so on, as hierarchy.json spells them. "" for any other value.
MAPC_API const char *mapc_level_name(MapcLevel level);
MAPC_API const char *mapc_kind_name(MapcKind kind);

// A live place of any level. A handle of 0 is none. Handles and indexes change from one build of a
// map to the next, so saves hold keys.
//
// Given none, or a handle out of range, a function returns none, "", 0, or the value noted.
typedef struct MapcPlace {
    uint32_t handle;
} MapcPlace;

#define MAPC_NO_INDEX UINT32_MAX

typedef struct MapcPoint {
    int32_t x, y;
} MapcPoint;

// On a map that wraps, x + width passes the map's width where the box crosses the seam.
typedef struct MapcBox {
    int32_t x, y, width, height;
} MapcBox;

// A level's places have the indexes 0 to count - 1, in the order of their keys.
MAPC_API uint32_t mapc_count(const MapcPack *pack, MapcLevel level);
MAPC_API MapcPlace mapc_place(const MapcPack *pack, MapcLevel level, uint32_t index);
MAPC_API uint32_t mapc_index(const MapcPack *pack, MapcPlace place);  // or MAPC_NO_INDEX
MAPC_API MapcLevel mapc_level(const MapcPack *pack, MapcPlace place); // or MAPC_LEVEL_COUNT

// Finds live keys only. For a key from a save, see mapc_resolve().
MAPC_API MapcPlace mapc_find(const MapcPack *pack, MapcLevel level, const char *key);
MAPC_API const char *mapc_key(const MapcPack *pack, MapcPlace place);

// Whether mapc made the name up, for want of a real one.
MAPC_API bool mapc_name_is_invented(const MapcPack *pack, MapcPlace place);

MAPC_API const char *mapc_name(const MapcPack *pack, MapcPlace place); // "" if it has none
MAPC_API uint32_t mapc_id(const MapcPack *pack, MapcPlace place);      // issued once, like the key
MAPC_API MapcKind mapc_kind(const MapcPack *pack, MapcPlace place);    // or MAPC_KIND_COUNT
MAPC_API uint32_t mapc_color(const MapcPack *pack, MapcPlace place); // 0xrrggbb; 0 above a location
MAPC_API MapcPoint mapc_center(const MapcPack *pack, MapcPlace place);
MAPC_API uint32_t mapc_pixels(const MapcPack *pack, MapcPlace place);
MAPC_API MapcBox mapc_box(const MapcPack *pack, MapcPlace place); // the smallest that holds it

MAPC_API MapcPlace mapc_parent(const MapcPack *pack, MapcPlace place);

// The place of that level that holds `place`, which may be itself.
MAPC_API MapcPlace mapc_ancestor(const MapcPack *pack, MapcPlace place, MapcLevel level);

// Children and neighbors come in the order of their keys.
MAPC_API uint32_t mapc_child_count(const MapcPack *pack, MapcPlace place);
MAPC_API MapcPlace mapc_child(const MapcPack *pack, MapcPlace place, uint32_t nth);

typedef enum MapcLink {
    MAPC_LINK_UNKNOWN, // in a pack that does not tell
    MAPC_LINK_LAND,
    MAPC_LINK_RIVER,      // land to land, across a river
    MAPC_LINK_COAST,      // land to a sea or lake, or back
    MAPC_LINK_SEA,        // water to water
    MAPC_LINK_IMPASSABLE, // either end is
    MAPC_LINK_STRAIT,     // in a step with no `border`, or on a border that was made one by hand
    MAPC_LINK_BRIDGE,     // set by hand, on a border or with none
    MAPC_LINK_CANAL,      // the same
    MAPC_LINK_CLOSED,     // a border that was closed by hand: no path crosses it
} MapcLink;

// "land", "river" and so on, as hierarchy.json spells them. "" for any other value.
MAPC_API const char *mapc_link_name(MapcLink link);

typedef struct MapcNeighbor {
    MapcPlace place;
    uint32_t border;   // the pixel sides that the two share
    uint32_t distance; // between their centers, the short way round, in pixels rounded up; >= 1
    MapcLink link;
} MapcNeighbor;

// The places of its own level that it touches, behind closed borders too. Above the locations,
// `link` is the first of these that any part of the border has: land, bridge, river, sea, canal,
// strait, coast, impassable, closed.
MAPC_API uint32_t mapc_neighbor_count(const MapcPack *pack, MapcPlace place);
MAPC_API MapcNeighbor mapc_neighbor(const MapcPack *pack, MapcPlace place, uint32_t nth);

// ---- The game's own data ----

typedef enum MapcDataType {
    MAPC_DATA_INTEGER,
    MAPC_DATA_DECIMAL,
    MAPC_DATA_TEXT,
    MAPC_DATA_BOOLEAN,
    MAPC_DATA_TYPE_COUNT
} MapcDataType;

// "integer", "decimal", "text" or "boolean". "" for any other value.
MAPC_API const char *mapc_data_type_name(MapcDataType type);

// A column of values for the places of one level. A handle of 0 is none, and has no values.
typedef struct MapcData {
    uint32_t handle;
} MapcData;

// A level's columns come in the order of their names.
MAPC_API uint32_t mapc_data_count(const MapcPack *pack, MapcLevel level);
MAPC_API MapcData mapc_data_column(const MapcPack *pack, MapcLevel level, uint32_t nth);
MAPC_API MapcData mapc_data_find(const MapcPack *pack, MapcLevel level, const char *name);

typedef struct MapcDataInfo {
    const char *name;
    MapcLevel level;   // or MAPC_LEVEL_COUNT
    MapcDataType type; // or MAPC_DATA_TYPE_COUNT
    uint32_t decimals; // the digits after a decimal's point, at most 18. Else 0
} MapcDataInfo;

MAPC_API MapcDataInfo mapc_data_info(const MapcPack *pack, MapcData column);

// What does not apply to the column's type, or to a place with no value, is 0 or "".
typedef struct MapcValue {
    bool is_set;
    int64_t number; // exact: an integer, 0 or 1, or a decimal times ten to the column's `decimals`
    double real;    // that integer, boolean or decimal, as near as a double comes
    const char *text;
} MapcValue;

// A place of another level than the column's has no value.
MAPC_API MapcValue mapc_data_value(const MapcPack *pack, MapcData column, MapcPlace place);

// Whole columns, with an item for each index of the level. These two point into the pack. They are
// NULL where there are no items, and a column of text has no numbers. A flag is `is_set`: 0 or 1.
MAPC_API const int64_t *mapc_data_numbers(const MapcPack *pack, MapcData column);
MAPC_API const uint8_t *mapc_data_set_flags(const MapcPack *pack, MapcData column);

// These two fill an array that has room for mapc_count() items.
MAPC_API void mapc_data_reals(const MapcPack *pack, MapcData column, double *reals);
MAPC_API void mapc_data_texts(const MapcPack *pack, MapcData column, const char **texts);

// ---- Geography ----

// A pixel far inside the place, for its name. The center, in a pack that has no labels.
MAPC_API MapcPoint mapc_label_point(const MapcPack *pack, MapcPlace place);

// Terrains have the indexes 0 to count - 1, in the order of their names.
MAPC_API uint32_t mapc_terrain_count(const MapcPack *pack);
MAPC_API const char *mapc_terrain_name(const MapcPack *pack, uint32_t terrain);

// The commonest, or MAPC_NO_INDEX.
MAPC_API uint32_t mapc_terrain(const MapcPack *pack, MapcPlace place);

MAPC_API bool mapc_has_elevation(const MapcPack *pack);
MAPC_API int32_t mapc_elevation(const MapcPack *pack, MapcPlace place); // the mean, in metres

// Whether it is ground that touches a sea. A lake does not count, nor does a closed coast.
MAPC_API bool mapc_is_coastal(const MapcPack *pack, MapcPlace place);

typedef struct MapcPort {
    MapcPlace sea;   // a location; none if there is no port
    MapcPoint point; // a pixel of that sea, at the shore
} MapcPort;

// Every coastal location has one.
MAPC_API MapcPort mapc_port(const MapcPack *pack, MapcPlace location);

typedef struct MapcStrait {
    MapcPlace place;      // the location on the other side
    MapcPlace through;    // the water, or the ground between waters; may be none if added by hand
    MapcPoint start, end; // a pixel on this side, and one on the other
    uint32_t distance;    // as a neighbor's
} MapcStrait;

// A strait is listed at both of its ends, in the order of the other end's key. So are the
// bridges and canals between locations that do not touch.
MAPC_API uint32_t mapc_strait_count(const MapcPack *pack, MapcPlace location);
MAPC_API MapcStrait mapc_strait(const MapcPack *pack, MapcPlace location, uint32_t nth);

// Which of the three it is.
MAPC_API MapcLink mapc_strait_link(const MapcPack *pack, MapcPlace location, uint32_t nth);

// A border between two locations, from one meeting of borders to the next, or else a ring whose
// last point is its first. Lines meet only at their ends, and never cross the seam.
typedef struct MapcLine {
    MapcPlace left, right; // as you follow its points on a screen. `left` has the earlier key
    uint32_t point_count;
} MapcLine;

// The pixel x,y reaches from x,y to x + 1, y + 1. A border has only whole and half numbers.
typedef struct MapcVertex {
    float x, y;
} MapcVertex;

typedef struct MapcLineRange {
    uint32_t first, count;
} MapcLineRange;

// Lines have the indexes 0 to count - 1. Those of one pair of neighbors stand together.
MAPC_API uint32_t mapc_line_count(const MapcPack *pack);
MAPC_API MapcLine mapc_line(const MapcPack *pack, uint32_t line);
MAPC_API MapcLineRange mapc_lines_between(const MapcPack *pack, MapcPlace a, MapcPlace b);

// `points` has room for the line's `point_count`.
MAPC_API void mapc_line_points(const MapcPack *pack, uint32_t line, MapcVertex *points);

// ---- Rivers ----

// A stretch of river. It never crosses the seam: there it ends, and another starts at the other
// edge. One from GeoJSON runs the way that its line does. One from a picture runs either way, from
// an end, a fork or a change of size to the next.
typedef struct MapcRiver {
    const char *name;     // "" if it has none. Many stretches may share one
    uint32_t size;        // from 1 for a brook to 255, by its rank or the strength of its color
    uint32_t width;       // in pixels, as a picture has it. 1 from GeoJSON
    uint32_t point_count; // at least 2
} MapcRiver;

// Rivers have the indexes 0 to count - 1, the largest first. An index out of range has no points.
MAPC_API uint32_t mapc_river_count(const MapcPack *pack);
MAPC_API MapcRiver mapc_river(const MapcPack *pack, uint32_t river);

// `points` has room for the river's `point_count`. They lie on the map, at eighths of a pixel.
MAPC_API void mapc_river_points(const MapcPack *pack, uint32_t river, MapcVertex *points);

// ---- Heights ----

// Whether the pack has a height for each pixel. If not, every height is 0, though it may still have
// the means that mapc_elevation() gives.
MAPC_API bool mapc_has_heights(const MapcPack *pack);

typedef struct MapcHeightRange {
    float lowest, highest;
} MapcHeightRange;

// No height lies outside it.
MAPC_API MapcHeightRange mapc_height_range(const MapcPack *pack);

// In metres, at the middle of a pixel. Off the map it is that of the nearest pixel, so that a mesh
// needs no special edge. On a map that wraps, any x is on it.
MAPC_API float mapc_height_at(const MapcPack *pack, int32_t x, int32_t y);

// Writes the height of every `step`th pixel of every `step`th row of `box`, from its corner on. So
// a row has (box.width + step - 1) / step heights, and `stride` is at least that. Row r starts at
// heights[r * stride]. A step below 1 writes nothing.
MAPC_API void mapc_heights(const MapcPack *pack, MapcBox box, int32_t step, float *heights,
                           size_t stride);

// ---- Pixels ----

// None off the map. On a map that wraps, any x is on it.
MAPC_API MapcPlace mapc_location_at(const MapcPack *pack, int32_t x, int32_t y);

// Writes the index of the location at each pixel of `box`, and MAPC_NO_INDEX off the map. Row r
// starts at indexes[r * stride], and `stride` is at least the box's width.
MAPC_API void mapc_decode(const MapcPack *pack, MapcBox box, uint32_t *indexes, size_t stride);

// The same for every `step`th pixel of every `step`th row, from the pixel box.x, box.y. The box's
// width and height count samples. A step below 1 counts as 1.
MAPC_API void mapc_decode_sampled(const MapcPack *pack, MapcBox box, int32_t step,
                                  uint32_t *indexes, size_t stride);

// ---- Paths ----

// The memory for searches on one pack. Each thread needs its own. Destroy it before the pack.
typedef struct MapcPathfinder MapcPathfinder;

// Allocates, so that searches need not. NULL on failure.
MAPC_API MapcPathfinder *mapc_pathfinder_create(const MapcPack *pack, MapcError *error);

// Takes NULL too.
MAPC_API void mapc_pathfinder_destroy(MapcPathfinder *pathfinder);

// Sets of kinds: bit k stands for the MapcKind k.
#define MAPC_BY_LAND (1U << MAPC_LAND)
#define MAPC_BY_SEA (1U << MAPC_SEA | 1U << MAPC_LAKE)

// Add it to a set of kinds to let a step cross a strait. Bridges and canals need no such leave.
// Across any of the three, a step may lead to a location that is no neighbor.
#define MAPC_BY_STRAIT (1U << 16)

// The cost of a step that cannot be taken.
#define MAPC_BLOCKED UINT32_MAX

typedef struct MapcTravel {
    uint32_t kinds; // those that a step may enter. The start may be of any kind

    // The cost of the step from `from` to a neighbor. If this is NULL, a step costs its distance.
    uint32_t (*cost)(void *context, MapcPlace from, MapcNeighbor to);
    void *context;

    // A promise that no step costs less than this times its distance, which speeds up the search.
    // 0 is always safe. If the promise is broken, the path may not be the cheapest.
    uint32_t least_cost_per_pixel;
} MapcTravel;

typedef struct MapcPath {
    const MapcPlace *places; // both ends included; good until the pathfinder's next search
    uint32_t count;          // 0 if there is no way
    uint64_t cost;
} MapcPath;

// The cheapest way between two locations. Among equally cheap ones the choice is always the same,
// whatever was searched before. A NULL `travel` means by land and strait, by distance.
MAPC_API MapcPath mapc_find_path(MapcPathfinder *pathfinder, MapcPlace from, MapcPlace to,
                                 const MapcTravel *travel);

// The step between two locations, as `cost` is told it: over their border, or else by a strait, a
// bridge or a canal. Its place is none if there is neither, or the border is closed.
MAPC_API MapcNeighbor mapc_step(const MapcPack *pack, MapcPlace from, MapcPlace to);

// ---- Saves made on an older map ----

typedef enum MapcLineage {
    MAPC_REVISION_SAME,    // the pack's own
    MAPC_REVISION_OLDER,   // one that led to it, on either side of any merge: the save loads
    MAPC_REVISION_UNKNOWN, // newer, on a branch that is not merged, or of another map: refuse it
} MapcLineage;

// How a save's revision id stands to this pack. For an unknown one, `error` gets the refusal.
MAPC_API MapcLineage mapc_lineage(const MapcPack *pack, uint64_t revision, MapcError *error);

typedef enum MapcKeyStatus {
    MAPC_KEY_UNKNOWN, // never issued
    MAPC_KEY_LIVE,
    MAPC_KEY_RETIRED,
    MAPC_KEY_DORMANT, // off the map for now, and it may come back
} MapcKeyStatus;

// "unknown", "live", "retired" or "dormant".
MAPC_API const char *mapc_key_status_name(MapcKeyStatus status);

typedef struct MapcResolved {
    MapcKeyStatus status;
    MapcPlace place; // a live key's own, or a retired key's live heir if it has one; else none
} MapcResolved;

// Follows heirs through any number of revisions.
MAPC_API MapcResolved mapc_resolve(const MapcPack *pack, MapcLevel level, const char *key);

// The retired and dormant keys of a level, in order. "" if `nth` is out of range.
MAPC_API uint32_t mapc_former_count(const MapcPack *pack, MapcLevel level);
MAPC_API const char *mapc_former_key(const MapcPack *pack, MapcLevel level, uint32_t nth);

typedef struct MapcSavedKey {
    MapcKeyStatus status;
    MapcPlace place;

    // How many different keys of the list fall to `place`, this one included; 0 if it is none.
    // Above 1, the game must choose among their states, or join them.
    uint32_t sharers;

    // Where in the list the first choice among those stands: the live key itself if it is listed,
    // else the earliest. An entry without a place is its own first choice.
    uint32_t first_choice;
} MapcSavedKey;

// Resolves `count` keys of one level into `results`. A key may be listed more than once.
// Allocates for the time of the call. False on failure.
MAPC_API bool mapc_resolve_all(const MapcPack *pack, MapcLevel level, const char *const *keys,
                               uint32_t count, MapcSavedKey *results, MapcError *error);

// The older key, live or not, that this key's ground was taken from. NULL if there is none.
MAPC_API const char *mapc_origin(const MapcPack *pack, MapcLevel level, const char *key);

// For each index of `level`, the key that a save made at `revision` knew that ground by: the
// place's own if it was issued by then, else the first that was along its chain of origins, else
// NULL. `keys` has room for mapc_count() of them. Allocates for the time of the call. False on
// failure, as for an unknown revision.
MAPC_API bool mapc_keys_at(const MapcPack *pack, MapcLevel level, uint64_t revision,
                           const char **keys, MapcError *error);

// ---- Shares of ground ----

typedef enum MapcShareSide {
    MAPC_SHARES_FROM, // the keys that its ground was taken from, when it was issued
    MAPC_SHARES_TO,   // the keys that got its ground, when it retired
} MapcShareSide;

typedef struct MapcShare {
    const char *key; // of the same level; it may have retired since
    uint32_t pixels;
    uint32_t whole; // with MAPC_SHARES_FROM: all the pixels that `key` had until then. Else 0
} MapcShare;

// The largest first. Ground passes only to ground, and water to water. A key has shares only of
// what happened while its ledger had outlines.
MAPC_API uint32_t mapc_share_count(const MapcPack *pack, MapcLevel level, const char *key,
                                   MapcShareSide side);
MAPC_API MapcShare mapc_share(const MapcPack *pack, MapcLevel level, const char *key,
                              MapcShareSide side, uint32_t nth);

// Divides a save's amounts, such as people, among the places of one level as they are now. It
// serves one thread at a time. Destroy it before the pack.
typedef struct MapcDivider MapcDivider;

// For a save made at `revision`, which has an amount for each of `count` keys. They need not
// outlive the call. Allocates, so that dividing need not. NULL on failure, as for an unknown
// revision.
MAPC_API MapcDivider *mapc_divider_create(const MapcPack *pack, MapcLevel level, uint64_t revision,
                                          const char *const *keys, uint32_t count,
                                          MapcError *error);

// Takes NULL too.
MAPC_API void mapc_divider_destroy(MapcDivider *divider);

// Goes through the revisions since the save. A new place takes from each donor in proportion to
// the ground that it took. A retired one's amount is divided among those that got its ground, or
// else goes to its heir.
//
// `saved` has an amount for each of the keys, and `amounts` gets one for each index of the level.
// Returns what is left over: the amounts of keys that are unknown, dormant or without a heir, and
// what a place got beyond the range of int64_t. With that, unless it is beyond the range itself,
// the total stays exactly.
MAPC_API int64_t mapc_divide(MapcDivider *divider, const int64_t *saved, int64_t *amounts);

#ifdef __cplusplus
}
#endif

#endif
