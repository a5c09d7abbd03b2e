// The whole game on a headless platform that draws, driven by the mouse and the keys, and judged by
// its pixels and its files.
#pragma once

#include "play.h"

enum { WIDTH = 800, HEIGHT = 500, FPS = 5 };

typedef struct {
    App app;
    MapcPlatform platform;
    MapcScheduler *scheduler;
    MapcFault fault;
} Session;

// All land: the area Home, 200 x 100, in the middle of Abroad. A game opens on it at a zoom of 2.
const char *plain_pack(void);

// Runs until the map shows. It saves to "save" in the scratch folder.
Session *start_session(Settings settings);

// It must have had no fault.
RunResult finish(Session *session);

void frames(Session *session, int count);
bool is_running(const Session *session, const MapcSceneType *scene);
void send_input(Session *session, MapcInputKind kind, int32_t code, int32_t x, int32_t y);

// These two also run a frame.
void type(Session *session, const char *keys);
void click(Session *session, int32_t button, int32_t x, int32_t y);

uint32_t pixel(Session *session, int32_t x, int32_t y);
bool is_red(uint32_t color);
uint32_t red_pixels(Session *session);
