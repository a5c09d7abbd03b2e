// The map while it is being edited. A verb may go only by pixels, centers, keys, names and parents:
// the order of the places differs between a build of one line and a build of many.
//
// A place is opened when an edit first looks at it: it gets a copy of its facts, as do the groups
// that it lies in. The others stay in the compiled map, and cost nothing.
#pragma once

#include "base/shapes.h"
#include "base/sort.h"
#include "compile/edits/edits.h"
#include "compile/names/inventor.h"

// Of a location, with its slivers.
typedef struct {
    Box box; // holds all its pixels, and after an edit may be larger
    int64_t pixels;
} LocationExtent;

static inline void extent_add(LocationExtent *extent, int32_t y, int32_t x0, int32_t x1) {
    Box run = {x0, y, x1, y + 1};
    extent->box = extent->pixels ? box_union(extent->box, run) : run;
    extent->pixels += x1 - x0;
}

typedef struct {
    uint32_t *records; // of each place, or NONE
    Table unrecorded;  // by key, the places that have none
    Buckets members;
    Indexes watched; // that an edit elsewhere may change, and so are always opened
    Indexes astray;  // whose center the sources have left in another group
} LevelIndex;

struct EditIndex {
    LevelIndex levels[LEVEL_COUNT];
    LocationExtent *extents;
    Indexes reshaped;   // the locations whose ground is not just that of their record
    Buckets towns;      // the gazetteer's entries that have a name, by row
    bool has_followers; // see ground_follows_ledger()
};

typedef struct EditedPlace {
    Level level;
    uint32_t index; // in its level
    const char *key;
    Place *place;
    Facts *facts;
    struct EditedPlace *parent;          // NULL on the top level
    struct EditedPlace *first_member;    // the open ones. Those that are gone stay in the list
    struct EditedPlace *next, *previous; // among its parent's members
    struct EditedPlace *central_area;    // of a region or more, which may be called after that
    bool is_gone;                        // retired, or dormant
    bool holds_parent;                   // an edit has set that, or has changed what the place is
    bool has_new_members;                // or has lost some, or their ground has changed
    bool is_unsettled;                   // by the edit at hand
    NearbyName invented;                 // of a location, as the inventor has it
    bool has_closed_members;
    LocationExtent extent;
} EditedPlace;

typedef VEC(EditedPlace *) EditedPlaces;

// In no order that means anything.
#define FOR_MEMBERS(member, editor, group)                                     \
    for (EditedPlace * (member) = group_open_members(editor, group); (member); \
         (member) = (member)->next)                                            \
        if (!(member)->is_gone)

// With no capacity, it is still part of the compiled map.
typedef VEC(Run) RunRow;

typedef struct {
    Arena *arena;   // for keys, names and reports
    Arena *scratch; // for the places and rows
    Arena *step;    // is reset after each edit
    EditSources sources;
    KeyedMap *keyed;
    Level top;
    EditedPlaces levels[LEVEL_COUNT]; // by index. NULL for a place that is not open
    EditedPlaces open[LEVEL_COUNT];   // in no order that means anything
    Table new_keys[LEVEL_COUNT];      // that edits have given to places
    RunRow *rows;                     // of indexes of locations
    Indexes unsettled[LEVEL_COUNT];
    bool has_new_ground;
    HandLinks links;
    const uint32_t *moving_overrides; // by record, once an edit has asked: its first, or NONE
    const Edit *edit;                 // at hand
    EditReport *report;
    Diagnostics *diags;
} Editor;

// In edits.c.

// Adds a sentence to the report.
void editor_say(Editor *editor, const char *format, ...) PRINTF_LIKE(2);

#define editor_refuse(editor, ...) \
    diag_error((editor)->diags, DIAG_EDIT_REFUSED, (editor)->edit->where, __VA_ARGS__)
#define editor_warn(editor, ...) \
    diag_warning((editor)->diags, DIAG_DOUBTFUL_EDIT, (editor)->edit->where, __VA_ARGS__)

// In index.c.

// A painted location that names no parents takes them from the ledger, unless all the map is
// painted. So an edit around it may change which division it seems to lie in.
bool ground_follows_ledger(EditSources sources, Point point);

// In lookup.c.

// One bit for each level.
typedef uint32_t LevelSet;
enum { ANY_LEVEL = (1 << LEVEL_COUNT) - 1, ONLY_LOCATIONS = 1 << LEVEL_LOCATION };

// The levels on which KEY or LEVEL/KEY is a place, on the map or dormant.
LevelSet place_levels(Editor *editor, const char *word);

// The place on the map that the word means. Of several, `likely` may leave one. NULL after an
// error.
EditedPlace *place_find(Editor *editor, const char *word, LevelSet likely);

// The same, but it wakes one that is dormant.
EditedPlace *place_find_or_wake(Editor *editor, const char *word, LevelSet likely);

EditedPlace *location_find(Editor *editor, const char *word);

// Takes a key of the designer's choice. False after an error.
bool key_take(Editor *editor, Level level, const char *key);

// In places.c.

EditedPlace *place_open(Editor *editor, Level level, uint32_t index);

static inline EditedPlace *location_open(Editor *editor, uint32_t index) {
    return place_open(editor, LEVEL_LOCATION, index);
}

// Returns the first.
EditedPlace *group_open_members(Editor *editor, EditedPlace *group);

// For a pass over a whole level, which is to open none. The key is NULL if the place is gone.
typedef struct {
    const char *key;
    const Facts *facts;
} PlaceGlance;

PlaceGlance place_glance(const Editor *editor, Level level, uint32_t index);

// The open places of those indexes, rising.
EditedPlaces places_in_order(Editor *editor, Level level, Indexes indexes);

