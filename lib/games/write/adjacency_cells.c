// The cells of one row of adjacencies.csv.
#include "games/write/adjacency_plan.h"

#include "games/write/writers.h"

// Fields of the baseline. The second is only there if Through did not touch both ends.
#define THROUGH_FIELD "Through"
#define FIT_FIELD "ends at Through"

void add_game_point(const GameExport *job, Text *text, Point point) {
    point = point_flipped(job->atlas.owners.canvas, point);
    text_addf(text, "%d;%d;", point.x, point.y);
}

static void set_cell(const AdjacencyPlan *plan, AdjacencyRow *row, uint32_t column,
                     const char *value) {
    if (!slice_is(csv_cell(&row->csv, column), value)) {
        game_file_set_cell(plan->file, &row->csv, column, value);
    }
}

static void set_place(const AdjacencyPlan *plan, AdjacencyRow *row, uint32_t column, uint32_t was,
                      uint32_t place) {
    const ExportRow *rows = plan->job->rows;
    if (place != was || (place != NONE && rows[place].is_rekeyed && rows[place].word &&
                         plan->job->game->refers_to_locations == BY_NAME)) {
        set_cell(plan, row, column, place == NONE ? plan->style->no_through : rows[place].word);
    }
}

void adjacency_follow_words(AdjacencyPlan *plan, AdjacencyRow *row) {
    const uint32_t columns[] = {ADJACENCY_FROM, ADJACENCY_TO, ADJACENCY_THROUGH};
    const uint32_t places[] = {row->ends[0], row->ends[1], row->through};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        uint32_t today = adjacency_end_today(plan->job, places[i]);
        if (today != NONE) {
            set_place(plan, row, columns[i], places[i], today);
        }
    }
}

// Where a game wants a Through and there is none, any defined id keeps it from crashing.
static uint32_t new_through(AdjacencyPlan *plan, const PlannedPair *pair, uint32_t wanted,
                            Where where) {
    const GameExport *job = plan->job;
    uint32_t through = adjacency_best_through(plan, pair->ends, wanted);
    bool is_needed = plan->style->needs_through ||
                     (plan->style->has_rules && !adjacency_is_on_border(plan, pair));
    if (through != NONE || !is_needed) {
        return through;
    }
    diag_warning(&plan->found, DIAG_DOUBTFUL_ADJACENCY, where,
                 "nothing lies between %s and %s, but %s needs a Through, so that is %s itself",
                 job->rows[pair->ends[0]].word, job->rows[pair->ends[1]].word, job->game->title,
                 job->rows[pair->ends[0]].word);
    diag_hint(&plan->found, "put another province there, if one fits better");
    return pair->ends[0];
}

static uint32_t planned_through(AdjacencyPlan *plan, const PlannedPair *pair, Where where) {
    const GameExport *job = plan->job;
    const PlannedWay *way = &pair->way;
    if (way->type == LINK_CLOSED) {
        return NONE;
    }
    uint32_t through = way->laid && way->laid->through != NONE ? job->row_of[way->laid->through]
                                                               : way->named_through;
    return adjacency_end_today(job, through) != NONE ? through
                                                     : new_through(plan, pair, NONE, where);
}

// Whether the map file names a Through that has changed since the import. If so, `through` is what
// the row is to have.
static bool follow_named_through(const AdjacencyPlan *plan, const PlannedPair *pair,
                                 const AdjacencyRow *row, uint32_t *through) {
    GameExport *job = plan->job;
    uint32_t named = pair->way.named_through;
    if (named == NONE || !job->baseline) {
        return false;
    }
    SharedFact fact = {pair->subject, THROUGH_FIELD, job->rows[named].subject,
                       *through == NONE ? NULL : job->rows[*through].subject, .where = row->where};
    const char *had = baseline_imported(job->baseline, SAID_BY_MAP, fact.subject, fact.field);
    uint32_t named_then =
        had ? table_get_number(&job->table.by_id, cell_as_whole(slice_of(had), INT32_MAX)) : NONE;
    if (!job->is_importing && adjacency_end_today(job, named_then) == named &&
        (*through == named ||
         !baseline_was_exported(job->baseline, fact.subject, fact.field, fact.in_mod))) {
        return false;
    }
    if (*through != row->through) {
        baseline_add(job->baseline, SAID_BY_EXPORT, fact.subject, fact.field, fact.in_mod);
    }
    *through = export_is_due(job, fact) ? named : *through;
    return *through != NONE;
}

