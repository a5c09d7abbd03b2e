#include "games/rules/mod_map.h"

#include "os/path.h"

static GameFileList defining_files(const GameExport *job) {
    const Game *game = job->game;
    const char *name = mod_stated_name(job->mod, &job->map_files, "definitions", game->definitions);
    GameFileList files = {0};
    if (!game->definitions_folder) {
        PUSH(job->arena, files, mod_file(job->mod, name));
        return files;
    }
    Strings names = mod_list(job->mod, name, ".txt");
    FOR_VALUES (each, names) {
        if (!strchr(path_below(name, each), '/')) {
            PUSH(job->arena, files, mod_file(job->mod, each));
        }
    }
    return files;
}

static void read_table(ModMap *map) {
    const GameExport *job = map->job;
    FOR_VALUES (file, map->defining) {
        job->game->read_definitions(&map->table, file->path, file->text, &map->misread);
    }
    game_table_index(&map->table);
    const Kind *listed = game_table_kinds(&map->table, &job->map_files, NULL);
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        SourceRow *source = &map->table.rows.items[row].source;
        bool has_own = source->kind != KIND_LAND && source->kind != KIND_COUNT;
        source->kind = has_own ? source->kind : listed[row];
        table_add_number(&map->by_color, source->color, row);
    }
}

static void match_rows(ModMap *map) {
    const GameExport *job = map->job;
    Table by_word = {.arena = job->arena};
    FOR_VALUES (row, job->order) {
        table_add(&by_word, slice_of(job->rows[row].word), row);
    }
    map->rows = NEW(job->arena, ModRow, map->table.rows.count);
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        const SourceRow *source = mod_map_source(map, row);
        const char *name = source->name[LEVEL_LOCATION];
        const char *word = job->game->refers_to_locations == BY_NAME && name
                               ? name
                               : string_format(job->arena, "%u", source->id);
        map->rows[row] = (ModRow){table_get(&by_word, slice_of(word)), .word = word};
    }
}

static void read_picture(ModMap *map) {
    Arena *arena = map->job->arena;
    Table strays = {.arena = arena};
    map->picture = runmap_copy(arena, &map->job->colors);
    map->picture.canvas.wrap |= map->job->game->always_wraps;
    for (int32_t y = 0; y < map->picture.bottom; y++) {
        for (uint32_t i = runmap_row(&map->picture, y); i < runmap_row(&map->picture, y + 1); i++) {
            Run *run = &map->picture.runs.items[i];
            Point start = {run->x0, y};
            uint32_t row = table_get_number(&map->by_color, run->value);
            if (row != NONE) {
                map->rows[row].first = mod_map_is_painted(map, row) ? map->rows[row].first : start;
                map->table.rows.items[row].pixels += run->x1 - run->x0;
            } else {
                if (table_claim_number(&strays, run->value)) {
                    PUSH(arena, map->strays, (StrayColor){run->value, start, 0});
                }
                uint32_t stray = table_get_number(&strays, run->value);
                map->strays.items[stray].pixels += run->x1 - run->x0;
            }
            run->value = row;
        }
    }
}

ModMap *mod_map_read(GameExport *job) {
    Arena *arena = job->arena;
    ModMap *map = NEW(arena, ModMap, 1);
    *map = (ModMap){.check.job = job,
                    .job = job,
                    .noun = job->game->refers_to_locations == BY_NAME ? "location" : "province",
                    .defining = defining_files(job),
                    .table = {.arena = arena, .game = job->game, .mod = job->mod},
                    .misread.arena = arena,
                    .by_color.arena = arena};
    read_table(map);
    match_rows(map);
    read_picture(map);
    return map;
}

void mod_map_breach(ModMap *map, const GameRule *rule, uint32_t row, Where where,
                    const char *format, ...) {
    const ModRow *known = &map->rows[row];
    Text message = {.arena = map->job->arena};
    text_addf(&message, "%s %s ", map->noun, known->word);
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    if (known->exported == NONE) {
        rule_breach(&map->check, rule, known->word, where, "%s", message.bytes);
    } else {
        rule_row_breach(&map->check, rule, known->exported, where, "%s", message.bytes);
    }
}
