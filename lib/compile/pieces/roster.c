// The rules, from the surest down: a key or an id in the table; the same color at the center; the
// same color close by; any color at the center; the same color further off.
#include "base/sort.h"
#include "compile/pieces/roll.h"

static void match(Roll *roll, uint32_t row, uint32_t record) {
    roll->roster.record_of[row] = record;
    roll->roster.row_of[record] = row;
}

static void measure_rows(Roll *roll) {
    const RunMap *paint = &roll->roster.surface.paint;
    for (int32_t y = 0; y < paint->bottom; y++) {
        for (uint32_t i = runmap_row(paint, y); i < runmap_row(paint, y + 1); i++) {
            Run run = paint->runs.items[i];
            uint32_t row = paint_row(run.value);
            roll->corners[row] = roll->pixels[row] ? roll->corners[row] : (Point){run.x0, y};
            roll->pixels[row] += run.x1 - run.x0;
        }
    }
}

// The record that each row's key, or else its id, names. It may be retired.
static uint32_t *find_named(const Roll *roll, const Table *by_id) {
    uint32_t *named = arena_nones(roll->arena, roll->count);
    for (uint32_t i = 0; i < roll->count; i++) {
        const SourceRow *row = &roll->rows[i];
        if (row->is_location) {
            named[i] = row->key[LEVEL_LOCATION]
                           ? ledger_find(roll->ledger, LEVEL_LOCATION, row->key[LEVEL_LOCATION])
                           : table_get_number(by_id, row->id);
        }
    }
    return named;
}

static void match_named(Roll *roll, const uint32_t *named) {
    for (uint32_t i = 0; i < roll->count; i++) {
        if (named[i] == NONE || !roll->pixels[i]) {
            continue;
        }
        const SourceRow *row = &roll->rows[i];
        const Record *record = ledger_record(roll->ledger, named[i]);
        uint32_t rival = roll->roster.row_of[named[i]];
        if (record_is_retired(record)) {
            diag_error(roll->diags, "retired-name", row->where,
                       "#%06x would be the location %s (id %u), which was retired in revision %u "
                       "of %s",
                       row->color, record->key, record->facts.id, record->retired + 1,
                       ledger_path(roll->ledger));
            diag_hint(roll->diags, "keys and ids are issued once: give it new ones, or leave "
                                   "them blank for mapc to choose");
        } else if (rival != NONE) {
            diag_error(roll->diags, "key-held", row->where,
                       "#%06x and #%06x (%s) would both be the location %s (id %u)", row->color,
                       roll->rows[rival].color,
                       where_from(roll->arena, row->where, roll->rows[rival].where), record->key,
                       record->facts.id);
            diag_hint(roll->diags, "give one of them another key and id");
        } else {
            match(roll, i, named[i]);
        }
    }
}

typedef struct {
    Roll *roll;
    Table by_color;  // of rows
    Indexes seekers; // live locations that no row has named
    Fate *fates;
} Search;

// A row with a key of its own, which the ledger lacks, is a new place whatever it looks like.
static void offer(Search *search, uint32_t row, uint32_t index) {
    Roll *roll = search->roll;
    if (!roll_is_open(roll, row) || roll->roster.row_of[index] != NONE) {
        return;
    }
    const SourceRow *line = &roll->rows[row];
    const Facts *facts = &ledger_record(roll->ledger, index)->facts;
    if (line->key[LEVEL_LOCATION]) {
        roll->roster.origin_of[row] = index;
        search->fates[index] = line->color == facts->paint ? FATE_RENAMED : search->fates[index];
    } else if (line->unlisted || kinds_alike(line->kind, facts->kind)) {
        match(roll, row, index);
    }
}

static bool is_row(const void *row, uint32_t value) {
    return paint_row(value) == *(const uint32_t *)row;
}

static uint32_t same_color_within(const Search *search, const Facts *facts, int64_t reach) {
    uint32_t row = table_get_number(&search->by_color, facts_shown_color(facts));
    const RunMap *paint = &search->roll->roster.surface.paint;
    bool is_near = roll_is_open(search->roll, row) &&
                   runmap_nearest(paint, facts->center, reach, is_row, &row).run != NONE;
    return is_near ? row : NONE;
}

