// The steps of geography_describe(), each in the file that its name begins with.
#pragma once

#include "geography/bands.h"
#include "geography/shores.h"
#include "ledger/ledger.h"
#include "model/edit.h"
#include "model/geography.h"
#include "model/surface.h"

typedef struct {
    uint32_t from, to; // from < to
    HandLinkType type;
    const Edit *line; // that has just set it on this very map, or NULL
} PlacedLink;

typedef struct {
    VEC(PlacedLink) list; // none is `auto`, and no two have the same ends
    uint8_t *of_border;   // a HandLinkType for each of the atlas's `neighbors.links`
} PlacedLinks;

// The latest link of each pair, with the heirs of its ends. Warns of those that no longer fit.
PlacedLinks hand_links_place(Arena *arena, const Atlas *atlas, const Ledger *ledger, Edits edits,
                             Diagnostics *diags);

void hand_link_warn(const Ledger *ledger, HandLink link, const char *reason, Diagnostics *diags);

static inline bool is_closed(const PlacedLinks *by_hand, const Atlas *atlas, const Link *link) {
    return by_hand->of_border[link - atlas->neighbors.links] == HAND_LINK_CLOSED;
}

// Not for `auto`.
static inline LinkType link_type_by_hand(HandLinkType type) {
    static const LinkType TYPES[HAND_LINK_TYPE_COUNT] = {[HAND_LINK_STRAIT] = LINK_STRAIT,
                                                         [HAND_LINK_BRIDGE] = LINK_BRIDGE,
                                                         [HAND_LINK_CANAL] = LINK_CANAL,
                                                         [HAND_LINK_RIVER] = LINK_RIVER,
                                                         [HAND_LINK_CLOSED] = LINK_CLOSED};
    return TYPES[type];
}

// For each link, how many of its sides have a river on either hand.
uint32_t *links_measure_rivers(Arena *arena, const Bands *bands, const RunMap *rivers);

// A LinkType for each link. `river_sides` is NULL on a map without rivers.
uint8_t *links_classify(Arena *arena, const Atlas *atlas, const uint32_t *river_sides,
                        const PlacedLinks *by_hand);

// Disjoint sets of the locations, in which neighbors are joined if both are of the `kinds`.
// Bit k of those stands for the Kind k. With `by_hand`, a closed border joins none. Each location
// leads straight to the first of its set.
uint32_t *links_join(Arena *arena, const Atlas *atlas, const uint8_t *kind_of, uint32_t kinds,
                     const PlacedLinks *by_hand);

// A port for each location. It lies on the largest body of sea that the location touches, in the
// sea location with the longest share of its coast, as near to its center as can be. A closed coast
// has none.
Port *ports_place(Arena *arena, const Shores *shores, const PlacedLinks *by_hand);

// Where a strait could be, from the shortest up: over at most `reach` pixels of open water, between
// land locations that neither touch nor share a neighbor on land. Islets of fewer than `min_pixels`
// have none. `masses` are links_join() of the land.
Straits crossings_find(Arena *arena, const Bands *bands, const Shores *shores,
                       const uint32_t *masses, int32_t reach, uint32_t min_pixels);

// The side of a square as large as the median land location. 0 on a map without land.
int32_t straits_usual_width(Arena *arena, const Atlas *atlas);

// The location that is ground or water like `kind` halfway between two pixels, or else one on the
// straight way, or NONE.
uint32_t ways_between(const Atlas *atlas, Point from, Point to, Kind kind);

// A run of the water that a crossing from that shore leads through. NONE if ground is in the way.
uint32_t ways_through(const Shores *shores, const Shore *from, Crossing crossing);

// Whether it lies on fewer than `min_pixels`, apart from its location's center. Such a rock may be
// far from the rest, and would let armies leap.
bool ways_shun_islet(const Atlas *atlas, const Shore *shore, uint32_t min_pixels);

// Those within `reach`, in no order.
Straits straits_find(Arena *arena, const Bands *bands, const Shores *shores, int32_t reach,
                     uint32_t min_pixels);

// Changes the straits that were found as the map file says and then as the links do, and puts them
// in their order. Also fills in the geography's `hand_links`.
void strait_rules_apply(Arena *arena, const Shores *shores, const MapFile *map,
                        const Ledger *ledger, const PlacedLinks *by_hand, Geography *geography,
                        Diagnostics *diags);

// Sets each `terrain` to the one that most of the place's pixels have, of those that have any.
// A tie goes to the first name.
void relief_find_terrain(Arena *scratch, const Bands *bands, const RunMap *terrain,
                         PlaceFacts *const *facts);

// Sets each `elevation`.
void relief_find_elevation(Arena *scratch, const Bands *bands, const Elevation *elevation,
                           PlaceFacts *const *facts);

// Sets each `label`.
void labels_place(Arena *scratch, const Bands *bands, PlaceFacts *const *facts);

// Fills in the geography's `warned` and `to_review`, and sums each sort up in one warning. It needs
// the straits.
void map_warnings_find(Arena *arena, const Atlas *atlas, const MapFile *map, int32_t usual_width,
                       const PlacedLinks *by_hand, Geography *geography, Diagnostics *diags);

// Warns of each hand-painted location that has a part far from the rest.
void stray_parts_warn(Arena *scratch, const Atlas *atlas, const Surface *surface,
                      int32_t usual_width, Diagnostics *diags);

// Warns of the seas that a neck of ground parts from a larger one. Returns them for review, in the
// arena of `diags`.
PlaceWarnings cut_off_seas_warn(Arena *scratch, const Shores *shores, const MapFile *map,
                                Straits straits, int32_t usual_width, Diagnostics *diags);

// The middle lines of the `ink`, with a point for each pixel. `picture` gives their sizes.
RiverLines river_trace(Arena *arena, const RunMap *picture, const RunMap *ink);

// From the surface's picture of rivers, or else from its lines.
RiverLines rivers_describe(Arena *arena, Arena *scratch, const Bands *bands, const Surface *surface,
                           bool is_picture);
