// A proposal as a map file and a legend, laid out for people to edit.
#include "project/init/proposal.h"

#include "base/json_writer.h"
#include "os/path.h"
#include "source/tables/csv.h"
#include "source/text/names.h"

enum { CHANNEL_WIDTH = 2 };

typedef struct {
    JsonWriter json;
    const Proposal *proposal;
    const char *folder;
    Diagnostics *diags;
} ProposalWriter;

// Relative, so that the project can move, unless the two have only the root in common.
static void put_path(ProposalWriter *writer, const char *field, const char *source) {
    Arena *arena = writer->json.text->arena;
    const char *from = path_real(arena, writer->folder);
    const char *to = path_real(arena, path_folder(arena, source));
    const char *path = NULL;
    if (from && to) {
        size_t root = path_root_size(from);
        const char *top = slice_copy(arena, (Slice){from, root + strcspn(from + root, "/")});
        path = path_join(arena, to, path_name(source));
        path = path_below(top, path) ? path_relative(arena, from, path) : path;
    }
    if (!path || strchr(path, '\\') || !utf8_valid(slice_of(path))) {
        diag_error(writer->diags, DIAG_BAD_PATH, (Where){.file = source},
                   "a map file cannot hold this path");
        diag_hint(writer->diags, "give the file a UTF-8 name with no backslash");
    }
    json_put_string(&writer->json, field, path);
}

static void put_bounds(JsonWriter *json, Bounds bounds) {
    const double sides[] = {bounds.west, bounds.south, bounds.east, bounds.north};
    json_open_array(json, "bounds");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        text_addf(json_begin_value(json, NULL), "%.14g", sides[i]);
    }
    json_close_array(json);
}

// Opens a layer, or the map's field `name`, with the file's path under `field`.
static void open_source(ProposalWriter *writer, const char *name, const char *field,
                        const FoundFile *file) {
    static const char *const FIELDS[] = {"image", "geojson", "csv"};
    json_open_object(json_line(&writer->json, name ? 2 : 4), name);
    put_path(writer, field ? field : FIELDS[file->format], file->path);
    if (file->shows_world) {
        put_bounds(&writer->json, WHOLE_WORLD);
    }
}

// Whether sea lies inland, and no color is left to stand for lakes.
static bool has_one_water(const PictureGuess *picture) {
    bool is_inland = false;
    for (uint32_t i = 0; picture->facts.shapes && i < picture->facts.color_count; i++) {
        const ColorGuess *color = &picture->colors[i];
        if (!color->is_blend && color->kind == KIND_LAKE) {
            return false;
        }
        is_inland |= !color->is_blend && color->kind == KIND_SEA && picture->facts.shapes[i].edge &&
                     picture->facts.shapes[i].islands;
    }
    return is_inland;
}

static void put_painted(ProposalWriter *writer) {
    JsonWriter *json = &writer->json;
    const Proposal *proposal = writer->proposal;
    open_source(writer, NULL, NULL, proposal->chosen[ROLE_PAINTED]);
    if (proposal->frame.is_resized) {
        put_bounds(json, WHOLE_WORLD);
    }
    if (proposal->chosen[ROLE_LEGEND]) {
        put_path(writer, "legend", proposal->chosen[ROLE_LEGEND]->path);
    } else {
        json_put_string(json, "legend", LEGEND_NAME);
    }
    if (proposal->picture.blends) {
        json_put_bool(json, "snap", true);
    }
    if (!proposal->chosen[ROLE_LEGEND] && has_one_water(&proposal->picture)) {
        json_put_bool(json, "lakes", true);
    }
    // Clear pixels often store black or white, which may be the land's color too.
    if (proposal->picture.facts.clear_pixels) {
        json_put_bool(json, "transparent", true);
    }
    json_close_object(json);
}

// A member whose name is a user's text. The caller adds its value.
static Text *begin_member(JsonWriter *json, const char *name) {
    json_put_string(json, NULL, name);
    text_add(json->text, ": ");
    return json->text;
}