// Two places that have traded colors were repainted, not moved.
static bool has_traded(const Search *search, const Facts *facts, uint32_t row) {
    const Roll *roll = search->roll;
    uint32_t now = roll_row_at(roll, facts->center);
    for (uint32_t i = 0; now != NONE && i < search->seekers.count; i++) {
        const Facts *other = &ledger_record(roll->ledger, search->seekers.items[i])->facts;
        if (other->paint == roll->rows[now].color) {
            return roll_row_at(roll, other->center) == row;
        }
    }
    return false;
}

typedef enum { SAME_AT_CENTER, SAME_CLOSE_BY, ANY_AT_CENTER, SAME_FURTHER_OFF, RULE_COUNT } Rule;

static uint32_t row_by_rule(const Search *search, const Record *record, Rule rule) {
    const Facts *facts = &record->facts;
    if (rule == SAME_AT_CENTER) {
        return same_color_within(search, facts, 0);
    }
    if (rule == ANY_AT_CENTER) {
        // A pinned key passes only to its own color. Otherwise it goes with its pin.
        return facts->match == MATCH_NAME ? NONE : roll_row_at(search->roll, facts->center);
    }
    if (facts->match != MATCH_PAINT) {
        return NONE;
    }
    if (rule == SAME_FURTHER_OFF) {
        return same_color_within(search, facts, heir_reach(record));
    }
    uint32_t row = same_color_within(search, facts, floor_sqrt(facts->size) / 2 + 1);
    return row != NONE && has_traded(search, facts, row) ? NONE : row;
}

static void match_by_looks(Search *search) {
    Roll *roll = search->roll;
    const Record *records = roll->ledger->records.items;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        // Of several places that were merged in a new color, the largest carries on.
        for (uint32_t i = 0; i < search->seekers.count; i++) {
            uint32_t index = search->seekers.items[i];
            offer(search, row_by_rule(search, &records[index], rule), index);
        }
        uint32_t left = 0;
        for (uint32_t i = 0; i < search->seekers.count; i++) {
            uint32_t index = search->seekers.items[left] = search->seekers.items[i];
            left += roll->roster.row_of[index] == NONE;
        }
        search->seekers.count = left;
    }
}

static Indexes largest_seekers_first(const Roll *roll) {
    Indexes seekers = {0};
    VEC(uint64_t) smallness = {0};
    for (uint32_t i = 0; i < ledger_record_count(roll->ledger); i++) {
        const Record *record = ledger_record(roll->ledger, i);
        if (record->level == LEVEL_LOCATION && record_is_live(record) &&
            roll->roster.row_of[i] == NONE) {
            PUSH(roll->arena, seekers, i);
            PUSH(roll->arena, smallness, ~(uint64_t)record->facts.size);
        }
    }
    uint32_t *order = sort_by_key(roll->arena, smallness.items, smallness.count);
    for (uint32_t i = 0; i < seekers.count; i++) {
        order[i] = seekers.items[order[i]];
    }
    return (Indexes){order, seekers.count, seekers.count};
}

// A place that was repainted in an unlisted color still has its line, now without pixels.
static void adopt_lines(Search *search, const uint32_t *named) {
    Roll *roll = search->roll;
    uint32_t *line_of = arena_nones(roll->arena, ledger_record_count(roll->ledger));
    for (uint32_t i = 0; i < roll->count; i++) {
        if (named[i] != NONE && !roll->pixels[i]) {
            line_of[named[i]] = i;
        }
    }
    for (SourceRow *row = roll->rows; row < roll->rows + roll->count; row++) {
        uint32_t record = roll->roster.record_of[row - roll->rows];
        if (record == NONE || !row->unlisted) {
            continue;
        }
        uint32_t line = line_of[record];
        if (line == NONE) {
            line = table_get_number(&search->by_color,
                                    ledger_record(roll->ledger, record)->facts.color);
        }
        if (line != NONE && !roll->pixels[line]) {
            uint32_t color = row->color;
            *row = roll->rows[line];
            row->color = color;
        }
    }
}

