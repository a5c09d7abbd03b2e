// The rules, from the surest down: a key or an id in the table; the same color at the center; the
// same color close by; any color in its place; the same color further off.
#include "base/sort.h"
#include "compile/painted/steps.h"

static void match(PaintedMatcher *matcher, uint32_t row, const Record *record) {
    matcher->match.rows[row].record = record;
    matcher->match.row_of[record->index] = row;
}

static const SourceRow *source_of(const PaintedMatcher *matcher, uint32_t row) {
    return matcher->match.rows[row].source;
}

// The painted location at a point, or NONE.
static uint32_t row_at(const PaintedMatcher *matcher, Point point) {
    uint32_t value = runmap_at(matcher->paint, point);
    bool is_painted = value != NONE && source_of(matcher, paint_row(value))->is_location;
    return is_painted ? paint_row(value) : NONE;
}

static void measure_rows(PaintedMatcher *matcher) {
    const RunMap *paint = matcher->paint;
    matcher->pixels = NEW(matcher->arena, int64_t, matcher->match.count);
    matcher->first_pixels = NEW(matcher->arena, Point, matcher->match.count);
    FOR_ALL_RUNS (run, y, paint) {
        uint32_t row = paint_row(run->value);
        if (!matcher->pixels[row]) {
            matcher->first_pixels[row] = (Point){run->x0, y};
        }
        matcher->pixels[row] += run->x1 - run->x0;
    }
}

// The record that each row's key, or else its id, names. It may be retired.
static const Record **find_named(const PaintedMatcher *matcher, const Table *by_id) {
    const Record **named = NEW(matcher->arena, const Record *, matcher->match.count);
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        const SourceRow *row = source_of(matcher, i);
        if (row->is_location) {
            named[i] = row->key[LEVEL_LOCATION]
                           ? record_find(matcher->ledger, LEVEL_LOCATION, row->key[LEVEL_LOCATION])
                           : record_or_null(matcher->ledger, table_get_number(by_id, row->id));
            named[i] = record_rekeyed_to(matcher->ledger, named[i]);
        }
    }
    return named;
}

// After a merge, a line may still give the id that its location had to yield. It is then that
// location's line with a wrong id, and must not repaint the place that has the id now.
static void follow_reissues(const PaintedMatcher *matcher, const Record **named) {
    bool *has_line = NEW(matcher->arena, bool, ledger_record_count(matcher->ledger));
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        if (named[i]) {
            has_line[named[i]->index] = true;
        }
    }
    FOR_RECORDS (record, matcher->ledger) {
        if (!record->reissued || !record_is_live(record) || record->facts.match != MATCH_PAINT) {
            continue;
        }
        uint32_t row = table_get_number(&matcher->row_by_color, record->facts.paint);
        if (row != NONE && named[row] && !source_of(matcher, row)->key[LEVEL_LOCATION] &&
            !has_line[record->index]) {
            named[row] = record;
        }
    }
}

// False if no heir is left.
static bool match_heir(PaintedMatcher *matcher, uint32_t index, const Record *record) {
    MatchedRow *row = &matcher->match.rows[index];
    row->record =
        record_or_null(matcher->ledger, ledger_final_heir(matcher->ledger, record->index));
    row->is_joined = row->record != NULL;
    return row->is_joined;
}

// How a message points to a row.
static const char *row_title(Arena *arena, const SourceRow *row) {
    const char *name = row->name[LEVEL_LOCATION];
    return !row->is_feature ? string_format(arena, "#%06x", row->color)
           : name           ? string_format(arena, "\"%s\"", name)
                            : "a feature";
}

