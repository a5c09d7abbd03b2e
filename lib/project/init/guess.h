// What a picture or a GeoJSON file is likely to mean as a map.
#pragma once

#include "source/inspect.h"

typedef struct {
    Strings sources; // files and folders
    const char *folder;
    Extent cut;
    Projection projection; // or PROJECTION_COUNT, to have one chosen
    int32_t width, height; // 0 to have it chosen; a height only comes with a width
} InitOptions;

typedef struct {
    Kind kind;
    const char *reason; // a few words, with no comma
    bool is_blend;      // the soft edge between others, which has no kind
} ColorGuess;

typedef struct {
    PictureFacts facts;
    ColorGuess *colors; // in the order of the facts
    uint32_t blends, blend_pixels;
    bool wrap;
} PictureGuess;

// False if it cannot be read, or is no map of flat colors.
bool guess_picture(Arena *arena, const char *path, PictureGuess *guess, Diagnostics *diags);

typedef struct {
    Strings paths;
    GeoJsonFacts facts;
    Kind kind;                    // of the features that `classes` says nothing of
    const PropertyFacts *classes; // that tells land from water, or NULL
    const Kind *kinds;            // for each of its values; KIND_COUNT for those to leave out
    bool has_sea;                 // among those
    bool filters;                 // the files hold more than ground and water
    bool dissolves;
    const PropertyFacts *names[LEVEL_COUNT]; // or NULL
    bool ignores_key_field[LEVEL_COUNT];     // the file has one, but it holds no keys
} LayerGuess;

// Fills in all that follows `kind`. Only names that will compile are chosen.
void guess_layer(Arena *arena, LayerGuess *guess, Diagnostics *diags);

static inline Kind layer_kind_of(const LayerGuess *layer, uint32_t feature) {
    uint32_t value = layer->classes ? layer->classes->of_each[feature] : NONE;
    return value == NONE ? layer->kind : layer->kinds[value];
}

// What names the features themselves, or NULL.
static inline const PropertyFacts *layer_lowest_names(const LayerGuess *layer) {
    const PropertyFacts *const *names = layer->names;
    return names[LEVEL_LOCATION]   ? names[LEVEL_LOCATION]
           : names[LEVEL_PROVINCE] ? names[LEVEL_PROVINCE]
                                   : names[LEVEL_AREA];
}

#define WHOLE_WORLD ((Bounds){-180, -90, 180, 90})

// Twice as wide as high, or a row or column more, as grids that hold both poles are.
static inline bool is_world_shaped(int32_t width, int32_t height) {
    return width >= 2 * height - 2 && width <= 2 * height + 1;
}

typedef struct {
    Bounds bounds;
    Canvas canvas;
    Projection projection;
    bool in_degrees;
    bool has_bounds; // the map file states them
    bool is_resized; // no picture lies on it as it is, so the map file states its size
} FrameGuess;

// False if the options do not fit the source.
bool guess_frame_of_polygons(const LayerGuess *land, const InitOptions *options, FrameGuess *frame,
                             Diagnostics *diags);
bool guess_frame_of_picture(const char *path, const PictureGuess *picture,
                            const InitOptions *options, FrameGuess *frame, Diagnostics *diags);

// These three go by the features' extents, and so are rough.
double frame_share(const FrameGuess *frame, Bounds extent); // from 0 for none of it, to 1
uint32_t frame_features(const FrameGuess *frame, const GeoJsonFacts *facts);
double frame_pixels(const FrameGuess *frame, FeatureSize size);