// How many ends Through touched before the edits. What never fitted is not mended.
static uint32_t former_fit(const AdjacencyPlan *plan, const PlannedPair *pair,
                           const AdjacencyRow *row, uint32_t fit) {
    const GameExport *job = plan->job;
    if (job->is_importing && fit < 2) {
        baseline_add(job->baseline, SAID_BY_MOD, pair->subject, FIT_FIELD, fit ? "1" : "0");
    }
    if (job->is_importing || !job->baseline) {
        return adjacency_row_is_moved(pair, row) ? 2 : fit;
    }
    bool is_reshaped = false;
    const uint32_t places[] = {row->ends[0], row->ends[1], row->through};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        is_reshaped |= job->rows[places[i]].is_reshaped;
    }
    const char *had = baseline_imported(job->baseline, SAID_BY_MOD, pair->subject, FIT_FIELD);
    bool is_as_imported = pair->kept && pair->kept->through == row->through;
    if (!is_as_imported && !(is_reshaped && job->replaced.runs.count)) {
        return fit;
    }
    return had ? string_equal(had, "1") : 2;
}

static uint32_t followed_through(AdjacencyPlan *plan, const PlannedPair *pair,
                                 const AdjacencyRow *row) {
    const GameExport *job = plan->job;
    bool is_gone = row->through != NONE && job->rows[row->through].is_gone;
    uint32_t through = adjacency_end_today(job, row->through);
    uint32_t fit = adjacency_through_fit(job, pair->ends, through);
    uint32_t wanted = through == NONE ? 0 : former_fit(plan, pair, row, fit);
    if (follow_named_through(plan, pair, row, &through)) {
        return through;
    }
    if (is_gone && (through == NONE || through == pair->ends[0] || through == pair->ends[1])) {
        return new_through(plan, pair, NONE, row->where);
    }
    if (fit >= wanted) {
        return through == NONE ? row->through : through;
    }
    uint32_t best = adjacency_best_through(plan, pair->ends, through);
    through = adjacency_through_fit(job, pair->ends, best) > fit ? best : through;
    if (adjacency_through_fit(job, pair->ends, through) < wanted) {
        diag_warning(&plan->found, DIAG_DOUBTFUL_ADJACENCY, row->where,
                     "this adjacency leads through %s, which no longer lies between %s and %s",
                     job->rows[through].word, job->rows[pair->ends[0]].word,
                     job->rows[pair->ends[1]].word);
    }
    return through;
}

static bool lay_in_end(const GameExport *job, uint32_t was, uint32_t end, Point point) {
    if (!job->imported.runs.count) {
        return was != end || job->rows[end].is_new;
    }
    return export_lay_in(job, was, point) ||
           export_lay_in(job, adjacency_whole_of(job, was), point);
}

// A point that an edit has put outside its end moves to the nearest pixel of that.
static void follow_point(AdjacencyPlan *plan, AdjacencyRow *row, uint32_t side, uint32_t end) {
    const GameExport *job = plan->job;
    const RunMap *owners = &job->atlas.owners;
    uint32_t location = job->rows[end].location;
    Point point;
    if (!adjacency_point(row, side, owners->canvas, &point) ||
        !canvas_holds(owners->canvas, point)) {
        return;
    }
    Point flipped = point_flipped(owners->canvas, point);
    bool is_from_top = plan->style->checks_points && job->imported.runs.count &&
                       lay_in_end(job, row->ends[side], end, flipped);
    point = is_from_top ? flipped : point;
    if (runmap_at(owners, point) == location || !lay_in_end(job, row->ends[side], end, point)) {
        return;
    }
    point = gap_nearest_pixel(&plan->gaps, location, point);
    point = is_from_top ? point : point_flipped(owners->canvas, point);
    set_cell(plan, row, ADJACENCY_POINTS + 2 * side, string_format(job->arena, "%d", point.x));
    set_cell(plan, row, ADJACENCY_POINTS + 2 * side + 1, string_format(job->arena, "%d", point.y));
}

