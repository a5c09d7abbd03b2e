#include "project/init/proposal.h"

#include "os/path.h"
#include "source/tables/legend.h"

#include "base/table.h"
#include <stdlib.h>

enum {
    LOCATION_PIXELS = 1000, // for a count that is proposed
    MOST_MIN_AREA = 3,
    METRES_PER_GREY = 30,  // white is then about as high as the highest ranges
    LEAST_MOUNTAIN = 1500, // metres
    MOUNTAIN_PERCENT = 3,  // of the ground
};

// A name that says what the file is comes first, then the most features, then the plainer name.
static bool is_better(const FoundFile *file, const FoundFile *than) {
    if (file->is_sure != than->is_sure) {
        return file->is_sure;
    }
    if (file->facts.features != than->facts.features) {
        return file->facts.features > than->facts.features;
    }
    return strlen(path_name(file->path)) < strlen(path_name(than->path));
}

static FoundFile *best_of(const Proposal *proposal, FileRole role) {
    FoundFile *best = NULL;
    FOR_EACH (file, proposal->files) {
        best = file->role == role && (!best || is_better(file, best)) ? file : best;
    }
    return best;
}

static void leave_out_others(Arena *arena, const Proposal *proposal, FileRole role,
                             const FoundFile *chosen) {
    FOR_EACH (file, proposal->files) {
        if (file->role == role && file != chosen) {
            found_file_set(file, ROLE_NONE,
                           string_format(arena, "%s is used instead", path_name(chosen->path)));
        }
    }
}

// Whether two files are sheets of one set: the same properties, and no place in both.
static bool are_sheets(Arena *arena, const GeoJsonFacts *a, const GeoJsonFacts *b) {
    Bounds one = a->bounds;
    Bounds other = b->bounds;
    double width = MIN(one.east, other.east) - MAX(one.west, other.west);
    double height = MIN(one.north, other.north) - MAX(one.south, other.south);
    // The same ground, at another scale or level.
    bool alike = !(10 * width > 9 * MAX(one.east - one.west, other.east - other.west) &&
                   10 * height > 9 * MAX(one.north - one.south, other.north - other.south)) &&
                 a->property_count == b->property_count;
    Table names = {.arena = arena};
    for (uint32_t i = 0; alike && i < b->property_count; i++) {
        table_claim(&names, slice_of(b->properties[i].name));
    }
    for (uint32_t i = 0; alike && i < a->property_count; i++) {
        alike = table_get(&names, slice_of(a->properties[i].name)) != NONE;
    }
    return alike;
}

static bool choose_layer(Arena *arena, Proposal *proposal, FileRole role, Diagnostics *diags) {
    static const Kind KINDS[] = {[ROLE_SEAS] = KIND_SEA,
                                 [ROLE_LAND] = KIND_LAND,
                                 [ROLE_LAKES] = KIND_LAKE,
                                 [ROLE_WASTES] = KIND_IMPASSABLE};
    const FoundFile *best = proposal->chosen[role] = best_of(proposal, role);
    if (!best) {
        return true;
    }
    LayerGuess *layer = &proposal->layers[role];
    *layer = (LayerGuess){.facts = best->facts, .kind = KINDS[role]};
    FOR_EACH (file, proposal->files) {
        if (file == best || (file->role == role && are_sheets(arena, &best->facts, &file->facts))) {
            PUSH(arena, layer->paths, file->path);
        } else if (file->role == role) {
            found_file_set(file, ROLE_NONE,
                           string_format(arena, "%s is used instead", path_name(best->path)));
        }
    }
    if (layer->paths.count > 1 && !inspect_geojson(arena, layer->paths, &layer->facts, diags)) {
        return false;
    }
    guess_layer(arena, layer, diags);
    return true;
}

static bool lists_every_color(Arena *arena, const char *path, const PictureGuess *picture) {
    Arena *scratch = arena_child(arena);
    Diagnostics faults = {.arena = scratch};
    Legend legend = legend_read(scratch, path, (Where){0}, &faults);
    bool lists = !faults.failures;
    for (uint32_t i = 0; lists && i < picture->facts.color_count; i++) {
        lists = picture->colors[i].is_blend ||
                table_get_number(&legend.colors, picture->facts.colors[i].color) != NONE;
    }
    arena_destroy(scratch);
    return lists;
}

