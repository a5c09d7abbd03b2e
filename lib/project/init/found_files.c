#include "project/init/found_files.h"

#include "base/table.h"
#include "os/file.h"
#include "project/init/words.h"
#include "source/gazetteer/gazetteer.h"
#include "source/tables/sheet.h"
#include "source/text/decode.h"
#include "source/text/names.h"

const char *const ROLE_NAMES[ROLE_NONE + 1] = {
    "map",     "seas",   "land",   "lakes", "impassable", "channels", "mask",
    "borders", "legend", "rivers", "towns", "elevation",  "density",  "left out"};

#define SEA_WORDS "sea ocean marine water gulf bay strait"
#define LAKE_WORDS "lake reservoir"
#define WASTE_WORDS "impassable wasteland mountain glacier glaciated"
#define BORDER_WORDS "border bound boundary boundaries frontier"
#define RIVER_WORDS "river stream waterway"
#define TOWN_WORDS "city cities town place burg settlement village capital gazetteer name"
#define POPULATION_TITLES "population pop_max pop inhabitants"

// The first row whose words the file's name has decides.
typedef struct {
    const char *words;
    FileRole role;
    const char *reason; // if it is left out
} NameRule;

static const NameRule POLYGON_RULES[] = {
    {"admin country countries state land landmass island continent", .role = ROLE_LAND},
    {LAKE_WORDS, .role = ROLE_LAKES},
    {SEA_WORDS, .role = ROLE_SEAS},
    {WASTE_WORDS, .role = ROLE_WASTES},
    {"area province region cell location", .role = ROLE_LAND},
    {0}};

static const NameRule PICTURE_RULES[] = {
    {"elevation height heightmap dem altitude relief topo etopo", .role = ROLE_ELEVATION},
    {"density population", .role = ROLE_DENSITY},
    {"preview", ROLE_NONE, "a preview"},
    {"terrain biome climate", ROLE_NONE, "\"terrain\" needs a legend that names its colors"},
    {"land landmask", .role = ROLE_PAINTED},
    {WASTE_WORDS " mask", .role = ROLE_MASK},
    {BORDER_WORDS, .role = ROLE_BORDERS},
    {RIVER_WORDS, .role = ROLE_RIVERS},
    {"area map world region", .role = ROLE_PAINTED},
    {0}};

// The last one, which has no words, if none fits.
static const NameRule *find_rule(const char *path, const NameRule *rules) {
    while (rules->words && !has_word(path_name(path), rules->words)) {
        rules++;
    }
    return rules;
}

static bool apply_rules(FoundFile *file, const NameRule *rules) {
    const NameRule *rule = find_rule(file->path, rules);
    if (rule->words) {
        found_file_set(file, rule->role, rule->reason ? rule->reason : "by its name");
        file->is_sure = true;
    }
    return rule->words != NULL;
}

// Whether a third of the features have one of the words in their name or class.
static bool is_called(const GeoJsonFacts *facts, const char *words) {
    static const char *const TITLES[] = {"name name_en", "featurecla type class kind"};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        const PropertyFacts *property = property_titled(facts, TITLES[i]);
        uint32_t count = 0;
        for (uint32_t j = 0; property && j < facts->features; j++) {
            count += property->of_each[j] != NONE &&
                     has_word(property->values[property->of_each[j]], words);
        }
        // A class that only some have tells the kinds of a mixed file apart.
        if (count && (i == 0 ? 3 * count >= property->features : count == facts->features)) {
            return true;
        }
    }
    return false;
}

static void sort_polygons(FoundFile *file) {
    if (apply_rules(file, POLYGON_RULES)) {
        return;
    }
    if (is_called(&file->facts, LAKE_WORDS)) {
        found_file_set(file, ROLE_LAKES, "by its features' names");
    } else if (is_called(&file->facts, SEA_WORDS)) {
        found_file_set(file, ROLE_SEAS, "by its features' names");
    } else {
        found_file_set(file, ROLE_LAND, "polygons");
    }
}

// `inverted` are the titles whose numbers run the other way.
static void choose_rank(FoundFile *file, const char *titles, const char *inverted) {
    const PropertyFacts *rank = number_titled(&file->facts, titles);
    const PropertyFacts *other = number_titled(&file->facts, inverted);
    file->rank = rank ? rank->name : other ? other->name : NULL;
    file->invert = !rank && other;
}

