// Guesses what the colors of a painted map stand for.
#include "project/init/guess.h"

#include "base/sort.h"

enum {
    LARGEST_MIN_PIXELS = 100, // any more would swallow real islands
    LEAST_SEA_PERCENT = 2,    // less blue than this is lakes and rivers
    MOST_BLEND_PERCENT = 25,
};

static int32_t channel(uint32_t color, int index) {
    return (int32_t)(color >> (16 - 8 * index) & 0xff);
}

// From turquoise to indigo, and not just a cool grey.
static bool is_blue(uint32_t color) {
    int32_t red = channel(color, 0);
    int32_t green = channel(color, 1);
    int32_t blue = channel(color, 2);
    int32_t strength = blue - MIN(red, green);
    return strength >= 24 && 4 * (red - green) <= strength && 8 * (green - blue) <= strength;
}

// Hardly more than a pixel wide.
static bool is_thin(const PictureFacts *facts, uint32_t index) {
    return 2 * facts->shapes[index].perimeter >= 3 * (uint64_t)facts->colors[index].pixels;
}

// One thin color may be a tiny island, and lie between its neighbors' shades by chance. So the
// picture is judged as a whole: it is anti-aliased if its thin colors do that as a rule.
static void find_blends(PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    uint32_t thin = 0;
    uint32_t shaded = 0;
    for (uint32_t i = 1; i < facts->color_count; i++) {
        thin += is_thin(facts, i);
        shaded += is_thin(facts, i) && 2 * facts->shapes[i].between >= facts->colors[i].pixels;
    }
    uint32_t largest = 0;
    for (uint32_t i = 1; 2 * shaded > thin && i < facts->color_count; i++) {
        if (is_thin(facts, i)) {
            guess->colors[i].is_blend = true;
            guess->blends++;
            guess->blend_pixels += facts->colors[i].pixels;
            largest = MAX(largest, facts->shapes[i].largest);
        }
    }
    if (largest >= map_file_defaults().min_pixels) {
        guess->min_pixels = MIN(largest + 1, LARGEST_MIN_PIXELS);
    }
}

static uint32_t most_on_edge(const PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    uint32_t best = 0;
    for (uint32_t i = 1; i < facts->color_count; i++) {
        if (!guess->colors[i].is_blend && facts->shapes[i].edge > facts->shapes[best].edge) {
            best = i;
        }
    }
    return best;
}

static void find_water(PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    uint32_t solid = facts->color_count - guess->blends;
    uint32_t blues = 0;
    uint64_t water = facts->clear_pixels;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        bool blue = !guess->colors[i].is_blend && is_blue(facts->colors[i].color);
        blues += blue;
        water += blue ? facts->colors[i].pixels : 0;
    }
    // A map needs some land, so where all is blue the color tells nothing.
    water = blues == solid ? facts->clear_pixels : water;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        ColorGuess *color = &guess->colors[i];
        bool blue = blues < solid && !color->is_blend && is_blue(facts->colors[i].color);
        color->kind = blue ? KIND_SEA : KIND_LAND;
        color->reason = blue ? "blue" : blues < solid ? "not blue" : "no other land";
    }
    uint64_t pixels = (uint64_t)facts->width * (uint64_t)facts->height;
    if (100 * water < LEAST_SEA_PERCENT * pixels && solid - (blues < solid ? blues : 0) > 1) {
        guess->colors[most_on_edge(guess)] = (ColorGuess){KIND_SEA, "most of the edge", false};
    }
}

// Water is a lake unless other water joins it to the edge, to a gap or to the largest sea.
static void find_lakes(Arena *scratch, PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    ColorGuess *colors = guess->colors;
    uint32_t *waters = sets_create(scratch, facts->color_count);
    FOR_EACH (contact, facts->contacts) {
        if (colors[contact->one].kind == KIND_SEA && colors[contact->other].kind == KIND_SEA) {
            sets_join(waters, contact->one, contact->other);
        }
    }
    bool *is_open = NEW(scratch, bool, facts->color_count);
    bool has_sea = facts->clear_pixels > 0;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        if (colors[i].kind == KIND_SEA) {
            is_open[sets_find(waters, i)] |=
                !has_sea || facts->shapes[i].edge || facts->shapes[i].meets_clear;
            has_sea = true;
        }
    }
    for (uint32_t i = 0; i < facts->color_count; i++) {
        if (colors[i].kind == KIND_SEA && !is_open[sets_find(waters, i)]) {
            colors[i] = (ColorGuess){KIND_LAKE, "blue and landlocked", false};
        }
    }
}

