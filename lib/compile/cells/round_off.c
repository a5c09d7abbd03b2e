#include "compile/cells/round_off.h"

#include "base/span_tree.h"
#include "base/table.h"
#include "compile/cells/barriers.h"

typedef struct {
    int32_t top, bottom;
    uint32_t *row_start; // in the list of all spans, for each row and for the end
} CellRows;

typedef struct {
    Arena *arena;
    const RunMap *cells; // as they were, so that no move depends on an earlier one's
    Rounding rounding;
    int32_t half_widths[2 * MOST_ROUNDING + 1]; // of the disc, from its top row down
    int32_t disc_pixels;
    PixelSpan *spans; // the runs, cell by cell
    CellRows *rows;   // by cell
    Table settled;    // pixels that have moved, or never may
    VEC(Site) moves;
    Indexes losers; // by move: the cell that had the pixel
} Rounder;

static void file_runs(Rounder *rounder) {
    const RunMap *cells = rounder->cells;
    uint32_t count = 0;
    FOR_EACH (run, cells->runs) {
        count = MAX(count, run->value + 1);
    }
    CellRows *rows = rounder->rows = NEW(rounder->arena, CellRows, count);
    uint32_t *next = NEW(rounder->arena, uint32_t, count + 1);
    FOR_ALL_RUNS (run, y, cells) {
        CellRows *cell = &rows[run->value];
        cell->top = next[run->value + 1]++ ? cell->top : y;
        cell->bottom = y + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        rows[i].row_start =
            NEW(rounder->arena, uint32_t, (size_t)(rows[i].bottom - rows[i].top) + 1);
        rows[i].row_start[0] = next[i];
        next[i + 1] += next[i];
    }
    rounder->spans = NEW_RAW(rounder->arena, PixelSpan, cells->runs.count);
    FOR_ALL_RUNS (run, y, cells) {
        const CellRows *cell = &rows[run->value];
        rounder->spans[next[run->value]++] = (PixelSpan){run->x0, run->x1, y};
        cell->row_start[y + 1 - cell->top] = next[run->value];
    }
    // A cell may skip rows.
    for (const CellRows *cell = rows; cell < rows + count; cell++) {
        for (int32_t i = 0; i < cell->bottom - cell->top; i++) {
            cell->row_start[i + 1] = MAX(cell->row_start[i + 1], cell->row_start[i]);
        }
    }
}

static inline int32_t pixels_in_disc(const Rounder *rounder, PixelSpan span, Point middle) {
    int32_t half = rounder->half_widths[span.y - middle.y + MOST_ROUNDING];
    int32_t west = MAX(span.x0 - middle.x, -half);
    int32_t east = MIN(span.x1 - 1 - middle.x, half);
    int32_t pixels = east - west + 1;
    return MAX(pixels, 0);
}

// Of the spans from `low` up to `end`, which are those of one row.
static int32_t search_row(const Rounder *rounder, uint32_t low, uint32_t end, Point middle) {
    int32_t radius = rounder->rounding.radius;
    for (uint32_t high = end; low < high;) {
        uint32_t half = low + (high - low) / 2;
        bool is_west = rounder->spans[half].x1 <= middle.x - radius;
        low = is_west ? half + 1 : low;
        high = is_west ? high : half;
    }
    int32_t pixels = 0;
    for (; low < end && rounder->spans[low].x0 <= middle.x + radius; low++) {
        pixels += pixels_in_disc(rounder, rounder->spans[low], middle);
    }
    return pixels;
}

static inline int32_t count_disc(const Rounder *rounder, const CellRows *cell, Point middle) {
    enum { FEW_TO_A_ROW = 8 }; // trying them all is quicker than a search
    int32_t top = MAX(middle.y - rounder->rounding.radius, cell->top);
    int32_t rows = MIN(middle.y + rounder->rounding.radius + 1, cell->bottom) - top;
    if (rows <= 0) {
        return 0;
    }
    const uint32_t *starts = cell->row_start + (top - cell->top);
    int32_t pixels = 0;
    if (starts[rows] - starts[0] <= FEW_TO_A_ROW * (uint32_t)rows) {
        for (uint32_t i = starts[0]; i < starts[rows]; i++) {
            pixels += pixels_in_disc(rounder, rounder->spans[i], middle);
        }
        return pixels;
    }
    for (int32_t row = 0; row < rows; row++) {
        pixels += search_row(rounder, starts[row], starts[row + 1], middle);
    }
    return pixels;
}