static void sort_lines(FoundFile *file) {
    static const NameRule RULES[] = {{RIVER_WORDS, .role = ROLE_RIVERS},
                                     {"canal channel strait", .role = ROLE_CHANNELS},
                                     {BORDER_WORDS, .role = ROLE_BORDERS},
                                     {0}};
    choose_rank(file, "rank scalerank", "strahler stream_order order");
    if (!apply_rules(file, RULES)) {
        bool flows = is_called(&file->facts, RIVER_WORDS);
        found_file_set(file, flows ? ROLE_RIVERS : ROLE_NONE,
                       flows ? "by its features' names" : "lines, but not of rivers or borders");
    }
}

static void sort_points(FoundFile *file) {
    const PropertyFacts *names = property_titled(&file->facts, "name name_en city town burg title");
    choose_rank(file, POPULATION_TITLES " rank", "scalerank labelrank");
    file->name = names ? names->name : NULL;
    file->is_sure = has_word(path_name(file->path), TOWN_WORDS);
    found_file_set(file, names ? ROLE_TOWNS : ROLE_NONE,
                   names ? "points with names" : "points without names");
}

static bool sort_geojson(Arena *arena, FoundFile *file, Diagnostics *diags) {
    if (!inspect_geojson(arena, (Strings){&file->path, 1, 1}, &file->facts, diags)) {
        return false;
    }
    if (file->facts.has_bounds) {
        sort_polygons(file);
    } else if (file->facts.geometry == GEOMETRY_LINES) {
        sort_lines(file);
    } else if (file->facts.geometry == GEOMETRY_POINTS) {
        sort_points(file);
    } else {
        found_file_set(file, ROLE_NONE, "it has no shapes");
    }
    return true;
}

static bool sort_picture(Arena *arena, FoundFile *file, Diagnostics *diags) {
    enum { LEAST_SHADES = 32 };
    const GreyFacts *greys = &file->greys;
    if (!inspect_greys(arena, file->path, WHOLE_WORLD, &file->greys, diags)) {
        return false;
    }
    uint64_t pixels = (uint64_t)greys->width * (uint64_t)greys->height;
    uint32_t shades = 0;
    uint32_t commonest = 0;
    for (uint32_t grey = 0; grey < GREY_LEVELS; grey++) {
        shades += 2000 * (uint64_t)greys->counts[grey] >= pixels;
        commonest = greys->counts[grey] > greys->counts[commonest] ? grey : commonest;
    }
    if (!apply_rules(file, PICTURE_RULES)) {
        bool is_shaded = greys->is_grey && shades >= LEAST_SHADES;
        found_file_set(file, is_shaded ? ROLE_ELEVATION : ROLE_PAINTED,
                       is_shaded ? "shades of grey" : "flat colors");
    }
    // The commonest grey is the background.
    bool is_light = commonest >= GREY_LEVELS / 2;
    file->invert = file->role == ROLE_DENSITY ? is_light : file->role == ROLE_RIVERS && !is_light;
    if (!greys->is_grey && (file->role == ROLE_ELEVATION || file->role == ROLE_DENSITY)) {
        found_file_set(file, ROLE_NONE, "it is not grey");
    } else if (file->role == ROLE_MASK && is_light) {
        found_file_set(file, ROLE_NONE, "it is mostly bright, and would leave little land");
    }
    return true;
}

static bool sort_table(Arena *arena, FoundFile *file, Diagnostics *diags) {
    enum { KIND = COLOR_COLUMNS, NAME, POPULATION };
    static const ColumnTitle TITLES[] = {
        COLOR_TITLES, {"kind", KIND}, {"name", NAME}, {"population", POPULATION}};
    Arena *scratch = arena_child(arena);
    Sheet sheet;
    SheetForm form = {TITLES, COUNT_OF(TITLES), KIND};
    bool sound = sheet_open(scratch, file->path, (Where){0}, form, &sheet, diags);
    found_file_set(file, ROLE_NONE, "neither a legend nor a table of towns");
    if (sound && sheet_has_color(&sheet) && sheet_has(&sheet, KIND)) {
        found_file_set(file, ROLE_LEGEND, "colors and kinds");
    } else if (sound && sheet_has(&sheet, NAME)) {
        file->rank = sheet_has(&sheet, POPULATION) ? "population" : NULL;
        GazetteerSource source = {file->path, true, .property = {"name", file->rank}};
        GazetteerFile towns = {0};
        if (gazetteer_read(scratch, scratch, &source, &towns, &(Diagnostics){.arena = scratch}) &&
            towns.list.count) {
            found_file_set(file, ROLE_TOWNS, "places with names");
            file->is_sure = has_word(path_name(file->path), TOWN_WORDS);
            file->in_pixels = towns.in_pixels;
        }
    }
    arena_destroy(scratch);
    return sound;
}

