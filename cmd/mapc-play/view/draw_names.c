// Writes names across the realms, or across the places of the level that is shown.
#include "view/font.h"
#include "view/map_view.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NAMES = 96,    // each is compared with all before it, and more would hide the map
    MOST_PLACES = 1024, // that are tried: enough to fill those names
    SAMPLE_STEP = 8,    // window pixels: finer than any name needs, at a 64th of the work
    LEAST_SIDE = 40,    // of a place in window pixels: a smaller one has room for few names
    NAME_GAP = 6,       // so that two names do not read as one
};

typedef struct {
    MapcFrame frame;
    Vec2 middles[MOST_NAMES], sizes[MOST_NAMES];
    uint32_t count;
} NameLayout;

// `side` is that of a square as large as the place. A name is left out rather than crowded in.
// A large one stays within that square, and a small one may stick out a little.
static void write_name(NameLayout *names, const char *name, Vec2 middle, float side) {
    TextStyle style = {
        .size = LARGE_TEXT, .color = 0xd0141a22, .align = ALIGN_MIDDLE, .spacing = 2};
    if (text_width(style, name) > side * 0.9F) {
        style = (TextStyle){.size = SMALL_TEXT, .color = 0xf0141a22, .align = ALIGN_MIDDLE};
    }
    Vec2 size = {text_width(style, name), style.size};
    if (size.x > side * 1.5F || names->count == MOST_NAMES ||
        !frame_holds(names->frame, middle, 0)) {
        return;
    }
    for (uint32_t i = 0; i < names->count; i++) {
        if (fabsf(middle.x - names->middles[i].x) < (size.x + names->sizes[i].x) / 2 + NAME_GAP &&
            fabsf(middle.y - names->middles[i].y) < (size.y + names->sizes[i].y) / 2 + NAME_GAP) {
            return;
        }
    }
    names->middles[names->count] = middle;
    names->sizes[names->count++] = size;
    Vec2 top = {middle.x, middle.y - style.size / 2};
    TextStyle halo = style;
    halo.color = 0x48fff8e6;
    halo.spread = 2;
    draw_text(names->frame, top, halo, name);
    draw_text(names->frame, top, style, name);
}

typedef struct {
    float samples;
    Vec2 sum;
    Vec2 anchor; // the sample that is nearest to the mean
    float gap;
} RealmExtent;

static uint32_t location_under(const MapView *view, int32_t x, int32_t y) {
    return view->buffer.pixels[(size_t)y * (size_t)view->camera.width + (size_t)x].location;
}

static Vec2 mean_of(const RealmExtent *extent) {
    return (Vec2){extent->sum.x / extent->samples, extent->sum.y / extent->samples};
}

static void sample_realms(const MapView *view, const Board *board, RealmExtent *extents,
                          bool anchoring) {
    for (int32_t y = 0; y < view->camera.height; y += SAMPLE_STEP) {
        for (int32_t x = 0; x < view->camera.width; x += SAMPLE_STEP) {
            Vec2 spot = {(float)x, (float)y};
            uint32_t location = location_under(view, x, y);
            RealmExtent *extent = &extents[location == MAPC_NO_INDEX ? 0 : board->owner[location]];
            if (!anchoring) {
                *extent = (RealmExtent){extent->samples + 1,
                                        {extent->sum.x + spot.x, extent->sum.y + spot.y},
                                        spot,
                                        INFINITY};
                continue;
            }
            float gap = fabsf(spot.x - mean_of(extent).x) + fabsf(spot.y - mean_of(extent).y);
            if (gap < extent->gap) {
                extent->anchor = spot;
                extent->gap = gap;
            }
        }
    }
}

// A realm's name stands in the middle of the part that is in sight.
static void name_realms(const MapView *view, const Board *board, NameLayout *names) {
    RealmExtent extents[MAX_REALMS + 1] = {{0}};
    sample_realms(view, board, extents, false);
    sample_realms(view, board, extents, true);
    for (uint32_t realm = 1; realm <= MAX_REALMS; realm++) {
        const RealmExtent *extent = &extents[realm];
        if (extent->samples > 0) {
            write_name(names, realm_title(board, realm).text,
                       extent->gap <= SAMPLE_STEP ? mean_of(extent) : extent->anchor,
                       sqrtf(extent->samples) * SAMPLE_STEP);
        }
    }
}

// In the order of their keys, so that the same name wins a crowded spot as the camera moves.
typedef struct {
    MapcPlace places[MOST_PLACES];
    uint32_t count;
} PlacesInSight;

static void add_place(PlacesInSight *found, MapcPlace place) {
    uint32_t at = 0;
    for (uint32_t end = found->count; at < end;) {
        uint32_t middle = (at + end) / 2;
        if (found->places[middle].handle < place.handle) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    if (at < MOST_PLACES && (at == found->count || !same_place(found->places[at], place))) {
        found->count += found->count < MOST_PLACES;
        memmove(&found->places[at + 1], &found->places[at], (found->count - 1 - at) * sizeof place);
        found->places[at] = place;
    }
}

static float place_side(const MapView *view, MapcPlace place) {
    return sqrtf((float)mapc_pixels(view->pack, place)) * view->camera.zoom;
}

static void name_places(const MapView *view, NameLayout *names) {
    const MapcPack *pack = view->pack;
    PlacesInSight found = {0};
    uint32_t last = MAPC_NO_INDEX;
    for (int32_t y = 0; y < view->camera.height; y += SAMPLE_STEP) {
        for (int32_t x = 0; x < view->camera.width; x += SAMPLE_STEP) {
            uint32_t location = location_under(view, x, y);
            if (location == last) {
                continue;
            }
            last = location;
            MapcPlace place =
                mapc_ancestor(pack, mapc_place(pack, MAPC_LOCATION, location), view->mode);
            if (place_side(view, place) > LEAST_SIDE && !is_water(mapc_kind(pack, place))) {
                add_place(&found, place);
            }
        }
    }
    for (uint32_t i = 0; i < found.count && names->count < MOST_NAMES; i++) {
        MapcPlace place = found.places[i];
        write_name(names, legible_title(pack, place),
                   camera_to_window(&view->camera, place_center(pack, place)),
                   place_side(view, place));
    }
}

void draw_names(const MapView *view, const Board *board, MapcFrame frame) {
    NameLayout names = {.frame = frame};
    if (view->mode == MODE_OWNER) {
        name_realms(view, board, &names);
    } else {
        name_places(view, &names);
    }
}
