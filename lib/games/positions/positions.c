// The positions of CK3, EU5 and Imperator, which differ only in names.
#include "games/positions/positions.h"

#include "games/positions/formats.h"

enum { SITES_OPEN = SITES_PASSABLE | SITES_WATER };

// Lakes cannot be entered, so CK3 puts no units there.
static const LocatorForm CK3_LOCATORS[] = {
    {"building_locators.txt", "buildings", "building_layer", SITES_PASSABLE, SPOT_MIDDLE,
     .clamps = true},
    {"special_building_locators.txt", "special_building", "building_layer", SITES_PASSABLE,
     .clamps = true},
    {"player_stack_locators.txt", "unit_stack_player_owned", "unit_layer",
     SITES_PASSABLE | SITE_SEA, .clamps = true, .has_zero = true},
    {"combat_locators.txt", "combat", "unit_layer", SITES_PASSABLE | SITE_SEA, .clamps = true,
     .has_zero = true},
    {"siege_locators.txt", "siege", "unit_layer", SITES_PASSABLE, .clamps = false},
    {"activities.txt", "activities", "activities_layer", SITES_PASSABLE, .clamps = false},
    {"other_stack_locators.txt", "unit_stack_other_owner", .covers = SITES_PASSABLE | SITE_SEA,
     .is_rare = true},
    {"stack_locators.txt", "unit_stack", .covers = SITES_PASSABLE | SITE_SEA, .is_rare = true},
};

#define EU5_LOCATOR(name) "generated_map_object_locators_" name ".txt", name, ""

static const LocatorForm EU5_LOCATORS[] = {
    {EU5_LOCATOR("city"), SITES_PASSABLE, .spot = SPOT_MIDDLE},
    {EU5_LOCATOR("unit_stack"), .covers = SITES_OPEN},
    {EU5_LOCATOR("combat"), .covers = SITES_OPEN},
    {EU5_LOCATOR("vfx"), SITES_ALL, .spot = SPOT_MIDDLE},
    {EU5_LOCATOR("dock"), SITE_COAST, .spot = SPOT_OFFSHORE},
};

static const LocatorForm EU5_PORT_LOCATOR = {"in_game/map_data/generated_locators_port.txt", "port",
                                             .covers = SITE_COAST, .spot = SPOT_OFFSHORE};

static const LocatorForm IMPERATOR_LOCATORS[] = {
    {"city_locators.txt", "city", "cities_layer", SITES_PASSABLE, .spot = SPOT_MIDDLE},
    {"fort_locators.txt", "fort", "forts_layer", .covers = SITES_PASSABLE},
    {"great_work_locators.txt", "great_work", "monument_layer", .covers = SITES_PASSABLE},
    {"unit_stack_locators.txt", "unit_stack", "unit_layer", SITES_OPEN, .clamps = true,
     .has_zero = true},
    {"combat_locators.txt", "combat", "unit_layer", SITES_OPEN, .clamps = true, .has_zero = true},
    {"vfx_locators.txt", "vfx", "vfx_layer", SITES_ALL, SPOT_MIDDLE, .has_zero = true},
    {"port_locators.txt", "port", "ports_layer", SITE_COAST, SPOT_OFFSHORE, .clamps = true},
};

static const PortsForm EU5_PORTS = {"LandProvince;SeaZone;x;y;", "$i;$s;$x;$y;x\n", ';',
                                    .serves_every_sea = true};
static const PortsForm IMPERATOR_PORTS = {"LandProvince,SeaZone,x,y,\n", "$i,$s,$x.$h,$y.$h,\n",
                                          .separator = ','};

void ck3_write_positions(GameExport *job) {
    Survey survey = survey_with_past(job);
    write_locators(&survey, "gfx/map/map_object_data", CK3_LOCATORS, COUNT_OF(CK3_LOCATORS));
    marks_finish(&survey);
}

void eu5_write_positions(GameExport *job) {
    Survey survey = survey_with_past(job);
    write_ports(&survey, &EU5_PORTS);
    write_locators(&survey, "in_game/gfx/map/map_objects", EU5_LOCATORS, COUNT_OF(EU5_LOCATORS));
    follow_locator_file(&survey, &EU5_PORT_LOCATOR);
    marks_finish(&survey);
}

void eu5_check_positions(RuleCheck *check) {
    check_ports(check, &EU5_PORTS);
}

void imperator_write_positions(GameExport *job) {
    Survey survey = survey_with_past(job);
    write_ports(&survey, &IMPERATOR_PORTS);
    write_locators(&survey, "gfx/map/map_object_data", IMPERATOR_LOCATORS,
                   COUNT_OF(IMPERATOR_LOCATORS));
    marks_finish(&survey);
}
