#include "compile/pieces/divisions.h"

#include "base/sort.h"
#include "ledger/slug.h"

typedef struct {
    Arena *arena;
    const Surface *surface;
    Divisions divisions;
    Table keyed_rows[LEVEL_COUNT]; // from a lineage to the first row that gives it a key
    Table disputed[LEVEL_COUNT];   // lineages that are given several keys
    Table reported;
    Diagnostics *diags;
} Gatherer;

const char *key_column(Arena *arena, const Division *division) {
    return division->level == LEVEL_AREA && !division->painted
               ? "key"
               : string_format(arena, "%s_key", LEVEL_NAMES[division->level]);
}

static bool goes_by_slug(const SourceRow *row, Level level) {
    return row->name[level] && (level != LEVEL_AREA || kind_is_ground(row->kind));
}

// A name with those of its parents.
static Slice lineage(Arena *arena, const SourceRow *row, Level level) {
    Text text = {.arena = arena};
    for (; level < LEVEL_COUNT; level++) {
        text_add(&text, row->name[level] ? row->name[level] : "");
        text_add_char(&text, '\n');
    }
    return text_slice(&text);
}

static void note_keys_by_hand(Gatherer *gatherer) {
    const SourceRow *rows = gatherer->surface->rows.items;
    for (uint32_t i = 0; i < gatherer->surface->rows.count; i++) {
        for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
            if (rows[i].key[level] && goes_by_slug(&rows[i], level)) {
                Slice names = lineage(gatherer->arena, &rows[i], level);
                uint32_t first = table_add(&gatherer->keyed_rows[level], names, i);
                if (!string_equal(rows[first].key[level], rows[i].key[level])) {
                    table_add(&gatherer->disputed[level], names, i);
                }
            }
        }
    }
}

// A key that is written once serves every row with the same name and parents.
static const char *key_by_hand(const Gatherer *gatherer, const SourceRow *row, Level level) {
    if (row->key[level] || !goes_by_slug(row, level) || !gatherer->keyed_rows[level].count) {
        return row->key[level];
    }
    Slice names = lineage(gatherer->arena, row, level);
    uint32_t keyed = table_get(&gatherer->keyed_rows[level], names);
    bool clear = keyed != NONE && table_get(&gatherer->disputed[level], names) == NONE;
    return clear ? gatherer->surface->rows.items[keyed].key[level] : NULL;
}

// A region's fault shows on each of its rows, but is told once.
static bool is_news(Gatherer *gatherer, uint32_t division, const char *other) {
    uint32_t turn = gatherer->reported.count;
    const char *fault = string_format(gatherer->arena, "%u %s", division, other);
    return table_add(&gatherer->reported, slice_of(fault), turn) == turn;
}

static void join_row(Gatherer *gatherer, uint32_t index, const Division *more) {
    Division *division = &gatherer->divisions.list.items[index];
    Arena *arena = gatherer->arena;
    bool names_differ = division->name && more->name && !string_equal(division->name, more->name);
    bool kinds_differ = division->level == LEVEL_AREA && division->kind != more->kind &&
                        !(kind_is_ground(division->kind) && kind_is_ground(more->kind));
    if (division->level == LEVEL_PROVINCE && division->kind != more->kind && !names_differ) {
        if (is_news(gatherer, index, KIND_NAMES[more->kind])) {
            diag_error(gatherer->diags, "mixed-province", more->where,
                       "the province \"%s\" would hold %s here, and %s (%s)",
                       division_title(division), KIND_NAMES[more->kind], KIND_NAMES[division->kind],
                       where_from(arena, more->where, division->where));
            diag_hint(gatherer->diags,
                      "a province holds one kind: name another here, or leave it blank");
        }
    } else if (!names_differ && !kinds_differ) {
        division->name = division->name ? division->name : more->name;
        division->key_by_hand |= more->key_by_hand;
    } else if (is_news(gatherer, index, division_title(more))) {
        diag_error(gatherer->diags, "slug-clash", more->where,
                   "the %ss \"%s\" and \"%s\" (%s) would both get the key %s",
                   LEVEL_NAMES[more->level], division_title(more), division_title(division),
                   where_from(arena, more->where, division->where), more->key);
        diag_hint(gatherer->diags, "rename one, or give one a key of its own in the \"%s\" column",
                  key_column(arena, more));
    }
}

// The division that a row names on one level, or NONE. A row of a legend is an area, named or not.
static uint32_t division_of_row(Gatherer *gatherer, const SourceRow *row, Level level) {
    Division division = {
        .level = level,
        .kind = row->kind,
        .name = row->name[level],
        .key = key_by_hand(gatherer, row, level),
        .parent = NONE,
        .where = row->where,
        .record = NONE,
        .painted = row->is_location,
    };
    division.key_by_hand = division.key != NULL;
    if (!division.key && goes_by_slug(row, level)) {
        division.key = slug_of(gatherer->arena, division.name);
    }
    if (!division_is_named(&division) && (level != LEVEL_AREA || row->is_location)) {
        return NONE;
    }
    Divisions *divisions = &gatherer->divisions;
    uint32_t index = divisions->list.count;
    if (division.key) {
        index = table_add(&divisions->by_key[level], slice_of(division.key), index);
    }
    if (index == divisions->list.count) {
        PUSH(gatherer->arena, divisions->list, division);
    } else {
        join_row(gatherer, index, &division);
    }
    return index;
}

