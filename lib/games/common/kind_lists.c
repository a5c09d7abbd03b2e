#include "games/common/kind_lists.h"

const KindList *kind_list_find(const Game *game, uint32_t file, const char *name) {
    for (const KindList *list = game->kind_lists; list && list->name; list++) {
        if (list->file == file && (!name || string_equal(list->name, name))) {
            return list;
        }
    }
    return NULL;
}

Kind *kinds_listed(const GameTable *table, const GameFiles *files, Diagnostics *unknown) {
    Kind *kinds = NEW(table->arena, Kind, table->rows.count);
    for (uint32_t file = 0; file < MAX_GAME_FILES; file++) {
        FOR_ENTRIES (entry, files->items[file].script) {
            const KindList *list = kind_list_find(table->game, file, entry->name);
            Indexes members = list ? game_table_members(table, entry, unknown) : (Indexes){0};
            for (uint32_t i = 0; i < members.count; i++) {
                kinds[members.items[i]] = MAX(kinds[members.items[i]], list->kind);
            }
        }
    }
    return kinds;
}
