#include "games/common/kind_lists.h"
#include "games/write/writers.h"
#include "source/vectors/projection.h"

enum { SHORTEST_RANGE = 3, LONGEST_LIST = 20 };

// What default.map says of files that are the modder's to make, unless an import brought its own.
static const char *const STOCK[GAME_OPENGS] = {
    [GAME_EU5] = "rivers = \"rivers.png\" topology = \"heightmap.heightmap\"",
    [GAME_CK3] = "rivers = \"rivers.png\" topology = \"heightmap.heightmap\" island_region = "
                 "\"island_region.txt\" seasons = \"seasons.txt\"",
    [GAME_HOI4] =
        "positions = \"positions.txt\" terrain = \"terrain.bmp\" rivers = \"rivers.bmp\" heightmap "
        "= \"heightmap.bmp\" tree_definition = \"trees.bmp\" "
        "ambient_object = \"ambient_object.txt\" seasons = \"seasons.txt\" tree = { 3 4 7 10 }",
    [GAME_EU4] = "positions = \"positions.txt\" terrain = \"terrain.bmp\" rivers = \"rivers.bmp\" "
                 "terrain_definition = \"terrain.txt\" heightmap = \"heightmap.bmp\" "
                 "tree_definition = \"trees.bmp\" "
                 "provincegroup = \"provincegroup.txt\" ambient_object = \"ambient_object.txt\" "
                 "seasons = \"seasons.txt\" trade_winds = \"trade_winds.txt\" tree = { 3 4 7 10 }",
};

// By row: whether it, or what it was split from, is in a block of that name.
static bool *kept_members(const GameExport *job, Script script, const char *name) {
    uint32_t count = job->table.rows.count;
    bool *listed = NEW(job->arena, bool, count);
    FOR_ENTRIES (entry, script) {
        Indexes rows = string_equal(entry->name, name)
                           ? game_table_members(&job->table, entry, NULL)
                           : (Indexes){0};
        for (uint32_t i = 0; i < rows.count; i++) {
            listed[rows.items[i]] = true;
        }
    }
    bool *members = NEW(job->arena, bool, count);
    for (uint32_t row = 0; row < count; row++) {
        members[row] = listed[row] || listed[job->rows[row].model];
    }
    return members;
}

static void flush_list(Text *text, const char *name, Strings *words) {
    if (words->count) {
        text_addf(text, "%s = LIST {", name);
        for (uint32_t i = 0; i < words->count; i++) {
            text_addf(text, " %s", words->items[i]);
        }
        text_add(text, " }\n");
    }
    words->count = 0;
}

// The ids in the order are consecutive.
static void write_ranges(const GameExport *job, Text *text, const char *name, const bool *members) {
    const uint32_t *order = job->order.items;
    Strings loose = {0};
    for (uint32_t i = 0; i < job->order.count; i++) {
        uint32_t end = i;
        while (end < job->order.count && members[order[end]]) {
            end++;
        }
        if (end - i >= SHORTEST_RANGE) {
            text_addf(text, "%s = RANGE { %s %s }\n", name, job->rows[order[i]].word,
                      job->rows[order[end - 1]].word);
            i = end - 1;
        } else if (end > i) {
            PUSH(job->arena, loose, job->rows[order[i]].word);
        }
        if (loose.count == LONGEST_LIST) {
            flush_list(text, name, &loose);
        }
    }
    flush_list(text, name, &loose);
}

static void write_list(const GameExport *job, Text *text, const char *name, const bool *members) {
    if (job->game == GAME_CK3) {
        write_ranges(job, text, name, members);
        return;
    }
    Strings words = {0};
    for (uint32_t i = 0; i < job->order.count; i++) {
        if (members[job->order.items[i]]) {
            PUSH(job->arena, words, job->rows[job->order.items[i]].word);
        }
    }
    script_open_block(text, name, 0);
    script_write_words(text, words, 1);
    script_close_block(text, 0);
}

void write_kept_list(const GameExport *job, Text *text, Script script, const char *name) {
    write_list(job, text, name, kept_members(job, script, name));
}

// A location stays in the lists that it came in for as long as they give it the kind that it has.
static void write_kind_lists(const GameExport *job, Text *text, Side side) {
    const Kind *came_as = kinds_listed(&job->table, &job->kept, NULL);
    for (const KindList *list = KIND_LISTS; list->name; list++) {
        if (list->game != job->game || list->side != side) {
            continue;
        }
        bool *members = kept_members(job, job->kept.files[side].script, list->name);
        for (uint32_t row = 0; row < job->table.rows.count; row++) {
            Kind kind = export_source(job, row)->kind;
            if (came_as[job->rows[row].model] != kind) {
                members[row] = list->is_usual && list->kind == kind;
            }
        }
        write_list(job, text, list->name, members);
    }
}