// Puts `child` under `parent`. What one row leaves blank, another may fill in.
static void attach(Gatherer *gatherer, uint32_t child, uint32_t parent, Where where) {
    Division *list = gatherer->divisions.list.items;
    uint32_t old = list[child].parent;
    if (old == NONE || old == parent) {
        list[child].parent = parent;
    } else if (list[old].level < list[parent].level) {
        attach(gatherer, old, parent, where);
    } else if (list[old].level > list[parent].level) {
        list[child].parent = parent;
        attach(gatherer, parent, old, where);
    } else if (is_news(gatherer, child, division_title(&list[parent]))) {
        const char *level = LEVEL_NAMES[list[parent].level];
        diag_error(gatherer->diags, "two-parents", where,
                   "the %s \"%s\" lies under two %ss: \"%s\" here, and \"%s\" (%s)",
                   LEVEL_NAMES[list[child].level], division_title(&list[child]), level,
                   division_title(&list[parent]), division_title(&list[old]),
                   where_from(gatherer->arena, where, list[child].where));
        diag_hint(gatherer->diags,
                  "choose one %s; if these are two places, give each its own key in the \"%s\" "
                  "column",
                  level, key_column(gatherer->arena, &list[child]));
    }
}

typedef struct {
    const Surface *surface;
    uint32_t *sets;
} Waters;

static void join_if_namesakes(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    Waters *waters = context;
    uint32_t one = waters->surface->paint.runs.items[a].value;
    uint32_t other = waters->surface->paint.runs.items[b].value;
    const SourceRow *first = &waters->surface->rows.items[paint_row(one)];
    const SourceRow *second = &waters->surface->rows.items[paint_row(other)];
    if (one != other && first->kind == second->kind && !kind_is_ground(first->kind) &&
        first->name[LEVEL_AREA] && !first->key[LEVEL_AREA] && !second->key[LEVEL_AREA] &&
        string_equal(first->name[LEVEL_AREA], second->name[LEVEL_AREA])) {
        sets_join(waters->sets, paint_row(one), paint_row(other));
    }
}

// Returns the lowest division of the row, or NONE. `first` is the first row of the same water.
static uint32_t gather_row(Gatherer *gatherer, uint32_t index, uint32_t first) {
    const SourceRow *row = &gatherer->surface->rows.items[index];
    Divisions *divisions = &gatherer->divisions;
    uint32_t lowest = NONE;
    uint32_t below = NONE;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        uint32_t division = level == LEVEL_AREA && first < index
                                ? divisions->area_of_row[first]
                                : division_of_row(gatherer, row, level);
        if (level <= LEVEL_AREA) {
            (level == LEVEL_AREA ? divisions->area_of_row : divisions->province_of_row)[index] =
                division;
        }
        if (division != NONE && below != NONE) {
            attach(gatherer, below, division, row->where);
        }
        below = division == NONE ? below : division;
        lowest = lowest == NONE ? division : lowest;
    }
    return lowest;
}

// Painted locations in no named area share an unnamed one with the like under the same parent.
static uint32_t common_area(Gatherer *gatherer, Table *commons, uint32_t index, uint32_t lowest) {
    const SourceRow *row = &gatherer->surface->rows.items[index];
    Divisions *divisions = &gatherer->divisions;
    uint32_t above = division_from(divisions, lowest, LEVEL_AREA);
    if (above != NONE && divisions->list.items[above].level == LEVEL_AREA) {
        return above;
    }
    Kind kind = kind_is_ground(row->kind) ? KIND_LAND : row->kind;
    uint32_t area = table_add_number(commons, (uint64_t)above << 32 | kind, divisions->list.count);
    if (area == divisions->list.count) {
        PUSH(gatherer->arena, divisions->list,
             (Division){LEVEL_AREA, kind, .parent = above, .where = row->where, .record = NONE,
                        .painted = true});
    }
    if (divisions->province_of_row[index] != NONE) {
        divisions->list.items[divisions->province_of_row[index]].parent = area;
    }
    return area;
}

Divisions divisions_gather(Arena *arena, const Surface *surface, bool painted, Diagnostics *diags) {
    Gatherer gatherer = {arena, surface, .reported = {.arena = arena}, .diags = diags};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        gatherer.divisions.by_key[level].arena = arena;
        gatherer.keyed_rows[level].arena = arena;
        gatherer.disputed[level].arena = arena;
    }
    note_keys_by_hand(&gatherer);
    Waters waters = {surface, sets_create(arena, surface->rows.count)};
    if (painted) {
        runmap_touches(&surface->paint, join_if_namesakes, &waters);
    }
    uint32_t count = surface->rows.count;
    uint32_t *lowest = NEW_RAW(arena, uint32_t, count);
    gatherer.divisions.area_of_row = NEW_RAW(arena, uint32_t, count);
    gatherer.divisions.province_of_row = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        lowest[i] = gather_row(&gatherer, i, sets_find(waters.sets, i));
    }
    Table commons = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        if (gatherer.divisions.area_of_row[i] == NONE) {
            gatherer.divisions.area_of_row[i] = common_area(&gatherer, &commons, i, lowest[i]);
        }
    }
    return gatherer.divisions;
}
