#include "project/init/init.h"
#include "command.h"
#include "escape.h"
#include "os/path.h"

#include <stdlib.h>

enum { LISTED_COLORS = 12 };

static const Option OPTIONS[] = {
    {"out", "DIR", "the folder for the new files; by default this one"},
    {"bounds", "W,S,E,N", "cut this region out of the sources"},
    {"projection", "NAME", "equirectangular, mercator or miller"},
    {"size", "W[xH]", "of the map, in pixels; by default one that fits"},
    {0},
};

static void add_colors(Text *out, const PictureGuess *guess, uint32_t most) {
    const PictureFacts *facts = &guess->facts;
    uint32_t kinds[KIND_COUNT] = {0};
    uint32_t solid = 0;
    text_add(out, "  color    kind      pixels  guessed from\n");
    for (uint32_t i = 0; i < facts->color_count; i++) {
        ColorGuess color = guess->colors[i];
        kinds[color.kind] += !color.is_blend;
        if (!color.is_blend && solid++ < most) {
            text_addf(out, "  #%06x  %-5s %10u  %s\n", facts->colors[i].color,
                      KIND_NAMES[color.kind], facts->colors[i].pixels, color.reason);
        }
    }
    if (solid > most) {
        text_addf(out, "  and %u more: in all %u land, %u sea and %u lake\n", solid - most,
                  kinds[KIND_LAND], kinds[KIND_SEA], kinds[KIND_LAKE]);
    }
}

static void add_files(Text *out, const Proposal *proposal) {
    int width = 0;
    FOR_EACH (file, proposal->files) {
        width = MAX(width, (int)strlen(path_name(file->path)));
    }
    text_add(out, "What each file is for is a guess:\n\n");
    for (FileRole role = 0; role <= ROLE_NONE; role++) {
        FOR_EACH (file, proposal->files) {
            if (file->role == role) {
                add_plain_line(out, "  %-10s  %-*s  %s", ROLE_NAMES[role], width,
                               path_name(file->path), file->reason);
            }
        }
    }
    text_add_char(out, '\n');
}

static void add_frame(Text *out, const FrameGuess *frame) {
    Bounds bounds = frame->bounds;
    text_addf(out, "  size          %d x %d\n", frame->canvas.width, frame->canvas.height);
    text_addf(out, "  bounds        %.14g, %.14g, %.14g, %.14g\n", bounds.west, bounds.south,
              bounds.east, bounds.north);
    if (frame->projection != PROJECTION_EQUIRECTANGULAR) {
        text_addf(out, "  projection    %s\n", PROJECTION_NAMES[frame->projection]);
    }
    text_addf(out, "  wrap          %s\n", frame->canvas.wrap ? "true" : "false");
}

static void add_picture_report(Text *out, const InitResult *result, bool verbose) {
    const PictureGuess *guess = &result->proposal.picture;
    const FrameGuess *frame = &result->proposal.frame;
    text_addf(out, "The picture is %d x %d.", guess->facts.width, guess->facts.height);
    if (result->legend) {
        text_add(out, " The kinds of its colors are guesses:\n\n");
        add_colors(out, guess, verbose ? UINT32_MAX : LISTED_COLORS);
    }
    text_add_char(out, '\n');
    if (frame->is_resized) {
        text_add(out, "The map has:\n\n");
        add_frame(out, frame);
        text_add_char(out, '\n');
    } else if (guess->wrap) {
        text_add(out, "Its east edge continues its west edge, so \"wrap\" is on.\n");
    }
    if (guess->facts.clear_pixels) {
        text_add(out, "Transparent pixels are left to the sea.\n");
    }
}

