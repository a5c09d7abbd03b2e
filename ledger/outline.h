// A location's pixels as text. docs/ledger.md describes the form.
//
// A shape is cut into strips. A strip has one run in each of its rows, and is written as its first
// run and the steps that its two ends take from row to row.
#pragma once

#include "base/runmap.h"
#include "model/frame.h"

typedef struct {
    Slice text;         // empty for none
    const Frame *frame; // that it was recorded in. NULL until a ledger holds it
} Outline;

static inline bool outline_equal(Outline a, Outline b) {
    return slice_equal(a.text, b.text) && (!a.text.size || a.frame == b.frame || !a.frame ||
                                           !b.frame || frame_equal(a.frame, b.frame));
}

// Whether the text has the form of an outline, and stays on the canvas.
bool outline_is_sound(Slice text, Canvas canvas);

// Of a sound text.
int64_t outline_pixels(Slice text);

// The texts of the values below `count` that are `wanted`. The others are empty.
Slice *outlines_trace(Arena *arena, const RunMap *all, uint32_t count, const bool *wanted);

// A full map of indexes of `texts`, which are sound, with NONE where there is no outline. Of
// outlines that overlap, the later one shows, and `covered_by` of the other is set to it.
RunMap outlines_draw_on_threads(Arena *arena, Canvas canvas, const Slice *texts, uint32_t count,
                                uint32_t *covered_by, int threads);

static inline RunMap outlines_draw(Arena *arena, Canvas canvas, const Slice *texts, uint32_t count,
                                   uint32_t *covered_by) {
    return outlines_draw_on_threads(arena, canvas, texts, count, covered_by, 1);
}

// The same ground on another canvas. Empty if none of it lies there.
Outline outline_convert(Arena *arena, Outline outline, const Frame *to);
