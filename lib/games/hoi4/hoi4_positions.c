// HOI4's buildings.txt, unitstacks.txt and weatherpositions.txt.
#include "games/common/mod_folders.h"
#include "games/hoi4/divisions.h"
#include "games/positions/marks.h"
#include "games/positions/positions.h"
#include "source/text/names.h"

#define BUILDINGS "map/buildings.txt"
#define NEWER_ENDING "_spawn" // of some types, in newer versions of the game

#define ASHORE(type, more) type, .pattern = "$g;" type ";$x.$h0;10.00;$y.$h0;" more "\n"
#define OF_STATE(type, count) \
    { ASHORE(type, "0.00;0"), .covers = SITES_GROUND, .is_of_group = true, .per_group = (count) }
#define OF_PROVINCE(type) ASHORE(type, "0.00;0"), .covers = SITES_GROUND, .is_unnamed = true
#define ON_COAST(type, other)                             \
    ASHORE(type, "$r;" other), .covers = SITES_COASTAL, { \
        SPOT_COAST                                        \
    }

enum { NAVAL_BASE, FLOATING_HARBOR };

// The last is for all other types.
static const MarkRole BUILDING_ROLES[] = {
    [NAVAL_BASE] = {ON_COAST("naval_base" NEWER_ENDING, "$s"), .is_unnamed = true,
                    .is_required = true},
    [FLOATING_HARBOR] = {"floating_harbor",
                         SITES_COASTAL,
                         {SPOT_OFFSHORE},
                         .pattern = "$g;floating_harbor;$x.$h0;9.50;$y.$h0;$r;$i\n"},
    {ON_COAST("coastal_bunker", "0"), .seat = 1, .is_unnamed = true},
    {ON_COAST("naval_supply_hub", "0"), .seat = 2, .is_unnamed = true, .is_rare = true},
    {ON_COAST("naval_headquarters", "0"), .seat = 2, .is_unnamed = true, .is_rare = true},
    {OF_PROVINCE("bunker")},
    {OF_PROVINCE("supply_node")},
    {OF_PROVINCE("special_project_facility" NEWER_ENDING), .is_rare = true},
    OF_STATE("arms_factory", 6),
    OF_STATE("industrial_complex", 6),
    OF_STATE("anti_air_building", 3),
    OF_STATE("air_base", 1),
    OF_STATE("synthetic_refinery", 1),
    OF_STATE("fuel_silo", 1),
    OF_STATE("radar_station", 1),
    OF_STATE("rocket_site" NEWER_ENDING, 1),
    OF_STATE("nuclear_reactor" NEWER_ENDING, 1),
    {ON_COAST("dockyard", "0"), .seat = 4, .is_of_group = true, .per_group = 1},
    {"stronghold_network", SITES_GROUND, .is_of_group = true, .per_group = 1, .is_rare = true},
    {"", SITES_GROUND, .is_of_group = true},
};

static const MarkRole WEATHER_ROLE = {.covers = SITES_ALL,
                                      {SPOT_MIDDLE},
                                      .pattern = "$g;$x.00;10.00;$y.00;big\n",
                                      .is_of_group = true,
                                      .per_group = 1};

static uint32_t building_role(const CsvReader *csv) {
    const char *type = name_lower(csv->arena, csv_cell(csv, 1));
    size_t size = strlen(type);
    uint32_t role = 0;
    for (; role + 1 < COUNT_OF(BUILDING_ROLES); role++) {
        const char *name = BUILDING_ROLES[role].name;
        if (!strncmp(name, type, size) &&
            (!name[size] || string_equal(name + size, NEWER_ENDING))) {
            break;
        }
    }
    return role;
}

// Adds the row, which has its point in that column and the next but one. NULL if it is unsound.
static Mark *read_row(MarkFile *file, const CsvReader *csv, uint32_t role, uint32_t x) {
    Mark mark = marks_begin(file, role, game_file_row(file->file, csv), 1);
    if (csv_game_number(csv, 0) == NONE || role == NONE ||
        !marks_read_point(file, &mark, marks_cell(file->file, csv, x),
                          marks_cell(file->file, csv, x + 2))) {
        return NULL;
    }
    mark.fields[file->groups.now ? MARK_GROUP : MARK_LOCATION] = marks_cell(file->file, csv, 0);
    mark.group = csv_game_number(csv, 0);
    PUSH(file->scratch, file->marks, mark);
    return &file->marks.items[file->marks.count - 1];
}

