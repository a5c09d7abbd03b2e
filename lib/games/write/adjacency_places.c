// Where the ends of an adjacency are today, and what lies between them.
#include "games/write/adjacency_plan.h"

uint32_t adjacency_end_today(const GameExport *job, uint32_t row) {
    if (row == NONE || job->rows[row].is_padding) {
        return NONE;
    }
    const ExportRow *exported = &job->rows[row];
    uint32_t location = exported->is_gone ? export_live_location(job, row) : exported->location;
    return location == NONE || job->rows[job->row_of[location]].is_padding ? NONE
                                                                           : job->row_of[location];
}

uint32_t adjacency_whole_of(const GameExport *job, uint32_t row) {
    return row != NONE && job->rows[row].is_split ? job->rows[row].origin : row;
}

uint64_t adjacency_family(const GameExport *job, const uint32_t ends[2]) {
    return adjacency_pair(adjacency_whole_of(job, adjacency_end_today(job, ends[0])),
                          adjacency_whole_of(job, adjacency_end_today(job, ends[1])));
}

const char *adjacency_subject(const GameExport *job, const uint32_t ends[2]) {
    bool turn = export_source(job, ends[0])->id > export_source(job, ends[1])->id;
    return string_format(job->arena, "%s-%s", job->rows[ends[turn]].subject,
                         job->rows[ends[!turn]].subject);
}

// HOI4's picture wraps and has its corners mended, whatever the map's does.
Adjacency adjacency_borders(const GameExport *job) {
    return adjacency_style(job->game)->has_rules
               ? adjacency_on_threads(job->arena, &job->atlas.owners,
                                      job->atlas.counts[LEVEL_LOCATION], job->threads)
               : job->atlas.neighbors;
}

bool adjacency_is_on_border(const AdjacencyPlan *plan, const PlannedPair *pair) {
    const ExportRow *rows = plan->job->rows;
    return adjacency_find(plan->borders, rows[pair->ends[0]].location,
                          rows[pair->ends[1]].location) != NONE;
}

static bool rows_touch(const GameExport *job, uint32_t a, uint32_t b) {
    return adjacency_find(job->atlas.neighbors, job->rows[a].location, job->rows[b].location) !=
           NONE;
}

bool adjacency_row_is_ground(const GameExport *job, uint32_t row) {
    return kind_is_ground(export_source(job, row)->kind);
}

// What an end may become: the part in which the row's point lies, or else any.
static Indexes parts_of_end(const AdjacencyPlan *plan, const AdjacencyRow *row, uint32_t end,
                            uint32_t today) {
    const GameExport *job = plan->job;
    uint32_t whole = adjacency_whole_of(job, today);
    Indexes parts = {plan->parts.items + plan->parts.first[whole], bucket_size(plan->parts, whole),
                     0};
    Point point;
    if (plan->style->checks_points || string_equal(row->type, ADJACENCY_CLOSED) ||
        !adjacency_point(row, end, job->atlas.owners.canvas, &point)) {
        return parts;
    }
    uint32_t under = runmap_at(&job->atlas.owners, point);
    FOR_EACH (part, parts) {
        if (job->rows[*part].location == under) {
            return (Indexes){part, 1, 0};
        }
    }
    return parts;
}

static bool touches_a_part(const AdjacencyPlan *plan, uint32_t row, uint32_t whole) {
    const GameExport *job = plan->job;
    FOR_LINKS (link, job->atlas.neighbors, job->rows[row].location) {
        if (adjacency_whole_of(job, job->row_of[link->to]) == whole) {
            return true;
        }
    }
    return false;
}

typedef struct {
    uint32_t ends[2];
    uint32_t inland; // how many of them do not touch what the row leads through
    int64_t distance2;
} Facing;

static Facing facing_of(AdjacencyPlan *plan, const AdjacencyRow *row, uint32_t a, uint32_t b) {
    const GameExport *job = plan->job;
    uint32_t through = adjacency_whole_of(job, adjacency_end_today(job, row->through));
    Facing facing = {
        {a, b},
        .distance2 =
            gap_between(&plan->gaps, job->rows[a].location, job->rows[b].location).distance2};
    bool is_on_border = facing.distance2 == 1 && adjacency_link_type(row, true) != LINK_STRAIT;
    if (through != NONE && !is_on_border) {
        facing.inland = !touches_a_part(plan, a, through) + !touches_a_part(plan, b, through);
    }
    return facing;
}

// The parts that have the row keep it, unless others are clearly closer.
void adjacency_face(AdjacencyPlan *plan, const AdjacencyRow *row, uint32_t ends[2]) {
    uint32_t one = adjacency_whole_of(plan->job, ends[0]);
    uint32_t other = adjacency_whole_of(plan->job, ends[1]);
    if (one == other || bucket_size(plan->parts, one) + bucket_size(plan->parts, other) == 2) {
        return;
    }
    Indexes from = parts_of_end(plan, row, 0, ends[0]);
    Indexes to = parts_of_end(plan, row, 1, ends[1]);
    Facing best = {.inland = NONE};
    FOR_VALUES (a, from) {
        FOR_VALUES (b, to) {
            Facing facing = facing_of(plan, row, a, b);
            facing.distance2 *= 4 + (a != ends[0]) + (b != ends[1]);
            if (facing.inland < best.inland ||
                (facing.inland == best.inland && facing.distance2 < best.distance2)) {
                best = facing;
            }
        }
    }
    memcpy(ends, best.ends, sizeof best.ends);
}

uint32_t adjacency_through_fit(const GameExport *job, const uint32_t ends[2], uint32_t through) {
    if (through == NONE || job->rows[through].is_padding || through == ends[1] ||
        adjacency_row_is_ground(job, through) == adjacency_row_is_ground(job, ends[0])) {
        return 0;
    }
    return rows_touch(job, ends[0], through) + rows_touch(job, ends[1], through);
}

uint32_t adjacency_best_through(AdjacencyPlan *plan, const uint32_t ends[2], uint32_t wanted) {
    const GameExport *job = plan->job;
    PlaceGap gap =
        gap_between(&plan->gaps, job->rows[ends[0]].location, job->rows[ends[1]].location);
    Canvas canvas = job->atlas.owners.canvas;
    Point start = gap.points[0];
    Point middle = {
        canvas_column(canvas, start.x + canvas_dx(canvas, start.x, gap.points[1].x) / 2),
        (start.y + gap.points[1].y) / 2};
    uint32_t between = runmap_at(&job->atlas.owners, middle);
    uint32_t best = NONE;
    uint32_t best_score = 0;
    for (uint32_t end = 0; end < 2; end++) {
        FOR_LINKS (link, job->atlas.neighbors, job->rows[ends[end]].location) {
            uint32_t row = job->row_of[link->to];
            uint32_t fit = adjacency_through_fit(job, ends, row);
            bool is_akin = adjacency_whole_of(job, row) == adjacency_whole_of(job, wanted);
            uint32_t score = 8 * fit + 4U * (row == wanted) + 2U * is_akin + (link->to == between);
            if (fit && score > best_score) {
                best = row;
                best_score = score;
            }
        }
    }
    return best;
}
