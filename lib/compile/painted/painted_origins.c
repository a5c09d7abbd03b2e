#include "compile/painted/steps.h"

#include "model/adjacency.h"

// A new color that was split from a place has left that place smaller. A loss of under a quarter of
// the new one's size is taken for a border that was touched up.
static const Record *shrunken_neighbor(const PaintedMatcher *matcher, Adjacency touching,
                                       uint32_t row) {
    const Record *best = NULL;
    int64_t most_lost = matcher->pixels[row] / 4;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_LINKS (link, touching, paint_value(row, kind)) {
            const Record *record = matcher->match.rows[paint_row(link->to)].record;
            int64_t lost = record ? record->facts.size - matcher->pixels[paint_row(link->to)] : 0;
            if (record && (lost > most_lost || (lost == most_lost && best && record < best))) {
                best = record;
                most_lost = lost;
            }
        }
    }
    return best;
}

// With outlines: for each row, the record that had the most of it, or NULL.
static const Record **find_givers(const PaintedMatcher *matcher) {
    const Record **givers = NEW(matcher->arena, const Record *, matcher->match.count);
    int64_t *most = NEW(matcher->arena, int64_t, matcher->match.count);
    FOR_EACH (overlap, matcher->overlaps) {
        uint32_t row = paint_row(overlap->b);
        if (overlap->a != NONE && overlap->pixels > most[row]) {
            most[row] = overlap->pixels;
            givers[row] = ledger_record(matcher->ledger, overlap->a);
        }
    }
    return givers;
}

// For each row, the record that it takes after: its own, its origin or the nearest. Else NULL.
static const Record **find_models(PaintedMatcher *matcher) {
    const Ledger *ledger = matcher->ledger;
    const Record **model_of = NEW(matcher->arena, const Record *, matcher->match.count);
    const Record **givers = find_givers(matcher);
    Adjacency touching = {0};
    Grid centers = {0};
    for (uint32_t i = 0; ledger_record_count(ledger) && i < matcher->match.count; i++) {
        MatchedRow *row = &matcher->match.rows[i];
        model_of[i] = row->record;
        if (!row_is_unmatched(matcher, i)) {
            continue;
        }
        if (givers[i]) {
            model_of[i] = row->origin = row->origin ? row->origin : givers[i];
            continue;
        }
        if (!touching.first) {
            touching =
                adjacency_of_map(matcher->arena, matcher->paint, matcher->match.count * KIND_COUNT);
            centers = grid_of_live_locations(matcher->arena, ledger);
        }
        row->origin = row->origin ? row->origin : shrunken_neighbor(matcher, touching, i);
        model_of[i] = row->origin
                          ? row->origin
                          : record_or_null(ledger, grid_nearest(&centers, matcher->first_pixels[i],
                                                                INT64_MAX, NULL, NULL));
    }
    return model_of;
}

// For each province and area, a listed row that lay in it. They all have the same parents, unless
// an edit has brought them there.
static const SourceRow **find_listed_members(const PaintedMatcher *matcher) {
    const Ledger *ledger = matcher->ledger;
    const SourceRow **member_of =
        NEW(matcher->arena, const SourceRow *, ledger_record_count(ledger));
    bool *has_held_member = NEW(matcher->arena, bool, ledger_record_count(ledger));
    FOR_RECORDS (record, ledger) {
        uint32_t index = matcher->match.row_of[record->index];
        const SourceRow *row = index == NONE ? NULL : matcher->match.rows[index].source;
        for (Level level = LEVEL_PROVINCE; row && !row->unlisted && level <= LEVEL_AREA; level++) {
            uint32_t group = record_ancestor(ledger, record, level)->index;
            bool is_held = record->facts.under ||
                           (level == LEVEL_AREA && record_parent(ledger, record)->facts.under);
            if (!member_of[group] || (has_held_member[group] && !is_held)) {
                member_of[group] = row;
                has_held_member[group] = is_held;
            }
        }
    }
    return member_of;
}

static const SourceRow *take_after(const PaintedMatcher *matcher, const SourceRow *const *member_of,
                                   const Record *model, const SourceRow *unlisted) {
    SourceRow *row = arena_copy(matcher->arena, unlisted, 1, sizeof *row);
    row->kind = model->facts.kind;
    const SourceRow *member = NULL;
    for (Level from = LEVEL_PROVINCE; !member && from <= LEVEL_AREA; from++) {
        member = member_of[record_ancestor(matcher->ledger, model, from)->index];
        for (Level level = from; member && level < LEVEL_COUNT; level++) {
            row->name[level] = member->name[level];
            row->key[level] = member->key[level];
        }
        // The sources must agree with each other, whatever kind an edit has given either place.
        bool shares_kind = from == LEVEL_PROVINCE || !kind_is_ground(row->kind);
        if (member && shares_kind && ledger_edits(matcher->ledger).count &&
            kinds_alike(member->kind, row->kind)) {
            row->kind = member->kind;
        }
    }
    return row;
}

void painted_origins_find(PaintedMatcher *matcher) {
    const Record **model_of = find_models(matcher);
    const SourceRow **member_of = find_listed_members(matcher);
    for (uint32_t i = 0; i < matcher->match.count; i++) {
        MatchedRow *row = &matcher->match.rows[i];
        if (row->source->unlisted && model_of[i]) {
            row->source = take_after(matcher, member_of, model_of[i], row->source);
        }
        if (row->origin &&
            (row->record || !kinds_alike(row->source->kind, row->origin->facts.kind))) {
            row->origin = NULL;
        }
    }
}
