// Carries out what was decided, from the lowest level up, so that a block is complete before it
// moves. A new block waits as text until the turn of its own level.
#include "games/common/script_edit.h"
#include "games/nested/nesting_steps.h"

typedef struct {
    Text lines;
    GameFile *file; // whose constants they use; NULL if none
} LooseLines;

// The turn of one level's blocks.
typedef struct {
    Nesting *nesting;
    Level level;
    NestedBlock *blocks;     // as the files have them by now, from this level up
    const LooseLines *given; // by group: what a new one holds
    LooseLines *taken;       // by group of the level above: what it gains
    uint32_t *homes;         // by that group too: its block that is to take them
    uint32_t made, moved, removed;
} BlockTurn;

static void report_open(const BlockTurn *turn, const ScriptEntry *entry) {
    Diagnostics *diags = turn->nesting->job->diags;
    if (entry->is_open) {
        diag_error(diags, DIAG_BAD_SCRIPT, entry->where,
                   "%s has to be edited, but where it ends is not known", entry->name);
        diag_hint(diags, "mend this file's braces, and export again");
    }
}

// No block of this level or above has moved yet, so they are in their first order.
static void find_again(BlockTurn *turn) {
    const Nesting *nesting = turn->nesting;
    FOR_VALUES (file, nesting->files) {
        game_file_apply(file);
    }
    NestedBlocks found =
        nested_blocks(nesting->job->arena, nesting->files, nesting->form->level_of);
    uint32_t old = 0;
    FOR_EACH (block, found) {
        while (old < nesting->blocks.count && turn->blocks[old].level < turn->level) {
            old++;
        }
        if (old < nesting->blocks.count && block->level >= turn->level) {
            turn->blocks[old++].entry = block->entry;
        }
    }
}

static uint32_t first_index(const Nesting *nesting, uint32_t block) {
    Level level = nesting->blocks.items[block].level;
    uint32_t index = nesting->indexes[block];
    return level == LEVEL_LOCATION ? index : nesting->levels[level].groups.items[index].first;
}

// The group of the level just above in which a block stands, or NONE.
static uint32_t group_around(const Nesting *nesting, uint32_t block) {
    const NestedBlock *blocks = nesting->blocks.items;
    uint32_t parent = blocks[block].parent;
    return parent != NONE && blocks[parent].level == blocks[block].level + 1
               ? first_index(nesting, parent)
               : NONE;
}

// Of a group's several blocks, the last that has members takes the new ones, which so come last.
static void find_homes(BlockTurn *turn) {
    const Nesting *nesting = turn->nesting;
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        const NestedBlock *block = &turn->blocks[i];
        if (block->level == turn->level + 1 && turn->homes[first_index(nesting, i)] == NONE) {
            turn->homes[first_index(nesting, i)] = i;
        } else if (block->level == turn->level && group_around(nesting, i) != NONE) {
            turn->homes[group_around(nesting, i)] = block->parent;
        }
    }
}

static GroupMember member_of(const BlockTurn *turn, uint32_t index) {
    return turn->level < turn->nesting->top
               ? turn->nesting->levels[turn->level + 1].members.items[index]
               : (GroupMember){.from = NONE, .to = NONE};
}

// With no group, the lines go at the end of their file.
static void send_lines(BlockTurn *turn, uint32_t group, const char *lines, GameFile *file) {
    if (group == NONE) {
        game_file_append(file ? file : turn->nesting->files.items[0], lines);
        return;
    }
    LooseLines *taken = &turn->taken[group];
    uint32_t home = turn->homes[group];
    taken->file = home != NONE ? turn->blocks[home].file : taken->file ? taken->file : file;
    taken->lines.arena = turn->nesting->job->arena;
    text_add(&taken->lines, block_carry(lines, file, taken->file, turn->nesting->job->diags));
}

// A further block of a group that has a parent only adds to it, and may stay at the top.
static void follow_block(BlockTurn *turn, uint32_t at) {
    const Nesting *nesting = turn->nesting;
    const NestedBlock *block = &turn->blocks[at];
    uint32_t index = first_index(nesting, at);
    GroupMember member = member_of(turn, index);
    bool is_extra = block->parent == NONE && (member.from != NONE || index != nesting->indexes[at]);
    if (!nesting->names[turn->level][index].after) {
        report_open(turn, block->entry);
        block_remove(block->file, block->entry);
        turn->removed++;
    } else if (member.leaves && member.to != group_around(nesting, at) && !is_extra) {
        report_open(turn, block->entry);
        send_lines(turn, member.to, block_copy(block->file, block->entry), block->file);
        block_cut(block->file, block->entry);
        turn->moved++;
    }
}

