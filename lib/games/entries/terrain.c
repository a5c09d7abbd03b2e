#include "games/entries/terrain.h"

#include "base/glob.h"
#include "games/common/script_edit.h"

typedef enum { IN_CK3, IN_EU4, IN_IMPERATOR, IN_EU5, IN_EU5_VEGETATION, WORD_COUNT } TerrainWord;

typedef struct {
    const char *names; // a glob
    const char *words[WORD_COUNT];
} Terrain;

static const Terrain USUAL[KIND_COUNT] = {
    [KIND_LAND] = {"", {"plains", "grasslands", "plains", "flatland", "grasslands"}},
    [KIND_IMPASSABLE] = {"",
                         {"mountains", "impassable_mountains", "impassable_terrain",
                          "mountain_wasteland", "sparse"}},
    [KIND_SEA] = {"", {"sea", "ocean", "ocean", "ocean"}},
    [KIND_LAKE] = {"", {"sea", "inland_ocean", "ocean", "lakes"}},
};

static const Terrain KNOWN[] = {
    {"{plain,plains,grass,grassland,grasslands,flatland}",
     {"plains", "grasslands", "plains", "flatland", "grasslands"}},
    {"{farmland,farmlands}", {"farmlands", "farmlands", "farmland", "flatland", "farmland"}},
    {"{forest,forests}", {"forest", "forest", "forest", "flatland", "forest"}},
    {"{wood,woods,woodland}", {"forest", "woods", "forest", "flatland", "woods"}},
    {"taiga", {"taiga", "forest", "forest", "flatland", "forest"}},
    {"{jungle,rainforest}", {"jungle", "jungle", "jungle", "flatland", "jungle"}},
    {"{hill,hills}", {"hills", "hills", "hills", "hills", "grasslands"}},
    {"{highland,highlands,plateau}", {"hills", "highlands", "hills", "plateau", "grasslands"}},
    {"{mountain,mountains}", {"mountains", "mountain", "mountain", "mountains", "sparse"}},
    {"{marsh,swamp,wetland,wetlands}", {"wetlands", "marsh", "marsh", "wetlands", "grasslands"}},
    {"desert", {"desert", "desert", "desert", "flatland", "desert"}},
    {"{dryland,drylands}", {"drylands", "drylands", "plains", "flatland", "sparse"}},
    {"{savanna,savannah}", {"drylands", "savannah", "plains", "flatland", "grasslands"}},
    {"{steppe,steppes}", {"steppe", "steppe", "plains", "flatland", "sparse"}},
    {"{tundra,glacier,ice}", {"taiga", "glacier", "plains", "flatland", "sparse"}},
};

// The two pictures seldom agree on a coast, so land may have the terrain of water.
bool terrain_is_stated(const GameExport *job, uint32_t row) {
    bool is_land = job->rows[row].location != NONE && row_kind(job, row) == KIND_LAND;
    const char *name = is_land ? export_terrain(job, row) : NULL;
    return name && *name && !glob_match("{sea,ocean,water,lake,lakes}", slice_of(name));
}

static const char *terrain_word(const GameExport *job, uint32_t row, TerrainWord word) {
    const char *usual = USUAL[row_kind(job, row)].words[word];
    if (!terrain_is_stated(job, row)) {
        return usual;
    }
    const char *name = export_terrain(job, row);
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (glob_match(KNOWN[i].names, slice_of(name))) {
            return KNOWN[i].words[word];
        }
    }
    return word == IN_EU5_VEGETATION ? usual : name;
}

const char *terrain_of_row(const GameExport *job, uint32_t row) {
    static const char *const GAMES[] = {
        [IN_CK3] = "ck3", [IN_EU4] = "eu4", [IN_IMPERATOR] = "imperator"};
    return terrain_word(job, row,
                        (TerrainWord)slice_index(slice_of(job->game->name), GAMES, IN_EU5));
}

const char *terrain_eu5_vegetation(const GameExport *job, uint32_t row) {
    return terrain_word(job, row, IN_EU5_VEGETATION);
}

#define OVERRIDES "terrain_override"

typedef struct {
    const char *name;
    Strings joining;
} TerrainCategory;

typedef VEC(TerrainCategory) TerrainCategories;

// Takes out what belongs elsewhere, and returns by row whether an override is left.
static bool *clear_overrides(const GameExport *job, GameFile *file, Script categories) {
    bool *stays = NEW(job->arena, bool, job->table.rows.count);
    FOR_EACH (category, categories) {
        Script members = script_block(category->children, OVERRIDES);
        FOR_EACH (member, members) {
            uint32_t row = game_table_find(&job->table, member->name);
            if (row == NONE || job->rows[row].location == NONE ||
                (terrain_is_stated(job, row) &&
                 !script_is_named(category, terrain_of_row(job, row)))) {
                script_remove(file, member);
            } else {
                stays[row] = true;
            }
        }
    }
    return stays;
}

// Where the map states no terrain, a mod's own picture of it is not to be overridden.
static TerrainCategories sort_rows(const GameExport *job, const bool *is_listed) {
    bool has_picture =
        mod_find(job->mod, mod_stated_name(job->mod, &job->map_files, "terrain", "terrain.bmp"));
    TerrainCategories categories = {0};
    Table by_name = {.arena = job->arena};
    FOR_VALUES (row, job->order) {
        if (is_listed[row] || job->rows[row].location == NONE ||
            (has_picture && !terrain_is_stated(job, row))) {
            continue;
        }
        const char *name = terrain_of_row(job, row);
        uint32_t index = table_add(&by_name, slice_of(name), categories.count);
        if (index == categories.count) {
            PUSH(job->arena, categories, (TerrainCategory){.name = name});
        }
        PUSH(job->arena, categories.items[index].joining, job->rows[row].word);
    }
    return categories;
}

static void add_overrides(Text *text, Strings words, const char *indent) {
    Text lines = {.arena = text->arena};
    script_write_words(&lines, words, (int)strlen(indent) + 1);
    text_addf(text, "%s" OVERRIDES " = {\n%s%s}\n", indent, text_slice(&lines).bytes, indent);
}

static void add_category(Text *text, const TerrainCategory *category) {
    bool is_inland = string_equal(category->name, "inland_ocean");
    text_addf(text, "%s = {\n\tmovement_cost = 1.0\n%s%s", category->name,
              is_inland || string_equal(category->name, "ocean") ? "\tis_water = yes\n" : "",
              is_inland ? "\tinland_sea = yes\n" : "");
    add_overrides(text, category->joining, "\t");
    text_add(text, "}\n");
}

void terrain_write_eu4(const GameExport *job, GameFile *file) {
    if (!script_find(file->script, "categories")) {
        game_file_append(file, "categories = {\n\tpti = {\n\t\ttype = pti\n\t}\n}\n");
        game_file_apply(file);
    }
    const ScriptEntry *all = script_find(file->script, "categories");
    if (!all || !all->is_block) {
        return;
    }
    TerrainCategories categories = sort_rows(job, clear_overrides(job, file, all->children));
    FOR_EACH (category, categories) {
        const ScriptEntry *block = script_find(all->children, category->name);
        const ScriptEntry *list = block ? script_find(block->children, OVERRIDES) : NULL;
        Text lines = {.arena = job->arena};
        if (list && list->is_block) {
            script_add_words(file, list, category->joining);
        } else if (block && block->is_block) {
            add_overrides(&lines, category->joining, "");
            script_add_lines(file, block, lines.bytes);
        } else {
            add_category(&lines, category);
            script_add_lines(file, all, lines.bytes);
        }
    }
}
