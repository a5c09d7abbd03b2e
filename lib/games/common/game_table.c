#include "games/common/game_table.h"

#include "base/hash.h"
#include "source/pictures/picture.h"

void game_table_index(GameTable *table) {
    table->by_id = table->by_word = (Table){.arena = table->arena};
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const SourceRow *row = &table->rows.items[i].source;
        if (row->id) {
            table_add_number(&table->by_id, row->id, i);
        }
        if (row->key[LEVEL_LOCATION]) {
            table_add(&table->by_word, slice_of(row->key[LEVEL_LOCATION]), i);
        }
    }
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const char *name = table->rows.items[i].source.name[LEVEL_LOCATION];
        if (name) {
            table_add(&table->by_word, slice_of(name), i);
        }
    }
}

static uint32_t word_as_id(const char *word) {
    return cell_as_whole(slice_of(word), INT32_MAX);
}

uint32_t game_table_find(const GameTable *table, const char *word) {
    uint32_t row = table->game->refers_to_locations != BY_ID
                       ? table_get(&table->by_word, slice_of(word))
                       : NONE;
    return row == NONE && table->game->refers_to_locations != BY_NAME
               ? table_get_number(&table->by_id, word_as_id(word))
               : row;
}

static Indexes range_members(const GameTable *table, const ScriptEntry *block,
                             Diagnostics *unknown) {
    Script ends = block->children;
    uint32_t first = ends.count ? word_as_id(ends.items[0].name) : NONE;
    uint32_t last = ends.count ? word_as_id(ends.items[ends.count - 1].name) : NONE;
    Indexes members = {0};
    if (first == NONE || last == NONE || first > last || ends.count > 2) {
        if (unknown) {
            diag_warning(unknown, DIAG_BAD_RANGE, block->where, "this RANGE is ignored");
            diag_hint(unknown, "write RANGE { first last }, with the lower id first");
        }
        return members;
    }
    // There may be thousands of short ranges, or one of billions.
    bool is_short = last - first < table->rows.count;
    for (uint32_t i = 0; i < (is_short ? last - first + 1 : table->rows.count); i++) {
        uint32_t row = is_short ? table_get_number(&table->by_id, first + i) : i;
        uint32_t id = row == NONE ? NONE : table->rows.items[row].source.id;
        if (id >= first && id <= last) {
            PUSH(table->arena, members, row);
        }
    }
    return members;
}

Indexes game_table_members(const GameTable *table, const ScriptEntry *block, Diagnostics *unknown) {
    if (script_is_range(block)) {
        return range_members(table, block, unknown);
    }
    Indexes members = {0};
    FOR_EACH (child, block->children) {
        uint32_t row = script_is_bare(child) ? game_table_find(table, child->name) : NONE;
        if (row != NONE) {
            PUSH(table->arena, members, row);
        } else if (unknown && script_is_bare(child)) {
            diag_warning(unknown, DIAG_UNKNOWN_MEMBER, child->where,
                         "%s lists %s, which the definitions lack", block->name, child->name);
        }
    }
    return members;
}

uint32_t spare_color(Table *taken, uint32_t seed) {
    for (uint64_t salt = 0;; salt++) {
        uint32_t color = (uint32_t)hash_number(seed, salt) & PIXEL_RGB;
        if (color && table_claim_number(taken, color)) {
            return color;
        }
    }
}

const KindList *kind_list_find(const Game *game, uint32_t file, const char *name) {
    for (const KindList *list = game->kind_lists; list && list->name; list++) {
        if (list->file == file && (!name || string_equal(list->name, name))) {
            return list;
        }
    }
    return NULL;
}

Kind *game_table_kinds(const GameTable *table, const GameFiles *files, Diagnostics *unknown) {
    Kind *kinds = NEW(table->arena, Kind, table->rows.count);
    for (uint32_t file = 0; file < MAX_GAME_FILES; file++) {
        FOR_EACH (entry, files->items[file]->script) {
            const KindList *list =
                kind_list_find(table->game, file, name_lower(table->arena, slice_of(entry->name)));
            Indexes members = list ? game_table_members(table, entry, unknown) : (Indexes){0};
            FOR_VALUES (row, members) {
                kinds[row] = MAX(kinds[row], list->kind);
            }
        }
    }
    return kinds;
}
