// Carries out a piece's plan where its cells come from outlines. Each step moves only the borders
// of the cells that it is about.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// The ground that the outgrown cells have gained.
static Room find_new_ground(Arena *arena, const SeededPiece *seeded) {
    RunMap held = runmap_copy(arena, &seeded->kept);
    FOR_EACH (run, held.runs) {
        run->value = NONE;
    }
    RunMap gained = runmap_stamp(arena, &seeded->cells, &held);
    Room room = {runmap_begin_like(arena, &gained, 0),
                 .origins = NEW(arena, const Record *, seeded->seeds.count)};
    for (int32_t y = gained.top; y < gained.bottom; y++, runmap_end_row(&room.pixels)) {
        FOR_RUNS (run, &gained, y) {
            if (run->value != NONE && seeded->seeds.items[run->value].outgrown) {
                runmap_add(arena, &room.pixels, run->x0, run->x1, run->value);
                room.mass += run_mass(&seeded->piece->weights, *run, y);
            }
        }
    }
    return room;
}

static void settle_new_ground(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    uint32_t count = seeded->seeds.count;
    uint32_t elsewhere = seeded->add - MIN(seeded->add_on_new_ground, seeded->add);
    Room room = seeded->add > elsewhere ? find_new_ground(scratch, seeded) : (Room){0};
    gazetteer_seed_pins(arena, seeded);
    elsewhere = MIN(elsewhere, seeded->add);
    if (seeded->seeds.count > count) {
        kept_cells_fill(arena, scratch, seeded);
    }
    seeded->add -= elsewhere;
    if (seeded->add && room.mass) {
        draw_seeds(arena, scratch, seeded, &room, salt);
        relax_new_seeds(scratch, seeded);
        seeded_grow(arena, scratch, seeded);
    }
    seeded->add += elsewhere;
}

// For each cell, the first of the `chosen` cells that it is joined with, or else itself.
static uint32_t *group_chosen(Arena *arena, Adjacency neighbors, const bool *chosen,
                              uint32_t count) {
    uint32_t *first_of = sets_create(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        FOR_LINKS (link, neighbors, i) {
            if (chosen[i] && chosen[link->to]) {
                sets_join(first_of, i, link->to);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        first_of[i] = sets_find(first_of, i);
    }
    return first_of;
}

// A center that lies on a river may come to grow on its other bank. A cell that would so keep under
// a third of its ground keeps all of it instead.
static void grow_again(Arena *arena, SeededPiece *group) {
    uint32_t count = group->seeds.count;
    const Seed *olds = arena_copy(arena, group->seeds.items, count, sizeof *olds);
    RunMap before = group->cells;
    uint32_t *held_back = arena_nones(arena, count);
    for (bool again = count > 1; again;) {
        group->kept = kept_cells_renumber(arena, &before, held_back);
        seeded_grow(arena, arena, group);
        again = false;
        ValuePairs pairs = runmap_pairs(arena, &before, &group->cells, NULL);
        FOR_EACH (pair, pairs) {
            if (pair->a == pair->b && 3 * pair->pixels < olds[pair->a].pixels) {
                held_back[pair->a] = pair->a;
                again = true;
            }
        }
    }
}

// Grows the cells again whose barriers or wander have changed, and their neighbors.
static void reshape(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    uint32_t count = seeded->seeds.count;
    Adjacency neighbors = {0};
    bool *chosen = NEW(scratch, bool, count);
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        const Record *record = seeded->seeds.items[i].record;
        if (record && seeded->style->restyled[record->index]) {
            neighbors =
                neighbors.first ? neighbors : adjacency_of_map(scratch, &seeded->cells, count);
            chosen[i] = true;
            FOR_LINKS (link, neighbors, i) {
                chosen[link->to] = true;
            }
        }
    }
    if (!neighbors.first) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        chosen[i] &= !seeded->seeds.items[i].is_held;
    }
    CellGroups groups =
        cell_groups_cut(scratch, seeded, group_chosen(scratch, neighbors, chosen, count));
    for (uint32_t i = 0; i < groups.shapes.count; i++) {
        grow_again(scratch, &groups.items[i]);
    }
    cell_groups_paste(arena, scratch, &groups, seeded);
}

// Draws `add` more seeds all over a group.
static void draw_within(Arena *arena, Arena *scratch, SeededPiece *group, uint64_t salt) {
    const Record *origin = NULL;
    Room room = {group->piece->shape, &origin, group->piece->mass, group->seeds.count};
    draw_seeds(arena, scratch, group, &room, salt);
    relax_new_seeds(scratch, group);
    seeded_grow(arena, scratch, group);
}

// The cell keeps just over half, and the new seeds share the rest.
static void split_cell(Arena *arena, Arena *scratch, SeededPiece *cell, uint64_t salt) {
    cell_cut(arena, scratch, cell, NULL);
    if (cell->add > 1) {
        CellGroups halves = cell_groups_cut(scratch, cell, NULL);
        halves.items[1].seeds.count = 0;
        halves.items[1].add = cell->add;
        draw_within(scratch, scratch, &halves.items[1], salt);
        cell_groups_paste(arena, scratch, &halves, cell);
    }
}

void kept_cells_add(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    uint32_t count = seeded->seeds.count;
    bool *redrawn = NEW(scratch, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        redrawn[i] = seeded->seeds.items[i].redrawn;
    }
    const uint32_t *first_of =
        seeded_count_redrawn(seeded)
            ? group_chosen(scratch, adjacency_of_map(scratch, &seeded->cells, count), redrawn,
                           count)
            : NULL;
    CellGroups groups = cell_groups_cut(scratch, seeded, first_of);
    SeededList list = {0};
    for (SeededPiece *group = groups.items; group < groups.items + groups.shapes.count; group++) {
        const Seed *seed = group->seeds.items;
        if (seed->redrawn ||
            ((seed->has_room || !seed->record) && !group->joined.count && !seed->is_held)) {
            PUSH(scratch, list, group);
        }
    }
    apportion_seeds(list, seeded_list_planned(list) + seeded->add);
    Arena *step = arena_child(scratch);
    FOR_VALUES (group, list) {
        if (group->seeds.items->redrawn) {
            group->add += group->seeds.count;
            group->seeds.count = 0;
            bare_ground_draw(scratch, step, group, salt);
        } else if (group->add) {
            (group->seeds.items->may_slip ? draw_within : split_cell)(scratch, step, group, salt);
        }
        arena_reset(step);
    }
    cell_groups_paste(arena, scratch, &groups, seeded);
    seeded->add = 0;
}

void kept_cells_revise(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    settle_new_ground(arena, scratch, seeded, salt);
    gazetteer_separate(arena, scratch, seeded);
    kept_cells_hold(seeded);
    reshape(arena, scratch, seeded);
    thin_kept_cells(arena, scratch, seeded);
    if (seeded->add || seeded_count_redrawn(seeded)) {
        kept_cells_add(arena, scratch, seeded, salt);
    }
    kept_cells_hold(seeded);
    gazetteer_separate(arena, scratch, seeded);
}
