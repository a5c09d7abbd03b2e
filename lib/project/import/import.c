#include "project/import/import.h"

#include "base/json_writer.h"
#include "compile/compile.h"
#include "games/common/adjacencies_import.h"
#include "games/common/mod_folders.h"
#include "games/common/plain_table.h"
#include "games/game_list.h"
#include "games/read/readers.h"
#include "games/write/game_export.h"
#include "geography/describe.h"
#include "os/file.h"
#include "output/build_files.h"
#include "project/files/overwrite_guard.h"
#include "project/import/steps.h"
#include "source/layers/limit_checks.h"
#include "source/settings/map_file.h"
#include "source/tables/definitions.h"

#define MAP_NAME "map.json"
#define PICTURE_NAME "painted.png"
#define TABLE_NAME "painted.csv"

typedef struct {
    Arena *arena;
    const ImportOptions *options;
    ImportSources sources;
    RunMap rows; // a full map of the table's
    MapFile map;
    Edits links; // that adjacencies.csv sets
    const Ledger *retired;
    Surface *surface;
    Compiled compiled;
    VEC(Slice) contents; // of each of the result's written files
    ImportResult *result;
    Diagnostics *diags;
} Import;

static const char *in_folder(const Import *import, const char *name) {
    return path_join(import->arena, import->options->folder, name);
}

static OverwriteGuard guard_of(const Import *import) {
    return (OverwriteGuard){import->arena, "import", import->diags};
}

static bool check_folder(const Import *import) {
    return overwrite_check_project(guard_of(import), import->options->folder, import->map.path);
}

// An old ledger or old kept files would pass for this map's.
static bool check_files(const Import *import) {
    OverwriteGuard guard = guard_of(import);
    Strings paths = import->result->written;
    bool is_free = import->options->retired ||
                   overwrite_check(guard, in_folder(import, import->map.ledger), NULL);
    for (uint32_t i = 0; is_free && i < paths.count; i++) {
        is_free = overwrite_check(guard, paths.items[i], &import->contents.items[i]);
    }
    for (const Game *const *game = GAMES; is_free && (*game)->write_files; game++) {
        const char *kept = mod_kept_folder(import->arena, in_folder(import, TABLE_NAME), *game);
        is_free = overwrite_check_folder(guard, kept, paths);
    }
    return is_free;
}

static bool import_wraps(const Import *import, const RunMap *colors) {
    const Game *game = import->sources.table.game;
    const char *stated =
        script_value(import->sources.files.items[DEFAULT_MAP_FILE]->script, game->wrap_field);
    if (import->options->wrap != WRAP_UNSAID) {
        return import->options->wrap == WRAP_YES;
    }
    return stated ? string_equal(stated, "yes") : game->always_wraps || colors_seem_to_wrap(colors);
}

static bool read_all(Import *import) {
    const ImportOptions *options = import->options;
    GameTable *table = &import->sources.table;
    Diagnostics *diags = import->diags;
    RunMap colors;
    if (!read_picture_colors(import->arena, options->picture, &colors, diags) ||
        !import_sources_read(import->arena, options->picture, options->definitions, options->game,
                             &import->sources, diags)) {
        return false;
    }
    colors.canvas.wrap = import->map.wrap = import_wraps(import, &colors);
    import->retired = options->retired
                          ? retired_read(import->arena, options->retired, colors.canvas, diags)
                          : ledger_of_records(import->arena, "", colors.canvas, (Records){0});
    if (!import->retired) {
        return false;
    }
    import->rows = match_colors(table, options->picture, &colors, diags);
    // Before any key or id is made up, which a line might name by chance.
    AdjacencyRows adjacencies =
        adjacencies_read(table, import->sources.files.items[ADJACENCIES_FILE]);
    assign_keys(table, import->retired, diags);
    retired_check(import->retired, table, diags);
    import->map.strait_reach =
        import->sources.files.items[ADJACENCIES_FILE]->exists ? 0 : import->map.strait_reach;
    import->links = adjacencies_import(table, adjacencies, &import->rows, &import->map, diags);
    if (table->game->finish_import) {
        table->game->finish_import(table, import->rows);
    }
    return !diags->failures;
}