// The best picture that has flat colors. If none has, the last one's fault is reported.
static bool choose_painted(Arena *arena, Proposal *proposal, Diagnostics *diags) {
    FoundFile *file = best_of(proposal, ROLE_PAINTED);
    for (Diagnostics found; file;) {
        found = (Diagnostics){.arena = arena};
        if (guess_picture(arena, file->path, &proposal->picture, &found)) {
            diag_append(diags, &found);
            proposal->chosen[ROLE_PAINTED] = file;
            return true;
        }
        found_file_set(file, ROLE_NONE, "it has no flat colors");
        file = best_of(proposal, ROLE_PAINTED);
        if (!file) {
            diag_append(diags, &found);
            return false;
        }
    }
    diag_error(diags, DIAG_NO_LAYERS, (Where){0}, "no file shows where the land is");
    diag_hint(diags, "add GeoJSON with its outlines as polygons, or a PNG or BMP of flat colors");
    return false;
}

// Polygons are preferred to a picture, since they are sharp at any size.
static bool choose_ground(Arena *arena, const InitOptions *options, Proposal *proposal,
                          Diagnostics *diags) {
    if (!choose_layer(arena, proposal, ROLE_LAND, diags)) {
        return false;
    }
    const FoundFile *land = proposal->chosen[ROLE_LAND];
    if (land) {
        leave_out_others(arena, proposal, ROLE_PAINTED, land);
        return guess_frame_of_polygons(&proposal->layers[ROLE_LAND], options, &proposal->frame,
                                       diags);
    }
    if (!choose_painted(arena, proposal, diags)) {
        return false;
    }
    const FoundFile *painted = proposal->chosen[ROLE_PAINTED];
    leave_out_others(arena, proposal, ROLE_PAINTED, painted);
    leave_out_others(arena, proposal, ROLE_SEAS, painted);
    return guess_frame_of_picture(painted->path, &proposal->picture, options, &proposal->frame,
                                  diags);
}

// Why the picture cannot be laid on the map, or NULL.
static const char *place_picture(const Proposal *proposal, FoundFile *file) {
    const FrameGuess *frame = &proposal->frame;
    int64_t width = file->greys.width;
    int64_t height = file->greys.height;
    if (frame->is_resized) {
        // Beside polygons of one region, a picture of their shape may as well show that region.
        Bounds land = proposal->layers[ROLE_LAND].facts.bounds;
        double aspect = (land.east - land.west) / (land.north - land.south);
        bool is_doubtful = proposal->chosen[ROLE_LAND] && land.east - land.west < 180 &&
                           aspect > 1.9 && aspect < 2.1;
        file->shows_world = frame->in_degrees && !is_doubtful &&
                            is_world_shaped(file->greys.width, file->greys.height);
        return file->shows_world ? NULL : "nothing tells its \"bounds\"";
    }
    if (file->role == ROLE_ELEVATION || file->role == ROLE_DENSITY) {
        bool same_shape = 50 * llabs(width * frame->canvas.height - height * frame->canvas.width) <=
                          width * frame->canvas.height;
        return same_shape ? NULL : "it has another shape than the map";
    }
    return width == frame->canvas.width && height == frame->canvas.height
               ? NULL
               : "it has another size than the map";
}

// Why the file does not go with the ground and its frame, or NULL.
static const char *find_misfit(Arena *arena, const Proposal *proposal, FoundFile *file) {
    const FrameGuess *frame = &proposal->frame;
    bool is_painted = proposal->chosen[ROLE_PAINTED] != NULL;
    if (file->role == ROLE_LEGEND) {
        return !is_painted ? "no picture needs a legend"
               : lists_every_color(arena, file->path, &proposal->picture)
                   ? NULL
                   : "it is no sound legend of the picture's colors";
    }
    if (file->format == FORMAT_PICTURE) {
        return place_picture(proposal, file);
    }
    if (file->in_pixels) {
        return frame->is_resized ? "its pixels are not those of this map" : NULL;
    }
    if (is_painted && !frame->in_degrees) {
        return "nothing tells the picture's \"bounds\"";
    }
    return file->format == FORMAT_TABLE || frame_features(frame, &file->facts)
               ? NULL
               : "none of it lies on the map";
}

// The commonest dark grey, if there is much of it.
static int32_t sea_level(const GreyFacts *greys) {
    int32_t level = 0;
    for (int32_t grey = 0; grey < GREY_LEVELS / 2; grey++) {
        level = greys->counts[grey] > greys->counts[level] ? grey : level;
    }
    return 5 * (int64_t)greys->counts[level] >= (int64_t)greys->width * greys->height ? level : 0;
}

// For each of the 256 greys. Sixteen bits that stay below the highest summit are metres already.
static int32_t metres_per_grey(const GreyFacts *greys) {
    enum { HIGHEST_SUMMIT = 9000, DEEP_METRES_PER_GREY = 32 };
    bool in_metres = true;
    for (int32_t grey = HIGHEST_SUMMIT / GREY_LEVELS + 1; grey < GREY_LEVELS; grey++) {
        in_metres &= !greys->counts[grey];
    }
    return !greys->is_deep ? METRES_PER_GREY : in_metres ? GREY_LEVELS : DEEP_METRES_PER_GREY;
}

