// What import and export know of a game. Each game's folder fills in one `const Game`.
#pragma once

#include "games/common/script.h"
#include "model/surface.h"
#include "source/tables/csv.h"

typedef struct GameRow GameRow;
typedef struct GameTable GameTable;
typedef struct GameFiles GameFiles;
typedef struct Mod Mod;
typedef struct GameExport GameExport;

// Indexes of a game's files. It numbers its own from FIRST_OWN_FILE.
enum { DEFAULT_MAP_FILE, ADJACENCIES_FILE, FIRST_OWN_FILE, MAX_GAME_FILES = 16 };

// A file that lies beside the picture. Any but a .csv is a script.
typedef struct {
    const char *name;  // NULL if the game has no file at this index
    const char *field; // that names it in default.map, or NULL
    bool only_lists;   // each of its blocks is a list of locations
    bool is_followed;  // even a generated map edits the file that is there
} GameFileSpec;

#define DEFAULT_MAP_SPEC [DEFAULT_MAP_FILE] = {"default.map"}
#define ADJACENCIES_SPEC [ADJACENCIES_FILE] = {"adjacencies.csv", "adjacencies"}

// A list by which a game tells water and wasteland from land.
typedef struct {
    uint32_t file;
    const char *name;
    Kind kind;
    bool is_usual; // the list that a location of that kind goes in, unless it came in another
} KindList;

// How far a map's files speak for a game, the weakest first.
typedef enum {
    EVIDENCE_NONE,
    EVIDENCE_FIRST_ROW,   // which modders often change, and several games share
    EVIDENCE_DEFAULT_MAP, // it has a name that this game uses
    EVIDENCE_CONCLUSIVE,
} Evidence;

// Any function may be NULL. A format that is only imported, such as a plain table, is a Game
// without `write_files`.
typedef struct {
    const char *name, *title;
    const char *folder, *picture; // as an export names them
    const char *definitions;      // a file or, with `definitions_folder`, a folder
    GameFileSpec files[MAX_GAME_FILES];
    const KindList *kind_lists; // ended by one with no name
    enum { BY_ID, BY_NAME, BY_KEY_OR_ID } refers_to_locations;

    // `definitions` is on its first row.
    Evidence (*recognize)(CsvReader *definitions, Script default_map);
    // Returns the folder of definitions that a file stands for, or else `path`.
    const char *(*definitions_folder)(Arena *arena, const char *path);
    // Adds the rows of one file.
    void (*read_definitions)(GameTable *table, const char *path, Slice text, Diagnostics *diags);
    // For id_definitions_read(), if more than a name follows the color.
    void (*read_cells)(const CsvReader *csv, GameRow *row, Diagnostics *diags);
    // For plain_table_read(): other titles for two columns, and ids such as PRV000012.
    const char *kind_title, *terrain_title;
    bool ids_have_prefix;
    // Names the rows' parents, so that each has only one. The table has the mod.
    void (*read_hierarchy)(GameTable *table, GameFiles *files, Diagnostics *diags);
    // Has the last word on the table. `rows` is a full map of its rows.
    void (*finish_import)(GameTable *table, RunMap rows);
    const char *wrap_field; // in default.map: yes or no
    bool always_wraps;
    bool water_names_repeat; // water areas of one name are one only where they touch

    // An export calls these in turn, and each sees the files as those before it left them.
    void (*fit_to_limits)(GameExport *job); // changes the map as the game needs
    void (*write_files)(GameExport *job);   // the definitions, the lists and the hierarchy
    void (*write_entries)(GameExport *job); // history, terrain and names
    void (*write_positions)(GameExport *job);
    void (*check_rules)(GameExport *job); // reports what the game would reject
    bool lists_have_ranges;               // they are written as LIST and RANGE
    const char *default_settings; // default.map's usual names for files that the modder makes
    bool water_names_are_keys;    // in definition.csv, to be looked up in the localisation
    bool scripts_have_bom;
    bool writes_legacy_text; // it reads a file without a byte order mark as Windows-1252
} Game;

// The games need a continent. This one stands for none, on the way out and on the way in.
#define NO_CONTINENT "mapc_world"
