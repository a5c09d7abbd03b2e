// The preview's ground and water: each location's tint, with washes along the outlines, and ink.
#pragma once

#include "output/png/png_writer.h"
#include "output/preview/preview_lines.h"
#include "output/preview/preview_palette.h"

// The tone of a pixel that has no ink, `distance` from an outline.
int coloring_tone(Tint tint, Point pixel, int distance);

// What is the same for every band.
typedef struct Coloring Coloring;

const Coloring *coloring_create(Arena *arena, const Palette *palette, const Tint *tints,
                                uint32_t count);

// Gives each pixel the color for its tone and its ink together.
void coloring_paint(const Coloring *coloring, const RunMap *owners, BorderRasters lines, Band band,
                    Arena *scratch);