static void match_named(PaintedMatcher *matcher, uint32_t index, const Record *record) {
    const SourceRow *row = source_of(matcher, index);
    uint32_t rival = matcher->match.row_of[record->index];
    if (record->facts.edited && match_heir(matcher, index, record)) {
        return;
    }
    if (record_is_retired(record)) {
        diag_error(matcher->diags, DIAG_RETIRED_NAME, row->where,
                   "%s would be the location %s (id %u), which was retired in revision %u of %s",
                   row_title(matcher->arena, row), record->key, record->facts.id,
                   record->retired + 1, ledger_path(matcher->ledger));
        diag_hint(matcher->diags, "keys and ids are issued once: give it new ones, or leave them "
                                  "blank for mapc to choose");
    } else if (rival != NONE) {
        const SourceRow *other = source_of(matcher, rival);
        diag_error(matcher->diags, DIAG_KEY_HELD, row->where,
                   "%s and %s (%s) would both be the location %s (id %u)",
                   row_title(matcher->arena, row), row_title(matcher->arena, other),
                   where_from(matcher->arena, row->where, other->where), record->key,
                   record->facts.id);
        diag_hint(matcher->diags, "give one of them another key and id");
    } else {
        match(matcher, index, record);
    }
}

// Whether the row has the color that the location was painted in, or for a feature its name.
static bool looks_the_same(const SourceRow *row, const Facts *facts) {
    if (row->is_feature) {
        return row_is_namesake(row, facts) ||
               (facts->match == MATCH_PAINT && !row->name[LEVEL_LOCATION]);
    }
    return row->color == facts->paint;
}

// A row with a key of its own, which the ledger lacks, is a new place whatever it looks like.
void painted_offer(PaintedMatcher *matcher, uint32_t row, const Record *record) {
    if (!row_is_unmatched(matcher, row)) {
        return;
    }
    const SourceRow *line = source_of(matcher, row);
    if (line->key[LEVEL_LOCATION]) {
        matcher->match.rows[row].origin = record;
        matcher->match.rekeyed[record->index] |= looks_the_same(line, &record->facts);
    } else if (line->unlisted || kinds_alike(line->kind, record->facts.kind) ||
               (record->facts.match == MATCH_PAINT && looks_the_same(line, &record->facts) &&
                row_at(matcher, record->facts.center) == row)) {
        match(matcher, row, record);
    }
}

// Where an edit has moved borders, the picture no longer shows the places. A color that still lies
// under such ground means the location that had it.
static void match_edited(PaintedMatcher *matcher) {
    const Ledger *ledger = matcher->ledger;
    bool *is_under_held = NEW(matcher->arena, bool, matcher->match.count);
    Table held_features = {.arena = matcher->arena};
    FOR_EACH (overlap, matcher->overlaps) {
        const Record *owner = record_or_null(ledger, overlap->a);
        uint32_t row = paint_row(overlap->b);
        const SourceRow *line = source_of(matcher, row);
        is_under_held[row] |= owner && owner->facts.held.count;
        if (is_under_held[row] && line->is_feature && line->name[LEVEL_LOCATION] &&
            row_is_unmatched(matcher, row)) {
            table_add(&held_features, slice_of(line->name[LEVEL_LOCATION]), row);
        }
    }
    // A younger record may have taken the color over.
    for (uint32_t i = ledger_record_count(ledger); i-- > 0;) {
        const Record *record = ledger_record(ledger, i);
        const Facts *facts = &record->facts;
        uint32_t row = facts->paint ? table_get_number(&matcher->row_by_color, facts->paint) : NONE;
        if (row == NONE) {
            row = feature_of_edited(matcher, record, &held_features);
        }
        if (!row_is_unmatched(matcher, row) || !is_under_held[row]) {
            continue;
        }
        if (record_is_live(record) && record->facts.held.count &&
            matcher->match.row_of[i] == NONE) {
            painted_offer(matcher, row, record);
        } else if (record->facts.edited && !record_is_rekeyed(record) &&
                   !source_of(matcher, row)->key[LEVEL_LOCATION]) {
            match_heir(matcher, row, record);
        }
    }
}

static bool is_row(const void *row, uint32_t value) {
    return paint_row(value) == *(const uint32_t *)row;
}

