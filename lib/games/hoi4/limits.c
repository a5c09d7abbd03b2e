#include "games/hoi4/limits.h"

#include "games/hoi4/corners.h"
#include "games/hoi4/hoi4.h"
#include "games/hoi4/retouch.h"
#include "games/read/readers.h"

// What modders report that the game refuses or warns of.
enum {
    HOI4_SIDE_STEP = 256,
    HOI4_MOST_PIXELS = 5120 * 2560,
    HOI4_MOST_PROVINCES = 20000,
    HOI4_BOX_SHARE = 8,
};

static const GameRule TOO_MANY_PIXELS = {DIAG_TOO_MANY_PIXELS, "maps with too many pixels",
                                         "make it smaller, such as 5120 x 2560"};
static const GameRule TOO_MANY_PROVINCES = {
    DIAG_TOO_MANY_PROVINCES, "maps with too many provinces",
    "lower the counts in \"locations\", and leave out the placeholders with --renumber"};
static const GameRule TOO_SMALL = {DIAG_PROVINCE_TOO_SMALL, "provinces that are too small",
                                   "paint them larger, or join them to a neighbor"};
static const GameRule TOO_LARGE = {DIAG_PROVINCE_TOO_LARGE, "provinces that are too large",
                                   "ask for more locations of their kind, or split them"};
static const GameRule CORNER = {
    DIAG_CORNER_LEFT, "four-way corners",
    "--mend mends those of the import; elsewhere, paint the provinces larger than a pixel"};
static const GameRule LONE_PIXEL = {
    DIAG_RULE_PICTURE, "lone pixels",
    "paint it larger or over, or give it to a neighbor with --mend"};

// Once a mod has been given the mended picture, a later export must not take that back.
static bool mends_all(GameExport *job) {
    if (job->baseline && job->flags.mend && job->is_in_mod) {
        baseline_add(job->baseline, SAID_BY_EXPORT, "the picture", "corners", "mended");
    }
    return job->flags.mend || (job->baseline && baseline_was_exported(job->baseline, "the picture",
                                                                      "corners", "mended"));
}

static const bool *edited_locations(const GameExport *job) {
    bool *is_edited = NEW(job->arena, bool, job->atlas.counts[LEVEL_LOCATION]);
    ValuePairs pairs = runmap_pairs(job->arena, &job->atlas.owners, &job->imported, job->row_of);
    FOR_EACH (pair, pairs) {
        is_edited[pair->a] = true;
        if (pair->b != NONE && job->rows[pair->b].location != NONE) {
            is_edited[job->rows[pair->b].location] = true;
        }
    }
    return is_edited;
}

// An import by mapc 0.1 kept no picture, so the mod's own stands for it. No runs if there is none.
static RunMap picture_at_import(const GameExport *job) {
    if (job->baseline || !job->is_in_mod) {
        return job->imported;
    }
    const char *path = mod_find(
        job->mod, mod_stated_name(job->mod, &job->map_files, "provinces", job->game->picture));
    Diagnostics told_later = {.arena = job->arena};
    RunMap colors;
    return path && read_picture_colors(job->arena, path, &colors, &told_later) ? colors
                                                                               : (RunMap){0};
}

void hoi4_fit_to_limits(GameExport *job) {
    bool was_imported = job->imported.runs.count > 0;
    bool is_asked = mends_all(job);
    MendInputs inputs = {.atlas = &job->atlas,
                         .straits = job->geography->straits,
                         .is_edited = was_imported ? edited_locations(job) : NULL,
                         .drops_islets = is_asked};
    if (!is_asked) {
        inputs.spared = picture_at_import(job);
    }
    MendedMap mended = corners_mend(job->arena, inputs);
    job->atlas.owners = mended.owners;
    if (was_imported && !mended.changed_pixels) {
        return;
    }
    text_addf(&job->notes, "Mended %u four-way corner%s", mended.corners, plural(mended.corners));
    if (mended.lone_pixels) {
        text_addf(&job->notes, " and %u lone pixel%s", mended.lone_pixels,
                  plural(mended.lone_pixels));
    }
    text_addf(&job->notes, " by changing %u pixel%s.\n", mended.changed_pixels,
              plural(mended.changed_pixels));
}

typedef struct {
    Box box;
    int32_t turned_x0, turned_x1; // with the map turned half way round, for places across the seam
} ProvinceExtent;

static ProvinceExtent *measure_provinces(const ModMap *map) {
    int32_t width = map->picture.canvas.width;
    ProvinceExtent *extents = NEW(map->job->arena, ProvinceExtent, map->table.rows.count);
    FOR_ALL_RUNS (run, y, &map->picture) {
        if (run->value == NONE) {
            continue;
        }
        ProvinceExtent *to = &extents[run->value];
        *to = to->box.y1 ? *to : (ProvinceExtent){{width, y, 0, 0}, width, 0};
        to->box = (Box){MIN(to->box.x0, run->x0), to->box.y0, MAX(to->box.x1, run->x1), y + 1};
        int32_t x0 = (run->x0 + width / 2) % width;
        int32_t x1 = x0 + run->x1 - run->x0;
        to->turned_x0 = x1 > width ? 0 : MIN(to->turned_x0, x0);
        to->turned_x1 = MAX(to->turned_x1, MIN(x1, width));
    }
    return extents;
}