static bool read_building(MarkFile *file, const CsvReader *csv) {
    Mark *mark = read_row(file, csv, building_role(csv), 2);
    TextSpan other = marks_cell(file->file, csv, 6);
    if (mark && BUILDING_ROLES[mark->role].spots[0] != SPOT_AROUND) {
        mark->fields[MARK_ROTATION] = marks_cell(file->file, csv, 5);
    }
    if (mark && mark->role == NAVAL_BASE) {
        mark->fields[MARK_SEA] = other;
        mark->sea = marks_row_at(file, other);
    } else if (mark && mark->role == FLOATING_HARBOR) {
        mark->fields[MARK_LOCATION] = other;
        mark->row = marks_row_at(file, other);
    }
    return mark != NULL;
}

static bool read_stack(MarkFile *file, const CsvReader *csv) {
    uint32_t slot = csv_game_number(csv, 1);
    Mark *mark = read_row(file, csv, slot == NONE ? NONE : MIN(slot, file->role_count - 1), 2);
    if (mark) {
        mark->row = marks_row_at(file, mark->fields[MARK_LOCATION]);
    }
    return mark != NULL;
}

static bool read_weather(MarkFile *file, const CsvReader *csv) {
    return read_row(file, csv, 0, 1) != NULL;
}

static void follow_table(MarkFile file, bool (*read)(MarkFile *, const CsvReader *),
                         const char *form) {
    if (!file.file) {
        return;
    }
    file.scratch = arena_child(file.file->arena);
    Diagnostics unread = {.arena = file.file->arena};
    for (CsvReader csv = game_file_csv(file.file); csv_next(&csv);) {
        if (!read(&file, &csv)) {
            marks_tell_unread(&file, &unread, (Where){.line = csv.line}, form);
        }
    }
    marks_tell_all_unread(&file, &unread);
    marks_follow(&file);
    marks_write(&file);
    arena_destroy(file.scratch);
}

static bool map_agrees(const GameExport *job, uint32_t row, Level wanted, const char *key) {
    uint32_t place = job->rows[row].location;
    for (Level level = LEVEL_LOCATION; place != NONE && level < wanted; level++) {
        place = job->atlas.places[level][place].parent;
    }
    return place != NONE && string_equal(job->atlas.places[wanted][place].key, key);
}

// The modder may have moved a province in the mod and in the map alike, so its state at the import
// counts too.
static MarkGroups division_groups(const GameExport *job, Hoi4DivisionKind kind) {
    Diagnostics told_before = {.arena = job->arena};
    Mod saved_mod = mod_create(job->arena, job->game, &told_before);
    Mod kept_mod = saved_mod;
    if (job->came_from_game) {
        saved_mod.folders = job->mod->folders;
        mod_add_kept(&kept_mod, job->kept_folder);
    }
    Hoi4Divisions today = hoi4_divisions(job->mod, &job->table, kind);
    Hoi4Divisions saved = hoi4_divisions(&saved_mod, &job->table, kind);
    Hoi4Divisions kept = hoi4_divisions(&kept_mod, &job->table, kind);
    uint32_t *now = NEW(job->arena, uint32_t, job->table.rows.count);
    uint32_t *before = NEW(job->arena, uint32_t, job->table.rows.count);
    uint32_t *first = NEW(job->arena, uint32_t, job->table.rows.count);
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        now[row] = hoi4_division_id(&today, row);
        first[row] = before[row] = hoi4_division_id(&saved, row);
        // The kept files do not know a province that was renumbered.
        bool is_kept = hoi4_division_id(&kept, row) &&
                       game_ids_to_ledger(job->ids, job->rows[row].id) == job->rows[row].id;
        if (is_kept && now[row] &&
            map_agrees(job, row, HOI4_DIVISION_FORMS[kind].level,
                       today.list.items[today.of_row[row]].key)) {
            first[row] = hoi4_division_id(&kept, row);
        }
    }
    return (MarkGroups){now, before, first};
}

