// The formats that more than one game has.
#pragma once

#include "games/positions/marks.h"
#include "games/rules/breaches.h"

// One `game_object_locator`, and the file that a generated map has it in.
typedef struct {
    const char *file, *name, *layer;
    uint8_t covers;
    Spot spot;
    bool clamps;   // to the water level
    bool has_zero; // it starts with an instance for id 0
    bool is_rare;  // only some versions of the game have it
} LocatorForm;

// A mod's locators are known by their names, in whichever files of the folder they are.
void write_locators(Survey *survey, const char *folder, const LocatorForm *forms, size_t count);

// For one that lies elsewhere, and that is never begun. Its `file` has its folder too.
void follow_locator_file(Survey *survey, const LocatorForm *form);

typedef struct {
    const char *header, *pattern;
    char separator;
    bool serves_every_sea; // one that touches passable land must be in a row
} PortsForm;

void write_ports(Survey *survey, const PortsForm *form);
void check_ports(RuleCheck *check, const PortsForm *form);
