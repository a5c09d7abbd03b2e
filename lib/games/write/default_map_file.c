// The settings in default.map.
#include "games/common/script_edit.h"
#include "games/write/writers.h"

static void add_file_name(Text *text, const char *field, const char *name) {
    if (field) {
        text_addf(text, "%s = \"%s\"\n", field, name);
    }
}

void begin_default_map(GameExport *job, const char *own) {
    const Game *game = job->game;
    GameFile *file = job->map_files.items[DEFAULT_MAP_FILE];
    if (job->is_in_mod || file->script.count) {
        return;
    }
    Text text = export_begin_script(job);
    text_add(&text, own);
    add_file_name(&text, game->definitions_folder ? NULL : "definitions", game->definitions);
    add_file_name(&text, "provinces", game->picture);
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        add_file_name(&text, game->files[i].field, game->files[i].name);
    }
    text_add(&text, game->default_settings);
    game_file_begin(file, text.bytes);
}

void write_setting(GameExport *job, const char *name, const char *value) {
    GameFile *file = job->map_files.items[DEFAULT_MAP_FILE];
    const ScriptEntry *entry = script_find(file->script, name);
    SharedFact fact = {"default.map", name, value, entry ? entry->value : NULL,
                       .where = entry ? entry->where : (Where){.file = file->path}};
    if (!export_is_due(job, fact)) {
        return;
    }
    if (entry && entry->value) {
        script_set_value(file, entry, value);
    } else {
        game_file_append(file, string_format(job->arena, "%s = %s\n", name, value));
    }
}
