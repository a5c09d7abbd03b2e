// Writes names across the realms, or across the places of the level that is shown.
#include "view/font.h"
#include "view/view.h"

#include <math.h>

enum { MOST_NAMES = 96, SAMPLE_STEP = 8 };

typedef struct {
    MapcFrame frame;
    Spot middles[MOST_NAMES], sizes[MOST_NAMES];
    uint32_t count;
} Names;

// `side` is that of a square as large as the place. A name is left out rather than crowded in.
static void write_name(Names *names, const char *name, Spot middle, float side) {
    Pen pen = {.size = LARGE_TEXT, .ink = 0xd0141a22, .align = ALIGN_MIDDLE, .spacing = 2};
    if (text_width(pen, name) > side * 0.9F) {
        pen = (Pen){.size = SMALL_TEXT, .ink = 0xf0141a22, .align = ALIGN_MIDDLE};
    }
    Spot size = {text_width(pen, name), pen.size};
    if (size.x > side * 1.5F || names->count == MOST_NAMES || middle.x < 0 || middle.y < 0 ||
        middle.x > (float)names->frame.width || middle.y > (float)names->frame.height) {
        return;
    }
    for (uint32_t i = 0; i < names->count; i++) {
        if (fabsf(middle.x - names->middles[i].x) < (size.x + names->sizes[i].x) / 2 + 6 &&
            fabsf(middle.y - names->middles[i].y) < (size.y + names->sizes[i].y) / 2 + 6) {
            return;
        }
    }
    names->middles[names->count] = middle;
    names->sizes[names->count++] = size;
    Spot top = {middle.x, middle.y - pen.size / 2};
    Pen halo = pen;
    halo.ink = 0x48fff8e6;
    halo.spread = 2;
    draw_text(names->frame, top, halo, name);
    draw_text(names->frame, top, pen, name);
}

typedef struct {
    float samples;
    Spot sum;
    Spot anchor; // the sample that is nearest to the mean
    float gap;
} Extent;

static uint32_t owner_at(const View *view, Spot in_window) {
    size_t pixel = (size_t)in_window.y * (size_t)view->camera.width + (size_t)in_window.x;
    return view->paints[view->tracing.pixels[pixel].location].group;
}

static Spot mean_of(const Extent *extent) {
    return (Spot){extent->sum.x / extent->samples, extent->sum.y / extent->samples};
}

static void survey(const View *view, Extent *extents, bool anchoring) {
    for (int32_t y = 0; y < view->camera.height; y += SAMPLE_STEP) {
        for (int32_t x = 0; x < view->camera.width; x += SAMPLE_STEP) {
            Spot spot = {(float)x, (float)y};
            Extent *extent = &extents[owner_at(view, spot)];
            if (!anchoring) {
                *extent = (Extent){extent->samples + 1,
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
static void name_realms(const View *view, const Board *board, Names *names) {
    Extent extents[MAX_REALMS + 1] = {{0}};
    survey(view, extents, false);
    survey(view, extents, true);
    for (uint32_t realm = 1; realm <= MAX_REALMS; realm++) {
        const Extent *extent = &extents[realm];
        if (extent->samples > 0) {
            write_name(names, realm_title(board, realm).text,
                       extent->gap <= SAMPLE_STEP ? mean_of(extent) : extent->anchor,
                       sqrtf(extent->samples) * SAMPLE_STEP);
        }
    }
}

void draw_names(const View *view, const Board *board, MapcFrame frame) {
    Names names = {.frame = frame};
    if (view->mode == MODE_OWNER) {
        name_realms(view, board, &names);
        return;
    }
    for (uint32_t i = 0; i < mapc_count(view->pack, view->mode); i++) {
        MapcPlace place = mapc_place(view->pack, view->mode, i);
        float side = sqrtf((float)mapc_pixels(view->pack, place)) * view->camera.zoom;
        if (side > 40 && !is_water(mapc_kind(view->pack, place))) {
            write_name(&names, legible_title(view->pack, place),
                       camera_to_window(&view->camera, center_of(view->pack, place)), side);
        }
    }
}