static bool sort_file(Arena *arena, FoundFile *file, Diagnostics *diags) {
    return file->format == FORMAT_PICTURE   ? sort_picture(arena, file, diags)
           : file->format == FORMAT_GEOJSON ? sort_geojson(arena, file, diags)
                                            : sort_table(arena, file, diags);
}

static bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && is_word(dot + 1, extensions);
}

// A file that cannot be read counts as a picture, whose reader then says what is wrong.
static FileFormat format_of(Arena *arena, const char *path) {
    if (has_extension(path, "png bmp")) {
        return FORMAT_PICTURE;
    }
    if (has_extension(path, "csv tsv")) {
        return FORMAT_TABLE;
    }
    Arena *scratch = arena_child(arena);
    Slice saved;
    DecodedText text;
    bool is_text = file_read(scratch, path, (Where){0}, &saved, &(Diagnostics){.arena = scratch}) &&
                   text_decode(scratch, saved, &text);
    arena_destroy(scratch);
    return is_text ? FORMAT_GEOJSON : FORMAT_PICTURE;
}

static bool add_folder(Arena *arena, const char *folder, FoundFiles *files, Diagnostics *diags) {
    FolderEntries entries = {0};
    if (!folder_list(arena, folder, &entries, diags)) {
        return false;
    }
    FOR_EACH (entry, entries) {
        FoundFile file = {.path = path_join(arena, folder, entry->name)};
        if (entry->is_folder || entry->name[0] == '.' ||
            !(source_is_geojson(file.path) || has_extension(file.path, "png bmp csv tsv"))) {
            continue;
        }
        file.format = source_is_geojson(file.path) ? FORMAT_GEOJSON : format_of(arena, file.path);
        Diagnostics faults = {.arena = arena};
        if (!sort_file(arena, &file, &faults)) {
            bool is_other = has_extension(file.path, "json jsonl") || !faults.list.count;
            found_file_set(&file, ROLE_NONE,
                           is_other ? "not GeoJSON" : faults.list.items[0].message);
        }
        PUSH(arena, *files, file);
    }
    return true;
}

static bool add_lone_file(Arena *arena, const char *path, FoundFiles *files, Diagnostics *diags) {
    FoundFile file = {path, format_of(arena, path), ROLE_PAINTED, .reason = "the only file"};
    if (file.format == FORMAT_TABLE) {
        diag_error(diags, DIAG_NO_LAYERS, (Where){.file = path},
                   "a table does not show where the land is");
        diag_hint(diags, "name its picture too: mapc init PICTURE %s", path);
        return false;
    }
    if (file.format == FORMAT_GEOJSON) {
        file.role = ROLE_LAND;
        if (!inspect_geojson(arena, (Strings){&file.path, 1, 1}, &file.facts, diags)) {
            return false;
        }
        if (!file.facts.has_bounds) {
            diag_error(diags, DIAG_NO_POLYGONS, (Where){.file = path},
                       "this file has no polygons%s",
                       file.facts.points_or_lines ? ", only points or lines" : "");
            diag_hint(diags, "start from a file with the outlines of the land, as polygons");
            return false;
        }
    }
    const NameRule *rule =
        find_rule(path, file.format == FORMAT_PICTURE ? PICTURE_RULES : POLYGON_RULES);
    if (rule->words && rule->role != file.role && rule->role != ROLE_NONE) {
        file.seems = ROLE_NAMES[rule->role];
    }
    PUSH(arena, *files, file);
    return true;
}

bool found_files_list(Arena *arena, Strings sources, FoundFiles *files, Diagnostics *diags) {
    if (sources.count == 1 && !file_is_folder(sources.items[0])) {
        return add_lone_file(arena, sources.items[0], files, diags);
    }
    bool sound = true;
    FOR_VALUES (path, sources) {
        if (file_is_folder(path)) {
            sound &= add_folder(arena, path, files, diags);
            continue;
        }
        FoundFile file = {path, .format = format_of(arena, path)};
        sound &= sort_file(arena, &file, diags);
        PUSH(arena, *files, file);
    }
    Table seen = {.arena = arena};
    FOR_EACH (file, *files) {
        const char *real = path_real(arena, file->path);
        if (real && !table_claim(&seen, slice_of(real)) && file->role != ROLE_NONE) {
            found_file_set(file, ROLE_NONE, "given twice");
        }
    }
    return sound;
}
