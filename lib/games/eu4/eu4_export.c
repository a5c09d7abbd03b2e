#include "games/common/script_edit.h"
#include "games/eu4/eu4.h"
#include "games/write/adjacency_file.h"
#include "games/write/groups.h"
#include "games/write/writers.h"

// The place that a row of the map's table means by a name, or NONE.
static uint32_t continent_named(const GameExport *job, const char *name) {
    const Record *record = record_find(job->ledger, LEVEL_CONTINENT, name);
    record = record ? record_edited_to(job->ledger, record) : NULL;
    return record ? atlas_find(&job->atlas, LEVEL_CONTINENT, record->key) : NONE;
}

// The continent of a location whose superregion lies mostly in another holds until it is moved.
static void keep_own_continent(const GameExport *job, uint32_t row, GroupMember *member) {
    const ExportRow *exported = &job->rows[row];
    bool takes_origins = exported->origin != NONE && !export_kept(job, row, KEPT_CONTINENT);
    uint32_t model = takes_origins ? exported->origin : exported->model;
    const char *kept = export_kept(job, model, KEPT_CONTINENT);
    if (!kept || exported->location == NONE) {
        return;
    }
    const SourceRow *source = export_source(job, model);
    const char *listed =
        source->key[LEVEL_CONTINENT] ? source->key[LEVEL_CONTINENT] : source->name[LEVEL_CONTINENT];
    if (continent_named(job, listed) != member->place) {
        return;
    }
    bool has_one = script_is_word(kept) && !string_equal(kept, LISTED_NOWHERE);
    member->place = has_one ? continent_named(job, kept) : NONE;
    member->named = has_one && member->place == NONE ? kept : NULL;
}

static void write_continents(const ExportTree *tree) {
    const GameExport *job = tree->job;
    GroupLevel continents = {tree, LEVEL_CONTINENT, .title = "continent"};
    groups_begin(&continents);
    bool needs_one = !job->came_from_game && !job->atlas.counts[LEVEL_CONTINENT];
    FOR_VALUES (row, job->order) {
        GroupMember *member = &continents.members.items[row];
        keep_own_continent(job, row, member);
        if (needs_one && kind_is_ground(export_source(job, row)->kind)) {
            member->named = NO_CONTINENT;
        }
    }
    GameFile *file = job->map_files.items[CONTINENTS_FILE];
    groups_write_file(&continents, file, ISLAND_CHECK_LIST);
    game_file_apply(file);
    if (script_find(file->script, ISLAND_CHECK_LIST)) {
        follow_list(job, file, ISLAND_CHECK_LIST, false);
    }
}

static void write_eu4_hierarchy(GameExport *job) {
    GameFile **files = job->map_files.items;
    if (!job->came_from_game) {
        game_file_begin(files[REGIONS_FILE], "random_new_world_region = {\n}\n");
    }
    ExportTree tree = export_tree_create(job);
    GroupLevel areas = {&tree, LEVEL_AREA, .title = "area"};
    groups_write_file(&areas, files[AREAS_FILE], NULL);
    GroupLevel regions = {&tree, LEVEL_REGION, "region", &areas, .list_name = "areas"};
    groups_write_file(&regions, files[REGIONS_FILE], NULL);
    GroupLevel superregions = {&tree, LEVEL_SUBCONTINENT, "superregion", .below = &regions};
    groups_write_file(&superregions, files[SUPERREGIONS_FILE], NULL);
    write_continents(&tree);
}

// A new location has one of these ids only if the map does not reserve it, or its row states it.
static void free_random_ids(GameExport *job, GameFile *file) {
    Diagnostics found = {.arena = job->arena};
    FOR_EACH (list, file->script) {
        Script ids = script_is_named(list, RANDOM_IDS_LIST) ? list->children : (Script){0};
        FOR_EACH (id, ids) {
            uint32_t row = game_table_find(&job->table, id->name);
            if (row != NONE && job->rows[row].is_new && !job->rows[row].is_padding) {
                script_remove(file, id);
                diag_warning(
                    &found, DIAG_LEFT_FOR_PERSON, id->where,
                    "%s is now a province of the map, and is taken out of " RANDOM_IDS_LIST,
                    id->name);
            }
        }
    }
    diag_append_capped(&found, file->path, "such ids", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "if a Random New World needs as many ids as before, add higher ones "
                              "to the list and raise max_provinces");
    }
}

// A mod may leave room above its highest id, so this is never lowered.
static void raise_max_provinces(const GameExport *job, GameFile *file) {
    uint32_t highest = 0;
    FOR_VALUES (row, job->order) {
        highest = job->rows[row].is_added || job->rows[row].is_new ? job->rows[row].id : highest;
    }
    const ScriptEntry *entry = script_find(file->script, "max_provinces");
    if (entry && entry->value && highest &&
        cell_as_whole(slice_of(entry->value), INT32_MAX) <= highest) {
        script_set_value(file, entry, string_format(job->arena, "%u", highest + 1));
    }
}

static void write_eu4_default_map(GameExport *job) {
    GameFile *file = job->map_files.items[DEFAULT_MAP_FILE];
    const char *width = string_format(job->arena, "%d", job->atlas.owners.canvas.width);
    const char *height = string_format(job->arena, "%d", job->atlas.owners.canvas.height);
    begin_default_map(job,
                      string_format(job->arena, "width = %s\nheight = %s\nmax_provinces = %u\n",
                                    width, height, job->last_id + 1));
    if (file->exists) {
        write_setting(job, "width", width);
        write_setting(job, "height", height);
    }
    raise_max_provinces(job, file);
    free_random_ids(job, file);
    write_kind_lists(job);
    write_other_lists(job, DEFAULT_MAP_FILE);
}

void eu4_write_files(GameExport *job) {
    write_named_definitions(job, "province;red;green;blue;x;x\n");
    write_eu4_default_map(job);
    write_other_lists(job, CLIMATE_FILE);
    write_other_lists(job, PROVINCE_GROUPS_FILE);
    write_eu4_hierarchy(job);
    write_adjacencies(job);
}
