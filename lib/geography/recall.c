#include "geography/recall.h"

#include "geography/borders.h"
#include "geography/steps.h"
#include "geography/straits.h"

static Shores find_shores(Arena *arena, const Atlas *atlas, int32_t strait_reach) {
    Bands bands = bands_cut(arena, atlas, 1, NULL);
    return borders_find_shores(arena, &bands, strait_reach);
}

Geography *geography_recall_links(Arena *arena, const Atlas *atlas, const Ledger *ledger) {
    Geography *geography = NEW(arena, Geography, 1);
    Arena *scratch = arena_child(arena);
    Diagnostics told_by_build = {.arena = scratch};
    PlacedLinks by_hand = hand_links_place(scratch, atlas, ledger, (Edits){0}, &told_by_build);
    geography->link_types = links_classify(arena, atlas, NULL, &by_hand);
    if (by_hand.list.count) {
        Shores shores = find_shores(scratch, atlas, 0);
        strait_rules_apply(arena, &shores, &(MapFile){0}, ledger, &by_hand, geography,
                           &told_by_build);
    }
    arena_destroy(scratch);
    return geography;
}

// Of the links that were set by hand, only these keep anyone from a place.
static PlacedLinks closed_borders(Arena *arena, const Atlas *atlas, const Geography *geography) {
    uint32_t count = atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]];
    PlacedLinks closed = {.of_border = NEW_RAW(arena, uint8_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        closed.of_border[i] =
            geography->link_types[i] == LINK_CLOSED ? HAND_LINK_CLOSED : HAND_LINK_AUTO;
    }
    return closed;
}

void geography_recall_warnings(Arena *arena, const Atlas *atlas, const MapFile *map,
                               Geography *geography) {
    Arena *scratch = arena_child(arena);
    Diagnostics told_by_build = {.arena = arena};
    int32_t usual_width = straits_usual_width(scratch, atlas);
    PlacedLinks closed = closed_borders(scratch, atlas, geography);
    map_warnings_find(arena, atlas, map, usual_width, &closed, geography, &told_by_build);
    Shores shores = find_shores(scratch, atlas, straits_reach(map, usual_width));
    PlaceWarnings seas =
        cut_off_seas_warn(scratch, &shores, map, geography->straits, usual_width, &told_by_build);
    FOR_VALUES (warning, seas) {
        PUSH(arena, geography->to_review, warning);
    }
    arena_destroy(scratch);
}