// As "(key) at 10,20". The key is what an edit and "allow" call it by.
static const char *whereabouts(const ModMap *map, uint32_t row) {
    const ModRow *known = &map->rows[row];
    const char *key = known->exported == NONE
                          ? NULL
                          : export_source(map->job, known->exported)->key[LEVEL_LOCATION];
    return string_format(map->job->arena, "(%s) at %d,%d", key ? key : "not on the map",
                         known->first.x, known->first.y);
}

static void check_extents(ModMap *map, Where where) {
    Canvas canvas = map->picture.canvas;
    const ProvinceExtent *extents = measure_provinces(map);
    for (uint32_t row = 0; row < map->table.rows.count; row++) {
        ProvinceExtent extent = extents[row];
        int64_t pixels = map->table.rows.items[row].pixels;
        int32_t width = MIN(extent.box.x1 - extent.box.x0, extent.turned_x1 - extent.turned_x0);
        int32_t height = extent.box.y1 - extent.box.y0;
        if (pixels && pixels <= HOI4_TOO_SMALL) {
            mod_map_breach(map, &TOO_SMALL, row, where, "%s has %d pixel%s, and HOI4 wants over %d",
                           whereabouts(map, row), (int)pixels, plural((uint64_t)pixels),
                           HOI4_TOO_SMALL);
        }
        if (width * HOI4_BOX_SHARE > canvas.width || height * HOI4_BOX_SHARE > canvas.height) {
            mod_map_breach(map, &TOO_LARGE, row, where,
                           "%s spans %d x %d, and HOI4 wants at most 1/%d of the map, %d x %d",
                           whereabouts(map, row), width, height, HOI4_BOX_SHARE,
                           canvas.width / HOI4_BOX_SHARE, canvas.height / HOI4_BOX_SHARE);
        }
    }
}

static void check_pixels(ModMap *map, Where where) {
    Arena *arena = map->job->arena;
    PixelList corners = corners_find(arena, map->job->colors);
    FOR_VALUES (corner, corners) {
        const char *at = string_format(arena, "%d,%d", corner.x, corner.y);
        rule_breach(&map->check, &CORNER, at, where, "four provinces meet at the corner at %s", at);
    }
    PixelList lone = lone_pixels_find(arena, map->job->colors);
    FOR_VALUES (pixel, lone) {
        const char *at = string_format(arena, "%d,%d", pixel.x, pixel.y);
        uint32_t row = runmap_at(&map->picture, pixel);
        if (row != NONE && map->table.rows.items[row].pixels > 1) {
            rule_breach(&map->check, &LONE_PIXEL, at, where,
                        "the pixel at %s shares no side with the rest of province %s", at,
                        map->rows[row].word);
        }
    }
}

static int32_t next_side(int32_t side) {
    return (side + HOI4_SIDE_STEP - 1) / HOI4_SIDE_STEP * HOI4_SIDE_STEP;
}

static void check_size(ModMap *map, Where where) {
    Arena *arena = map->job->arena;
    Canvas canvas = map->picture.canvas;
    const char *size = string_format(arena, "%d x %d", canvas.width, canvas.height);
    int64_t pixels = (int64_t)canvas.width * canvas.height;
    if (canvas.width % HOI4_SIDE_STEP || canvas.height % HOI4_SIDE_STEP) {
        GameRule rule = {DIAG_SIZE_NOT_MULTIPLE, "maps of an odd size",
                         string_format(arena, "extend it to %d x %d", next_side(canvas.width),
                                       next_side(canvas.height))};
        rule_breach(&map->check, &rule, size, where,
                    "the map is %s, and HOI4 wants multiples of %d", size, HOI4_SIDE_STEP);
    }
    if (pixels > HOI4_MOST_PIXELS) {
        rule_breach(&map->check, &TOO_MANY_PIXELS, size, where,
                    "the map has %lld pixels, and HOI4 takes about %d", (long long)pixels,
                    HOI4_MOST_PIXELS);
    }
    uint32_t provinces = map->job->flags.renumber ? map->job->last_id : map->table.rows.count;
    if (provinces > HOI4_MOST_PROVINCES) {
        rule_breach(&map->check, &TOO_MANY_PROVINCES, "the map",
                    (Where){.file = map->defining.items[0]->path},
                    "the map has %u provinces, and HOI4 takes about %d", provinces,
                    HOI4_MOST_PROVINCES);
    }
}

void hoi4_check_limits(ModMap *map) {
    Where where = {.file = map->job->picture_path};
    check_size(map, where);
    check_extents(map, where);
    check_pixels(map, where);
}