// Compiles the rows as the first build will, so that its faults are told by their lines in the
// user's own files.
static bool try_compiling(Import *import) {
    Arena *arena = import->arena;
    const GameTable *table = &import->sources.table;
    Surface *surface = import->surface = NEW(arena, Surface, 1);
    surface->paint = runmap_copy(arena, &import->rows);
    FOR_EACH (row, table->rows) {
        PUSH(arena, surface->rows, row->source);
    }
    FOR_EACH (run, surface->paint.runs) {
        run->value = paint_value(run->value, table->rows.items[run->value].source.kind);
    }
    limit_check_names(arena, &import->map, surface, import->diags);
    definitions_check_unique(arena, surface->rows.items, surface->rows.count, import->diags);
    CompileInput input = {&import->map,
                          surface,
                          import->retired,
                          .edits = import->links,
                          .threads = import->options->threads,
                          .records_outlines = true};
    Diagnostics found = {.arena = arena};
    if (!import->diags->failures && !compile(arena, arena, &input, &import->compiled, &found)) {
        diag_append_capped(&found, import->sources.definitions, "faults", import->diags);
    }
    return !import->diags->failures;
}

static Slice picture_bytes(const Import *import) {
    const GameTable *table = &import->sources.table;
    Atlas atlas = {.owners = import->rows,
                   .counts = {table->rows.count},
                   .places = {NEW(import->arena, AtlasPlace, table->rows.count)}};
    for (uint32_t i = 0; i < table->rows.count; i++) {
        atlas.places[LEVEL_LOCATION][i].color = table->rows.items[i].source.color;
    }
    return file_parts_join(import->arena,
                           locations_png(import->arena, &atlas, import->options->threads, NULL));
}

static void put_reserved_ids(JsonWriter *json, IdRanges ranges) {
    if (ranges.count) {
        json_open_array(json_line(json, 2), "reserved_ids");
        FOR_EACH (range, ranges) {
            json_open_array(json, NULL);
            json_put_int(json, NULL, range->first);
            json_put_int(json, NULL, range->last);
            json_close_array(json);
        }
        json_close_array(json);
    }
}

static Slice map_file_text(const Import *import) {
    const MapFile *map = &import->map;
    Text text = {.arena = import->arena};
    JsonWriter json = {&text, .spaced = true};
    json_open_object(&json, NULL);
    json_put_int(json_line(&json, 2), "format", 1);
    json_put_bool(json_line(&json, 2), "wrap", map->wrap);
    json_open_array(json_line(&json, 2), "layers");
    json_open_object(json_line(&json, 4), NULL);
    json_put_word(&json, "locations", PICTURE_NAME);
    json_put_word(&json, "definitions", TABLE_NAME);
    json_close_object(&json);
    json_close_array(json_line(&json, 2));
    put_reserved_ids(&json, import->sources.table.reserved_ids);
    // A map that came with its own list of straits wants no others found.
    if (import->sources.files.items[ADJACENCIES_FILE]->exists) {
        json_open_object(json_line(&json, 2), "straits");
        json_put_int(json_line(&json, 4), "reach", 0);
        json_open_array(json_line(&json, 4), "add");
        FOR_EACH (rule, map->straits) {
            json_open_object(json_line(&json, 6), NULL);
            json_put_string(&json, "from", rule->from);
            json_put_string(&json, "to", rule->to);
            if (rule->through) {
                json_put_string(&json, "through", rule->through);
            }
            json_close_object(&json);
        }
        json_close_array(map->straits.count ? json_line(&json, 4) : &json);
        json_close_object(json_line(&json, 2));
    }
    json_close_object(json_line(&json, 0));
    text_add_char(&text, '\n');
    return text_slice(&text);
}

static void add_file(Import *import, const char *path, Slice contents) {
    PUSH(import->arena, import->result->written, path);
    PUSH(import->arena, import->contents, contents);
}

