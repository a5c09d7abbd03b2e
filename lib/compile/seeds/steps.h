// The steps of seeds_grow().
#pragma once

#include "compile/seeds/kept_seeds.h"

// Above the scale at which the heaviest possible piece gets one seed.
#define MAX_SCALE INT64_C(500000000000000)

// The seeds that a mass is worth. A scale is the mass of a thousand locations.
static inline int64_t seeds_for(int64_t mass, int64_t scale) {
    return round_div(1000 * mass, scale);
}

// Sets `is_reweighed` in a grown piece, which the rest of demand goes by.
void demand_note_weights(SeededPiece *seeded);

// Sets `add` and `remove`, and marks the seeds that they concern. The piece is grown, or seedless.
//
// Only cells that differ clearly from their records count. A build records those anew, so the
// next one finds nothing to do. What they recorded is weighed by `gain`.
void demand_assess(const CompileInput *input, SeededPiece *seeded, int64_t scale, int64_t gain);

// In the order of their pieces, which breaks ties.
typedef VEC(SeededPiece *) SeededList;

uint32_t seeded_list_planned(SeededList list);

// Density says only how ground compares with other ground. So where the picture is another one
// altogether, its overall brightness is taken out as a gain. This is that of an unchanged picture.
enum { NO_GAIN = 1 << 16 };

static inline int64_t with_gain(int64_t amount, int64_t gain) {
    return amount / NO_GAIN * gain + amount % NO_GAIN * gain / NO_GAIN;
}

// Whether over four fifths of the land locations have another weight than they recorded.
bool demand_has_new_picture(const SeededPiece *seeded, uint32_t count);

int64_t demand_gain(SeededList list);

// After demand_assess(), for seas whose ratio of open to coastal sizes has changed: moves seeds
// from the waters that have too many to those that have too few. Their total stays.
void demand_follow_coast(SeededList list, int64_t scale, uint32_t old_ratio, uint32_t ratio);

// The scale at which bare pieces would get `budget` seeds, or as near as they can.
int64_t apportion_scale(SeededList list, uint32_t budget);

// Changes the pieces' plans so that they total `budget`, by only adding or only removing.
void apportion_seeds(SeededList list, uint32_t budget);

// Removes up to `seeded->remove` of a grown piece's crowded seeds: the lightest, spread out, and
// the centers of provinces and named places last. The piece is left grown.
void thin_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded);

// The same for cells that come from outlines. Only the ground of those that go moves, and it swamps
// a neighbor only if they `may_slip` and no others can go.
void thin_kept_cells(Arena *arena, Arena *scratch, SeededPiece *seeded);

// Adds a seed for each pin that has none, out of `seeded->add` while that lasts.
void gazetteer_seed_pins(Arena *arena, SeededPiece *seeded);

// Tells each seed of a grown piece the best entry in its cell.
void gazetteer_note_best(SeededPiece *seeded);

// Adds seeds to a grown piece until no two important entries share a cell. The piece is left grown.
void gazetteer_separate(Arena *arena, Arena *scratch, SeededPiece *seeded);

// Where new seeds may go, and how close they will stand.
typedef struct {
    RunMap pixels;          // of indexes of `origins`
    const Record **origins; // that a seed there would take ground from, or NULL
    int64_t mass;
    uint32_t seeds; // that stand there already, and stay
} Room;

// Adds `seeded->add` seeds in `room`, as far as it has free pixels: weighted by density, and as far
// from each other and from the old ones as their number allows.
void draw_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded, const Room *room, uint64_t salt);

// Only new seeds move. They end well inside their cells, where an edit is least likely to reach.
void relax_new_seeds(Arena *scratch, SeededPiece *seeded);

// Where the lone seed of a piece goes.
Point middle_of(Arena *scratch, const Piece *piece, const BorderStyle *style);

// The rest is for a ledger with outlines.

typedef struct {
    const CompileInput *input;
    FixedSeeds fixed;
    KeptGround kept;
} SeedSources;

// Grows a piece whose seeds are planted, and that has parts of outlines on it. If none of those is
// worth a location, it may be left without seeds.
void kept_cells_make(Arena *arena, Arena *scratch, const SeedSources *sources, SeededPiece *seeded);

// Gives each part that `cell_of` has no cell for to a neighbor, or makes it a location where it is
// large or would swamp them all. A speck that touches no cell is left as new ground.
void cut_off_parts_join(Arena *arena, Arena *scratch, const SeedSources *sources,
                        SeededPiece *seeded, uint32_t *cell_of);

// As seeded_grow(), but a seed that stands on another's kept ground first gets a part of that.
void kept_cells_fill(Arena *arena, Arena *scratch, SeededPiece *seeded);

// A copy with the value v as `cell_of[v]`, and with gaps where either is NONE.
RunMap kept_cells_renumber(Arena *arena, const RunMap *parts, const uint32_t *cell_of);

// Makes all that the cells have now their kept ground.
void kept_cells_hold(SeededPiece *seeded);

// Moves each seed that has lost its center to the middle of its cell.
void kept_cells_recenter(Arena *scratch, SeededPiece *seeded);

void kept_cells_revise(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt);

// The heaviest cells that have room get `seeded->add` new seeds, and redrawn cells get others.
void kept_cells_add(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt);

// Draws and grows the `add` seeds of a piece that has none, and makes their cells its kept ground.
void bare_ground_draw(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt);

// A piece's cells in groups, each of which is a grown piece of its own.
typedef struct {
    Pieces shapes;
    SeededPiece *items;
} CellGroups;

// `first_of` has, for each cell, the first one of its group. With NULL, each is alone.
CellGroups cell_groups_cut(Arena *arena, const SeededPiece *seeded, const uint32_t *first_of);

// Gives the piece the seeds and cells that its groups have now.
void cell_groups_paste(Arena *arena, Arena *scratch, const CellGroups *groups, SeededPiece *seeded);

// The coastal and the open zones of a sea without seeds, each with its share of `add`. No items if
// the piece is all one zone.
CellGroups sea_zones_cut(Arena *arena, const SeededPiece *seeded);

// Cuts a group of one cell in two. The cell keeps over half if it can, with its pin, town and
// center. The rest goes to `newcomer`, and holds its center; with NULL, to a new seed.
void cell_cut(Arena *arena, Arena *scratch, SeededPiece *cell, const Seed *newcomer);

// Adds a seed for each held part.
void held_seeds_plant(Arena *arena, const Pieces *pieces, KeptGround kept, SeededPiece *seeded);

// Makes the cells of a painted piece that has such seeds. What they leave is the painted color's.
void held_cells_paint(Arena *arena, Arena *scratch, const KeptPiece *kept, SeededPiece *seeded);