static void check_ids(const Roll *roll, const Table *by_id) {
    const Record *records = roll->ledger->records.items;
    for (uint32_t i = 0; i < roll->count; i++) {
        const SourceRow *row = &roll->rows[i];
        uint32_t record = roll->roster.record_of[i];
        uint32_t holder = table_get_number(by_id, row->id);
        if (!row->id || !roll->pixels[i] || holder == record) {
            continue;
        }
        if (record != NONE) {
            diag_error(roll->diags, "id-changed", row->where,
                       "the location %s has the id %u for life, but this line gives it %u",
                       records[record].key, records[record].facts.id, row->id);
            diag_hint(roll->diags, "write %u, or leave the id blank", records[record].facts.id);
        } else {
            diag_error(roll->diags, "id-held", row->where,
                       "#%06x is a new location, but its id %u was issued to %s", row->color,
                       row->id, records[holder].key);
            diag_hint(roll->diags, "an id is issued once: take one above %u, or leave it blank",
                      ledger_last_id(roll->ledger, LEVEL_LOCATION));
        }
    }
}

static void match_rows(Search *search) {
    Roll *roll = search->roll;
    Table by_id = {.arena = roll->arena};
    for (uint32_t i = 0; i < ledger_record_count(roll->ledger); i++) {
        if (ledger_record(roll->ledger, i)->level == LEVEL_LOCATION) {
            table_add_number(&by_id, ledger_record(roll->ledger, i)->facts.id, i);
        }
    }
    uint32_t failures = roll->diags->failures;
    const uint32_t *named = find_named(roll, &by_id);
    match_named(roll, named);
    search->seekers = largest_seekers_first(roll);
    match_by_looks(search);
    adopt_lines(search, named);
    if (roll->diags->failures == failures) {
        check_ids(roll, &by_id);
    }
}

Roster roster_match(Arena *arena, const Brief *brief, Fate *fates, Diagnostics *diags) {
    const Surface *surface = brief->surface;
    uint32_t count = surface->rows.count;
    Roll roll = {
        arena,
        brief->ledger,
        {*surface, arena_nones(arena, count), arena_nones(arena, count),
         arena_nones(arena, ledger_record_count(brief->ledger))},
        .count = count,
        .diags = diags,
    };
    Search search = {&roll, .by_color = {.arena = arena}};
    search.fates = fates;
    for (uint32_t i = 0; i < count; i++) {
        if (surface->rows.items[i].is_location) {
            table_add_number(&search.by_color, surface->rows.items[i].color, i);
        }
    }
    if (search.by_color.count) {
        roll.rows = arena_copy(arena, surface->rows.items, count, sizeof(SourceRow));
        roll.roster.surface.rows.items = roll.rows;
        roll.pixels = NEW(arena, int64_t, count);
        roll.corners = NEW(arena, Point, count);
        measure_rows(&roll);
        match_rows(&search);
        roll_fill_in(&roll);
    }
    return roll.roster;
}

void roster_check_colors(Arena *arena, const Roster *roster, const Survey *survey,
                         Diagnostics *diags) {
    const Place *places = survey->places[LEVEL_LOCATION].items;
    Table shown = {.arena = arena};
    for (uint32_t i = 0; survey->painted_colors.count && i < survey->places[LEVEL_LOCATION].count;
         i++) {
        uint32_t first = table_add_number(&shown, facts_shown_color(&places[i].facts), i);
        if (first == i) {
            continue;
        }
        bool is_painted = places[i].facts.match == MATCH_PAINT;
        const Place *painted = &places[is_painted ? i : first];
        const Place *other = &places[is_painted ? first : i];
        Point at = painted->facts.center;
        uint32_t row = paint_row(runmap_at(&roster->surface.paint, at));
        diag_error(diags, "color-held", roster->surface.rows.items[row].where,
                   "#%06x is painted at %d,%d, but it is the color of the location %s at %d,%d",
                   painted->facts.paint, at.x, at.y, other->key, other->facts.center.x,
                   other->facts.center.y);
        diag_hint(diags, "paint it in another color");
    }
}