static void put_classes(JsonWriter *json, const LayerGuess *layer) {
    const PropertyFacts *classes = layer->classes;
    bool varies = false;
    for (uint32_t i = 0; classes && i < classes->distinct; i++) {
        varies |= layer->kinds[i] != layer->kind && layer->kinds[i] != KIND_COUNT;
    }
    bool has_blanks = classes && classes->features < layer->facts.features;
    if (classes && layer->filters) {
        json_open_object(json, "where");
        JsonWriter list = {begin_member(json, classes->name), .spaced = true};
        json_open_array(&list, NULL);
        for (uint32_t i = 0; i < classes->distinct; i++) {
            if (layer->kinds[i] != KIND_COUNT) {
                json_put_string(&list, NULL, classes->values[i]);
            }
        }
        if (has_blanks) {
            json_put_string(&list, NULL, NULL);
        }
        json_close_array(&list);
        json_close_object(json);
    }
    if (!varies) {
        json_put_word(json, "kind", KIND_NAMES[layer->kind]);
        return;
    }
    json_open_object(json, "kind");
    json_put_string(json, "property", classes->name);
    json_open_object(json, "values");
    for (uint32_t i = 0; i < classes->distinct; i++) {
        if (layer->kinds[i] != KIND_COUNT) {
            text_addf(begin_member(json, classes->values[i]), "\"%s\"",
                      KIND_NAMES[layer->kinds[i]]);
        }
    }
    if (has_blanks) {
        json_put_word(json, "null", KIND_NAMES[layer->kind]);
    }
    json_close_object(json);
    json_close_object(json);
}

static void put_polygons(ProposalWriter *writer, const LayerGuess *layer) {
    JsonWriter *json = &writer->json;
    json_open_object(json_line(json, 4), NULL);
    if (layer->paths.count > 1) {
        json_open_array(json, "geojson");
        FOR_VALUES (path, layer->paths) {
            put_path(writer, NULL, path);
        }
        json_close_array(json);
    } else {
        put_path(writer, "geojson", layer->paths.items[0]);
    }
    put_classes(json, layer);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (layer->names[level]) {
            json_put_string(json, LEVEL_NAMES[level], layer->names[level]->name);
        }
        if (layer->ignores_key_field[level]) {
            json_put_string(json, KEY_FIELDS[level], NULL);
        }
    }
    if (layer->dissolves) {
        json_put_bool(json, "dissolve", true);
    }
    json_close_object(json);
}

static void put_layers(ProposalWriter *writer) {
    JsonWriter *json = &writer->json;
    const Proposal *proposal = writer->proposal;
    json_open_array(json_line(json, 2), "layers");
    if (proposal->chosen[ROLE_PAINTED]) {
        put_painted(writer);
    }
    for (FileRole role = ROLE_SEAS; role < ROLE_CHANNELS; role++) {
        if (proposal->chosen[role]) {
            put_polygons(writer, &proposal->layers[role]);
        }
    }
    if (proposal->chosen[ROLE_CHANNELS]) {
        open_source(writer, NULL, NULL, proposal->chosen[ROLE_CHANNELS]);
        json_put_word(json, "kind", KIND_NAMES[KIND_SEA]);
        json_put_int(json, "width", CHANNEL_WIDTH);
        json_close_object(json);
    }
    if (proposal->above) {
        json_open_object(json_line(json, 4), NULL);
        json_put_int(json, "above", proposal->above);
        json_put_word(json, "kind", KIND_NAMES[KIND_IMPASSABLE]);
        json_close_object(json);
    }
    for (FileRole role = ROLE_MASK; role <= ROLE_BORDERS; role++) {
        if (proposal->chosen[role]) {
            open_source(writer, NULL, ROLE_NAMES[role], proposal->chosen[role]);
            json_close_object(json);
        }
    }
    json_close_array(json_line(json, 2));
}

static void put_rank(JsonWriter *json, const FoundFile *file) {
    if (file->rank) {
        json_put_string(json, "rank", file->rank);
    }
    if (file->invert) {
        json_put_bool(json, "invert", true);
    }
}

