// A compiled map as one game is to see it, and the mod's files, which are to follow it.
//
// There is one way to write: each writer reads a file, and edits what the map's changes call for.
// In a folder that holds no mod, the files start as the copies that an import kept, or else empty.
#pragma once

#include "games/common/game_table.h"
#include "games/write/baseline.h"
#include "ledger/ledger.h"
#include "model/geography.h"
#include "source/tables/game_ids.h"

// What a row of the table stands for today.
typedef struct {
    uint32_t record;   // or NONE
    uint32_t location; // NONE for a placeholder
    uint32_t model;   // the row whose kept facts it has: its own, or that of what it was split from
    uint32_t id;      // in the game's files; 0 if they leave it out
    const char *word; // by which they refer to it; NULL if they leave it out
    const char *subject; // by which the baseline knows it
    bool is_new;         // it is on the map, and was not at the import. All of a generated map are
    bool is_gone;        // it has retired since the import
    bool is_rekeyed;     // so a game that goes by names may have an older word for it
    bool is_padding;     // a color that the mod had no row for: the game does not know it
    bool is_added;       // this export gives it its definition. Set once that is written
    bool is_reshaped;    // it has other pixels than it had at the import, or has in the mod
    // For a new one in an imported map, the older live row of its kind that it takes after: that
    // which it was split from or, if it `is_split` from none, the nearest. Else NONE.
    uint32_t origin;
    bool is_split;
} ExportRow;

typedef struct {
    const char *key;
    uint32_t from, to;
} Renumbering;

typedef struct {
    const char *name; // within the folder of the export
    Slice contents;
    bool is_removed;
} ExportFile;

typedef VEC(ExportFile) ExportFiles;

typedef struct {
    bool renumber;
    bool strict;  // what the game would reject fails the export
    bool force;   // the map wins where the mod was changed too
    bool mend;    // also what the mod had wrong at the import
    bool apply;   // `renumber` covers all files in the folder
    bool verbose; // every breach is listed
} GameExportFlags;

struct GameExport {
    // Given:
    Arena *arena;
    const Game *game;
    const MapFile *map;
    Atlas atlas;
    const Geography *geography;
    const Ledger *ledger;
    GameExportFlags flags;
    const char *destination; // the folder of the export
    int threads;
    Diagnostics *diags;
    // Set before the game's functions are called:
    Severity limit_severity;
    Mod *mod;
    GameFiles map_files;
    bool came_from_game; // it was imported from this one
    bool is_in_mod;      // and the folder holds that mod, or an export of it. So no file is begun
                         // unless a change calls for it
    bool is_importing;   // the writers run only to fill the baseline, and nothing is due
    Baseline *baseline;  // NULL for a generated map, and for an import by mapc 0.1
    const char *kept_folder;
    const char *top;    // of the mod, within the folder of the export
    const GameIds *ids; // of a mod that was renumbered, or NULL
    GameTable table;    // the rows of the map's tables. One is added for every other id
    ExportRow *rows;    // by row
    uint32_t *row_of;   // by location
    Indexes order;      // the rows that have a word, by id
    uint32_t last_id, placeholders;
    VEC(Renumbering) renumberings;
    const char **words[LEVEL_COUNT]; // by place: its name in a script
    // Full maps of rows, with NONE for an unknown color. One has no runs if there is no such
    // picture of the map's size.
    RunMap imported; // the picture at the import
    RunMap replaced; // the one that this export replaces. Set after `fit_to_limits`
    // The picture as the export leaves it, from then on too:
    RunMap colors;
    const char *picture_path;
    bool picture_stays;               // that file is not written
    Diagnostics clashes, differences; // see export_is_due()
    // Added by them:
    ExportFiles files;
    Text notes; // lines for the user, on what was done
};

// Call these in turn. They read the mod, edit its files in memory, and add to `files` those that
// are to be written.
bool game_export_open(GameExport *job);
bool game_export_write(GameExport *job);
void game_export_collect(GameExport *job);

// Notes what a map says on the day of its import. `job` has its given fields, a `table` as the
// import writes it, and the `mod`. The `padding` is the ids that the import made up.
Baseline *game_export_baseline(GameExport *job, Indexes padding);

// One thing that both the map and the mod say.
typedef struct {
    const char *subject;         // stable: a row's `subject`, a key, or a file's name
    const char *field;           // such as "color"
    const char *in_map, *in_mod; // on one line; NULL for none. Ids in them are `subject`s too
    Where where;                 // in the mod
    const char *title;           // of the subject in a message, if not that itself
} SharedFact;

// Whether the mod is to be given the map's value. It is if the map has changed since the import,
// and the mod has a value that it had then or that an export wrote. A value that the modder put
// there stays: with a warning, or, if the map's has changed too, with a failure of the export.
// Without a baseline, the map always wins. Ask for every fact in every export, since the import
// records them so.
bool export_is_due(GameExport *job, SharedFact fact);

// The same, of a row.
bool export_row_is_due(GameExport *job, uint32_t row, const char *field, const char *in_map,
                       const char *in_mod, Where where);

// Whether the point lay in the row's location at the import or in the picture that is replaced, so
// that it is by a change of the map if it no longer does. True if there is no such picture.
bool export_lay_in(const GameExport *job, uint32_t row, Point point);

// Whether the sources leave the place unnamed.
bool export_is_made_up(const GameExport *job, Level level, uint32_t place);

// NULL unless the map was imported from this game.
const char *export_kept(const GameExport *job, uint32_t row, KeptColumn column);

// From the table, else from the map's terrain picture. NULL if neither has one.
const char *export_terrain(const GameExport *job, uint32_t row);

// The continent of a row's location, or NONE.
uint32_t export_continent(const GameExport *job, uint32_t row);

// The location of a row or, once that is retired, its heir. NONE if there is none on the map.
uint32_t export_live_location(const GameExport *job, uint32_t row);

// The word for that location, or NULL.
const char *export_live_word(const GameExport *job, uint32_t row);

static inline const char *export_word_of(const GameExport *job, uint32_t location) {
    return job->rows[job->row_of[location]].word;
}

static inline const SourceRow *export_source(const GameExport *job, uint32_t row) {
    return &job->table.rows.items[row].source;
}

// A script file starts as this, with a byte order mark if the game wants one.
Text export_begin_script(const GameExport *job);
