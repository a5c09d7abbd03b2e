// A location that is taken over by hand stays where it is in the hierarchy, unless its line in the
// table says otherwise.
#include "compile/painted/steps.h"

#include "ledger/slug.h"

typedef struct {
    const PaintedMatcher *matcher;
    uint32_t *ground_row; // by record: that under a generated location's center, or NONE
    bool *has_generated;  // by record: such a location lies in it
    bool *shows_area;     // by record: that row is of the location's area
    Grid centers;         // of those
    Table rows_by_name[LEVEL_COUNT];
    const Record *group; // that is being searched
} ParentSearch;

static bool names_from(const SourceRow *row, Level level) {
    bool any = false;
    for (; level < LEVEL_COUNT; level++) {
        any |= row->name[level] || row->key[level];
    }
    return any;
}

// Impassable ground with no names goes with the land around it, and has no area to offer.
static bool has_own_area(const SourceRow *row) {
    return !row->is_location && (row->kind != KIND_IMPASSABLE || names_from(row, LEVEL_AREA));
}

static bool may_share_area(Kind a, Kind b) {
    return a == b || (kind_is_ground(a) && kind_is_ground(b));
}

static void list_names(ParentSearch *search) {
    const PaintedMatcher *matcher = search->matcher;
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        const SourceRow *row = matcher->match.rows[i].source;
        for (Level level = LEVEL_AREA; !row->is_location && level < LEVEL_COUNT; level++) {
            if (row->name[level]) {
                table_add(&search->rows_by_name[level], slice_of(row->name[level]), i);
            }
        }
    }
}

// Not where its center has passed to another area. One that was renamed is still the same.
static bool is_in_its_area(const ParentSearch *search, const Record *record, const SourceRow *row) {
    const char *name = record_ancestor(search->matcher->ledger, record, LEVEL_AREA)->facts.name;
    return has_own_area(row) && may_share_area(row->kind, record->facts.kind) &&
           (string_equal(name, row->name[LEVEL_AREA]) ||
            (name && table_get(&search->rows_by_name[LEVEL_AREA], slice_of(name)) == NONE));
}

static void find_generated(ParentSearch *search) {
    const PaintedMatcher *matcher = search->matcher;
    FOR_RECORDS (record, matcher->ledger) {
        if (!record_is_live_location(record) || matcher->match.row_of[record->index] != NONE) {
            continue;
        }
        uint32_t value = runmap_at(matcher->paint, record->facts.center);
        const SourceRow *row = value == NONE ? NULL : matcher->match.rows[paint_row(value)].source;
        if (!row) {
            continue;
        }
        // A province that was moved by hand still lies on the ground of the area that it left.
        const Record *province = record_parent(matcher->ledger, record);
        bool was_moved = province->facts.under && !record->facts.under && has_own_area(row);
        search->shows_area[record->index] = is_in_its_area(search, record, row);
        if (search->shows_area[record->index] || was_moved) {
            search->ground_row[record->index] = paint_row(value);
            grid_add(&search->centers, record->facts.center, record->index);
            search->has_generated[province->index] = true;
            search->has_generated[province->parent] |= search->shows_area[record->index];
        }
    }
}

static bool lies_in_group(const void *context, uint32_t record) {
    const ParentSearch *search = context;
    return (search->group->level == LEVEL_PROVINCE || search->shows_area[record]) &&
           ledger_ancestor(search->matcher->ledger, record, search->group->level) ==
               search->group->index;
}

// The row under the nearest generated location of its province, or else of its area. Or NONE.
static uint32_t row_of_sibling(ParentSearch *search, const Record *model) {
    for (Level level = LEVEL_PROVINCE; level <= LEVEL_AREA; level++) {
        search->group = record_ancestor(search->matcher->ledger, model, level);
        if (search->has_generated[search->group->index]) {
            return search->ground_row[grid_nearest(&search->centers, model->facts.center, INT64_MAX,
                                                   lies_in_group, search)];
        }
    }
    return NONE;
}

// A line that names some parents agrees only with a row that names just those.
static bool agrees(const SourceRow *line, const SourceRow *row) {
    bool same = true;
    for (Level level = LEVEL_AREA; names_from(line, LEVEL_AREA) && level < LEVEL_COUNT; level++) {
        same &= string_equal(line->name[level], row->name[level]);
    }
    return same && may_share_area(line->kind, row->kind);
}

// With no generated location left beside it, it keeps those parents that a legend still names.
static const SourceRow *with_recorded_names(const ParentSearch *search, const SourceRow *line,
                                            const Record *model) {
    const PaintedMatcher *matcher = search->matcher;
    SourceRow *copy = arena_copy(matcher->arena, line, 1, sizeof *line);
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        const Record *parent = record_ancestor(matcher->ledger, model, level);
        const char *name = parent ? parent->facts.name : NULL;
        if (name && table_get(&search->rows_by_name[level], slice_of(name)) != NONE &&
            (level > LEVEL_AREA || may_share_area(line->kind, parent->facts.kind))) {
            copy->name[level] = name;
            bool by_hand = parent->facts.match == MATCH_NAME &&
                           !string_equal(slug_of(matcher->arena, name), parent->key);
            copy->key[level] = by_hand ? parent->key : NULL;
            // The legend need not have followed a rekey.
            if (record_has_key_by_rekey(matcher->ledger, parent)) {
                uint32_t row = table_get(&search->rows_by_name[level], slice_of(name));
                copy->key[level] = matcher->match.rows[row].source->key[level];
            }
            // Its parents are the legend's to give.
            if (parent->facts.match == MATCH_NAME) {
                break;
            }
        }
    }
    return copy;
}

void painted_parents_keep(PaintedMatcher *matcher) {
    Arena *arena = matcher->arena;
    uint32_t records = ledger_record_count(matcher->ledger);
    ParentSearch search = {matcher, arena_nones(arena, records), NEW(arena, bool, records),
                           NEW(arena, bool, records),
                           .centers = grid_of_canvas(arena, matcher->paint->canvas, records)};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        search.rows_by_name[level].arena = arena;
    }
    list_names(&search);
    find_generated(&search);
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        MatchedRow *row = &matcher->match.rows[i];
        const SourceRow *line = row->source;
        const Record *model = row->record ? row->record : line->unlisted ? row->origin : NULL;
        if (!model || line->name[LEVEL_PROVINCE] || line->key[LEVEL_PROVINCE] ||
            line->name[LEVEL_AREA] || line->key[LEVEL_AREA]) {
            continue;
        }
        uint32_t sibling = row_of_sibling(&search, model);
        if (sibling != NONE && agrees(line, matcher->match.rows[sibling].source)) {
            row->in_area_of = &matcher->match.rows[sibling];
            row->shares_province = search.group->level == LEVEL_PROVINCE;
        } else if (!names_from(line, LEVEL_AREA)) {
            row->source = with_recorded_names(&search, line, model);
        }
    }
}
