// The fourth rule, checked pixel by pixel: what an edit did not touch does not change.
#pragma once

#include "ledger/changes.h"
#include "model/atlas.h"

// What an edit did to one pixel.
typedef enum {
    PIXEL_UNEDITED,
    PIXEL_REPAINTED, // it has another kind or area
    PIXEL_ASKED,     // the designer asks its location to change, as by a density or a pin
    PIXEL_BARRED,    // a river or a line has come or gone, which concerns the neighbors too
} PixelEdit;

// The arrays have an entry for every pixel, row by row.
typedef struct {
    const PixelEdit *edits;
    const uint32_t *ground; // a number for each kind and area, after the edit
    Strings gone_towns;     // names that the gazetteer does not have
} EditedPixels;

// The two maps have one canvas.
void expect_steady(const Atlas *before, const Atlas *after, EditedPixels pixels);

// The ledger's outlines are the map's pixels.
void expect_true_outlines(const Atlas *atlas, const Ledger *ledger);

// Each new and each retired key has the shares that the two maps show.
void expect_true_shares(const Atlas *before, const Atlas *after, const Changes *changes);
