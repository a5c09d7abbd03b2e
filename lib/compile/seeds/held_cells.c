// Each part of the ground that was set by hand is a cell of its own, which nothing reshapes. All of
// a location's cells but one are annexes, and become part of that one when the pieces are joined.
#include "compile/seeds/steps.h"

void held_seeds_plant(Arena *arena, const Pieces *pieces, KeptGround kept, SeededPiece *seeded) {
    for (uint32_t i = 0; kept.pieces && i < pieces->count; i++) {
        FOR_EACH (part, kept.pieces[i].parts) {
            if (!part->is_held) {
                continue;
            }
            const Record *record = part->record;
            bool is_main = kept.locations[record->index].part == part;
            PUSH(arena, seeded[i].seeds,
                 (Seed){part->holds_center ? record->facts.center : part->first, record,
                        .must_stay = true, .part = part, .kept_pixels = part->pixels,
                        .spare = is_main ? part->pixels : 0,
                        .lost_center = is_main && !part->holds_center, .is_held = true,
                        .is_annex = !is_main});
        }
    }
}

void held_cells_paint(Arena *arena, Arena *scratch, const KeptPiece *kept, SeededPiece *seeded) {
    const MatchedRow *row = seeded->piece->painted;
    uint32_t own = seeded->seeds.count;
    uint32_t *cell_of = arena_nones(scratch, kept->parts.count);
    int64_t held = 0;
    for (uint32_t i = 0; i < own; i++) {
        cell_of[seeded->seeds.items[i].part - kept->parts.items] = i;
        held += seeded->seeds.items[i].kept_pixels;
    }
    seeded->cells = runmap_copy(arena, &kept->map);
    FOR_EACH (run, seeded->cells.runs) {
        run->value = run->value == NONE ? own : MIN(cell_of[run->value], own);
    }
    if (held < seeded->piece->pixels) {
        Point center = row->record ? row->record->facts.center : (Point){-1, -1};
        PUSH(arena, seeded->seeds,
             (Seed){center, row->record, row->origin, .is_annex = true,
                    .lost_center = runmap_at(&seeded->cells, center) != own});
    }
    seeded_measure(seeded);
    kept_cells_recenter(scratch, seeded);
}