static uint32_t same_color_within(const PaintedMatcher *matcher, const Facts *facts,
                                  int64_t reach) {
    uint32_t row = table_get_number(&matcher->row_by_color, facts_shown_color(facts));
    bool is_near = row_is_unmatched(matcher, row) &&
                   runmap_nearest(matcher->paint, facts->center, reach, is_row, &row).run != NONE;
    return is_near ? row : feature_namesake_within(matcher, facts, reach);
}

static void index_unmatched(PaintedMatcher *matcher) {
    UnmatchedLooks *looks = &matcher->looks;
    *looks = (UnmatchedLooks){{.arena = matcher->arena}, {.arena = matcher->arena}, NONE};
    FOR_VALUES (record, matcher->unmatched) {
        const Facts *facts = &record->facts;
        table_add_number(&looks->by_color, facts->paint, record->index);
        if (facts->match == MATCH_PAINT && facts->name) {
            table_add(&looks->by_name, slice_of(facts->name), record->index);
        }
        if (facts->match == MATCH_PAINT && looks->painted == NONE) {
            looks->painted = record->index;
        }
    }
}

// Two places that have traded colors were repainted, not moved.
static bool has_traded(const PaintedMatcher *matcher, const Facts *facts, uint32_t row) {
    uint32_t now = row_at(matcher, facts->center);
    if (now == NONE) {
        return false;
    }
    const SourceRow *line = source_of(matcher, now);
    const UnmatchedLooks *looks = &matcher->looks;
    const char *name = line->name[LEVEL_LOCATION];
    const Record *other = record_or_null(
        matcher->ledger, !line->is_feature ? table_get_number(&looks->by_color, line->color)
                         : name            ? table_get(&looks->by_name, slice_of(name))
                                           : looks->painted);
    return other && row_at(matcher, other->facts.center) == row;
}

// What has become of one outline.
typedef struct {
    int64_t alike, generated; // the pixels that are still ground or water, and of those not painted
    uint32_t row;             // the unmatched one that has the most
    int64_t pixels;           // of that
} Coverage;

static Coverage *find_coverage(const PaintedMatcher *matcher) {
    Coverage *coverage = NEW(matcher->arena, Coverage, ledger_record_count(matcher->ledger));
    FOR_EACH (overlap, matcher->overlaps) {
        const Record *record = record_or_null(matcher->ledger, overlap->a);
        uint32_t row = paint_row(overlap->b);
        const SourceRow *line = source_of(matcher, row);
        if (!record || !(line->unlisted || kinds_alike(line->kind, record->facts.kind))) {
            continue;
        }
        Coverage *own = &coverage[record->index];
        own->alike += overlap->pixels;
        if (!line->is_location && paint_kind(overlap->b) == record->facts.kind) {
            own->generated += overlap->pixels;
        } else if (row_is_unmatched(matcher, row) && overlap->pixels > own->pixels) {
            own->row = row;
            own->pixels = overlap->pixels;
        }
    }
    return coverage;
}

typedef struct {
    const PaintedMatcher *matcher;
    int64_t least;
} LargeRowSearch;

static bool is_large_new_row(const void *context, uint32_t value) {
    const LargeRowSearch *search = context;
    return row_is_unmatched(search->matcher, paint_row(value)) &&
           search->matcher->pixels[paint_row(value)] >= search->least;
}

// A key follows its ground: a speck does not get it, even on the center. Without an outline, only
// the sizes can tell that.
static uint32_t row_in_its_place(const PaintedMatcher *matcher, const Record *record,
                                 const Coverage *coverage) {
    if (coverage->alike) {
        bool has_most =
            coverage->pixels > coverage->generated && 4 * coverage->pixels >= coverage->alike;
        return has_most ? coverage->row : NONE;
    }
    const Facts *facts = &record->facts;
    uint32_t row = row_at(matcher, facts->center);
    LargeRowSearch search = {matcher, facts->size / (facts->match == MATCH_PAINT ? 4 : 2)};
    if (row == NONE || matcher->pixels[row] >= search.least) {
        return row;
    }
    int64_t reach = facts->match == MATCH_PAINT ? floor_sqrt(matcher->pixels[row]) + 1 : 0;
    Nearest around =
        runmap_nearest(matcher->paint, facts->center, reach, is_large_new_row, &search);
    return around.run == NONE ? NONE : row_at(matcher, around.point);
}

