// Closes the gaps between a game's ids. All ids here are as the mod's files have them.
#pragma once

#include "games/write/game_export.h"
#include "source/tables/id_swaps.h"

typedef struct {
    IdMoves moves;   // by rising ids; each goes both ways, so a stale id never means another place
    Table by_id;     // to the id that it swaps with
    Table dropped;   // ids that lose their rows
    Indexes changed; // those of both tables, rising
    uint32_t last;   // of the ids that are left, but for reserved ones
    uint32_t unpainted; // how many of them have no pixels
    LeftOuts restored;  // by the ids after the changes
} IdChanges;

static inline uint32_t id_changes_apply(const IdChanges *changes, uint32_t id) {
    uint32_t other = table_get_number(&changes->by_id, id);
    return other == NONE ? id : other;
}

static inline bool id_changes_drop(const IdChanges *changes, uint32_t id) {
    return table_get_number(&changes->dropped, id) != NONE;
}

IdChanges id_changes_create(Arena *arena, IdMoves moves, Indexes dropped);

// The next after `id` that is not reserved.
uint32_t export_next_id(const GameExport *job, uint32_t id);

// The ids of the locations stay, and so do `also`. Only those above their number have to move, so
// only they do. Reserved ids are left alone. This fills the job's `renumberings`.
IdChanges export_close_gaps(GameExport *job, Indexes also);

// The mod's ids and the ledger's, after the changes.
const GameIds *export_ids_after(const GameExport *job, const IdChanges *changes);

// In a mod that was renumbered, the rows have its ids from here on. One whose gap was closed has
// none, unless it has been painted since.
bool export_take_ids_of_mod(GameExport *job);

// A game that goes by names has ids only in the order of its definitions.
void export_renumber_names(GameExport *job);

// Edits what no pattern tells of: the definitions, the lists of kinds and all ranges. It does not
// apply the edits. What the dropped ids had is added to `left_out`.
void export_renumber_map_file(const GameExport *job, GameFile *file, const IdChanges *changes,
                              LeftOuts *left_out);
