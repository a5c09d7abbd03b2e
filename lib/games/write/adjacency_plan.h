// What the writers of adjacencies.csv share. Places are rows of the export throughout.
#pragma once

#include "base/sort.h"
#include "games/common/adjacencies_gaps.h"
#include "games/write/adjacency_file.h"

// The field of the baseline for a pair's type.
#define ADJACENCY_FIELD "adjacency"

typedef enum {
    WAY_NONE,
    WAY_FOUND, // a strait that the build found
    WAY_NAMED, // in the map file
    WAY_BY_HAND,
} WaySource;

// What the map has between two places.
typedef struct {
    WaySource source;
    LinkType type;
    const Strait *laid;     // NULL unless the build laid it between these very ends
    uint32_t named_through; // by the map file, or NONE
} PlannedWay;

// Two places of today, with all that the map and the file have between them.
typedef struct {
    uint32_t ends[2];
    PlannedWay way;
    const char *subject;      // that of the import, which outlasts merges and splits
    Strings subjects;         // of all the rows of the import that have come to it
    const AdjacencyRow *kept; // the row of the import that it comes from, or NULL
    uint32_t moved_to;        // the pair that a split has given its rows to, or NONE
    Indexes rows;             // of the file's live ones
} PlannedPair;

typedef struct {
    GameExport *job;
    const AdjacencyStyle *style;
    GameFile *file;
    bool had_file; // at the import
    VEC(PlannedPair) pairs;
    Table by_ends;
    Table in_file;    // the pairs that its live rows name
    Table moved_ends; // from the subject of ends that an export gave a row, to an index of `movers`
    VEC(Indexes) movers; // the pairs whose rows those were
    Buckets parts;       // by the row that they were split from, which is among them
    GapFinder gaps;      // of locations
    Adjacency borders;   // likewise
    Diagnostics found;
} AdjacencyPlan;

static inline bool adjacency_row_is_moved(const PlannedPair *pair, const AdjacencyRow *row) {
    return adjacency_pair(row->ends[0], row->ends[1]) !=
           adjacency_pair(pair->ends[0], pair->ends[1]);
}

// adjacency_plan.c

// Fills in the pairs that the map or the import has.
void adjacency_plan_pairs(AdjacencyPlan *plan);

// The index of a pair, which is added if need be.
uint32_t adjacency_plan_pair(AdjacencyPlan *plan, const uint32_t ends[2]);

// Tells the baseline that a row of the import now has the pair's ends.
void adjacency_note_move(const GameExport *job, const PlannedPair *pair);

// The pair whose row an earlier export gave these ends, if it has others by now. Else NONE.
uint32_t adjacency_moved_pair(const AdjacencyPlan *plan, const AdjacencyRow *row);

// The pair that any other row of the file belongs to, whose ends are these before any split is
// followed.
uint32_t adjacency_plan_row(AdjacencyPlan *plan, const AdjacencyRow *row, const uint32_t ends[2]);

// Closes the borders of the other parts too, where a split has cut a pair's closed border.
void adjacency_plan_walls(AdjacencyPlan *plan, uint32_t index);

// The game's word for what the map has there, or NULL if that gets no row.
const char *adjacency_plan_type(const AdjacencyPlan *plan, const PlannedPair *pair);

// adjacency_places.c

// The row itself or, once that is gone, its heir. NONE if neither is on the map.
uint32_t adjacency_end_today(const GameExport *job, uint32_t row);

// The row that it was split from, or else itself.
uint32_t adjacency_whole_of(const GameExport *job, uint32_t row);

bool adjacency_is_on_border(const AdjacencyPlan *plan, const PlannedPair *pair);
bool adjacency_row_is_ground(const GameExport *job, uint32_t row);

// Changes the ends of a row to those of their parts that face each other.
void adjacency_face(AdjacencyPlan *plan, const AdjacencyRow *row, uint32_t ends[2]);

// How many of the ends a place touches, if it is water between ground or ground between water.
uint32_t adjacency_through_fit(const GameExport *job, const uint32_t ends[2], uint32_t through);

// The place that fits best between them, where `wanted` or a part of it wins a tie. NONE if none
// touches either.
uint32_t adjacency_best_through(AdjacencyPlan *plan, const uint32_t ends[2], uint32_t wanted);

// adjacency_cells.c

// Makes a row of the file one of the pair's, of that type, or of its own for NULL.
void adjacency_follow_row(AdjacencyPlan *plan, const PlannedPair *pair, AdjacencyRow *row,
                          const char *type);

// For a row that joins no two places of the map: only what is gone or rekeyed follows.
void adjacency_follow_words(AdjacencyPlan *plan, AdjacencyRow *row);

void adjacency_add_line(AdjacencyPlan *plan, const PlannedPair *pair, const char *type, Text *text);

// adjacency_doubts.c

// Why a way of the map has no row, or NULL if it was taken away or needs none. `row` may be NULL.
const char *adjacency_why_no_row(const AdjacencyPlan *plan, const PlannedPair *pair,
                                 const AdjacencyRow *row);

void adjacency_tell_no_row(AdjacencyPlan *plan, const PlannedPair *pair);
void adjacency_doubt_strait(AdjacencyPlan *plan, const PlannedPair *pair, const AdjacencyRow *row);
