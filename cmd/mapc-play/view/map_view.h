// All that the player sees of a campaign. Nothing here touches the state.
#pragma once

#include "rules/campaign.h"
#include "view/location_buffer.h"

// A mode is this, or the level to color by.
#define MODE_OWNER MAPC_LEVEL_COUNT

typedef struct {
    const MapcPack *pack;
    MapcTiles *tiles;
    const Shallows *shallows;
    MapcWorkers *workers;
    Camera camera;
    MapcLevel mode;
    MapcPlace picked;    // a location, or none
    MapcEntity army;     // the selected one, which may be stale
    char notice[300];    // or ""
    bool wait_for_tiles; // rather than draw stand-ins

    LocationBuffer buffer;
    RouteFinder *finder;
} MapView;

// `tiles` and `shallows` may be NULL if it is never drawn. NULL if memory ran out.
MapView *map_view_create(const MapcPack *pack, MapcTiles *tiles, const Shallows *shallows,
                         MapcWorkers *workers, int32_t width, int32_t height);
void map_view_destroy(MapView *view);

// Waits for the tiles in sight, so that a game does not open on stand-ins.
void map_view_load_tiles(MapView *view);

// `fraction` is the loop's. False if memory ran out.
bool map_view_draw(MapView *view, const Campaign *campaign, MapcFrame frame, MapcPace pace,
                   float fraction);

MapcPlace map_view_location_at(const MapView *view, Vec2 in_window);

// The nearest within reach of a click, or none. The player's own come first.
MapcEntity map_view_army_at(const MapView *view, const Board *board, Vec2 in_window);

// Where on the map to draw an army: between its places in the previous tick and in this one.
Vec2 army_spot(const Board *board, MapcEntity army, float fraction);

// The layers of map_view_draw(), from the bottom.
void draw_locations(const MapView *view, const Board *board, MapcFrame frame);
void draw_names(const MapView *view, const Board *board, MapcFrame frame);
void draw_armies(const MapView *view, const Campaign *campaign, MapcFrame frame, float fraction);
void draw_panels(const MapView *view, const Campaign *campaign, MapcFrame frame, MapcPace pace);

// A place's name if the font can draw it, else its key.
const char *legible_title(const MapcPack *pack, MapcPlace place);

// Likewise a realm's name, else its number.
MapcLabel realm_title(const Board *board, uint32_t realm);

// The side of a location of the mean size, in window pixels.
float map_view_location_side(const MapView *view);