static int32_t count_votes(const Rounder *rounder, Point pixel, uint32_t cell) {
    Canvas canvas = rounder->cells->canvas;
    int32_t radius = rounder->rounding.radius;
    int32_t votes = count_disc(rounder, &rounder->rows[cell], pixel);
    if (canvas.wrap && (pixel.x < radius || pixel.x + radius >= canvas.width)) {
        pixel.x += pixel.x < radius ? canvas.width : -canvas.width;
        votes += count_disc(rounder, &rounder->rows[cell], pixel);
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
    int32_t own_votes = count_votes(rounder, pixel, own);
    if (2 * own_votes >= rounder->disc_pixels) {
        return; // as along most of a border
    }
    int32_t rival_votes = count_votes(rounder, pixel, rival);
    if (rival_votes <= own_votes) {
        return;
    }
    uint32_t barrier = barrier_near(rounder->rounding.barriers, pixel);
    if (barrier == WALL || (barrier && rival_votes < 2 * own_votes)) {
        return;
    }
    if (table_claim_number(&rounder->settled, point_number(pixel))) {
        PUSH(rounder->arena, rounder->moves, (Site){pixel, rival});
        PUSH(rounder->arena, rounder->losers, own);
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
        int32_t x = (MAX(upper.x0, lower.x0) + stride - 1) / stride * stride;
        int32_t stop = MIN(upper.x1, lower.x1) * (upper.value != lower.value);
        for (; x < stop; x += stride) {
            challenge_both(rounder, (Site){{x, y}, upper.value}, (Site){{x, y + 1}, lower.value});
        }
        i += upper.x1 <= lower.x1;
        below += upper.x1 >= lower.x1;
    }
}

// Only the first of the cell's spans in the row is tried, which is mostly the only one.
static inline bool surely_holds(const Rounder *rounder, uint32_t cell, Point pixel) {
    const CellRows *rows = &rounder->rows[cell];
    if (pixel.y < rows->top || pixel.y >= rows->bottom) {
        return false;
    }
    PixelSpan span = rounder->spans[rows->row_start[pixel.y - rows->top]];
    return (span.y == pixel.y) & (span.x0 <= pixel.x) & (pixel.x < span.x1);
}

static void challenge_beside(Rounder *rounder, Site move, uint32_t loser) {
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        Point pixel = canvas_beside(rounder->cells->canvas, move.point, side);
        if (surely_holds(rounder, move.cell, pixel) ||
            table_get_number(&rounder->settled, point_number(pixel)) != NONE) {
            continue;
        }
        uint32_t own =
            surely_holds(rounder, loser, pixel) ? loser : runmap_at(rounder->cells, pixel);
        if (own != NONE && own != move.cell) {
            challenge(rounder, pixel, own, move.cell);
        }
    }
}

static bool has_runs(const RunMap *map, int32_t top, int32_t bottom) {
    top = MAX(top, map->top);
    bottom = MIN(bottom, map->bottom);
    return top < bottom && runmap_row(map, top) < runmap_row(map, bottom);
}

bool round_off(Arena *arena, RunMap *cells, Rounding rounding) {
    Rounder rounder = {arena, cells, rounding,
                       .settled = table_with_room(arena, 4 * (size_t)rounding.site_count)};
    file_runs(&rounder);
    for (int32_t dy = -rounding.radius; dy <= rounding.radius; dy++) {
        rounder.half_widths[MOST_ROUNDING + dy] =
            (int32_t)floor_sqrt(rounding.radius * (rounding.radius + 1) - dy * dy);
        rounder.disc_pixels += 2 * rounder.half_widths[MOST_ROUNDING + dy] + 1;
    }
    for (uint32_t i = 0; i < rounding.site_count; i++) {
        table_claim_number(&rounder.settled, point_number(rounding.sites[i].point));
    }
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        if (!rounding.open || has_runs(rounding.open, y, y + 2)) {
            challenge_row(&rounder, y);
        }
    }
    for (uint32_t i = 0; i < rounder.moves.count; i++) {
        challenge_beside(&rounder, rounder.moves.items[i], rounder.losers.items[i]);
    }
    if (rounder.moves.count) {
        *cells = stamp_sites(arena, cells, rounder.moves.items, rounder.moves.count);
    }
    return rounder.moves.count;
}