static void write_buildings(Survey *survey) {
    MarkRole roles[COUNT_OF(BUILDING_ROLES)];
    memcpy(roles, BUILDING_ROLES, sizeof roles);
    MarkFile file = {survey, .file = marks_open(survey, BUILDINGS, "", SITES_GROUND), roles,
                     COUNT_OF(roles)};
    if (!file.file) {
        return;
    }
    if (file.file->text.size && !strstr(file.file->text.bytes, NEWER_ENDING)) {
        roles[NAVAL_BASE].pattern = "$g;naval_base;$x.$h0;10.00;$y.$h0;$r;$s\n";
    }
    file.groups = division_groups(survey->job, HOI4_STATES);
    follow_table(file, read_building, "state;type;x;height;z;rotation;province");
}

// A unit stands still in slot 0, attacks in 9, defends in 10 and regroups in 21. 19 and 20 are for
// ships in port, and 38 for a victory point. The rest are one for each neighbor, eight at most.
static MarkRole stack_role(Arena *arena, uint32_t slot) {
    static const uint32_t FIRST_TOWARD[] = {1, 11, 22, 30}; // move, land; the same, regrouping
    enum { MOST_NEIGHBORS = 8, LAST_USUAL = 21, VICTORY_POINT = 38 };
    MarkRole role = {
        .covers = slot > VICTORY_POINT ? 0 : SITES_GROUND | SITE_SEA,
        .spots = {slot == 0 ? SPOT_MIDDLE : SPOT_AROUND},
        .pattern = string_format(arena, "$i;%u;$x.$h0;10.00;$y.$h0;0.00;0.50\n", slot),
        .is_rare = slot > LAST_USUAL && slot != VICTORY_POINT,
    };
    for (size_t i = 0; i < COUNT_OF(FIRST_TOWARD); i++) {
        if (slot >= FIRST_TOWARD[i] && slot < FIRST_TOWARD[i] + MOST_NEIGHBORS) {
            role.covers = i % 2 ? SITE_SEA : role.covers;
            role.spots[0] = SPOT_TOWARD;
            role.seat = slot - FIRST_TOWARD[i];
        }
    }
    if (slot == 19 || slot == 20) {
        role.covers = SITES_COASTAL;
        role.spots[0] = SPOT_OFFSHORE;
    }
    return role;
}

static void write_stacks(Survey *survey) {
    MarkRole roles[40]; // the last is for all slots from there on
    for (uint32_t slot = 0; slot < COUNT_OF(roles); slot++) {
        roles[slot] = stack_role(survey->job->arena, slot);
    }
    GameFile *file = marks_open(survey, "map/unitstacks.txt", "", roles[0].covers);
    follow_table((MarkFile){survey, .file = file, roles, COUNT_OF(roles)}, read_stack,
                 "province;slot;x;height;z;rotation;offset");
}

static void write_weather(Survey *survey) {
    // A new province seldom makes a new region, so nothing is said if the mod lacks this file.
    GameFile *file = marks_open(survey, "map/weatherpositions.txt", "", 0);
    if (file) {
        follow_table((MarkFile){survey, .file = file, &WEATHER_ROLE, 1,
                                division_groups(survey->job, HOI4_REGIONS)},
                     read_weather, "region;x;height;z;size");
    }
}

void hoi4_write_positions(GameExport *job) {
    Survey survey = survey_with_past(job);
    write_buildings(&survey);
    write_stacks(&survey);
    write_weather(&survey);
    marks_finish(&survey);
}

void hoi4_check_positions(RuleCheck *check) {
    static const GameRule RULE = {DIAG_RULE_POSITIONS, "coastal provinces without a naval base",
                                  "the game is said to crash on this; export with --mend to add "
                                  "the rows"};
    GameExport *job = check->job;
    GameFile *buildings = mod_file(job->mod, BUILDINGS);
    if (!buildings->exists) {
        return;
    }
    Survey survey = survey_now(job);
    MarkFile file = {&survey, job->arena, .file = buildings};
    bool *has_base = NEW(job->arena, bool, survey.row_count);
    for (CsvReader csv = game_file_csv(buildings); csv_next(&csv);) {
        const Mark *mark = building_role(&csv) == NAVAL_BASE ? read_row(&file, &csv, 0, 2) : NULL;
        uint32_t row = mark ? runmap_at(&survey.now, mark->points[0].at) : NONE;
        if (row != NONE) {
            has_base[row] = true;
        }
    }
    FOR_VALUES (row, job->order) {
        if ((survey.sites[row] & SITES_COASTAL) && !has_base[row]) {
            rule_row_breach(check, &RULE, row, (Where){.file = buildings->path},
                            "province %s is coastal, but no naval base's row lies in it",
                            job->rows[row].word);
        }
    }
}
