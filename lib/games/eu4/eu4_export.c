#include "games/eu4/eu4.h"
#include "games/write/export_tree.h"
#include "games/write/writers.h"

// For each area, the ids of its locations, rising.
static Strings *ids_by_area(const ExportTree *tree) {
    const GameExport *job = tree->job;
    Strings *ids = NEW(job->arena, Strings, job->atlas.counts[LEVEL_AREA]);
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        uint32_t province =
            exported->location == NONE ? NONE : tree->parents[LEVEL_LOCATION][exported->location];
        if (province != NONE) {
            PUSH(job->arena, ids[tree->parents[LEVEL_PROVINCE][province]], exported->word);
        }
    }
    return ids;
}

// In EU4 a lake or a wasteland is in no area, and an area may be in no region. What we made up for
// them stays out of the files.
static void leave_out_made_up(ExportTree *tree) {
    const GameExport *job = tree->job;
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t area = tree->parents[LEVEL_PROVINCE][tree->parents[LEVEL_LOCATION][i]];
        if (export_is_native(job, job->row_of[i]) && export_is_made_up(job, LEVEL_AREA, area)) {
            tree->parents[LEVEL_LOCATION][i] = NONE;
        }
    }
    for (Level level = LEVEL_AREA; job->came_from_game && level < LEVEL_SUBCONTINENT; level++) {
        for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
            if (!export_is_made_up(job, level, i) &&
                export_is_made_up(job, level + 1, tree->parents[level][i])) {
                tree->parents[level][i] = NONE;
            }
        }
    }
}

// Such as an area's color, or a region's monsoon.
static void write_kept_extras(Text *text, Script children) {
    FOR_EACH (child, children) {
        if (script_is_bare(child) ? string_equal(child->name, "restrict_charter")
                                  : !string_equal(child->name, "areas")) {
            script_write(text, child, 1);
        }
    }
}

// A game's scripts may still name a block that holds nothing on the map, so it is kept, empty.
static void write_leftovers(const GameExport *job, Text *text, uint32_t file, Table *written) {
    Script kept = job->map_files.items[file]->script;
    FOR_EACH (entry, kept) {
        if (!script_is_word(entry->name) || !table_claim(written, slice_of(entry->name))) {
            continue;
        }
        if (!entry->is_block) {
            script_write(text, entry, 0);
        } else if (file == CONTINENTS_FILE && string_equal(entry->name, ISLAND_CHECK_LIST)) {
            script_write(text, entry, 0);
        } else {
            script_open_block(text, entry->name, 0);
            write_kept_extras(text, entry->children);
            script_close_block(text, 0);
        }
    }
}

static void write_eu4_level(const ExportTree *tree, Level level, uint32_t file) {
    GameExport *job = tree->job;
    Text text = export_begin_script(job);
    Table written = {.arena = job->arena};
    const Strings *ids = level == LEVEL_AREA ? ids_by_area(tree) : NULL;
    for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
        const char *name = job->words[level][i];
        Strings words = ids ? ids[i] : export_tree_words(tree, level, i);
        if (!words.count) {
            continue;
        }
        table_add(&written, slice_of(name), 0);
        script_open_block(&text, name, 0);
        if (level == LEVEL_REGION) {
            script_write_list(&text, "areas", words, 1);
        }
        write_kept_extras(&text, script_block(job->map_files.items[file]->script, name));
        script_write_words(&text, level == LEVEL_REGION ? (Strings){0} : words, 1);
        script_close_block(&text, 0);
    }
    write_leftovers(job, &text, file, &written);
    export_add_file(job, file, &text);
}

// NULL for none.
static const char *eu4_continent(const GameExport *job, uint32_t row) {
    const char *kept = export_kept(job, row, KEPT_CONTINENT);
    if (kept) {
        return script_is_word(kept) ? kept : NULL;
    }
    if (job->rows[row].location == NONE) {
        const char *named =
            job->came_from_game ? export_source(job, row)->name[LEVEL_CONTINENT] : NULL;
        return script_is_word(named) ? named : NULL;
    }
    if (!job->atlas.counts[LEVEL_CONTINENT]) {
        return kind_is_ground(export_source(job, row)->kind) ? NO_CONTINENT : NULL;
    }
    uint32_t place = export_continent(job, row);
    bool left_out = export_is_native(job, row) && export_is_made_up(job, LEVEL_CONTINENT, place);
    return left_out ? NULL : job->words[LEVEL_CONTINENT][place];
}

static void write_eu4_continents(GameExport *job) {
    Table written = {.arena = job->arena};
    Strings names = {0};
    Strings *members = NEW(job->arena, Strings, job->order.count);
    FOR_VALUES (row, job->order) {
        const char *name = eu4_continent(job, row);
        if (!name) {
            continue;
        }
        uint32_t at = table_add(&written, slice_of(name), names.count);
        if (at == names.count) {
            PUSH(job->arena, names, name);
        }
        PUSH(job->arena, members[at], job->rows[row].word);
    }
    Text text = export_begin_script(job);
    for (uint32_t i = 0; i < names.count; i++) {
        script_write_list(&text, names.items[i], members[i], 0);
    }
    write_leftovers(job, &text, CONTINENTS_FILE, &written);
    export_add_file(job, CONTINENTS_FILE, &text);
}

void eu4_write_files(GameExport *job) {
    Canvas canvas = job->atlas.owners.canvas;
    write_named_definitions(job, "province;red;green;blue;x;x\n");
    const char *most = string_format(job->arena, "%u", job->last_id + 1);
    begin_default_map(job,
                      string_format(job->arena, "width = %d\nheight = %d\nmax_provinces = %s\n",
                                    canvas.width, canvas.height, most));
    write_setting(job, "max_provinces", most);
    write_kind_lists(job);
    write_other_lists(job, DEFAULT_MAP_FILE);
    write_other_lists(job, CLIMATE_FILE);
    ExportTree tree = export_tree_create(job);
    leave_out_made_up(&tree);
    export_tree_gather(&tree);
    write_eu4_level(&tree, LEVEL_AREA, AREAS_FILE);
    write_eu4_level(&tree, LEVEL_REGION, REGIONS_FILE);
    write_eu4_level(&tree, LEVEL_SUBCONTINENT, SUPERREGIONS_FILE);
    write_eu4_continents(job);
    write_adjacencies(
        job, &(AdjacencyStyle){"-1", .last_row = "-1;-1;;-1;-1;-1;-1;-1;\n",
                               .on_border = {[LINK_RIVER] = "river", [LINK_STRAIT] = "sea"},
                               .across = {[LINK_BRIDGE] = "land", [LINK_CANAL] = "canal"}});
}
