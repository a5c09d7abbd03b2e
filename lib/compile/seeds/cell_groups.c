// Lets a few cells be drawn anew as a piece of their own, so that no border around them moves.
#include "compile/seeds/steps.h"

static void cut_cells(Arena *arena, const SeededPiece *seeded, const uint32_t *group_of,
                      const uint32_t *index_in_group, CellGroups *groups) {
    const RunMap *cells = &seeded->cells;
    Pieces *shapes = &groups->shapes;
    shapes->map = runmap_begin_like(arena, cells, cells->runs.count);
    for (int32_t y = cells->top; y < cells->bottom; y++, runmap_end_row(&shapes->map)) {
        FOR_RUNS (run, cells, y) {
            runmap_add(arena, &shapes->map, run->x0, run->x1, group_of[run->value]);
        }
    }
    pieces_cut_shapes(arena, shapes);
    for (uint32_t i = 0; i < shapes->count; i++) {
        SeededPiece *group = &groups->items[i];
        group->cells = shapes->items[i].shape;
        if (group->seeds.count > 1) {
            group->cells = runmap_stamp(arena, &group->cells, cells);
            FOR_EACH (run, group->cells.runs) {
                run->value = index_in_group[run->value];
            }
        }
    }
}

CellGroups cell_groups_cut(Arena *arena, const SeededPiece *seeded, const uint32_t *first_of) {
    uint32_t count = seeded->seeds.count;
    CellGroups groups = {{.items = NEW(arena, Piece, count)}, NEW(arena, SeededPiece, count)};
    uint32_t *group_of = NEW(arena, uint32_t, count);
    uint32_t *index_in_group = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_first = !first_of || first_of[i] == i;
        group_of[i] = is_first ? groups.shapes.count++ : group_of[first_of[i]];
        Piece *piece = &groups.shapes.items[group_of[i]];
        SeededPiece *group = &groups.items[group_of[i]];
        if (is_first) {
            *piece = (Piece){.kind = seeded->piece->kind, .weights = seeded->piece->weights};
            *group = (SeededPiece){piece, .style = seeded->style};
        }
        piece->mass += seeded->seeds.items[i].mass;
        index_in_group[i] = group->seeds.count;
        PUSH(arena, group->seeds, seeded->seeds.items[i]);
    }
    cut_cells(arena, seeded, group_of, index_in_group, &groups);
    FOR_VALUES (entry, seeded->entries) {
        uint32_t cell = runmap_at(&seeded->cells, entry->point);
        if (cell != NONE) {
            PUSH(arena, groups.items[group_of[cell]].entries, entry);
        }
    }
    FOR_EACH (joined, seeded->joined) {
        uint32_t cell = runmap_at(&seeded->cells, joined->center);
        if (cell != NONE && seeded->seeds.items[cell].record == joined->host) {
            PUSH(arena, groups.items[group_of[cell]].joined, *joined);
        }
    }
    return groups;
}

void cell_groups_paste(Arena *arena, Arena *scratch, const CellGroups *groups,
                       SeededPiece *seeded) {
    uint32_t count = groups->shapes.count;
    RunMap *parts = NEW_RAW(scratch, RunMap, count);
    uint32_t *first = NEW_RAW(scratch, uint32_t, count);
    seeded->seeds.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = groups->items[i].cells;
        first[i] = seeded->seeds.count;
        FOR_VALUES (seed, groups->items[i].seeds) {
            PUSH(arena, seeded->seeds, seed);
        }
    }
    seeded->cells = pieces_paste(arena, &groups->shapes, parts, first, NULL, 1);
}
