#include "output/preview/preview_png.h"

#include "base/hash.h"
#include "output/preview/preview_lines.h"
#include "output/preview/steps.h"

// The tones and the hatching are a matter of taste. They are all below the palette's full color.
enum {
    ENLARGE_UP_TO = 1024, // pixels on the longer side: lines would drown a smaller picture
    RIBBON_TONE = 30,     // the deeper color just inside a region's outline
    RIBBON_REACH = 7 * DISTANCE_UNIT,
    HATCH_TONE = 22,
    HATCH_SPACING = 4,
    STRIDE = sizeof(uint64_t),
};

typedef struct {
    PreviewSheet sheet;
    const BorderDrawing *drawing;
    const uint64_t *looks; // for each location, a hash of all that its drawing depends on
    // The tone that a pixel has for its distance from an outline.
    uint8_t ground_wash[FAR_AWAY + 1], water_wash[FAR_AWAY + 1];
} Preview;

static RunMap enlarge(Arena *arena, const RunMap *map, int32_t scale) {
    Canvas canvas = {map->canvas.width * scale, map->canvas.height * scale, map->canvas.wrap};
    RunMap large = runmap_begin(arena, canvas, 0, canvas.height, map->runs.count * (uint32_t)scale);
    for (int32_t y = 0; y < canvas.height; y++) {
        FOR_RUNS (run, map, y / scale) {
            runmap_add(arena, &large, run->x0 * scale, run->x1 * scale, run->value);
        }
        runmap_end_row(&large);
    }
    return large;
}

// Falls from `tone` at the outline to nothing at `reach`, ever more gently.
static int fade(int tone, int distance, int reach) {
    int left = MAX(reach - distance, 0);
    return (int)round_div(tone * left * left, reach * reach);
}

// Whether the next STRIDE pixels have no line and no outline near.
static inline bool is_plain(const uint8_t *ink, const uint8_t *distance) {
    uint64_t inks;
    uint64_t distances;
    memcpy(&inks, ink, STRIDE);
    memcpy(&distances, distance, STRIDE);
    return inks == 0 && distances == UINT64_MAX / UINT8_MAX * FAR_AWAY;
}

static void color_row(const Preview *preview, int32_t y, const uint8_t *ink,
                      const uint8_t *distance, uint8_t *restrict pixels) {
    const RunMap *owners = preview->sheet.owners;
    FOR_RUNS (run, owners, y) {
        Tint tint = preview->sheet.tints[run->value];
        const uint8_t *index = preview->sheet.palette->index[tint.ramp];
        const uint8_t *wash = tint.ramp == RAMP_WATER ? preview->water_wash : preview->ground_wash;
        int hatch = tint.ramp == RAMP_STONE ? HATCH_TONE : 0;
        uint8_t plain = index[MIN(tint.tone + wash[FAR_AWAY], TONES - 1)];
        for (int32_t x = run->x0; x < run->x1;) {
            if (!hatch && x + STRIDE <= run->x1 && is_plain(ink + x, distance + x)) {
                memset(pixels + x, plain, STRIDE);
                x += STRIDE;
                continue;
            }
            for (int32_t end = MIN(x + STRIDE, run->x1); x < end; x++) {
                int tone =
                    tint.tone + wash[distance[x]] + ink[x] + ((x + y) % HATCH_SPACING ? 0 : hatch);
                pixels[x] = index[MIN(tone, TONES - 1)];
            }
        }
    }
}

static void paint_band(const void *context, Band band, Arena *scratch) {
    const Preview *preview = context;
    BorderRasters lines = border_drawing_band(scratch, preview->drawing, band.top, band.bottom);
    for (int32_t y = band.top; y < band.bottom; y++) {
        ptrdiff_t row = (y - band.top) * lines.stride;
        color_row(preview, y, lines.ink + row, lines.distance + row, band_row(band, y));
    }
    preview_relief_draw(&preview->sheet, band, scratch);
    preview_rivers_draw(&preview->sheet, band, scratch);
    preview_straits_draw(&preview->sheet, band, scratch);
    preview_names_draw(&preview->sheet, band, scratch);
}

