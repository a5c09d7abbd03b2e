#include "compile/cells/round_off.h"

#include "base/table.h"
#include "compile/cells/barriers.h"

typedef struct {
    Arena *arena;
    const RunMap *cells; // as they were, so that no move depends on an earlier one's
    Rounding rounding;
    int32_t half_widths[MOST_ROUNDING + 1]; // of the disc, by the rows from its middle
    uint32_t *cursors;                      // by row: the run that was last looked at
    Table settled;                          // pixels that have moved, or never may
    VEC(Site) moves;
} Rounder;

typedef struct {
    int32_t own, rival;
} RivalCounts;

static inline void count_row(Rounder *rounder, Run span, int32_t y, uint32_t rival,
                             RivalCounts *votes) {
    const RunMap *cells = rounder->cells;
    const Run *runs = cells->runs.items;
    uint32_t first = runmap_row(cells, y);
    uint32_t end = runmap_row(cells, y + 1);
    uint32_t at = rounder->cursors[y - cells->top];
    while (at > first && runs[at - 1].x1 > span.x0) {
        at--;
    }
    while (at < end && runs[at].x1 <= span.x0) {
        at++;
    }
    rounder->cursors[y - cells->top] = at;
    for (; at < end && runs[at].x0 < span.x1; at++) {
        int32_t pixels = MIN(runs[at].x1, span.x1) - MAX(runs[at].x0, span.x0);
        votes->own += runs[at].value == span.value ? pixels : 0;
        votes->rival += runs[at].value == rival ? pixels : 0;
    }
}

static RivalCounts count_votes(Rounder *rounder, Point pixel, uint32_t own, uint32_t rival) {
    const RunMap *cells = rounder->cells;
    int32_t radius = rounder->rounding.radius;
    int32_t width = cells->canvas.width;
    bool is_at_seam = cells->canvas.wrap && (pixel.x < radius || pixel.x + radius >= width);
    RivalCounts votes = {0};
    int32_t bottom = MIN(pixel.y + radius + 1, cells->bottom);
    for (int32_t y = MAX(pixel.y - radius, cells->top); y < bottom; y++) {
        int32_t half = rounder->half_widths[MAX(y - pixel.y, pixel.y - y)];
        count_row(rounder, (Run){pixel.x - half, pixel.x + half + 1, own}, y, rival, &votes);
        if (is_at_seam) {
            int32_t x = pixel.x < radius ? pixel.x + width : pixel.x - width;
            count_row(rounder, (Run){x - half, x + half + 1, own}, y, rival, &votes);
        }
    }
    return votes;
}

// The strongest barrier on a pixel or beside it, or 0.
static uint32_t barrier_near(const RunMap *barriers, Point pixel) {
    uint32_t strongest = 0;
    for (size_t side = 0; barriers && side <= PIXEL_SIDES; side++) {
        Point point = side < PIXEL_SIDES ? canvas_beside(barriers->canvas, pixel, side) : pixel;
        uint32_t value = runmap_at(barriers, point);
        strongest = MAX(strongest, is_barrier(value) ? value - BARRIER(0) : 0);
    }
    return strongest;
}

// A border leaves a river or a ridge only to lose a thread, and a drawn line never.
static void challenge(Rounder *rounder, Point pixel, uint32_t own, uint32_t rival) {
    const RunMap *open = rounder->rounding.open;
    if (open && runmap_find(open, pixel) == NONE) {
        return;
    }
    RivalCounts votes = count_votes(rounder, pixel, own, rival);
    if (votes.rival <= votes.own) {
        return;
    }
    uint32_t barrier = barrier_near(rounder->rounding.barriers, pixel);
    if (barrier == WALL || (barrier && votes.rival < 2 * votes.own)) {
        return;
    }
    if (table_get_number(&rounder->settled, point_number(pixel)) == NONE) {
        table_add_number(&rounder->settled, point_number(pixel), 0);
        PUSH(rounder->arena, rounder->moves, (Site){pixel, rival});
    }
}

static void challenge_both(Rounder *rounder, Site one, Site other) {
    challenge(rounder, one.point, one.cell, other.cell);
    challenge(rounder, other.point, other.cell, one.cell);
}

// Only every few pixels of a border are tried, since a move spreads to the pixels beside it.
static void challenge_row(Rounder *rounder, int32_t y) {
    int32_t stride = rounder->rounding.radius * 2 / 3 + 2;
    const RunMap *cells = rounder->cells;
    const Run *runs = cells->runs.items;
    uint32_t first = runmap_row(cells, y);
    uint32_t end = runmap_row(cells, y + 1);
    for (uint32_t i = first; y % stride == 0 && i < end; i++) {
        const Run *east = &runs[i + 1 < end ? i + 1 : first];
        if (canvas_column(cells->canvas, runs[i].x1) == east->x0 && east->value != runs[i].value) {
            challenge_both(rounder, (Site){{runs[i].x1 - 1, y}, runs[i].value},
                           (Site){{east->x0, y}, east->value});
        }
    }
    uint32_t below = end;
    uint32_t below_end = y + 1 < cells->bottom ? runmap_row(cells, y + 2) : end;
    for (uint32_t i = first; i < end && below < below_end;) {
        Run upper = runs[i];
        Run lower = runs[below];
        if (upper.value != lower.value) {
            int32_t x = (MAX(upper.x0, lower.x0) + stride - 1) / stride * stride;
            for (; x < MIN(upper.x1, lower.x1); x += stride) {
                challenge_both(rounder, (Site){{x, y}, upper.value},
                               (Site){{x, y + 1}, lower.value});
            }
        }
        i += upper.x1 <= lower.x1;
        below += upper.x1 >= lower.x1;
    }
}

bool round_off(Arena *arena, RunMap *cells, Rounding rounding) {
    size_t rows = (size_t)(cells->bottom - cells->top);
    Rounder rounder = {arena, cells, rounding,
                       .cursors = arena_copy(arena, cells->row_start, rows, sizeof(uint32_t)),
                       .settled = {.arena = arena}};
    for (int32_t dy = 0; dy <= rounding.radius; dy++) {
        rounder.half_widths[dy] =
            (int32_t)floor_sqrt(rounding.radius * (rounding.radius + 1) - dy * dy);
    }
    for (uint32_t i = 0; i < rounding.site_count; i++) {
        table_add_number(&rounder.settled, point_number(rounding.sites[i].point), 0);
    }
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        challenge_row(&rounder, y);
    }
    for (uint32_t i = 0; i < rounder.moves.count; i++) {
        Site move = rounder.moves.items[i];
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            Point pixel = canvas_beside(cells->canvas, move.point, side);
            uint32_t own = runmap_at(cells, pixel);
            if (own != NONE && own != move.cell &&
                table_get_number(&rounder.settled, point_number(pixel)) == NONE) {
                challenge(&rounder, pixel, own, move.cell);
            }
        }
    }
    if (rounder.moves.count) {
        *cells = stamp_sites(arena, cells, rounder.moves.items, rounder.moves.count);
    }
    return rounder.moves.count;
}