typedef enum { SAME_AT_CENTER, SAME_CLOSE_BY, ANY_IN_ITS_PLACE, SAME_FURTHER_OFF } ColorRule;

static uint32_t row_by_rule(const PaintedMatcher *matcher, const Record *record, ColorRule rule,
                            const Coverage *coverage) {
    const Facts *facts = &record->facts;
    // The crumbs that a repainting has missed count only if no other color has the rest.
    uint32_t same = table_get_number(&matcher->row_by_color, facts_shown_color(facts));
    if (rule < ANY_IN_ITS_PLACE && same != NONE && CRUMBS * matcher->pixels[same] < facts->size) {
        return NONE;
    }
    if (rule == SAME_AT_CENTER) {
        return same_color_within(matcher, facts, 0);
    }
    if (rule == ANY_IN_ITS_PLACE) {
        // A pinned key passes only to its own color. Otherwise it goes with its pin.
        return facts->match == MATCH_NAME
                   ? NONE
                   : row_in_its_place(matcher, record, &coverage[record->index]);
    }
    if (facts->match != MATCH_PAINT) {
        return NONE;
    }
    if (rule == SAME_FURTHER_OFF) {
        return same_color_within(matcher, facts, heir_reach(record));
    }
    // Half a width is about where its old outline ran.
    uint32_t row = same_color_within(matcher, facts, floor_sqrt(facts->size) / 2 + 1);
    return row != NONE && has_traded(matcher, facts, row) ? NONE : row;
}

// Of several places that were merged in a new color, the largest carries on.
static void match_by_color(PaintedMatcher *matcher) {
    VEC(const Record *) records = {0};
    VEC(uint64_t) smallness = {0};
    FOR_RECORDS (record, matcher->ledger) {
        if (record_is_live_location(record)) {
            PUSH(matcher->arena, records, record);
            PUSH(matcher->arena, smallness, ~(uint64_t)record->facts.size);
        }
    }
    const uint32_t *order = sort_by_key(matcher->arena, smallness.items, smallness.count);
    for (ColorRule rule = SAME_AT_CENTER; rule <= SAME_FURTHER_OFF; rule++) {
        matcher->unmatched.count = 0;
        for (uint32_t i = 0; i < records.count; i++) {
            if (matcher->match.row_of[records.items[order[i]]->index] == NONE) {
                PUSH(matcher->arena, matcher->unmatched, records.items[order[i]]);
            }
        }
        if (rule == SAME_CLOSE_BY) {
            index_unmatched(matcher);
        }
        const Coverage *coverage = rule == ANY_IN_ITS_PLACE ? find_coverage(matcher) : NULL;
        FOR_VALUES (record, matcher->unmatched) {
            painted_offer(matcher, row_by_rule(matcher, record, rule, coverage), record);
        }
    }
}

// A place that was repainted in an unlisted color still has its line, now without pixels.
static void adopt_lines(PaintedMatcher *matcher, const Record *const *named) {
    uint32_t *line_of = arena_nones(matcher->arena, ledger_record_count(matcher->ledger));
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        if (named[i] && !matcher->pixels[i]) {
            line_of[named[i]->index] = i;
        }
    }
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        MatchedRow *row = &matcher->match.rows[i];
        if (!row->record || row->is_joined || !row->source->unlisted) {
            continue;
        }
        uint32_t line = line_of[row->record->index];
        if (line == NONE) {
            line = table_get_number(&matcher->row_by_color, row->record->facts.color);
        }
        if (line != NONE && !matcher->pixels[line]) {
            SourceRow *copy = arena_copy(matcher->arena, source_of(matcher, line), 1, sizeof *copy);
            copy->color = row->source->color;
            row->source = copy;
        }
    }
}

