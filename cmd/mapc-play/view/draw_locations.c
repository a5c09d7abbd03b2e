// Colors in the location buffer: land, water and the borders between them.
#include "view/map_view.h"
#include "view/shapes.h"

#include <math.h>

enum {
    DEEP = 0x24476b,
    SHALLOW = 0x5b93b3,
    PARCHMENT = 0xded2b0,
    ROCK = 0x8d8676,
    BORDER = 0x1d2126,
    WHITE = 0xffffff,
};

enum { STYLE_CACHE_BITS = 12 }; // room for the locations of a few rows of the window

typedef struct {
    uint32_t location;
    uint32_t color;
    uint32_t group; // a strong border runs between locations of different groups
    bool wet, picked;
} LocationStyle;

typedef struct {
    const MapView *view;
    const Board *board;
    MapcFrame frame;
    MapcPlace picked;  // of the level that is shown
    float reach;       // of a strong border, to either side, in EDGE_UNITs
    float faint, bold; // the weights of borders within a group and between two, out of 256
} Coloring;

static uint32_t scramble(uint32_t number) {
    number = (number ^ number >> 15) * 0x2c1b3c6dU;
    number = (number ^ number >> 12) * 0x297a2d39U;
    return number ^ number >> 15;
}

static LocationStyle style_location(const Coloring *coloring, uint32_t index) {
    if (index == MAPC_NO_INDEX) {
        return (LocationStyle){.location = index, .color = COLOR_DARK & WHITE};
    }
    const MapView *view = coloring->view;
    const Board *board = coloring->board;
    const MapcPack *pack = view->pack;
    MapcPlace place = mapc_place(pack, MAPC_LOCATION, index);
    MapcKind kind = mapc_kind(pack, place);
    LocationStyle style = {
        .location = index, .wet = is_water(kind), .picked = same_place(place, view->picked)};
    if (view->mode == MODE_OWNER) {
        style.group = board->owner[index];
        style.color =
            style.group ? mix((uint32_t)board->color[style.group - 1], PARCHMENT, 84) : PARCHMENT;
    } else {
        MapcPlace whole = mapc_ancestor(pack, place, view->mode);
        style.group = whole.handle;
        style.color = mix(scramble(mapc_id(pack, whole)), PARCHMENT, 112);
        style.picked = whole.handle && same_place(whole, coloring->picked);
    }
    if (style.wet) {
        style.color = DEEP;
    } else {
        style.color = kind == MAPC_IMPASSABLE
                          ? mix(style.color, ROCK, view->mode == MODE_OWNER ? 216 : 128)
                          : style.color;
        style.color = mix(style.color, BORDER, scramble(mapc_id(pack, place) + 1) % 14);
    }
    style.color = style.picked ? mix(style.color, WHITE, 64) : style.color;
    return style;
}

// A location is styled when a band meets it, so those out of sight cost nothing.
static inline LocationStyle cached_style(const Coloring *coloring, LocationStyle *cache,
                                         uint32_t index) {
    LocationStyle *style = &cache[index * 0x9e3779b1U >> (32 - STYLE_CACHE_BITS)];
    if (style->location != index) {
        *style = style_location(coloring, index);
    }
    return *style;
}

static uint32_t fill_color(const LocationStyle *style, uint32_t shallow) {
    return style->wet ? mix(style->color, SHALLOW, shallow * shallow >> 8) : style->color;
}

static uint32_t edge_color(const Coloring *coloring, LocationPixel pixel, const LocationStyle *here,
                           const LocationStyle *there) {
    uint32_t color = fill_color(here, pixel.shallow);
    if (pixel.edge < EDGE_UNIT / 2) {
        color = mix(color, fill_color(there, pixel.shallow), 128 - pixel.edge * 256U / EDGE_UNIT);
    }
    float cover = saturate(1.3F * (1 - (float)pixel.edge / coloring->reach));
    if (here->picked != there->picked) {
        return mix(color, WHITE, (uint32_t)(256 * cover));
    }
    bool wet = here->wet;
    if (wet != there->wet || (!wet && here->group != there->group)) {
        return mix(color, BORDER, (uint32_t)(coloring->bold * cover));
    }
    float weight = wet && here->group == there->group ? coloring->faint / 2 : coloring->faint;
    return mix(color, wet ? SHALLOW : BORDER, (uint32_t)(weight * cover * cover));
}

static void color_band(void *context, uint32_t band, uint32_t worker) {
    (void)worker;
    const Coloring *coloring = context;
    size_t width = (size_t)coloring->frame.width;
    size_t bottom = (size_t)(band + 1) * BAND_ROWS;
    bottom = bottom < (size_t)coloring->frame.height ? bottom : (size_t)coloring->frame.height;
    const LocationPixel *pixels = coloring->view->buffer.pixels;
    LocationStyle cache[1 << STYLE_CACHE_BITS];
    LocationStyle here = style_location(coloring, MAPC_NO_INDEX);
    for (size_t i = 0; i < sizeof cache / sizeof *cache; i++) {
        cache[i] = here;
    }
    for (size_t i = (size_t)band * BAND_ROWS * width; i < bottom * width; i++) {
        LocationPixel pixel = pixels[i];
        if (pixel.location != here.location) {
            here = cached_style(coloring, cache, pixel.location);
        }
        if (pixel.edge == FAR_FROM_EDGE) {
            coloring->frame.pixels[i] = fill_color(&here, pixel.shallow);
        } else {
            LocationStyle there = cached_style(coloring, cache, pixel.beyond);
            coloring->frame.pixels[i] = edge_color(coloring, pixel, &here, &there);
        }
    }
}

void draw_locations(const MapView *view, const Board *board, MapcFrame frame) {
    // Borders fade as the map shrinks, or they would be all that is left of it.
    float closeness = saturate((map_view_location_side(view) - 8) / 40);
    bool fine_groups = view->mode <= MAPC_AREA;
    Coloring coloring = {.view = view,
                         .board = board,
                         .frame = frame,
                         .picked = mapc_ancestor(view->pack, view->picked, view->mode),
                         .reach = EDGE_UNIT * fminf(fmaxf(view->camera.zoom / 2, 0.7F), 1.6F),
                         .faint = 72 * closeness,
                         .bold = fine_groups ? 40 + 130 * closeness : 130 + 80 * closeness};
    mapc_workers_run(view->workers, (uint32_t)(frame.height + BAND_ROWS - 1) / BAND_ROWS,
                     color_band, &coloring);
}
