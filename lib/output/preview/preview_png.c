#include "output/preview/preview_png.h"

#include "base/hash.h"
#include "output/preview/preview_coloring.h"
#include "output/preview/steps.h"

enum { ENLARGE_UP_TO = 1024 }; // pixels on the longer side: lines would drown a smaller picture

typedef struct {
    PreviewSheet sheet;
    const BorderDrawing *drawing;
    const Coloring *coloring;
    const uint64_t *looks; // for each location, a hash of all that its drawing depends on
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

static void paint_band(const void *context, Band band, Arena *scratch) {
    const Preview *preview = context;
    BorderRasters lines = border_drawing_band(scratch, preview->drawing, band.top, band.bottom);
    coloring_paint(preview->coloring, preview->sheet.owners, lines, band, scratch);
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
    uint64_t hash = png_hash_runs(owners, preview->looks, MAX(top - OUTLINE_REACH - 1, 0),
                                  MIN(bottom + OUTLINE_REACH, owners->bottom), (uint64_t)top);
    hash = preview_relief_hash(&preview->sheet, top, bottom, hash);
    hash = preview_rivers_hash(&preview->sheet, top, bottom, hash);
    hash = preview_straits_hash(&preview->sheet, top, bottom, hash);
    return preview_names_hash(&preview->sheet, top, bottom, hash);
}

FileParts preview_png(Arena *arena, PreviewInputs inputs, int threads, Memo *memo) {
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
    }
    preview.looks = memo ? hash_looks(scratch, atlas, preview.sheet.tints) : NULL;
    preview.coloring = coloring_create(scratch, preview.sheet.palette, preview.sheet.tints,
                                       atlas->counts[LEVEL_LOCATION]);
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
    FileParts png = png_encode(arena, &picture, threads);
    arena_destroy(scratch);
    return png;
}