// A closed border has nothing but its ends.
static void close_row(const AdjacencyPlan *plan, AdjacencyRow *row) {
    for (uint32_t column = ADJACENCY_THROUGH; column < ADJACENCY_RULE; column++) {
        set_cell(plan, row, column, "-1");
    }
    set_cell(plan, row, ADJACENCY_RULE, "");
}

// How well the row's ends answer to the pair's, in their order or turned.
static uint32_t likeness(const GameExport *job, const AdjacencyRow *row, const PlannedPair *pair,
                         bool turn) {
    uint32_t sum = 0;
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t was = row->ends[side];
        uint32_t end = pair->ends[side != turn];
        uint32_t today = adjacency_end_today(job, was);
        sum += 2U * (was == end) + (today == end) +
               (adjacency_whole_of(job, today) == adjacency_whole_of(job, end));
    }
    return sum;
}

void adjacency_follow_row(AdjacencyPlan *plan, const PlannedPair *pair, AdjacencyRow *row,
                          const char *type) {
    bool turn = likeness(plan->job, row, pair, true) > likeness(plan->job, row, pair, false);
    const uint32_t ends[2] = {pair->ends[turn], pair->ends[!turn]};
    if (plan->job->baseline && pair->kept && adjacency_row_is_moved(pair, row)) {
        adjacency_note_move(plan->job, pair);
    }
    set_place(plan, row, ADJACENCY_FROM, row->ends[0], ends[0]);
    set_place(plan, row, ADJACENCY_TO, row->ends[1], ends[1]);
    if (type) {
        set_cell(plan, row, ADJACENCY_TYPE, type);
    }
    if (string_equal(type, ADJACENCY_CLOSED)) {
        close_row(plan, row);
        return;
    }
    set_place(plan, row, ADJACENCY_THROUGH, row->through,
              type && row->through == NONE ? planned_through(plan, pair, row->where)
                                           : followed_through(plan, pair, row));
    follow_point(plan, row, 0, ends[0]);
    follow_point(plan, row, 1, ends[1]);
}

static void add_points(AdjacencyPlan *plan, const PlannedPair *pair, Text *text) {
    const GameExport *job = plan->job;
    const Strait *laid = pair->way.laid;
    uint32_t from = job->rows[pair->ends[0]].location;
    uint32_t to = job->rows[pair->ends[1]].location;
    if (!plan->style->has_points) {
        text_add(text, "-1;-1;-1;-1;");
    } else if (laid && laid->from == from && runmap_at(&job->atlas.owners, laid->start) == from &&
               runmap_at(&job->atlas.owners, laid->end) == to) {
        add_game_point(job, text, laid->start);
        add_game_point(job, text, laid->end);
    } else {
        PlaceGap gap = gap_between(&plan->gaps, from, to);
        add_game_point(job, text, gap.points[0]);
        add_game_point(job, text, gap.points[1]);
    }
}

void adjacency_add_line(AdjacencyPlan *plan, const PlannedPair *pair, const char *type,
                        Text *text) {
    const GameExport *job = plan->job;
    uint32_t through = planned_through(plan, pair, (Where){.file = plan->file->path});
    if (job->baseline && through != NONE && pair->way.source == WAY_NAMED) {
        baseline_add(job->baseline, SAID_BY_EXPORT, pair->subject, THROUGH_FIELD,
                     job->rows[through].subject);
    }
    text_addf(text, "%s;%s;%s;%s;", job->rows[pair->ends[0]].word, job->rows[pair->ends[1]].word,
              type, through == NONE ? plan->style->no_through : job->rows[through].word);
    add_points(plan, pair, text);
    text_addf(text, "%s%s-%s\n", plan->style->has_rules ? ";" : "",
              export_source(job, pair->ends[0])->key[LEVEL_LOCATION],
              export_source(job, pair->ends[1])->key[LEVEL_LOCATION]);
}
