#include "games/positions/spots.h"

enum { FARTHEST_GAP = 64 };

static bool is_that_row(const void *context, uint32_t row) {
    return row == *(const uint32_t *)context;
}

// HOI4's corners are mended after the labels were placed, and one may have been given away.
Point spot_middle(const Survey *survey, uint32_t row) {
    const GameExport *job = survey->job;
    Point label = job->geography->facts[LEVEL_LOCATION][job->rows[row].location].label;
    return runmap_at(&survey->now, label) == row
               ? label
               : runmap_nearest(&survey->now, label, MAX_CANVAS_SIDE, is_that_row, &row).point;
}

static Point step_along(Point from, Point way, int64_t steps) {
    int64_t length = MAX(1, floor_sqrt((int64_t)way.x * way.x + (int64_t)way.y * way.y));
    return (Point){from.x + (int32_t)round_div(way.x * steps, length),
                   from.y + (int32_t)round_div(way.y * steps, length)};
}

// So many eighths of the way from the middle to the outline, or to that of a disc of its size.
static Point part_way(const Survey *survey, uint32_t row, Point way, int64_t eighths) {
    const GameExport *job = survey->job;
    int64_t most = floor_sqrt(job->atlas.places[LEVEL_LOCATION][job->rows[row].location].pixels);
    Point middle = spot_middle(survey, row);
    int64_t reach = 0;
    while (reach < most && runmap_at(&survey->now, step_along(middle, way, reach + 1)) == row) {
        reach++;
    }
    return step_along(middle, way, round_div(reach * eighths, 8));
}

Point spot_around(const Survey *survey, uint32_t row, uint32_t seat) {
    // Each turns by the golden angle from the last, as a sunflower's seeds do.
    static const Point WAYS[] = {{100, 0},  {-74, 68}, {9, -100},  {61, 79}, {-98, -17},
                                 {84, -54}, {-26, 97}, {-46, -89}, {94, 34}, {-92, 38},
                                 {42, -91}, {30, 95},  {-87, -50}};
    static const int64_t EIGHTHS[] = {4, 4, 4, 5, 5, 6, 6, 6, 3, 3, 2};
    return part_way(survey, row, WAYS[seat % COUNT_OF(WAYS)], EIGHTHS[seat % COUNT_OF(EIGHTHS)]);
}

uint32_t spot_neighbor_count(const Survey *survey, uint32_t row) {
    const uint32_t *first = &survey->job->atlas.neighbors.first[survey->job->rows[row].location];
    return first[1] - first[0];
}

Point spot_toward(const Survey *survey, uint32_t row, uint32_t neighbor) {
    const GameExport *job = survey->job;
    Adjacency neighbors = job->atlas.neighbors;
    uint32_t other = neighbors.links[neighbors.first[job->rows[row].location] + neighbor].to;
    Point from = spot_middle(survey, row);
    Point to = spot_middle(survey, job->row_of[other]);
    Point way = {canvas_dx(survey->now.canvas, from.x, to.x), to.y - from.y};
    return part_way(survey, row, way, 6);
}

const Berth *spot_berth(const Survey *survey, uint32_t row, uint32_t seat) {
    enum { SEATS = 5 };
    uint32_t count = bucket_size(survey->berths_of, row);
    if (count && seat) {
        uint32_t at = survey->berths_of.first[row] + count * (seat % SEATS) / SEATS;
        return &survey->berths.items[survey->berths_of.items[at]];
    }
    const GameExport *job = survey->job;
    Port port = job->geography->ports[job->rows[row].location];
    const Berth *berth =
        port.sea == NONE ? NULL : survey_berth(survey, row, job->row_of[port.sea], port.point);
    return berth ? berth : survey_berth(survey, row, NONE, spot_middle(survey, row));
}

int64_t spot_gap(const RunMap *picture, uint32_t row, Point point) {
    Nearest nearest = canvas_holds(picture->canvas, point)
                          ? runmap_nearest(picture, point, FARTHEST_GAP, is_that_row, &row)
                          : (Nearest){.run = NONE};
    return nearest.run == NONE ? INT64_MAX : nearest.distance2;
}
