// Changes to single pixels of a map, and the harm that each would do.
#pragma once

#include "base/table.h"
#include "model/geography.h"

enum { HOI4_TOO_SMALL = 8 }; // pixels in a province

typedef struct {
    Point point;
    uint32_t owner;
    uint32_t turns; // how often the pixel has changed
} PixelChange;

// Flags, of which each outweighs all below it.
typedef enum {
    HARM_NEW_SHORE = 1,     // ground meets a sea that it did not meet
    HARM_OTHER_KIND = 2,    // the pixel changes its kind
    HARM_PARTS = 4,         // two neighbors no longer touch
    HARM_MOVES_COAST = 8,   // ground becomes water, or water ground
    HARM_TAKES_CENTER = 16, // the pixel is the location's center
    HARM_TOO_SMALL = 32,    // the location is left with fewer pixels than the game wants
    HARM_CUTS = 64,         // the location falls in two, or is left with a lone pixel
    HARM_JOINS = 128,       // a location gets its first coast, or a strait's ends touch
} Harm;

typedef struct {
    Arena *arena;
    const AtlasPlace *places;
    RunMap map;      // without the changes. It wraps
    int64_t *pixels; // by location
    int32_t *shores; // by location: the pixel sides that it has between ground and sea
    VEC(PixelChange) changes;
    Table changed; // from a pixel to its change
    Table straits; // their ends
    Table pairs;   // from two locations to the length of their border
    VEC(int32_t) borders;
} Retouch;

Retouch retouch_begin(Arena *arena, const Atlas *atlas, Straits straits);

// The pixel as it is now. Its owner is NONE above and below the map.
PixelChange retouch_at(const Retouch *retouch, Point point);

static inline Point retouch_moved(const Retouch *retouch, Point point, int32_t dx, int32_t dy) {
    return (Point){canvas_column(retouch->map.canvas, point.x + dx), point.y + dy};
}

// The flags of all that giving the pixel to another location would do.
uint32_t retouch_harm(const Retouch *retouch, PixelChange change);

void retouch_change(Retouch *retouch, PixelChange change);

// The map with all the changes.
RunMap retouch_finish(const Retouch *retouch);