static void add_land_report(Text *out, const Proposal *proposal) {
    const LayerGuess *land = &proposal->layers[ROLE_LAND];
    uint32_t features = land->facts.features;
    text_addf(out, "The %s has %u feature%s%s. These are guesses:\n\n",
              proposal->files.count == 1 ? "file" : "land", features, plural(features),
              proposal->files.count == 1 && !land->classes ? ", taken to be land" : "");
    add_frame(out, &proposal->frame);
    for (uint32_t i = 0; land->classes && i < land->classes->distinct; i++) {
        add_plain_line(out, "  %-13s where \"%s\" is %s",
                       land->kinds[i] == KIND_COUNT ? "left out" : KIND_NAMES[land->kinds[i]],
                       land->classes->name, land->classes->values[i]);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const PropertyFacts *names = land->names[level];
        if (names) {
            add_plain_line(out, "  %-13s the property \"%s\": %u name%s, such as %s",
                           LEVEL_NAMES[level], names->name, names->distinct,
                           plural(names->distinct), names->values[0]);
        } else if (level >= LEVEL_AREA && level < LEVEL_CONTINENT) {
            text_addf(out, "  %-13s no property fits, so mapc makes them up\n", LEVEL_NAMES[level]);
        }
    }
    text_add_char(out, '\n');
    const PropertyFacts *areas = land->names[LEVEL_AREA];
    if (areas && areas->distinct < areas->features) {
        text_add(out, "Features with the same name become one area.\n");
    }
    if (land->dissolves) {
        text_add(out, "Features without a name are dissolved, and divided anew.\n");
    }
    if (proposal->min_area) {
        text_addf(
            out,
            "About %u areas are smaller than one of %u land locations, so \"min_area\" is %u.\n",
            proposal->small_areas, proposal->land_locations, proposal->min_area);
    }
}

static void add_geography_report(Text *out, const Proposal *proposal) {
    for (FileRole role = ROLE_RIVERS; role <= ROLE_TOWNS; role++) {
        const FoundFile *file = proposal->chosen[role];
        if (file && file->format != FORMAT_PICTURE) {
            add_plain_line(out,
                           file->rank ? "The %s are ranked by \"%s\"." : "Nothing ranks the %s%s.",
                           ROLE_NAMES[role], file->rank ? file->rank : "");
        }
    }
    if (proposal->chosen[ROLE_DENSITY]) {
        text_addf(out, "The %s the density, the more locations.\n",
                  proposal->chosen[ROLE_DENSITY]->invert ? "darker" : "brighter");
    }
    if (proposal->chosen[ROLE_ELEVATION]) {
        text_addf(out, "A step of the elevation is taken to be %g m.\n", proposal->elevation_step);
    }
    if (proposal->above) {
        text_addf(out, "Land above %d metres is impassable.\n", proposal->above);
    }
    bool shows_world = false;
    FOR_EACH (file, proposal->files) {
        shows_world |= file->role != ROLE_NONE && file->shows_world;
    }
    if (shows_world || (proposal->chosen[ROLE_PAINTED] && proposal->frame.has_bounds)) {
        text_add(out, "A picture twice as wide as high is taken to show the whole world.\n");
    }
    text_add(out, "Places that have no name get an invented one.\n");
}

static void add_report(Text *out, const InitResult *result, bool verbose) {
    const Proposal *proposal = &result->proposal;
    if (result->legend) {
        add_plain_line(out, "Wrote %s and %s.", result->map, result->legend);
    } else {
        add_plain_line(out, "Wrote %s.", result->map);
    }
    if (proposal->files.count > 1) {
        add_files(out, proposal);
    } else if (proposal->files.items[0].seems) {
        text_addf(out,
                  "This file is taken as the land, but its name suggests another part: %s.\n"
                  "If so, start again, and give mapc init a file of the land too.\n\n",
                  proposal->files.items[0].seems);
    }
    if (proposal->chosen[ROLE_LAND]) {
        add_land_report(out, proposal);
    } else {
        add_picture_report(out, result, verbose);
    }
    add_geography_report(out, proposal);
    text_add(out, result->legend ? "Correct the kinds and name the areas in the legend.\n"
                                 : "Correct the guesses in the map file.\n");
}

static void add_git_report(Text *out, const GitFile *files) {
    static const char *const PURPOSES[GIT_FILE_COUNT] = {
        [GIT_ATTRIBUTES] = "how to merge the ledger and the edits",
        [GIT_IGNORE] = "to leave out what a build makes",
    };
    text_add_char(out, '\n');
    for (size_t i = 0; i < GIT_FILE_COUNT; i++) {
        if (files[i].is_new) {
            add_plain_line(out, "Wrote %s, which tells git %s.", files[i].path, PURPOSES[i]);
        } else if (files[i].lacks.count) {
            add_plain_line(out, "%s is left as it is. To tell git %s, add:", files[i].path,
                           PURPOSES[i]);
            FOR_VALUES (line, files[i].lacks) {
                text_addf(out, "  %s\n", line);
            }
        }
    }
    text_add(out, "In each clone, run:  " GIT_DRIVER_COMMAND "\n");
}

