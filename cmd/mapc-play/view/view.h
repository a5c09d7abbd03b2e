// All that the player sees of a match. Nothing here touches the state.
#pragma once

#include "rules/match.h"
#include "view/tracing.h"

// A mode is this, or the level to color by.
#define MODE_OWNER MAPC_LEVEL_COUNT

typedef struct {
    uint32_t color;
    uint32_t group; // a strong border runs between locations of different groups
    MapcKind kind;  // MAPC_KIND_COUNT off the map
    bool picked;
} Paint;

typedef struct {
    const MapcPack *pack;
    const Shore *shore;
    MapcWorkers *workers;
    Camera camera;
    MapcLevel mode;
    MapcPlace picked; // a location, or none
    MapcEntity army;  // the selected one, which may be stale
    char notice[300]; // or ""

    Tracing tracing;
    Paint *paints; // for each location, and one more for off the map
    Scout *scout;
} View;

// NULL if memory ran out.
View *view_create(const MapcPack *pack, const Shore *shore, MapcWorkers *workers, int32_t width,
                  int32_t height);
void view_destroy(View *view);

// `fraction` is the loop's. False if memory ran out.
bool view_draw(View *view, const Match *match, MapcFrame frame, MapcPace pace, float fraction);

MapcPlace view_location_at(const View *view, Spot in_window);

// The nearest within a finger's width, or none. The player's own come first.
MapcEntity view_army_at(const View *view, const Board *board, Spot in_window);

// Where on the map to draw an army: between its places in the previous tick and in this one.
Spot army_spot(const Board *board, MapcEntity army, float fraction);

// The layers of view_draw(), from the bottom.
void draw_ground(View *view, const Board *board, MapcFrame frame);
void draw_names(const View *view, const Board *board, MapcFrame frame);
void draw_armies(const View *view, const Match *match, MapcFrame frame, float fraction);
void draw_panels(const View *view, const Match *match, MapcFrame frame, MapcPace pace);

// A place's name if the font can draw it, else its key.
const char *legible_title(const MapcPack *pack, MapcPlace place);

// Likewise a realm's name, else its number.
MapcLabel realm_title(const Board *board, uint32_t realm);

// The side of a location of the mean size, in window pixels.
float view_grain(const View *view);
