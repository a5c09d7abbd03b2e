// What a new location takes from its origin in each game but CK3, and what a generated map has.
#include "games/entries/entries.h"

#include "games/entries/entry_rules.h"
#include "games/entries/place_names.h"
#include "games/entries/terrain.h"

static bool is_land(const NewRows *added, uint32_t row) {
    return row_kind(added->job, row) == KIND_LAND;
}

static bool is_inland(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    return !job->geography->facts[LEVEL_LOCATION][job->rows[row].location].coastal;
}

static bool is_new_land(const NewRows *added, uint32_t row) {
    return is_land(added, row) && !row_is_split(added, row);
}

static bool shares_name(const NewRows *added, uint32_t row) {
    return row_is_split(added, row) && !row_own_name(added->job, row);
}

static const FieldRule EU4_HISTORY[] = {
    {"capital", .action = FIELD_NAME},
    {"{fort_*,fort?,center_of_trade,extra_cost,seat_in_parliament}", .action = FIELD_DROP},
    {"{add_permanent_province_modifier,add_province_triggered_modifier}", .action = FIELD_DROP},
    {"{add_great_project,reformation_center,add_reform_center}", .action = FIELD_DROP},
    {0},
};

static const char *make_eu4_history(const NewRows *added, uint32_t row) {
    return is_land(added, row)
               ? "trade_goods = unknown\nbase_tax = 1\nbase_production = 1\nbase_manpower = 1\n"
               : NULL;
}

void eu4_write_entries(GameExport *job) {
    const char *terrain =
        mod_stated_name(job->mod, &job->map_files, "terrain_definition", "terrain.txt");
    const EntryRule rules[] = {
        {ENTRY_FILE, "history/provinces", .fields = EU4_HISTORY, .is_needed = true,
         .make = make_eu4_history},
        {ENTRY_MEMBER, terrain, .inside = "categories/*/terrain_override"},
        {ENTRY_MEMBER, "common/tradenodes", .inside = "*/members"},
        {ENTRY_MEMBER, "common/trade_companies", .inside = "*/provinces"},
        {ENTRY_MEMBER, "common/colonial_regions", .inside = "*/provinces"},
        {ENTRY_MEMBER, "common/natives", .inside = "*/provinces"},
        {ENTRY_VALUE, "common/province_names", .when = shares_name},
        {ENTRY_BLOCK, "common/province_names", .when = shares_name},
    };
    NewRows added = new_rows_find(job);
    entries_write(&added, rules, COUNT_OF(rules));
    if (job->is_importing) {
        mod_file(job->mod, terrain); // so that a copy is kept
    } else if (!job->came_from_game) {
        terrain_write_eu4(job, mod_script(job->mod, terrain));
    }
    Localisation names = {job, .topic = "map"};
    name_locations(&added, &names, (NameKeys){"PROV", .follows_renaming = true});
    name_locations(&added, &names, (NameKeys){"PROV_ADJ", .only_land = true});
    name_groups(&names, LEVEL_AREA, "area");
    name_groups(&names, LEVEL_REGION, "region");
    name_groups(&names, LEVEL_SUBCONTINENT, "superregion");
    name_groups(&names, LEVEL_CONTINENT, "continent");
}

static const FieldRule IMPERATOR_SETUP[] = {
    {"{holy_site,*_building}", .action = FIELD_DROP},
    {"province_rank", FIELD_SET, "settlement", .having = "city*"},
    {"amount", FIELD_SET, .value = "1"},
    {0},
};

static const char *make_imperator_setup(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    bool is_settled = is_land(added, row);
    return string_format(job->arena,
                         "%s = {\n\tterrain = \"%s\"\n\tculture = \"%s\"\n\treligion = \"%s\"\n"
                         "\ttrade_goods = \"%s\"\n\tcivilization_value = 0\n"
                         "\tbarbarian_power = 0\n\tprovince_rank = \"%s\"\n}\n",
                         job->rows[row].word, terrain_of_row(job, row), is_settled ? "roman" : "",
                         is_settled ? "roman_pantheon" : "", is_settled ? "grain" : "",
                         is_settled ? "settlement" : "");
}

static const EntryRule IMPERATOR_RULES[] = {
    {ENTRY_BLOCK, "setup/provinces", .fields = IMPERATOR_SETUP, .is_needed = true,
     .make = make_imperator_setup, .own_name = "mapc_provinces.txt", .terrain_field = "terrain"},
    {ENTRY_MEMBER, "setup/main", .inside = "**/own_control_core"},
};

void imperator_write_entries(GameExport *job) {
    NewRows added = new_rows_find(job);
    entries_write(&added, IMPERATOR_RULES, COUNT_OF(IMPERATOR_RULES));
    Localisation names = {job, .topic = "map"};
    name_locations(&added, &names, (NameKeys){"PROV", .follows_renaming = true});
    name_groups(&names, LEVEL_AREA, "areas");
    name_groups(&names, LEVEL_REGION, "regions");
}

#define EU5_RAW_MATERIAL "wheat"
#define EU5_START "main_menu/setup/start"

static const FieldRule EU5_TEMPLATE[] = {
    {"modifier", .action = FIELD_DROP},
    {"natural_harbor_suitability", FIELD_DROP, .when = is_inland},
    // The nearest land may be such as nobody can own, which needs none.
    {"raw_material", FIELD_ENSURE, EU5_RAW_MATERIAL, .when = is_new_land},
    {0},
};

static const FieldRule EU5_SETUP[] = {
    {"{rank,town_setup,timed_modifier*}", .action = FIELD_DROP},
    {"size", FIELD_SET, .value = "0.001"},
    {0},
};

static const char *make_eu5_template(const NewRows *added, uint32_t row) {
    const GameExport *job = added->job;
    const char *vegetation = terrain_eu5_vegetation(job, row);
    return string_format(job->arena, "%s = { topography = %s%s%s climate = continental%s }\n",
                         job->rows[row].word, terrain_of_row(job, row),
                         vegetation ? " vegetation = " : "", vegetation ? vegetation : "",
                         is_land(added, row) ? " raw_material = " EU5_RAW_MATERIAL : "");
}

static const EntryRule EU5_RULES[] = {
    {ENTRY_BLOCK, "in_game/map_data/location_templates.txt", .fields = EU5_TEMPLATE,
     .make = make_eu5_template},
    {ENTRY_BLOCK, EU5_START, "locations", "define_pop", .fields = EU5_SETUP},
    {ENTRY_BLOCK, EU5_START, "locations", "{feudalism,legalism,meritocracy}", .fields = EU5_SETUP},
    {ENTRY_MEMBER, EU5_START,
     .inside = "countries/**/{own_*,control,control_core,our_cores_conquered_by_others}"},
};

void eu5_write_entries(GameExport *job) {
    NewRows added = new_rows_find(job);
    entries_write(&added, EU5_RULES, COUNT_OF(EU5_RULES));
    Localisation names = {job, .topic = "locations"};
    name_locations(&added, &names, (NameKeys){"", .follows_renaming = true});
}

// A province's terrain is in its definition, and its history in its state's.
void hoi4_write_entries(GameExport *job) {
    NewRows added = new_rows_find(job);
    Localisation names = {job, .topic = "victory_points"};
    name_locations(&added, &names,
                   (NameKeys){"VICTORY_POINTS_", .is_optional = true, .only_land = true,
                              .follows_renaming = true});
}