// Reads up to `most` numbers that `separator` parts. Returns how many, or 0 for any other text.
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most) {
    for (size_t count = 0; count < most;) {
        char *end = NULL;
        numbers[count] = strtod(text, &end);
        // The digits keep out "nan" and "0x10", which strtod() takes.
        if (end == text || strspn(text, " +-.0123456789eE") < (size_t)(end - text) ||
            !(numbers[count] > -1e12 && numbers[count] < 1e12)) {
            return 0;
        }
        count++;
        if (*end != separator) {
            return *end ? 0 : count;
        }
        text = end + 1;
    }
    return 0;
}

// The sides may be in brackets, as in a map file. Given as four words, three are among the
// operands.
static size_t read_sides(Arena *arena, const char *text, double sides[4], Strings *operands) {
    size_t size = strlen(text);
    if (*text == '[' && text[size - 1] == ']') {
        text = slice_copy(arena, (Slice){text + 1, size - 2});
    }
    size_t count = read_numbers(text, strchr(text, ',') ? ',' : ' ', sides, 4);
    if (count != 1) {
        return count;
    }
    Strings files = {0};
    FOR_VALUES (word, *operands) {
        if (count < 4 && read_numbers(word, ',', &sides[count], 1)) {
            count++;
        } else {
            PUSH(arena, files, word);
        }
    }
    *operands = files;
    return count;
}

static void read_cut(const Invocation *call, const char *text, InitOptions *options) {
    double sides[4] = {0};
    size_t count = read_sides(call->arena, text, sides, &options->sources);
    Bounds box = {sides[0], sides[1], sides[2], sides[3]};
    // As in a map file, a box over the antimeridian may have its west the greater.
    if (box.west > 0 && box.west <= 180 && box.east < 0 && box.east >= -180) {
        box.east += 360;
    }
    options->cut = (Extent){true, box};
    if (count != COUNT_OF(sides) || box.east - box.west < 1e-9 || box.north - box.south < 1e-9) {
        usage_error(call, "--bounds takes west,south,east,north, such as -25,34,60,72, not \"%s\"",
                    text);
    }
}

static void read_size(const Invocation *call, const char *text, InitOptions *options) {
    double sides[2] = {0};
    size_t count = read_numbers(text, 'x', sides, COUNT_OF(sides));
    bool sound = count > 0;
    for (size_t i = 0; sound && i < count; i++) {
        sound = sides[i] >= 1 && sides[i] <= MAX_CANVAS_SIDE && sides[i] == (int32_t)sides[i];
    }
    if (sound) {
        options->width = (int32_t)sides[0];
        options->height = (int32_t)sides[1];
    } else {
        usage_error(call, "--size takes a width, or a size such as 4096x2560, not \"%s\"", text);
    }
}

static InitOptions read_options(const Invocation *call) {
    InitOptions options = {call->operands, option_text(call, "out", "."),
                           .projection = PROJECTION_COUNT};
    if (option_given(call, "bounds")) {
        read_cut(call, option_text(call, "bounds", ""), &options);
    }
    if (option_given(call, "size")) {
        read_size(call, option_text(call, "size", ""), &options);
    }
    const char *name = option_text(call, "projection", NULL);
    if (name) {
        options.projection =
            (Projection)slice_index(slice_of(name), PROJECTION_NAMES, PROJECTION_COUNT);
    }
    if (name && options.projection == PROJECTION_COUNT) {
        usage_error(call, "--projection takes equirectangular, mercator or miller, not \"%s\"",
                    name);
    }
    return options;
}

static void run(Invocation *call) {
    Text *out = &call->out;
    InitOptions options = read_options(call);
    InitResult result;
    if (call->diags->failures ||
        !init_run(call->arena, &options, call->rollback, &result, call->diags)) {
        return;
    }
    add_report(out, &result, call->verbose);
    add_git_report(out, result.git_files);
    text_add(out, "\nTo look at the map without issuing keys:  mapc build ");
    add_argument(out, result.map);
    text_add(out, " --draft\nTo build it:                              mapc build ");
    add_argument(out, result.map);
    text_add_char(out, '\n');
}

const Command INIT_COMMAND = {
    .name = "init",
    .operands = "FILE_OR_DIR...",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .summary = "Starts a project from PNG or BMP pictures and GeoJSON files, or their folder.\n"
               "Writes map.json, for a picture legend.csv, and git's files. Replaces nothing.",
    .example = "mapc init world.png --out map",
    .options = OPTIONS,
    .run = run,
};
