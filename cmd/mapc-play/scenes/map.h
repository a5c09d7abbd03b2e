// What the two files of the map's scene share.
#pragma once

#include "scenes/controls.h"
#include "scenes/prompt.h"
#include "scenes/scenes.h"

typedef struct {
    MapcScene *scene;
    App *app;
    MapcWorkers *workers;
    World *world;
    MapView *view;
    Controls controls;
    int64_t notice_left;
    uint64_t ticks;    // that have been played
    MapcFault failure; // of the last tick, if it failed

    // For a script.
    Prompt prompt;
    int64_t watched; // by the real clock, since a headless game's is simulated
} MapScene;

// Shows a short text, and more after it, for a while.
void map_notify(MapScene *map, const char *text, const char *more);

// Shows it, and writes it to the notes.
void map_report(MapScene *map, const MapcFault *fault);

// The first takes input while the prompt is open, and the second at other times.
void map_type_command(MapScene *map, MapcInput event);
void map_tell_script(MapScene *map, MapcInput event);

// Once in each frame.
void map_update_script(MapScene *map);
