#include "compile/divisions/divisions.h"

#include "base/sort.h"
#include "compile/divisions/province_names.h"
#include "ledger/slug.h"

typedef struct {
    Arena *arena;
    const MatchedRow *rows;
    uint32_t count;
    Divisions divisions;
    Table keyed_rows[LEVEL_COUNT]; // from a full name to the first row that gives it a key
    Table disputed[LEVEL_COUNT];   // full names that are given several keys
    Table reported;
    const char **province_names; // by row, from province_names_find()
    Diagnostics *diags;
} DivisionBuilder;

const char *division_key_column(Arena *arena, const Division *division) {
    return division->level == LEVEL_AREA && (!division->painted || division->is_feature)
               ? "key"
               : string_format(arena, "%s_key", LEVEL_NAMES[division->level]);
}

static bool goes_by_slug(const SourceRow *row, Level level) {
    return row->name[level] && (level != LEVEL_AREA || kind_is_ground(row->kind));
}

// A name with those of its parents.
static Slice full_name(Arena *arena, const SourceRow *row, Level level) {
    Text text = {.arena = arena};
    for (; level < LEVEL_COUNT; level++) {
        text_add(&text, row->name[level] ? row->name[level] : "");
        text_add_char(&text, '\n');
    }
    return text_slice(&text);
}

static void note_keys_by_hand(DivisionBuilder *builder) {
    for (uint32_t i = 0; i < builder->count; i++) {
        const SourceRow *row = builder->rows[i].source;
        for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
            if (row->key[level] && goes_by_slug(row, level)) {
                Slice names = full_name(builder->arena, row, level);
                uint32_t first = table_add(&builder->keyed_rows[level], names, i);
                if (!string_equal(builder->rows[first].source->key[level], row->key[level])) {
                    table_add(&builder->disputed[level], names, i);
                }
            }
        }
    }
}

// A key that is written once serves every row with the same name and parents.
static const char *key_by_hand(const DivisionBuilder *builder, const SourceRow *row, Level level) {
    if (row->key[level] || !goes_by_slug(row, level) || !builder->keyed_rows[level].count) {
        return row->key[level];
    }
    Slice names = full_name(builder->arena, row, level);
    uint32_t keyed = table_get(&builder->keyed_rows[level], names);
    bool clear = keyed != NONE && table_get(&builder->disputed[level], names) == NONE;
    return clear ? builder->rows[keyed].source->key[level] : NULL;
}

// A region's fault shows on each of its rows, but is told once.
static bool is_unreported(DivisionBuilder *builder, const Division *division, const char *other) {
    const char *fault = string_format(builder->arena, "%u %s", division->index, other);
    return table_claim(&builder->reported, slice_of(fault));
}

static void join_row(DivisionBuilder *builder, Division *division, const Division *more) {
    Arena *arena = builder->arena;
    bool names_differ = division->name && more->name && !string_equal(division->name, more->name);
    bool kinds_differ = division->level == LEVEL_AREA && division->kind != more->kind &&
                        !(kind_is_ground(division->kind) && kind_is_ground(more->kind));
    if (division->level == LEVEL_PROVINCE && division->kind != more->kind && !names_differ) {
        if (is_unreported(builder, division, KIND_NAMES[more->kind])) {
            diag_error(builder->diags, DIAG_MIXED_PROVINCE, more->where,
                       "the province \"%s\" would hold %s here, and %s (%s)",
                       division_title(division), KIND_NAMES[more->kind], KIND_NAMES[division->kind],
                       where_from(arena, more->where, division->where));
            diag_hint(builder->diags,
                      "a province holds one kind: name another here, or leave it blank");
        }
    } else if (!names_differ && !kinds_differ) {
        division->name = division->name ? division->name : more->name;
        division->key_by_hand |= more->key_by_hand;
    } else if (is_unreported(builder, division, division_title(more))) {
        diag_error(builder->diags, DIAG_SLUG_CLASH, more->where,
                   "the %ss \"%s\" and \"%s\" (%s) would both get the key %s",
                   LEVEL_NAMES[more->level], division_title(more), division_title(division),
                   where_from(arena, more->where, division->where), more->key);
        diag_hint(builder->diags, "rename one, or give one a key of its own in the \"%s\" column",
                  division_key_column(arena, more));
    }
}

static Division *add_division(DivisionBuilder *builder, Division division) {
    division.index = builder->divisions.list.count;
    Division *added = arena_copy(builder->arena, &division, 1, sizeof division);
    PUSH(builder->arena, builder->divisions.list, added);
    return added;
}

static Division as_stated(const DivisionBuilder *builder, const SourceRow *row, Level level) {
    Division division = {
        .level = level,
        .kind = row->kind,
        .name = row->name[level],
        .key = key_by_hand(builder, row, level),
        .where = row->where,
        .painted = row->is_location,
        .is_feature = row->is_feature,
        .only_reserves = row->only_reserves,
    };
    division.key_by_hand = division.key != NULL;
    if (!division.key && goes_by_slug(row, level)) {
        division.key = slug_of(builder->arena, division.name);
    }
    return division;
}

