#include "project/init/init.h"
#include "command.h"
#include "escape.h"

enum { LISTED_COLORS = 12 };

static const Option OPTIONS[] = {
    {"out", "DIR", "the folder for the new files; by default this one"},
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

static void add_picture_report(Text *out, const PictureGuess *guess, bool verbose) {
    text_addf(out, "The picture is %d x %d. The kinds of its colors are guesses:\n\n",
              guess->facts.width, guess->facts.height);
    add_colors(out, guess, verbose ? UINT32_MAX : LISTED_COLORS);
    text_add_char(out, '\n');
    if (guess->facts.clear_pixels) {
        text_add(out, "Transparent pixels are left to the sea.\n");
    }
    if (guess->wrap) {
        text_add(out, "Its east edge continues its west edge, so \"wrap\" is on.\n");
    }
    if (guess->min_pixels) {
        text_addf(out, "\"min_pixels\" is %u, so that patches of blends join their neighbors.\n",
                  guess->min_pixels);
    }
    text_add(out, "Correct the kinds and name the areas in the legend.\n");
}

static void add_geojson_report(Text *out, const GeoJsonGuess *guess) {
    Bounds bounds = guess->bounds;
    uint32_t features = guess->facts.features;
    text_addf(out, "The file has %u feature%s, taken to be land. These are guesses:\n\n", features,
              plural(features));
    text_addf(out, "  size          %d x %d\n", guess->canvas.width, guess->canvas.height);
    text_addf(out, "  bounds        %.14g, %.14g, %.14g, %.14g\n", bounds.west, bounds.south,
              bounds.east, bounds.north);
    text_addf(out, "  wrap          %s\n", guess->canvas.wrap ? "true" : "false");
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        const PropertyFacts *names = guess->names[level];
        if (names) {
            add_plain_line(out, "  %-13s the property \"%s\": %u name%s, such as %s",
                           LEVEL_NAMES[level], names->name, names->distinct,
                           plural(names->distinct), names->values[0]);
        } else if (level < LEVEL_CONTINENT) {
            text_addf(out, "  %-13s no property fits, so mapc makes them up\n", LEVEL_NAMES[level]);
        }
    }
    text_add_char(out, '\n');
    const PropertyFacts *areas = guess->names[LEVEL_AREA];
    if (areas && areas->distinct < areas->features) {
        text_add(out, "Features with the same name become one area.\n");
    }
    text_add(out, "Correct the guesses in the map file.\n");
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

static void run(Invocation *call) {
    Text *out = &call->out;
    InitResult result;
    if (!init_run(call->arena, call->operands.items[0], option_text(call, "out", "."),
                  call->rollback, &result, call->diags)) {
        return;
    }
    if (result.legend) {
        add_plain_line(out, "Wrote %s and %s.", result.map, result.legend);
        add_picture_report(out, &result.picture, call->verbose);
    } else {
        add_plain_line(out, "Wrote %s.", result.map);
        add_geojson_report(out, &result.geojson);
    }
    add_git_report(out, result.git_files);
    text_add(out, "\nTo look at the map without issuing keys:  mapc build ");
    add_argument(out, result.map);
    text_add(out, " --draft\nTo build it:                              mapc build ");
    add_argument(out, result.map);
    text_add_char(out, '\n');
}

const Command INIT_COMMAND = {
    .name = "init",
    .operands = "PICTURE_OR_GEOJSON",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Starts a project from a PNG or BMP picture or a GeoJSON file.\n"
               "Writes map.json, for a picture legend.csv, and git's files. Replaces nothing.",
    .example = "mapc init world.png --out map",
    .options = OPTIONS,
    .run = run,
};