// Indexes shift when a place is added, so ids stand for the places.
static uint64_t *hash_looks(Arena *arena, const Atlas *atlas, const Tint *tints) {
    uint64_t *looks = NEW_RAW(arena, uint64_t, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        Ancestors ancestors = ancestors_of(atlas, i);
        for (Level level = 0; level < LEVEL_COUNT && ancestors.at[level] != NONE; level++) {
            ancestors.at[level] = atlas->places[level][ancestors.at[level]].id;
        }
        looks[i] =
            hash_bytes(&ancestors, sizeof ancestors, (uint64_t)tints[i].ramp << 8 | tints[i].tone);
    }
    return looks;
}

static uint64_t hash_band(const void *context, int32_t top, int32_t bottom) {
    const Preview *preview = context;
    const RunMap *owners = preview->sheet.owners;
    const int32_t frame[] = {owners->canvas.width, owners->canvas.height, owners->canvas.wrap, top};
    uint64_t hash = hash_bytes(frame, sizeof frame, 0);
    uint32_t end = runmap_row(owners, MIN(bottom + OUTLINE_REACH, owners->bottom));
    for (uint32_t i = runmap_row(owners, MAX(top - OUTLINE_REACH - 1, 0)); i < end; i++) {
        Run run = owners->runs.items[i];
        hash = ((hash << 29 | hash >> 35) ^ (preview->looks[run.value] + (uint64_t)run.x1)) *
               0x9e3779b97f4a7c15;
    }
    hash = preview_rivers_hash(&preview->sheet, top, bottom, hash);
    hash = preview_straits_hash(&preview->sheet, top, bottom, hash);
    return preview_names_hash(&preview->sheet, top, bottom, hash);
}

Slice preview_png(Arena *arena, PreviewInputs inputs, int threads, Memo *memo) {
    const Atlas *atlas = inputs.atlas;
    Arena *scratch = arena_child(arena);
    Canvas canvas = atlas->owners.canvas;
    int32_t scale = MAX(ENLARGE_UP_TO / MAX(canvas.width, canvas.height), 1);
    RunMap owners = scale > 1 ? enlarge(scratch, &atlas->owners, scale) : atlas->owners;
    Preview preview = {
        .sheet = {inputs, &owners, scale, preview_palette(scratch),
                  .tints = preview_tints(scratch, atlas)},
        .drawing = border_drawing_create(scratch, atlas, &owners),
    };
    if (inputs.map->preview_names && inputs.geography) {
        preview.sheet.names = preview_layout(scratch, inputs, scale);
    }
    if (inputs.map->preview_relief && elevation_is_given(&inputs.surface->elevation)) {
        preview.sheet.usual_slope = preview_relief_usual_slope(inputs);
        memo = NULL; // to hash the heights would take nearly as long as to shade them
    }
    preview.looks = memo ? hash_looks(scratch, atlas, preview.sheet.tints) : NULL;
    for (int distance = 0; distance <= FAR_AWAY; distance++) {
        preview.ground_wash[distance] = (uint8_t)fade(RIBBON_TONE, distance, RIBBON_REACH);
        preview.water_wash[distance] =
            (uint8_t)(OPEN_WATER_TONE - fade(OPEN_WATER_TONE, distance, FAR_AWAY));
    }
    PngImage picture = {
        .width = owners.canvas.width,
        .height = owners.canvas.height,
        .palette = preview.sheet.palette->colors,
        .palette_size = PALETTE_SIZE,
        .paint = paint_band,
        .context = &preview,
        .memo = memo,
        .hash = hash_band,
    };
    Slice png = png_encode(arena, &picture, threads);
    arena_destroy(scratch);
    return png;
}