// Whether it is no area by itself, unless it names one.
static bool shares_area(const SourceRow *row) {
    return row->is_location || row->dissolves || row->name[LEVEL_PROVINCE] ||
           row->key[LEVEL_PROVINCE];
}

// The division that a row names on one level, or NULL. A row of a legend is an area, named or not.
static Division *division_of_row(DivisionBuilder *builder, uint32_t row_index, Level level) {
    const SourceRow *row = builder->rows[row_index].source;
    Division division = as_stated(builder, row, level);
    if (!division_is_named(&division) && (level != LEVEL_AREA || shares_area(row))) {
        return NULL;
    }
    Divisions *divisions = &builder->divisions;
    uint32_t index = divisions->list.count;
    if (division.key) {
        const char *in_full = builder->province_names[row_index];
        bool is_namesake = level == LEVEL_PROVINCE && in_full && !division.key_by_hand;
        index = table_add(&divisions->by_key[level], slice_of(is_namesake ? in_full : division.key),
                          index);
    }
    if (index == divisions->list.count) {
        return add_division(builder, division);
    }
    join_row(builder, divisions->list.items[index], &division);
    return divisions->list.items[index];
}

// Puts `child` under `parent`. What one row leaves blank, another may fill in.
static void attach(DivisionBuilder *builder, Division *child, Division *parent, Where where) {
    Division *old = child->parent;
    if (!old || old == parent) {
        child->parent = parent;
    } else if (old->level < parent->level) {
        attach(builder, old, parent, where);
    } else if (old->level > parent->level) {
        child->parent = parent;
        attach(builder, parent, old, where);
    } else if (is_unreported(builder, child, division_title(parent))) {
        const char *level = LEVEL_NAMES[parent->level];
        diag_error(builder->diags, DIAG_TWO_PARENTS, where,
                   "the %s \"%s\" lies under two %ss: \"%s\" here, and \"%s\" (%s)",
                   LEVEL_NAMES[child->level], division_title(child), level, division_title(parent),
                   division_title(old), where_from(builder->arena, where, child->where));
        diag_hint(builder->diags,
                  "choose one %s; if these are two places, give each its own key in the \"%s\" "
                  "column",
                  level, division_key_column(builder->arena, child));
    }
}

typedef struct {
    const RunMap *paint;
    uint32_t *namesake; // by row: the first of its kind and name
    uint32_t *sets;     // of rows
} WaterRows;

static inline void join_if_namesakes(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    WaterRows *waters = context;
    uint32_t one = paint_row(waters->paint->runs.items[a].value);
    uint32_t other = paint_row(waters->paint->runs.items[b].value);
    if (waters->namesake[one] == waters->namesake[other]) {
        sets_join(waters->sets, one, other);
    }
}

// Rows of water with one name are one area where they touch. Returns their disjoint sets.
static uint32_t *join_waters(Arena *arena, const PaintedMatch *rows, const RunMap *paint) {
    uint32_t *sets = sets_create(arena, rows->count);
    if (!paint) {
        return sets;
    }
    Arena *scratch = arena_child(arena);
    uint32_t *namesake = sets_create(scratch, rows->count);
    bool *has_namesake = NEW(scratch, bool, (size_t)rows->count *KIND_COUNT); // by paint value
    Table by_name[KIND_COUNT] = {[KIND_SEA] = {.arena = scratch}, [KIND_LAKE] = {.arena = scratch}};
    for (uint32_t i = 0; i < rows->count; i++) {
        const SourceRow *row = rows->rows[i].source;
        if (!kind_is_ground(row->kind) && row->name[LEVEL_AREA] && !row->key[LEVEL_AREA]) {
            namesake[i] = table_add(&by_name[row->kind], slice_of(row->name[LEVEL_AREA]), i);
        }
        for (Kind kind = 0; namesake[i] != i && kind < KIND_COUNT; kind++) {
            has_namesake[paint_value(i, kind)] = has_namesake[paint_value(namesake[i], kind)] =
                true;
        }
    }
    RunMap waters = runmap_pick(scratch, paint, has_namesake, rows->count * KIND_COUNT);
    runmap_touches(&waters, join_if_namesakes, &(WaterRows){&waters, namesake, sets});
    arena_destroy(scratch);
    return sets;
}