static bool lists_locations(const GameExport *job, Side side, const ScriptEntry *entry) {
    if (!entry->is_block || !script_is_word(entry->name)) {
        return false;
    }
    if (job->game == GAME_EU5) {
        return game_table_members(&job->table, entry, NULL).count > 0;
    }
    return side == SIDE_CLIMATE || string_equal(entry->value, "RANGE") ||
           string_equal(entry->value, "LIST") ||
           string_equal(entry->name, "only_used_for_random") ||
           string_equal(entry->name, "force_coastal");
}

// Writes either the lists of locations or all else, but for the names in `written`.
static void write_kept(const GameExport *job, Text *text, Side side, Script script, bool lists,
                       Table *written) {
    FOR_ENTRIES (entry, script) {
        if (kind_list_find(job->game, side, entry->name) ||
            lists_locations(job, side, entry) != lists ||
            table_get(written, slice_of(entry->name)) != NONE) {
            continue;
        }
        if (lists) {
            table_add(written, slice_of(entry->name), 0);
            write_kept_list(job, text, script, entry->name);
        } else {
            script_write(text, entry, 0);
        }
    }
}

static void write_field(Text *text, Table *written, const char *name, const char *value) {
    table_add(written, slice_of(name), 0);
    text_addf(text, "%s = %s\n", name, value);
}

static void write_file_names(const GameExport *job, Text *text, Table *written) {
    const GameForm *form = &GAME_FORMS[job->game];
    if (job->game != GAME_EU5) {
        write_field(text, written, "definitions",
                    string_format(job->arena, "\"%s\"", form->definitions));
    }
    write_field(text, written, "provinces", string_format(job->arena, "\"%s\"", form->picture));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (SIDE_FORMS[side].field && game_has_side(job->game, side)) {
            write_field(text, written, SIDE_FORMS[side].field,
                        string_format(job->arena, "\"%s\"", SIDE_FORMS[side].name));
        }
    }
}

// From the bottom. Only bounds in degrees tell where it is.
static int32_t equator_of(const GameExport *job) {
    const MapFile *map = job->map;
    int32_t height = job->atlas.owners.canvas.height;
    if (!map->has_bounds || map->bounds.south < -90 || map->bounds.north > 90) {
        return height / 2;
    }
    double south = projection_northing(map->projection, map->bounds.south);
    double north = projection_northing(map->projection, map->bounds.north);
    double share = (projection_northing(map->projection, 0) - south) / (north - south);
    return (int32_t)(MAX(0, MIN(share, 1)) * height + 0.5);
}

static void write_default_map(GameExport *job) {
    Arena *arena = job->arena;
    Canvas canvas = job->atlas.owners.canvas;
    Script kept = job->kept.files[SIDE_DEFAULT_MAP].script;
    if (!kept.count) {
        script_read(arena, NULL, slice_of(STOCK[job->game]), &kept, job->diags);
    }
    Text text = export_begin_script(job);
    Table written = {.arena = arena};
    if (job->game == GAME_EU4) {
        write_field(&text, &written, "width", string_format(arena, "%d", canvas.width));
        write_field(&text, &written, "height", string_format(arena, "%d", canvas.height));
        write_field(&text, &written, "max_provinces", string_format(arena, "%u", job->last_id + 1));
        write_kind_lists(job, &text, SIDE_DEFAULT_MAP);
        write_kept(job, &text, SIDE_DEFAULT_MAP, kept, true, &written);
    }
    write_file_names(job, &text, &written);
    if (job->game == GAME_EU5) {
        const char *equator = script_value(kept, "equator_y");
        write_field(&text, &written, "equator_y",
                    script_is_word(equator) ? equator
                                            : string_format(arena, "%d", equator_of(job)));
        write_field(&text, &written, "wrap_x", canvas.wrap ? "yes" : "no");
    }
    write_kept(job, &text, SIDE_DEFAULT_MAP, kept, false, &written);
    if (job->game != GAME_EU4) {
        write_kind_lists(job, &text, SIDE_DEFAULT_MAP);
        write_kept(job, &text, SIDE_DEFAULT_MAP, kept, true, &written);
    }
    export_add_text(job, SIDE_FORMS[SIDE_DEFAULT_MAP].name, &text);
}

void write_lists(GameExport *job) {
    write_default_map(job);
    Side side = job->game == GAME_HOI4 ? SIDE_IMPASSABLE : SIDE_CLIMATE;
    if (!game_has_side(job->game, side)) {
        return;
    }
    Text text = export_begin_script(job);
    Table written = {.arena = job->arena};
    if (side == SIDE_IMPASSABLE) {
        text_add(&text,
                 "# The game does not read this file. Put these provinces in impassable states.\n");
    }
    write_kept(job, &text, side, job->kept.files[side].script, true, &written);
    write_kind_lists(job, &text, side);
    write_kept(job, &text, side, job->kept.files[side].script, false, &written);
    export_add_text(job, SIDE_FORMS[side].name, &text);
}