// A copy of `facts` with a new id.
EditedPlace *place_add(Editor *editor, Level level, const char *key, Facts facts,
                       EditedPlace *parent);

// A group that is born where `member` is, which it does not have yet. With no key, it makes one up.
EditedPlace *group_add(Editor *editor, const char *key, const EditedPlace *member,
                       EditedPlace *parent);

// Issues the key of a new place with no name, within or beside `near`. Where names are invented, it
// gets one in `facts`. `member` is that of a group, or NULL.
const char *key_for_nameless(Editor *editor, Level level, Facts *facts, const EditedPlace *near,
                             const EditedPlace *member);

void place_set_parent(Editor *editor, EditedPlace *place, EditedPlace *parent);

// Notes that the place's key retires. `heir` may be NULL.
void key_retire(Editor *editor, const EditedPlace *place, const char *reason, const char *heir);

void place_retire(Editor *editor, EditedPlace *place, const char *reason, const EditedPlace *heir);

// The place itself, or the one of that level that holds it. NULL if there is none.
static inline EditedPlace *place_ancestor(EditedPlace *place, Level level) {
    while (place && place->level < level) {
        place = place->parent;
    }
    return place && place->level == level ? place : NULL;
}

// How many members it has on the map, counted no further than `most`.
uint32_t group_size(Editor *editor, EditedPlace *group, uint32_t most);

// Ties go by position.
static inline bool place_precedes(const EditedPlace *place, const EditedPlace *other) {
    return point_compare(place->facts->center, other->facts->center) < 0;
}

// In groups.c.

// Notes that the place has changed, or something within it. It may be NULL.
void place_unsettle(Editor *editor, EditedPlace *place);

// Sets `central_area` of these.
void groups_note_centers(Editor *editor, const EditedPlaces levels[LEVEL_COUNT]);

// Ends the groups that are left empty, and gives the others their kinds and centers.
void groups_settle(Editor *editor);

// In ground.c. The maps are in `step`.

void ground_begin(Editor *editor);

EditedPlace *location_at(Editor *editor, Point point);

// All of those rows that the canvas has, as a map of indexes of locations.
RunMap ground_rows(Editor *editor, Arena *arena, int32_t top, int32_t bottom);

// The same, but only the runs that reach into the box, whose columns must be on the canvas.
RunMap ground_in_box(Editor *editor, Arena *arena, Box box);

// Its pixels, as 0.
RunMap ground_shape(Editor *editor, EditedPlace *location);

// For each value below `count`, its runs as 0, on no more rows than they need.
RunMap *ground_by_value(Editor *editor, const RunMap *map, uint32_t count);

// The first entry of the gazetteer in a shape that has a name and that `fits`, or NULL.
const PlacedEntry *town_within(Editor *editor, const RunMap *shape,
                               bool (*fits)(const char *name, const EditedPlace *owner));

// The locations that have any pixel of a shape, by the first of those.
EditedPlaces ground_owners(Editor *editor, const RunMap *shape);

// Gives each pixel of `changes` to the location of that index, and does nothing else.
void ground_write(Editor *editor, const RunMap *changes);

// How many pixel sides a shape shares with each location, by the first pixel of that border.
typedef struct {
    EditedPlace *location;
    int64_t sides;
} Contact;

typedef VEC(Contact) Contacts;
Contacts ground_borders(Editor *editor, const RunMap *shape);

// In handover.c.

// Marks a location's ground and kind as set by hand.
void location_hold(Editor *editor, EditedPlace *location);

typedef struct {
    const char *key, *name; // or NULL
    uint32_t color;         // that it is to have if that is free, or 0
} LocationWish;

// A location like `donor` for that shape, which it does not have yet.
EditedPlace *location_add(Editor *editor, const RunMap *shape, EditedPlace *donor,
                          LocationWish wish);

// As ground_write(). A location that loses all retires, and one that is cut keeps its largest part.
void ground_hand_over(Editor *editor, const RunMap *changes, bool is_join);

// Those pixels of `changes` that would go to another location, and stay ground or stay water. Its
// values are indexes of the two arrays.
RunMap ground_possible(Editor *editor, const RunMap *changes, const Kind *kinds,
                       const uint32_t *takers);

// Such as "a, b and 3 more".
const char *places_list(Editor *editor, EditedPlaces places);

// In holds.c: marks what the next build has to keep.
void editor_mark_holds(Editor *editor);

// In hand_back.c.
void editor_hand_back(Editor *editor, Locations *locations);

// The verbs. Each may refuse.
void verb_rename(Editor *editor, const Edit *edit);
void verb_rekey(Editor *editor, const Edit *edit);
void verb_split(Editor *editor, const Edit *edit);
void verb_join(Editor *editor, const Edit *edit);
void verb_give(Editor *editor, const Edit *edit);
void verb_paint(Editor *editor, const Edit *edit);
void verb_move(Editor *editor, const Edit *edit);
void verb_group(Editor *editor, const Edit *edit);
void verb_kind(Editor *editor, const Edit *edit);
void verb_link(Editor *editor, const Edit *edit);

// Refuses to undo what an override of the map file holds. False if it did.
bool overrides_allow(Editor *editor, const EditedPlace *location);

// In plateaus.c. `parts` are the repainted pixels by color, and `known` has the locations' colors.
// A solid part at either end of a wide soft edge gets the color of the brush, or is solid no
// longer.
void plateaus_settle(Editor *editor, MapParts *parts, bool *is_solid, const Table *known);

// The pixels in which a picture differs from the map, without its soft edges.
Stroke stroke_of_picture(Editor *editor, const RunMap *picture);
