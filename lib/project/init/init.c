#include "project/init/init.h"

#include "base/json_writer.h"
#include "os/file.h"
#include "project/files/overwrite_guard.h"
#include "source/text/decode.h"
#include "source/text/names.h"

#define LEGEND_NAME "legend.csv"

// A file that cannot be read counts as a picture, whose reader then says what is wrong.
static bool is_picture(Arena *arena, const char *path) {
    Arena *scratch = arena_child(arena);
    Diagnostics ignored = {.arena = scratch};
    const char *extension = strrchr(path_name(path), '.');
    Slice saved;
    DecodedText text;
    bool picture = (extension && string_equal(name_lower(scratch, slice_of(extension)), ".png")) ||
                   !file_read(scratch, path, (Where){0}, &saved, &ignored) ||
                   !text_decode(scratch, saved, &text);
    arena_destroy(scratch);
    return picture;
}

// Relative, so that the project can move, unless the two have only the root in common.
static const char *path_for_map_file(Arena *arena, const char *source, const char *folder,
                                     Diagnostics *diags) {
    const char *from = path_real(arena, folder);
    const char *to = path_real(arena, path_folder(arena, source));
    const char *path = NULL;
    if (from && to) {
        size_t top = 1 + strcspn(from + 1, "/");
        bool share_top = strncmp(from, to, top) == 0 && (to[top] == '/' || to[top] == '\0');
        path = path_join(arena, to, path_name(source));
        path = share_top ? path_relative(arena, from, path) : path;
    }
    if (!path || strchr(path, '\\') || !utf8_valid(slice_of(path))) {
        diag_error(diags, DIAG_BAD_PATH, (Where){.file = source},
                   "a map file cannot hold this path");
        diag_hint(diags, "give the file a UTF-8 name with no backslash");
        return NULL;
    }
    return path;
}

static void add_legend(Text *csv, const PictureGuess *guess) {
    text_add(csv, "color,kind,area,region,subcontinent,pixels,first_x,first_y,guessed_from\n");
    // Blends come last, out of the way of the rows that need a name.
    for (int blends = 0; blends < 2; blends++) {
        for (uint32_t i = 0; i < guess->facts.color_count; i++) {
            ColorCount count = guess->facts.colors[i];
            ColorGuess color = guess->colors[i];
            if (color.is_blend == blends) {
                text_addf(csv, "#%06x,%s,,,,%u,%d,%d,%s\n", count.color, KIND_NAMES[color.kind],
                          count.pixels, count.first.x, count.first.y, color.reason);
            }
        }
    }
}

static void open_layer(JsonWriter *json) {
    json_open_array(json_line(json, 2), "layers");
    json_open_object(json_line(json, 4), NULL);
}

static void add_picture_fields(JsonWriter *json, const char *source, const PictureGuess *guess) {
    json_put_bool(json_line(json, 2), "wrap", guess->wrap);
    if (guess->min_pixels) {
        json_put_int(json_line(json, 2), "min_pixels", guess->min_pixels);
    }
    open_layer(json);
    json_put_string(json, "image", source);
    json_put_string(json, "legend", LEGEND_NAME);
    // Clear pixels often store black or white, which may be the land's color too.
    if (guess->facts.clear_pixels) {
        json_put_bool(json, "transparent", true);
    }
}

static void add_geojson_fields(JsonWriter *json, const char *source, const GeoJsonGuess *guess) {
    const double bounds[] = {guess->bounds.west, guess->bounds.south, guess->bounds.east,
                             guess->bounds.north};
    json_put_point(json_line(json, 2), "size", (Point){guess->canvas.width, guess->canvas.height});
    json_open_array(json_line(json, 2), "bounds");
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        text_addf(json_begin_value(json, NULL), "%.14g", bounds[i]);
    }
    json_close_array(json);
    json_put_bool(json_line(json, 2), "wrap", guess->canvas.wrap);
    open_layer(json);
    json_put_string(json, "geojson", source);
    json_put_string(json, "kind", "land");
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        if (guess->names[level]) {
            json_put_string(json, LEVEL_NAMES[level], guess->names[level]->name);
        }
        if (guess->ignores_key_field[level]) {
            json_put_string(json, KEY_FIELDS[level], NULL);
        }
    }
}

static bool write_files(Arena *arena, const char *source, const char *folder,
                        Transaction *transaction, InitResult *result, Diagnostics *diags) {
    OverwriteGuard guard = {arena, "init", diags};
    // The lock makes the folder. Another mapc init may have filled it since the first look.
    if (!transaction_lock(transaction, path_join(arena, folder, map_file_defaults().ledger)) ||
        !overwrite_check(guard, result->map, NULL)) {
        return false;
    }
    source = path_for_map_file(arena, source, folder, diags);
    if (!source) {
        return false;
    }
    Text text = {.arena = arena};
    Text csv = {.arena = arena};
    JsonWriter json = {&text, .spaced = true};
    json_open_object(&json, NULL);
    json_put_int(json_line(&json, 2), "format", 1);
    if (result->legend) {
        add_picture_fields(&json, source, &result->picture);
        add_legend(&csv, &result->picture);
    } else {
        add_geojson_fields(&json, source, &result->geojson);
    }
    json_close_object(&json);
    json_close_array(json_line(&json, 2));
    json_close_object(json_line(&json, 0));
    text_add_char(&text, '\n');
    Slice legend = text_slice(&csv);
    Slice map = text_slice(&text);
    return (!result->legend || (overwrite_check(guard, result->legend, &legend) &&
                                transaction_stage(transaction, result->legend, &legend, 1))) &&
           git_files_stage(arena, folder, transaction, result->git_files, diags) &&
           transaction_stage(transaction, result->map, &map, 1) && transaction_commit(transaction);
}

bool init_run(Arena *arena, const char *source, const char *folder, Rollback *rollback,
              InitResult *result, Diagnostics *diags) {
    *result = (InitResult){
        .map = path_join(arena, folder, "map.json"),
        .legend = is_picture(arena, source) ? path_join(arena, folder, LEGEND_NAME) : NULL,
    };
    if (!overwrite_check_project((OverwriteGuard){arena, "init", diags}, folder, result->map) ||
        !(result->legend ? guess_picture(arena, source, &result->picture, diags)
                         : guess_geojson(arena, source, &result->geojson, diags))) {
        return false;
    }
    const char *ledger = path_join(arena, folder, map_file_defaults().ledger);
    if (file_exists(ledger)) {
        diag_warning(diags, DIAG_LEDGER_EXISTS, (Where){.file = ledger},
                     "the new map will go on from this ledger");
        diag_hint(diags, "if it belongs to another map, move it away before you build");
    }
    Arena *scope = arena_child(arena);
    Transaction *transaction = transaction_begin(scope, rollback, diags);
    bool written = write_files(arena, source, folder, transaction, result, diags);
    arena_destroy(scope);
    return written;
}
