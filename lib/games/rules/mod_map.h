// The map as the game will read it, from the files and the picture as an export leaves them.
#pragma once

#include "games/rules/breaches.h"

typedef struct {
    uint32_t exported; // its row in the export's own table, or NONE
    Point first;       // of its pixels, in reading order
    const char *word;  // by which the files refer to it
} ModRow;

typedef struct {
    uint32_t color;
    Point first;
    int64_t pixels;
} StrayColor;

typedef struct {
    RuleCheck check;
    GameExport *job;
    const char *noun;       // what the game calls a location
    GameFileList defining;  // the files of definitions
    GameTable table;        // their rows, with the kinds of the lists, and the pixels
    Diagnostics misread;    // what was wrong with their lines
    ModRow *rows;           // by row of `table`
    Table by_color;         // to the first row that has it
    RunMap picture;         // a full map of rows, with NONE for a color that has none
    VEC(StrayColor) strays; // those colors
} ModMap;

ModMap *mod_map_read(GameExport *job);

static inline const SourceRow *mod_map_source(const ModMap *map, uint32_t row) {
    return &map->table.rows.items[row].source;
}

static inline bool mod_map_is_painted(const ModMap *map, uint32_t row) {
    return map->table.rows.items[row].pixels > 0;
}

// rule_row_breach() for a row of `table`. The message follows its name, as in "province 12 ".
void mod_map_breach(ModMap *map, const GameRule *rule, uint32_t row, Where where,
                    const char *format, ...) PRINTF_LIKE(5);
