// The steps of geography_describe(), each in the file of its name.
#pragma once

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

// A LinkType for each link. `rivers` has no runs on a map without any.
uint8_t *links_classify(Arena *arena, const Atlas *atlas, const RunMap *rivers,
                        const PlacedLinks *by_hand);

// Disjoint sets of the locations, in which neighbors are joined if both are of the `kinds`.
// Bit k of those stands for the Kind k. With `by_hand`, a closed border joins none.
uint32_t *links_join(Arena *arena, const Atlas *atlas, uint32_t kinds, const PlacedLinks *by_hand);

// A port for each location. It lies on the largest body of sea that the location touches, in the
// sea location with the longest share of its coast, as near to its center as can be. A closed coast
// has none.
Port *ports_place(Arena *arena, const Shores *shores, const PlacedLinks *by_hand);

typedef struct {
    const Shore *from, *to;
    Crossing crossing;
} Narrows;

typedef VEC(Narrows) NarrowsList;

// Those of land locations that do not touch, with at most `reach` pixels between them, from the
// closest up. It is not known yet that those pixels are water.
NarrowsList crossings_find(Arena *arena, const Shores *shores, int32_t reach);

// The side of a square as large as the median land location. 0 on a map without land.
int32_t straits_usual_width(Arena *arena, const Atlas *atlas);

// The location that is ground or water like `kind` halfway between two pixels, or else one on the
// straight way, or NONE.
uint32_t straits_between(const Atlas *atlas, Point from, Point to, Kind kind);

// Adds those within the geography's reach, in no order. Islets of fewer than `min_pixels` have
// none.
void straits_find(Arena *arena, const Shores *shores, uint32_t min_pixels, Geography *geography);

// Changes the straits that were found as the map file says and then as the links do, and puts them
// in their order. Also fills in the geography's `hand_links`.
void strait_rules_apply(Arena *arena, const Shores *shores, const MapFile *map,
                        const Ledger *ledger, const PlacedLinks *by_hand, Geography *geography,
                        Diagnostics *diags);

// Sets each `terrain` to the one that most of the place's pixels have, of those that have any.
// A tie goes to the first name.
void relief_find_terrain(Arena *scratch, const Atlas *atlas, const RunMap *terrain,
                         PlaceFacts *const *facts);

// Sets each `elevation`.
void relief_find_elevation(Arena *scratch, const Atlas *atlas, const Elevation *elevation,
                           PlaceFacts *const *facts);

// Sets each `label`.
void labels_place(Arena *scratch, const Atlas *atlas, PlaceFacts *const *facts);

// Fills in the geography's `warned` and `to_review`, and sums each sort up in one warning. It needs
// the straits.
void map_warnings_find(Arena *arena, const Atlas *atlas, const MapFile *map, int32_t usual_width,
                       const PlacedLinks *by_hand, Geography *geography, Diagnostics *diags);

// Warns of each hand-painted location that has a part far from the rest.
void stray_parts_warn(Arena *scratch, const Atlas *atlas, const Surface *surface,
                      int32_t usual_width, Diagnostics *diags);

// Warns of the seas that a neck of ground parts from a larger one. It needs the straits.
// What it adds to the geography's `to_review` lasts as long as `diags`.
void cut_off_seas_warn(Arena *scratch, const Shores *shores, const MapFile *map,
                       Geography *geography, int32_t usual_width, Diagnostics *diags);

// The middle lines of what a picture has on the ground, with a point for each pixel.
RiverLines river_trace(Arena *arena, const Atlas *atlas, const RunMap *picture);

// From the surface's picture of rivers, or else from its lines.
RiverLines rivers_describe(Arena *arena, Arena *scratch, const Atlas *atlas, const Surface *surface,
                           bool is_picture);