// Returns the lowest division of the row, or NULL. `first` is the first row of the same water.
static Division *gather_row(DivisionBuilder *builder, uint32_t index, uint32_t first) {
    const SourceRow *row = builder->rows[index].source;
    Divisions *divisions = &builder->divisions;
    Division *lowest = NULL;
    Division *below = NULL;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        Division *division = level == LEVEL_AREA && first < index
                                 ? divisions->area_of_row[first]
                                 : division_of_row(builder, index, level);
        if (level <= LEVEL_AREA) {
            (level == LEVEL_AREA ? divisions->area_of_row : divisions->province_of_row)[index] =
                division;
        }
        if (division && below) {
            attach(builder, below, division, row->where);
        }
        below = division ? division : below;
        lowest = lowest ? lowest : division;
    }
    return lowest;
}

// A row that lies outside the map keeps its keys dormant, but can neither clash with another nor
// give it a parent. It comes after all that lie inside.
static void reserve_row(DivisionBuilder *builder, uint32_t index) {
    const SourceRow *row = builder->rows[index].source;
    Divisions *divisions = &builder->divisions;
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        Division stated = as_stated(builder, row, level);
        if (!stated.key && level > LEVEL_AREA) {
            continue;
        }
        uint32_t next = divisions->list.count;
        uint32_t at =
            stated.key ? table_add(&divisions->by_key[level], slice_of(stated.key), next) : next;
        Division *division = at == next ? add_division(builder, stated) : divisions->list.items[at];
        if (division->only_reserves) {
            division->kind = MIN(division->kind, stated.kind);
            division->key_by_hand |= stated.key_by_hand;
        }
        if (level == LEVEL_AREA) {
            divisions->area_of_row[index] = division;
        }
    }
}

// Rows that name no area and are none share an unnamed one with the like under the same parent.
static Division *shared_area(DivisionBuilder *builder, Table *shared, uint32_t index,
                             Division *lowest) {
    const SourceRow *row = builder->rows[index].source;
    Divisions *divisions = &builder->divisions;
    Division *above = lowest && lowest->level == LEVEL_PROVINCE ? lowest->parent : lowest;
    if (above && above->level == LEVEL_AREA) {
        return above;
    }
    // Impassable ground that names nothing goes with the land around it.
    bool stays_impassable = !lowest && !row->is_location;
    Kind kind = kind_is_ground(row->kind) && !stays_impassable ? KIND_LAND : row->kind;
    uint64_t pair = (uint64_t)(above ? above->index : NONE) << 32 | kind;
    uint32_t area = table_add_number(shared, pair, divisions->list.count);
    if (area == divisions->list.count) {
        add_division(
            builder,
            (Division){.level = LEVEL_AREA, kind, .painted = row->is_location, above, row->where});
    }
    if (divisions->province_of_row[index]) {
        divisions->province_of_row[index]->parent = divisions->list.items[area];
    }
    return divisions->list.items[area];
}

// A location that was taken over by hand stays in the divisions of the ground beside it.
static void stay_beside(Divisions *divisions, const MatchedRow *rows, uint32_t index) {
    const MatchedRow *row = &rows[index];
    Division *province = divisions->province_of_row[row->in_area_of - rows];
    divisions->area_of_row[index] = divisions->area_of_row[row->in_area_of - rows];
    if (row->shares_province && province && province->kind == row->source->kind) {
        divisions->province_of_row[index] = province;
    }
}

static void find_quiet(Divisions *divisions, const PaintedMatch *rows) {
    FOR_VALUES (division, divisions->list) {
        division->is_quiet = true;
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        const SourceRow *row = rows->rows[i].source;
        divisions->area_of_row[i]->is_quiet &= row->is_feature || row->may_be_empty;
    }
}

Divisions divisions_gather(Arena *arena, const PaintedMatch *rows, const RunMap *paint,
                           Diagnostics *diags) {
    uint32_t count = rows->count;
    DivisionBuilder builder = {arena,
                               rows->rows,
                               count,
                               .reported = {.arena = arena},
                               .province_names = province_names_find(arena, rows->rows, count),
                               .diags = diags};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        builder.divisions.by_key[level].arena = arena;
        builder.keyed_rows[level].arena = arena;
        builder.disputed[level].arena = arena;
    }
    note_keys_by_hand(&builder);
    uint32_t *waters = join_waters(arena, rows, paint);
    Division **lowest = NEW(arena, Division *, count);
    builder.divisions.area_of_row = NEW(arena, Division *, count);
    builder.divisions.province_of_row = NEW(arena, Division *, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!rows->rows[i].source->only_reserves) {
            lowest[i] = gather_row(&builder, i, sets_find(waters, i));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (rows->rows[i].source->only_reserves) {
            reserve_row(&builder, i);
        }
    }
    Table shared = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        if (!rows->rows[i].in_area_of && !builder.divisions.area_of_row[i]) {
            builder.divisions.area_of_row[i] = shared_area(&builder, &shared, i, lowest[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (rows->rows[i].in_area_of) {
            stay_beside(&builder.divisions, rows->rows, i);
        }
    }
    find_quiet(&builder.divisions, rows);
    return builder.divisions;
}
