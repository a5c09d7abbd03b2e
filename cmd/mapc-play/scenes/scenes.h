// The game's three scenes, and what passes between them.
#pragma once

#include "view/map_view.h"

#define UNTIL_STOPPED UINT64_MAX
#define DEFAULT_SAVE "mapc-play.save"

typedef struct {
    const char *pack;
    CampaignStart start;
    const char *save, *record; // written at the end; either may be NULL
    uint64_t ticks;            // to run, or UNTIL_STOPPED
    bool headless;
    int32_t width, height; // of the window
    size_t tile_budget;    // in bytes, or 0 for the runtime's default
    bool wait_for_tiles;   // so that frames are the same in every run
} Settings;

typedef struct {
    bool played;   // false if it was stopped while it loaded
    bool diverged; // from the replay, at `tick`
    uint64_t tick, hash;
    uint64_t frames, dropped;
} RunResult;

// MapcServices.game points to one.
typedef struct {
    Settings settings;
    FILE *notes; // for warnings
    RunResult result;
} App;

// The loading scene shares it as "world".
typedef struct {
    MapcPack *pack;
    Shallows *shallows; // NULL if headless
    MapcTiles *tiles;   // likewise
    Campaign *campaign;
} World;

// The map scene shares its MapView as "view". The pause scene wakes it with one of these.
typedef enum { CHOICE_RESUME, CHOICE_SAVE, CHOICE_LOAD, CHOICE_QUIT, CHOICE_COUNT } MenuChoice;

extern const MapcSceneType LOADING_SCENE, MAP_SCENE, PAUSE_SCENE;