static bool guess_heights(Arena *arena, Proposal *proposal, Diagnostics *diags) {
    const FoundFile *file = proposal->chosen[ROLE_ELEVATION];
    int32_t metres = metres_per_grey(&file->greys);
    int32_t level = metres == GREY_LEVELS ? 0 : sea_level(&file->greys);
    proposal->elevation_step = (double)metres / (file->greys.is_deep ? GREY_LEVELS : 1);
    proposal->elevation_base = -level * metres;
    if (proposal->chosen[ROLE_MASK] || proposal->chosen[ROLE_WASTES]) {
        return true;
    }
    GreyFacts shown = file->greys;
    if (file->shows_world &&
        !inspect_greys(arena, file->path, proposal->frame.bounds, &shown, diags)) {
        return false;
    }
    uint64_t ground = 0;
    for (int32_t grey = level + 1; grey < GREY_LEVELS; grey++) {
        ground += shown.counts[grey];
    }
    uint64_t higher = 0;
    int32_t grey = GREY_LEVELS - 1;
    while ((grey - level) * metres > LEAST_MOUNTAIN &&
           100 * (higher + shown.counts[grey]) <= MOUNTAIN_PERCENT * ground) {
        higher += shown.counts[grey--];
    }
    if (higher && 1000 * higher >= ground) {
        proposal->above = MAX(((grey - level) * metres + 99) / 100 * 100, LEAST_MOUNTAIN);
    }
    return true;
}

// To two digits.
static uint32_t round_count(uint32_t count) {
    uint32_t unit = 1;
    while (count / unit >= 100) {
        unit *= 10;
    }
    return (count + unit / 2) / unit * unit;
}

// Every area gets a location, so many tiny ones would take the count from the large ones.
static void guess_min_area(Arena *arena, Proposal *proposal) {
    enum { LEAST_SMALL = 10, SMALL_SHARE = 10 };
    const LayerGuess *land = &proposal->layers[ROLE_LAND];
    const PropertyFacts *names = land->names[LEVEL_AREA];
    if (!names || layer_lowest_names(land) != names) {
        return;
    }
    double *pixels = NEW(arena, double, names->distinct);
    double total = 0;
    for (uint32_t i = 0; i < land->facts.features; i++) {
        double own = layer_kind_of(land, i) == KIND_LAND
                         ? frame_pixels(&proposal->frame, land->facts.sizes[i])
                         : 0;
        total += own;
        if (names->of_each[i] != NONE) {
            pixels[names->of_each[i]] += own;
        }
    }
    uint32_t areas = 0;
    uint32_t small = 0;
    for (uint32_t i = 0; i < names->distinct; i++) {
        areas += pixels[i] > 0;
        small += pixels[i] > 0 && pixels[i] < LOCATION_PIXELS;
    }
    Canvas canvas = proposal->frame.canvas;
    uint32_t count = (uint32_t)(MIN(total, (double)canvas.width * canvas.height) / LOCATION_PIXELS);
    if (count && small >= LEAST_SMALL && SMALL_SHARE * small >= areas) {
        proposal->small_areas = small;
        proposal->land_locations = round_count(count);
        proposal->min_area = MIN(MAX((count + areas / 2) / areas, 1), MOST_MIN_AREA);
    }
}

bool propose_map(Arena *arena, const InitOptions *options, Proposal *proposal, Diagnostics *diags) {
    *proposal = (Proposal){0};
    if (!found_files_list(arena, options->sources, &proposal->files, diags) ||
        !choose_ground(arena, options, proposal, diags)) {
        return false;
    }
    FOR_EACH (file, proposal->files) {
        bool is_open =
            file->role != ROLE_NONE && file->role != ROLE_LAND && file->role != ROLE_PAINTED;
        const char *misfit = is_open ? find_misfit(arena, proposal, file) : NULL;
        if (misfit) {
            found_file_set(file, ROLE_NONE, misfit);
        }
    }
    for (FileRole role = ROLE_SEAS; role < ROLE_NONE; role++) {
        if (role >= ROLE_CHANNELS) {
            proposal->chosen[role] = best_of(proposal, role);
            leave_out_others(arena, proposal, role, proposal->chosen[role]);
        } else if (role != ROLE_LAND && !choose_layer(arena, proposal, role, diags)) {
            return false;
        }
        const FoundFile *file = proposal->chosen[role];
        proposal->frame.has_bounds |=
            file && file->format != FORMAT_PICTURE && role != ROLE_LEGEND && !file->in_pixels;
    }
    guess_min_area(arena, proposal);
    return !proposal->chosen[ROLE_ELEVATION] || guess_heights(arena, proposal, diags);
}
