// Guesses what the colors of a painted map stand for.
#include "project/init/guess.h"

#include "base/sort.h"

enum {
    MOST_LAKE_PERCENT = 3, // of the land round it
    LEAST_SEA_PERCENT = 2, // less blue than this is lakes and rivers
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

// Leaning to blue or turquoise, however faintly.
static bool is_cool(uint32_t color) {
    int32_t red = channel(color, 0);
    int32_t green = channel(color, 1);
    int32_t blue = channel(color, 2);
    return blue >= red + 6 && green >= red && 2 * (blue - red) >= green - red;
}

static bool is_green(uint32_t color) {
    return !is_cool(color) && channel(color, 1) >= MAX(channel(color, 0), channel(color, 2)) + 16;
}

// From sand to brown and red.
static bool is_earthy(uint32_t color) {
    return !is_green(color) && channel(color, 0) >= channel(color, 2) + 24;
}

static int32_t brightness(uint32_t color) {
    return channel(color, 0) + channel(color, 1) + channel(color, 2);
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
    for (uint32_t i = 1; 2 * shaded > thin && i < facts->color_count; i++) {
        if (is_thin(facts, i)) {
            guess->colors[i].is_blend = true;
            guess->blends++;
            guess->blend_pixels += facts->colors[i].pixels;
        }
    }
}

// The sea tends to hold the picture's edge, to be cool or dark, and to have islands in it rather
// than to be islands. No one of these decides.
static void find_sea_without_blue(PictureGuess *guess) {
    enum { BY_EDGE, BY_TINT, BY_ISLANDS, BY_DARKNESS, SIGN_COUNT };
    static const char *const REASONS[SIGN_COUNT] = {"most of the edge", "a cool tint",
                                                    "round the islands", "the darkest"};
    const PictureFacts *facts = &guess->facts;
    int64_t edge = 2 * ((int64_t)facts->width + facts->height);
    int64_t islands = 0;
    int32_t darkest = INT32_MAX;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        if (!guess->colors[i].is_blend) {
            islands += facts->shapes[i].islands;
            darkest = MIN(darkest, brightness(facts->colors[i].color));
        }
    }
    uint32_t best = 0;
    int64_t best_score = INT64_MIN;
    size_t best_sign = BY_EDGE;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        uint32_t color = facts->colors[i].color;
        int64_t own = facts->shapes[i].islands;
        const int64_t signs[SIGN_COUNT] = {
            [BY_EDGE] = 100 * (int64_t)facts->shapes[i].edge / edge,
            [BY_TINT] = is_cool(color)     ? 40
                        : is_green(color)  ? -150
                        : is_earthy(color) ? -40
                                           : 0,
            [BY_ISLANDS] = 40 * (islands - 2 * own) / (islands + 2),
            [BY_DARKNESS] = brightness(color) == darkest ? 15 : 0,
        };
        int64_t score = 0;
        size_t strongest = BY_EDGE;
        for (size_t sign = 0; sign < SIGN_COUNT; sign++) {
            score += signs[sign];
            strongest = signs[sign] > signs[strongest] ? sign : strongest;
        }
        bool is_large = 100 * (uint64_t)facts->colors[i].pixels >=
                        LEAST_SEA_PERCENT * (uint64_t)facts->width * (uint64_t)facts->height;
        if (!guess->colors[i].is_blend && (is_large || i == 0) && score > best_score) {
            best = i;
            best_score = score;
            best_sign = strongest;
        }
    }
    guess->colors[best] = (ColorGuess){KIND_SEA, REASONS[best_sign], false};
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
        find_sea_without_blue(guess);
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

// A picture of only sea and land may mark its lakes in a third color. Where the sea is blue, a
// green is more likely a forest, unless it is the pure green that map tools use for lakes.
static void find_green_lakes(Arena *scratch, PictureGuess *guess) {
    const PictureFacts *facts = &guess->facts;
    Indexes lands = {0};
    bool has_blue = false;
    for (uint32_t i = 0; i < facts->color_count; i++) {
        if (!guess->colors[i].is_blend && guess->colors[i].kind == KIND_LAND) {
            PUSH(scratch, lands, i);
        }
        has_blue |= !guess->colors[i].is_blend && is_blue(facts->colors[i].color);
    }
    if (lands.count != 2) {
        return;
    }
    uint32_t host = lands.items[0];
    uint32_t spots = lands.items[1];
    bool meets_host = false;
    FOR_EACH (contact, facts->contacts) {
        meets_host |= contact->one == host && contact->other == spots;
    }
    uint32_t color = facts->colors[spots].color;
    if (meets_host && facts->shapes[spots].islands &&
        100 * (uint64_t)facts->colors[spots].pixels <=
            MOST_LAKE_PERCENT * (uint64_t)facts->colors[host].pixels &&
        (color == 0x00ff00 || (!has_blue && (is_cool(color) || is_green(color))))) {
        guess->colors[spots] = (ColorGuess){KIND_LAKE, "small spots in the land", false};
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
    find_green_lakes(scratch, guess);
    arena_destroy(scratch);
    // One color all down both sides is only the sea round an island.
    guess->wrap = facts->width > facts->height && facts->seam_changes >= 2 &&
                  10 * facts->seam_rows >= 9 * (uint32_t)facts->height;
    if (guess->blends) {
        diag_warning(diags, DIAG_SOFT_EDGES, where,
                     "this picture is anti-aliased: %u of its %u colors, on %u pixels, are only "
                     "blends along edges; they get no rows, and \"snap\" settles them",
                     guess->blends, facts->color_count, guess->blend_pixels);
        diag_hint(diags, "if a color that you meant is not among the legend's %u, add a row for it",
                  facts->color_count - guess->blends);
    }
    return true;
}
