// What the files of positions must know of each row: what it is, what it has been, and its coast.
#pragma once

#include "base/sort.h"
#include "games/write/game_export.h"

// A location is one of these. They are bits, since a file covers several.
enum {
    SITE_NONE = 1, // the game does not see it on the map
    SITE_INLAND = 2,
    SITE_COAST = 4,
    SITE_WASTE_INLAND = 8,
    SITE_WASTE_COAST = 16,
    SITE_SEA = 32,
    SITE_LAKE = 64,
    SITES_PASSABLE = SITE_INLAND | SITE_COAST,
    SITES_WASTE = SITE_WASTE_INLAND | SITE_WASTE_COAST,
    SITES_COASTAL = SITE_COAST | SITE_WASTE_COAST,
    SITES_GROUND = SITES_PASSABLE | SITES_WASTE,
    SITES_WATER = SITE_SEA | SITE_LAKE,
    SITES_ALL = SITES_GROUND | SITES_WATER,
};

// One side of a pixel of ground, with sea across it.
typedef struct {
    Point land, water;
    uint32_t sea; // a row
    uint8_t side; // as canvas_beside() numbers them
} Berth;

typedef struct {
    GameExport *job;
    uint32_t row_count;
    RunMap now; // of rows
    VEC(Berth) berths;
    Buckets berths_of; // by row
    uint8_t *sites;    // by row, as are the next three
    // The rest is set by survey_with_past():
    uint8_t *first_sites; // at the import
    uint8_t *past_sites;  // then, and at each export since
    bool *was_painted;    // in the first of `formers`
    // The pictures that the mod's positions may have been made for, the likelier first. Once they
    // have followed the map, both are `now`.
    RunMap formers[2];
    Table former_shores;
    bool mends;      // what is out of place moves, whatever the cause
    bool fills;      // rows are added where the mod never had them too
    Strings lacking; // files that would have to follow, had the mod any
    uint32_t added, changed, removed;
} Survey;

Survey survey_now(GameExport *job);

// For writers. It notes the sites in the baseline.
Survey survey_with_past(GameExport *job);

// Whether the two were neighbors in one of `formers`, and the second has been a sea.
bool survey_had_shore(const Survey *survey, uint32_t land, uint32_t sea);

// The site of a row, or of NONE.
static inline uint8_t survey_site(const Survey *survey, uint32_t row) {
    return row == NONE ? SITE_NONE : survey->sites[row];
}

// Whether an edit has brought the row among those sites, or has taken it out.
static inline bool survey_entered(const Survey *survey, uint32_t row, uint8_t sites) {
    return (survey->sites[row] & sites) && (survey->past_sites[row] & ~sites);
}

static inline bool survey_left(const Survey *survey, uint32_t row, uint8_t sites) {
    return !(survey->sites[row] & sites) && (survey->past_sites[row] & sites);
}

// The row's berth that is nearest to a point, on that sea or, with NONE, on any. NULL for none.
const Berth *survey_berth(const Survey *survey, uint32_t row, uint32_t sea, Point near);
