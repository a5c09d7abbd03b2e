#include "games/hoi4/divisions.h"

const Hoi4DivisionForm HOI4_DIVISION_FORMS[2] = {
    [HOI4_STATES] = {"history/states", "state", "state", "STATE_", LEVEL_AREA},
    [HOI4_REGIONS] = {"map/strategicregions", "strategic_region", "strategic region",
                      "STRATEGICREGION_", LEVEL_REGION},
};

const char *hoi4_division_mark(Arena *arena, Hoi4DivisionKind kind, uint32_t id, bool is_part) {
    return string_format(arena, "# mapc: %s %u %s ", HOI4_DIVISION_FORMS[kind].title, id,
                         is_part ? "lies in" : "is");
}

// The mark is the first thing in the block.
static void read_key(Arena *arena, Hoi4DivisionKind kind, Hoi4Division *division) {
    const char *first = strchr(division->file->text.bytes + division->block->span.start, '{') + 1;
    first += strspn(first, " \t\r\n");
    Slice line = name_trim((Slice){first, strcspn(first, "\r\n")});
    for (int is_part = 0; is_part < 2; is_part++) {
        const char *mark = hoi4_division_mark(arena, kind, division->id, is_part);
        if (slice_starts_with(line, mark) && key_is_valid(slice_from(line, strlen(mark)))) {
            division->key = slice_copy(arena, slice_from(line, strlen(mark)));
            division->is_marked = true;
            division->is_part = is_part;
            return;
        }
    }
    division->key = string_format(arena, "%s_%u", HOI4_DIVISION_FORMS[kind].block, division->id);
}

static Hoi4Division read_division(const GameTable *table, GameFile *file,
                                  const ScriptEntry *block) {
    const char *word = script_value(block->children, "id");
    uint32_t id = word ? cell_as_whole(slice_of(word), INT32_MAX) : NONE;
    Hoi4Division division = {file, block, id == NONE ? 0 : id,
                             .name_key = script_value(block->children, "name")};
    FOR_EACH (entry, block->children) {
        Indexes rows = script_is_named(entry, "provinces") ? game_table_members(table, entry, NULL)
                                                           : (Indexes){0};
        FOR_VALUES (row, rows) {
            PUSH(table->arena, division.rows, row);
        }
    }
    return division;
}

Hoi4Divisions hoi4_divisions(Mod *mod, const GameTable *table, Hoi4DivisionKind kind) {
    const Hoi4DivisionForm *form = &HOI4_DIVISION_FORMS[kind];
    Hoi4Divisions all = {.of_row = arena_nones(table->arena, table->rows.count)};
    GameFileList files = mod_scripts(mod, form->folder);
    FOR_VALUES (file, files) {
        file->is_kept = true;
        FOR_EACH (block, file->script) {
            if (block->is_block && script_is_named(block, form->block)) {
                Hoi4Division division = read_division(table, file, block);
                if (division.id) {
                    read_key(table->arena, kind, &division);
                }
                FOR_VALUES (row, division.rows) {
                    all.of_row[row] = MIN(all.of_row[row], all.list.count);
                }
                PUSH(table->arena, all.list, division);
            }
        }
    }
    return all;
}

bool hoi4_is_impassable(const Hoi4Division *state) {
    const char *value = script_value(state->block->children, "impassable");
    return value && string_equal(name_lower(state->file->arena, slice_of(value)), "yes");
}
