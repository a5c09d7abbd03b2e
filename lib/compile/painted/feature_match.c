// A location from GeoJSON has no color. Its name takes that part, but names repeat or are missing,
// so the outlines come first.
#include "base/sort.h"
#include "compile/painted/steps.h"

bool row_is_namesake(const SourceRow *row, const Facts *facts) {
    return row->is_feature && facts->match == MATCH_PAINT && facts->name &&
           string_equal(row->name[LEVEL_LOCATION], facts->name);
}

static bool is_open(const PaintedMatcher *matcher, const Record *record, uint32_t row) {
    return record && record->facts.match == MATCH_PAINT && record_is_live(record) &&
           matcher->match.row_of[record->index] == NONE && row_is_unmatched(matcher, row) &&
           matcher->match.rows[row].source->is_feature;
}

static bool is_nearly_all(int64_t part, int64_t whole) {
    return 10 * part >= 9 * whole;
}

static bool holds_center(const PaintedMatcher *matcher, uint32_t row, const Record *record) {
    return paint_row(runmap_at(matcher->paint, record->facts.center)) == row;
}

// The overlaps with features that are locations, the largest first.
static ValuePairs rank_overlaps(const PaintedMatcher *matcher) {
    ValuePairs pairs = {0};
    VEC(uint64_t) smallness = {0};
    FOR_EACH (overlap, matcher->overlaps) {
        const SourceRow *row = matcher->match.rows[paint_row(overlap->b)].source;
        if (overlap->a != NONE && row->is_feature && row->is_location) {
            PUSH(matcher->arena, pairs, *overlap);
            PUSH(matcher->arena, smallness, ~(uint64_t)overlap->pixels);
        }
    }
    pairs.items =
        sort_items(matcher->arena, pairs.items, sizeof(ValuePair), smallness.items, pairs.count);
    return pairs;
}

// For each record, how much of its ground they cover.
static int64_t *sum_by_record(const PaintedMatcher *matcher, ValuePairs pairs) {
    int64_t *sums = NEW(matcher->arena, int64_t, ledger_record_count(matcher->ledger));
    FOR_EACH (pair, pairs) {
        sums[pair->a] += pair->pixels;
    }
    return sums;
}

void features_match_namesakes(PaintedMatcher *matcher) {
    ValuePairs pairs = rank_overlaps(matcher);
    const int64_t *in_features = sum_by_record(matcher, pairs);
    FOR_EACH (pair, pairs) {
        const Record *record = ledger_record(matcher->ledger, pair->a);
        uint32_t row = paint_row(pair->b);
        if (!is_open(matcher, record, row) ||
            !row_is_namesake(matcher->match.rows[row].source, &record->facts)) {
            continue;
        }
        // What an edit has given a location may be a namesake's ground.
        if (record->facts.held.count ? holds_center(matcher, row, record)
                                     : CRUMBS * pair->pixels >= in_features[pair->a]) {
            painted_offer(matcher, row, record);
        }
    }
}

uint32_t feature_of_edited(const PaintedMatcher *matcher, const Record *record,
                           const Table *under_held) {
    const Facts *facts = &record->facts;
    if (facts->match != MATCH_PAINT) {
        return NONE;
    }
    uint32_t value = runmap_at(matcher->paint, facts->center);
    const SourceRow *row = value == NONE ? NULL : matcher->match.rows[paint_row(value)].source;
    if (row && row->is_feature && row_is_unmatched(matcher, paint_row(value)) &&
        (row_is_namesake(row, facts) || (facts->edited && !row->name[LEVEL_LOCATION]))) {
        return paint_row(value);
    }
    return facts->name ? table_get(under_held, slice_of(facts->name)) : NONE;
}

// The same shape is the same place, whatever it is called, and whoever has its old name. Ground
// that edits hold does not count.
void features_match_shapes(PaintedMatcher *matcher) {
    ValuePairs pairs = rank_overlaps(matcher);
    const int64_t *in_features = sum_by_record(matcher, pairs);
    int64_t *held = NEW(matcher->arena, int64_t, matcher->match.count);
    FOR_EACH (pair, pairs) {
        bool is_held = ledger_record(matcher->ledger, pair->a)->facts.held.count;
        held[paint_row(pair->b)] += is_held ? pair->pixels : 0;
    }
    FOR_EACH (pair, pairs) {
        const Record *record = ledger_record(matcher->ledger, pair->a);
        uint32_t row = paint_row(pair->b);
        if (!is_open(matcher, record, row)) {
            continue;
        }
        bool is_same =
            is_nearly_all(pair->pixels, matcher->pixels[row] - held[row]) &&
            (record->facts.held.count || is_nearly_all(pair->pixels, in_features[pair->a]));
        bool is_large = !record->facts.held.count && CRUMBS * pair->pixels >= record->facts.size;
        if (is_same && (is_large || holds_center(matcher, row, record))) {
            painted_offer(matcher, row, record);
        }
    }
}

typedef struct {
    const PaintedMatcher *matcher;
    const Facts *facts;
} NamesakeSearch;

static bool is_free_namesake(const void *context, uint32_t value) {
    const NamesakeSearch *search = context;
    uint32_t row = paint_row(value);
    return row_is_unmatched(search->matcher, row) &&
           row_is_namesake(search->matcher->match.rows[row].source, search->facts);
}

uint32_t feature_namesake_within(const PaintedMatcher *matcher, const Facts *facts, int64_t reach) {
    if (!facts->name || table_get(&matcher->feature_names, slice_of(facts->name)) == NONE) {
        return NONE;
    }
    uint32_t run = runmap_nearest(matcher->paint, facts->center, reach, is_free_namesake,
                                  &(NamesakeSearch){matcher, facts})
                       .run;
    return run == NONE ? NONE : paint_row(matcher->paint->runs.items[run].value);
}
