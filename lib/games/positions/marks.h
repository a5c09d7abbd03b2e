// A file of positions, whatever its format, is a list of marks: a row of a table, or a block of a
// script. A format reads them, has them follow the map, and writes back those that have changed.
#pragma once

#include "games/positions/survey.h"

enum { MAX_MARK_POINTS = 7, MAX_MARK_ROLES = 64 };

// Where a new point goes.
typedef enum {
    SPOT_AROUND,
    SPOT_MIDDLE,
    SPOT_TOWARD,   // a neighbor. Its seat says which
    SPOT_COAST,    // the last pixel of ground
    SPOT_OFFSHORE, // the first of sea. Only such a point is in its place outside its location
} Spot;

// What one type of mark is for.
typedef struct {
    const char *name;
    uint8_t covers; // the sites that have one. With none, marks follow but are never added
    Spot spots[MAX_MARK_POINTS];
    uint32_t seat; // keeps it apart from the marks of other roles
    // The lines of a new one, where the file has none to take after. $i is its location, $s its
    // sea, $g its group, $r its rotation, and $x and $y are the next point. $h is a first decimal.
    const char *pattern;
    bool is_of_group;   // such as a state, and not of a location
    uint32_t per_group; // how many that has
    bool is_unnamed;    // its location is that on which it lies
    bool is_rare;       // it is added only to a file that has others like it
    bool is_required;   // it is added even to one that has always done without
} MarkRole;

typedef struct {
    Point at;
    TextSpan x, y;
    bool is_moved;
} MarkPoint;

// The parts of a mark's text that follow the map, besides its points.
typedef enum { MARK_LOCATION, MARK_SEA, MARK_GROUP, MARK_ROTATION, MARK_FIELD_COUNT } MarkField;

typedef struct {
    uint32_t role;
    uint32_t row, sea; // or NONE
    uint32_t group;    // its id
    MarkPoint *points;
    uint32_t point_count;
    TextSpan span, fields[MARK_FIELD_COUNT]; // empty where it has none
    const Berth *berth;                      // to which it has been brought, or NULL
    uint32_t model;                          // for a new one: the mark that it takes after, or NONE
    bool is_new, is_removed;
    bool has_new_row, has_new_sea, has_new_group;
} Mark;

// States or regions, by row. 0 is none.
typedef struct {
    const uint32_t *now;
    const uint32_t *saved; // before this export
    const uint32_t *first; // at the import, where the map has since been changed. Else as `saved`
} MarkGroups;

typedef struct {
    Survey *survey;
    Arena *scratch; // of the marks
    GameFile *file;
    const MarkRole *roles;
    uint32_t role_count;
    MarkGroups groups;        // if its marks name any
    const ScriptEntry *block; // that holds the marks, or NULL for the file itself
    size_t end_row;           // where a row starts that ends the table, or 0
    VEC(Mark) marks;
    // Set by marks_follow():
    uint8_t covers[MAX_MARK_ROLES];   // the sites that this file gives each role
    uint32_t last_of[MAX_MARK_ROLES]; // a mark of each role, or NONE
    Table by_holder;                  // see mark_of()
    uint64_t *orphaned;               // by row: the roles whose marks it has lost to another
    uint32_t *seats;                  // by row: how many are taken
    Table taken;                      // pixels
} MarkFile;

// mark_text.c

// The mod's file. If a generated map has none, one is begun with that text. NULL if nothing is to
// be done in it, as when the mod goes by the game's.
GameFile *marks_open(Survey *survey, const char *name, const char *first_text, uint8_t covers);

// Notes a file that the mod lacks, if those sites have changed.
void marks_lack_file(Survey *survey, const char *name, uint8_t covers);

// Parses the file into its `scratch`. A fault is told, and leaves the script empty.
bool marks_script(const MarkFile *file, Script *script);

// What a cell holds, without blanks, quotes or a comment. Empty if the row lacks it.
TextSpan marks_cell(const GameFile *file, const CsvReader *csv, uint32_t column);

// The row that the text names, or NONE.
uint32_t marks_row_at(const MarkFile *file, TextSpan span);

// Adds a point to a mark that is being read, which has room for it. False if these are no numbers.
bool marks_read_point(const MarkFile *file, Mark *mark, TextSpan x, TextSpan y);

// A mark with room for so many points.
Mark marks_begin(const MarkFile *file, uint32_t role, TextSpan span, uint32_t points);

// Tells of a mark that cannot be read. `form` is what it should look like.
void marks_tell_unread(const MarkFile *file, Diagnostics *unread, Where where, const char *form);
void marks_tell_all_unread(const MarkFile *file, const Diagnostics *unread);

// Makes the edits. Unless the marks are in a `block`, it applies them too.
void marks_write(MarkFile *file);

// Tells the user what was done, and what is left.
void marks_finish(const Survey *survey);

// follow.c

// Moves, adds and removes marks as the map's changes call for.
void marks_follow(MarkFile *file);

// The first mark that a location has in that role, or NONE.
static inline uint32_t mark_of(const MarkFile *file, uint32_t row, uint32_t role) {
    return table_get_number(&file->by_holder, (uint64_t)row * MAX_MARK_ROLES + role);
}

// Adds a mark for the location, in its place.
Mark *marks_add(MarkFile *file, uint32_t role, uint32_t row);

// Gives a point of the mark a new place in its location.
void marks_place(MarkFile *file, Mark *mark, uint32_t point);

// follow_groups.c: the last step of marks_follow().
void marks_follow_groups(MarkFile *file);