static void put_geography(ProposalWriter *writer) {
    JsonWriter *json = &writer->json;
    const Proposal *proposal = writer->proposal;
    if (proposal->chosen[ROLE_ELEVATION]) {
        open_source(writer, "elevation", NULL, proposal->chosen[ROLE_ELEVATION]);
        text_addf(json_begin_value(json, "step"), "%g", proposal->elevation_step);
        if (proposal->elevation_base) {
            json_put_int(json, "base", proposal->elevation_base);
        }
        json_close_object(json);
    }
    static const FileRole RANKED[] = {ROLE_DENSITY, ROLE_RIVERS};
    for (size_t i = 0; i < COUNT_OF(RANKED); i++) {
        if (proposal->chosen[RANKED[i]]) {
            open_source(writer, ROLE_NAMES[RANKED[i]], NULL, proposal->chosen[RANKED[i]]);
            put_rank(json, proposal->chosen[RANKED[i]]);
            json_close_object(json);
        }
    }
    const FoundFile *towns = proposal->chosen[ROLE_TOWNS];
    if (towns) {
        open_source(writer, "names", NULL, towns);
        if (towns->name && !string_equal(towns->name, "name")) {
            json_put_string(json, "name", towns->name);
        }
        put_rank(json, towns);
        // Such a property would pin every town, and seldom holds keys of ours.
        if (towns->facts.has_key_field[LEVEL_AREA]) {
            json_put_string(json, "key", NULL);
        }
    } else {
        json_open_object(json_line(json, 2), "names");
    }
    json_put_bool(json, "invent", true);
    json_close_object(json);
}

bool proposal_map_file(Arena *arena, const Proposal *proposal, const char *folder, Slice *text,
                       Diagnostics *diags) {
    Text file = {.arena = arena};
    ProposalWriter writer = {{&file, .spaced = true}, proposal, folder, diags};
    JsonWriter *json = &writer.json;
    const FrameGuess *frame = &proposal->frame;
    uint32_t failures = diags->failures;
    json_open_object(json, NULL);
    json_put_int(json_line(json, 2), "format", 1);
    if (frame->is_resized) {
        json_put_point(json_line(json, 2), "size",
                       (Point){frame->canvas.width, frame->canvas.height});
    }
    if (frame->has_bounds) {
        put_bounds(json_line(json, 2), frame->bounds);
    }
    if (frame->projection != PROJECTION_EQUIRECTANGULAR) {
        json_put_word(json_line(json, 2), "projection", PROJECTION_NAMES[frame->projection]);
    }
    json_put_bool(json_line(json, 2), "wrap", frame->canvas.wrap);
    put_layers(&writer);
    put_geography(&writer);
    if (proposal->min_area) {
        json_open_object(json_line(json, 2), "locations");
        json_put_int(json, "land", proposal->land_locations);
        json_close_object(json);
        json_put_int(json_line(json, 2), "min_area", proposal->min_area);
    }
    json_open_object(json_line(json, 2), "preview");
    if (proposal->chosen[ROLE_ELEVATION]) {
        json_put_bool(json, "relief", true);
    }
    json_put_bool(json, "names", true);
    json_close_object(json);
    json_close_object(json_line(json, 0));
    text_add_char(&file, '\n');
    *text = text_slice(&file);
    return diags->failures == failures;
}

Slice proposal_legend(Arena *arena, const Proposal *proposal) {
    const PictureGuess *guess = &proposal->picture;
    Text csv = csv_begin(arena);
    text_add(&csv, "color,kind,area,region,subcontinent,pixels,first_x,first_y,guessed_from\n");
    for (uint32_t i = 0; i < guess->facts.color_count; i++) {
        ColorCount count = guess->facts.colors[i];
        ColorGuess color = guess->colors[i];
        if (!color.is_blend) {
            text_addf(&csv, "#%06x,%s,,,,%u,%d,%d,%s\n", count.color, KIND_NAMES[color.kind],
                      count.pixels, count.first.x, count.first.y, color.reason);
        }
    }
    return text_slice(&csv);
}