// The map as the first build will have it, which the export's own writers then compare with the
// mod.
static const Baseline *make_baseline(Import *import, Slice first_ledger, Slice table) {
    Arena *arena = import->arena;
    const GameTable *rows = &import->sources.table;
    Diagnostics told_by_export = {.arena = arena};
    GameExport job = {arena,
                      rows->game,
                      &import->map,
                      import->compiled.atlas,
                      .ledger = ledger_read(arena, import->map.ledger, first_ledger, import->diags),
                      .destination = import->options->picture,
                      .threads = import->options->threads,
                      .diags = &told_by_export,
                      .mod = rows->mod,
                      .table = {arena, rows->game}};
    GeographyInputs inputs = {&job.atlas, import->surface, &import->map, job.ledger,
                              .threads = job.threads};
    job.geography = geography_describe(arena, inputs, &told_by_export);
    plain_table_read_text(&job.table, TABLE_NAME, slice_without_bom(table), &told_by_export);
    Indexes padding = {0};
    FOR_EACH (row, rows->rows) {
        if (!row->source.where.line) {
            PUSH(arena, padding, row->source.id);
        }
    }
    return game_export_baseline(&job, padding);
}

static void add_kept_files(Import *import, Slice first_ledger, Slice picture, Slice table) {
    Arena *arena = import->arena;
    const Mod *mod = import->sources.table.mod;
    const char *folder = mod_kept_folder(arena, in_folder(import, TABLE_NAME), mod->game);
    const Baseline *baseline = make_baseline(import, first_ledger, table);
    add_file(import, path_join(arena, folder, KEPT_BASELINE), text_slice(&baseline->text));
    add_file(import, path_join(arena, folder, KEPT_PICTURE), picture);
    FOR_VALUES (file, mod->files) {
        if (file->exists && file->is_kept) {
            add_file(import, mod_kept_path(mod, folder, file->name), file->decoded.saved);
        }
    }
}

static bool write_files(Import *import) {
    Arena *scope = arena_child(import->arena);
    Strings paths = import->result->written;
    Transaction *transaction = transaction_begin(scope, import->options->rollback, import->diags);
    bool sound = transaction_lock(transaction, in_folder(import, import->map.ledger)) &&
                 check_folder(import) && check_files(import);
    for (uint32_t i = 0; sound && i < paths.count; i++) {
        sound = transaction_stage(transaction, paths.items[i], &import->contents.items[i], 1);
    }
    sound = sound && transaction_commit(transaction);
    arena_destroy(scope);
    return sound;
}

static void describe(const Import *import) {
    ImportResult *result = import->result;
    result->game = import->sources.table.game;
    result->atlas = import->compiled.atlas;
    result->straits = import->map.straits.count;
    result->retired = ledger_record_count(import->retired);
    PUSH(import->arena, result->read, import->options->picture);
    const char *definitions = import->sources.definitions;
    if (definitions) {
        PUSH(import->arena, result->read, definitions);
    }
    FOR_VALUES (file, import->sources.table.mod->files) {
        if (file->exists && file->is_kept && !string_equal(file->path, definitions)) {
            PUSH(import->arena, result->read, file->path);
        }
    }
}

bool import_run(Arena *arena, const ImportOptions *options, ImportResult *result,
                Diagnostics *diags) {
    *result = (ImportResult){0};
    Import import = {arena, options, .map = map_file_defaults(), .result = result, .diags = diags};
    import.map.path = in_folder(&import, MAP_NAME);
    if (!check_folder(&import) || !read_all(&import) || !try_compiling(&import)) {
        return false;
    }
    bool is_game = import.sources.table.game->write_files != NULL;
    Slice ledger = {0};
    if ((options->retired || is_game) &&
        !retired_first_ledger(arena, &import.compiled.update, &ledger, diags)) {
        return false;
    }
    if (options->retired) {
        add_file(&import, in_folder(&import, import.map.ledger), ledger);
    } else if (import.links.count) {
        add_file(&import, in_folder(&import, import.map.edits),
                 adjacencies_edits_text(arena, import.links));
    }
    Slice picture = picture_bytes(&import);
    Slice table = plain_table_text(&import.sources.table);
    add_file(&import, in_folder(&import, PICTURE_NAME), picture);
    add_file(&import, in_folder(&import, TABLE_NAME), table);
    if (is_game) {
        add_kept_files(&import, ledger, picture, table);
    }
    add_file(&import, import.map.path, map_file_text(&import));
    describe(&import);
    return !diags->failures && write_files(&import);
}