static void check_ids(const PaintedMatcher *matcher, const Table *by_id) {
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        const SourceRow *row = source_of(matcher, i);
        const Record *record = matcher->match.rows[i].record;
        const Record *holder = record_or_null(matcher->ledger, table_get_number(by_id, row->id));
        holder = record_rekeyed_to(matcher->ledger, holder);
        if (!row->id || !matcher->pixels[i] || holder == record ||
            matcher->match.rows[i].is_joined) {
            continue;
        }
        if (record) {
            diag_error(matcher->diags, DIAG_ID_CHANGED, row->where,
                       "the location %s has the id %u for life, but this line gives it %u",
                       record->key, record->facts.id, row->id);
            diag_hint(matcher->diags, "write %u, or leave the id blank", record->facts.id);
        } else {
            diag_error(matcher->diags, DIAG_ID_HELD, row->where,
                       "#%06x is a new location, but its id %u was issued to %s", row->color,
                       row->id, holder->key);
            diag_hint(matcher->diags, "an id is issued once: take one above %u, or leave it blank",
                      ledger_last_id(matcher->ledger, LEVEL_LOCATION));
        }
    }
}

static void match_rows(PaintedMatcher *matcher) {
    Table by_id = {.arena = matcher->arena};
    FOR_RECORDS (record, matcher->ledger) {
        if (record->level == LEVEL_LOCATION) {
            table_add_number(&by_id, record->facts.id, record->index);
        }
    }
    uint32_t failures = matcher->diags->failures;
    const Record **named = find_named(matcher, &by_id);
    follow_reissues(matcher, named);
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        if (named[i] && matcher->pixels[i]) {
            match_named(matcher, i, named[i]);
        }
    }
    features_match_namesakes(matcher);
    match_edited(matcher);
    features_match_shapes(matcher);
    match_by_color(matcher);
    adopt_lines(matcher, named);
    if (matcher->diags->failures == failures) {
        check_ids(matcher, &by_id);
    }
}

PaintedMatch painted_match_none(Arena *arena, const Surface *surface, const Ledger *ledger) {
    PaintedMatch match = {NEW(arena, MatchedRow, surface->rows.count), surface->rows.count,
                          arena_nones(arena, ledger_record_count(ledger)),
                          NEW(arena, bool, ledger_record_count(ledger))};
    for (uint32_t i = 0; i < match.count; i++) {
        match.rows[i].source = &surface->rows.items[i];
    }
    return match;
}

PaintedMatch painted_match(Arena *arena, const CompileInput *input, Diagnostics *diags) {
    PaintedMatcher matcher = {arena,
                              input->ledger,
                              &input->surface->paint,
                              painted_match_none(arena, input->surface, input->ledger),
                              .row_by_color = {.arena = arena},
                              .feature_names = {.arena = arena},
                              .diags = diags};
    bool has_locations = false;
    for (uint32_t i = 0; i < matcher.match.count; i++) {
        const SourceRow *row = source_of(&matcher, i);
        has_locations |= row->is_location;
        if (row->is_location && !row->is_feature) {
            table_add_number(&matcher.row_by_color, row->color, i);
        } else if (row->is_location && row->name[LEVEL_LOCATION]) {
            table_add(&matcher.feature_names, slice_of(row->name[LEVEL_LOCATION]), i);
        }
    }
    if (has_locations) {
        measure_rows(&matcher);
        if (input->former) {
            matcher.overlaps = runmap_pairs(arena, &input->former->owners, matcher.paint, NULL);
        }
        match_rows(&matcher);
        painted_origins_find(&matcher);
        painted_parents_keep(&matcher);
    }
    return matcher.match;
}