static void settle_blends(Arena *scratch, PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    Indexes solid = {0};
    for (uint32_t i = 0; i < facts->color_count; i++) {
        if (!guess->colors[i].is_blend) {
            PUSH(scratch, solid, i);
        }
    }
    for (uint32_t i = 0; i < facts->color_count; i++) {
        int32_t least = INT32_MAX;
        for (uint32_t j = 0; guess->colors[i].is_blend && j < solid.count; j++) {
            int32_t distance = 0;
            for (int c = 0; c < 3; c++) {
                int32_t step = channel(facts->colors[i].color, c) -
                               channel(facts->colors[solid.items[j]].color, c);
                distance += step * step;
            }
            if (distance < least) {
                least = distance;
                guess->colors[i] = (ColorGuess){guess->colors[solid.items[j]].kind, "blend", true};
            }
        }
    }
}

// In a photograph, a shaded relief or a JPEG, much of the picture has no flat color.
static bool is_flat(const PictureFacts *facts) {
    enum { FEW_COLORS = 256 }; // as many as a palette holds
    uint64_t thin = 0;
    for (uint32_t i = 0; facts->shapes && i < facts->color_count; i++) {
        thin += is_thin(facts, i) ? facts->colors[i].pixels : 0;
    }
    uint64_t pixels = (uint64_t)facts->width * (uint64_t)facts->height;
    return facts->shapes &&
           (facts->color_count <= FEW_COLORS || 100 * thin <= MOST_BLEND_PERCENT * pixels);
}

bool guess_picture(Arena *arena, const char *path, PictureGuess *guess, Diagnostics *diags) {
    *guess = (PictureGuess){0};
    const PictureFacts *facts = &guess->facts;
    Where where = {.file = path};
    if (!inspect_picture(arena, path, &guess->facts, diags)) {
        return false;
    }
    if (!facts->color_count) {
        diag_error(diags, DIAG_EMPTY_PICTURE, where, "every pixel of this picture is transparent");
        diag_hint(diags, "paint the land, or export it again with its layers showing");
        return false;
    }
    if (!is_flat(facts)) {
        diag_error(diags, DIAG_TOO_MANY_COLORS, where,
                   "this picture has %u colors, in shading, noise or anti-aliased edges, and a "
                   "legend needs a row for each",
                   facts->color_count);
        diag_hint(diags, "reduce it to flat colors, one to an area: posterize it or make it "
                         "indexed, without dithering, and do not save it as JPEG on the way");
        return false;
    }
    Arena *scratch = arena_child(arena);
    guess->colors = NEW(arena, ColorGuess, facts->color_count);
    find_blends(guess);
    find_water(guess);
    find_lakes(scratch, guess);
    settle_blends(scratch, guess);
    arena_destroy(scratch);
    // One color all down both sides is only the sea round an island.
    guess->wrap = facts->width > facts->height && facts->seam_changes >= 2 &&
                  10 * facts->seam_rows >= 9 * (uint32_t)facts->height;
    if (guess->blends) {
        diag_warning(diags, DIAG_SOFT_EDGES, where,
                     "this picture is anti-aliased: %u of its %u colors, on %u pixels, are only "
                     "blends along edges; each got the kind of the color most like it",
                     guess->blends, facts->color_count, guess->blend_pixels);
        diag_hint(diags,
                  "it builds, but each soft stroke will add colors that the legend lacks: "
                  "reduce it to its %u flat colors, without dithering, and paint with a "
                  "hard pencil",
                  facts->color_count - guess->blends);
    }
    return true;
}
