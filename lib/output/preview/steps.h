// What is drawn over the preview's colors and borders, each in the file of its name. A pixel gets
// the same color whichever band it is drawn in.
#pragma once

#include "output/png/png_writer.h"
#include "output/preview/preview_layout.h"
#include "output/preview/preview_palette.h"

typedef struct {
    PreviewInputs inputs;
    const RunMap *owners; // the atlas's, `scale` times as large
    int32_t scale;
    const Palette *palette;
    const Tint *tints;
    PlacedNames names;
    double usual_slope; // of the ground, or 0 for no relief
} PreviewSheet;

// Each of the hashes adds to `hash` all that the rows `top` to `bottom` - 1 of its part depend on.

double preview_relief_usual_slope(PreviewInputs inputs);
void preview_relief_draw(const PreviewSheet *sheet, Band band, Arena *scratch);
uint64_t preview_relief_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom, uint64_t hash);

void preview_rivers_draw(const PreviewSheet *sheet, Band band, Arena *scratch);
uint64_t preview_rivers_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom, uint64_t hash);

void preview_straits_draw(const PreviewSheet *sheet, Band band, Arena *scratch);
uint64_t preview_straits_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom,
                              uint64_t hash);

void preview_names_draw(const PreviewSheet *sheet, Band band, Arena *scratch);
uint64_t preview_names_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom, uint64_t hash);