static const char *new_block(const BlockTurn *turn, uint32_t index) {
    const Nesting *nesting = turn->nesting;
    const GroupLevel *level = &nesting->levels[turn->level];
    Text inner = {.arena = nesting->job->arena};
    if (nesting->form->add_fields) {
        nesting->form->add_fields(nesting, turn->level, index, &inner);
    }
    if (turn->given) {
        text_add_slice(&inner, text_slice(&turn->given[index].lines));
    } else if (turn->level == LEVEL_PROVINCE) {
        script_write_words(&inner, groups_joining_words(level, &level->groups.items[index]), 0);
    }
    Text lines = {.arena = inner.arena};
    script_open_block(&lines, nesting->names[turn->level][index].after, 0);
    for (Slice rest = text_slice(&inner), line; slice_next_line(&rest, &line);) {
        text_addf(&lines, "%s%.*s\n", line.size ? "\t" : "", (int)line.size, line.bytes);
    }
    script_close_block(&lines, 0);
    return text_slice(&lines).bytes;
}

static void add_block(BlockTurn *turn, uint32_t index) {
    const Nesting *nesting = turn->nesting;
    const GameExport *job = nesting->job;
    BlockName name = nesting->names[turn->level][index];
    if (name.before || !name.after) {
        return;
    }
    uint32_t group = member_of(turn, index).to;
    if (group == NONE && turn->level < nesting->form->needed) {
        diag_error(job->diags, DIAG_CHANGED_IN_BOTH, (Where){.file = nesting->files.items[0]->path},
                   "the map needs the %s %s, which was taken out of its %s in the mod",
                   nesting->form->titles[turn->level], name.after,
                   nesting->form->titles[turn->level + 1]);
        diag_hint(job->diags, "put it back, or let the map win with --force");
        return;
    }
    send_lines(turn, group, new_block(turn, index), turn->given ? turn->given[index].file : NULL);
    turn->made++;
}

static void take_turn(BlockTurn *turn) {
    const Nesting *nesting = turn->nesting;
    const GameExport *job = nesting->job;
    uint32_t above = turn->level < nesting->top ? nesting_count(nesting, turn->level + 1) : 0;
    turn->taken = NEW(job->arena, LooseLines, above);
    turn->homes = arena_nones(job->arena, above);
    find_again(turn);
    find_homes(turn);
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        if (turn->blocks[i].level == turn->level && nesting->indexes[i] != NONE) {
            follow_block(turn, i);
        }
    }
    bool is_rows = turn->level == LEVEL_LOCATION;
    for (uint32_t i = 0; i < (is_rows ? job->order.count : nesting_count(nesting, turn->level));
         i++) {
        add_block(turn, is_rows ? job->order.items[i] : i);
    }
    for (uint32_t i = 0; i < above; i++) {
        if (turn->taken[i].lines.size && turn->homes[i] != NONE) {
            const NestedBlock *home = &turn->blocks[turn->homes[i]];
            report_open(turn, home->entry);
            script_add_lines(home->file, home->entry, text_slice(&turn->taken[i].lines).bytes);
        }
    }
    turn->given = turn->taken;
}

static void rename_blocks(const Nesting *nesting, Level lowest) {
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        const NestedBlock *block = &nesting->blocks.items[i];
        if (block->level < lowest || nesting->indexes[i] == NONE) {
            continue;
        }
        BlockName name = nesting->names[block->level][first_index(nesting, i)];
        if (name.after && name.after != name.before &&
            string_equal(block->entry->name, name.before)) {
            script_set_name(block->file, block->entry, name.after);
        }
    }
}

void nesting_edit_blocks(Nesting *nesting) {
    GameExport *job = nesting->job;
    bool has_words = !nesting->form->find_rows;
    BlockTurn turn = {nesting, .blocks = NEW(job->arena, NestedBlock, nesting->blocks.count)};
    for (uint32_t i = 0; i < nesting->blocks.count; i++) {
        turn.blocks[i] = nesting->blocks.items[i];
    }
    if (has_words) {
        groups_edit_lists(&nesting->levels[LEVEL_PROVINCE]);
    }
    rename_blocks(nesting, has_words ? LEVEL_AREA : LEVEL_LOCATION);
    uint32_t failures = job->diags->failures;
    for (turn.level = has_words ? LEVEL_PROVINCE : LEVEL_LOCATION;
         turn.level <= nesting->top && job->diags->failures == failures; turn.level++) {
        take_turn(&turn);
    }
    FOR_VALUES (file, nesting->files) {
        game_file_apply(file);
    }
    if (!nesting->is_whole && turn.made + turn.moved + turn.removed) {
        text_addf(&job->notes, "%s: %u added, %u moved, %u taken out\n", nesting->form->topic,
                  turn.made, turn.moved, turn.removed);
    }
}
