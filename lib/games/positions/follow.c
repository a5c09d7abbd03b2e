// How the marks of locations follow the map. Each rule asks whether an edit is the cause, so that
// what was odd at the import stays so, and a second export finds nothing to do.
#include "games/positions/marks.h"
#include "games/positions/spots.h"

enum {
    PORT_REACH2 = 5 * 5, // a port so near to its land is still on its coast
    STRAY_REACH = 8,     // --mend looks so far for the location that a mark has missed
    SEATS_TRIED = 16,
};

static void hold(MarkFile *file, const Mark *mark) {
    table_add_number(&file->by_holder, (uint64_t)mark->row * MAX_MARK_ROLES + mark->role,
                     (uint32_t)(mark - file->marks.items));
}

static uint8_t sites_of_its_kind(uint8_t site) {
    return site & SITES_PASSABLE ? SITES_PASSABLE : site & SITES_WASTE ? SITES_WASTE : site;
}

// A file that has always done without a role, or without it at sea, goes on so.
static void learn_covers(MarkFile *file) {
    const Survey *survey = file->survey;
    uint8_t imported = 0;
    for (uint32_t row = 0; row < survey->row_count; row++) {
        imported |= survey->first_sites[row];
    }
    uint8_t marked[MAX_MARK_ROLES] = {0};
    memset(file->last_of, 0xff, sizeof file->last_of);
    FOR_EACH (mark, file->marks) {
        if (mark->row != NONE) {
            marked[mark->role] |= sites_of_its_kind(survey->first_sites[mark->row]) |
                                  sites_of_its_kind(survey->sites[mark->row]);
        }
        file->last_of[mark->role] = (uint32_t)(mark - file->marks.items);
    }
    for (uint32_t i = 0; i < file->role_count; i++) {
        const MarkRole *role = &file->roles[i];
        uint8_t chances = imported & role->covers;
        bool is_used = file->last_of[i] != NONE || (!chances && !role->is_rare);
        uint8_t shunned = role->is_of_group || role->is_unnamed ? 0 : chances & ~marked[i];
        file->covers[i] = role->is_required ? role->covers : is_used ? role->covers & ~shunned : 0;
    }
}

static Point free_seat(MarkFile *file, uint32_t row, uint32_t first) {
    Point point = {0};
    for (int i = 0; i < SEATS_TRIED; i++) {
        point = spot_around(file->survey, row, first + file->seats[row]++);
        if (table_claim_number(&file->taken, point_number(point))) {
            break;
        }
    }
    return point;
}

static void set_sea(Mark *mark, uint32_t sea) {
    mark->has_new_sea |= mark->sea != sea;
    mark->sea = sea;
}

// One that moves along the coast keeps its sea if it can.
static const Berth *berth_for(const MarkFile *file, const Mark *mark, Point from) {
    const Survey *survey = file->survey;
    if (!(survey->sites[mark->row] & SITES_COASTAL)) {
        return NULL;
    }
    const Berth *berth =
        mark->sea == NONE ? NULL : survey_berth(survey, mark->row, mark->sea, from);
    return berth ? berth : spot_berth(survey, mark->row, file->roles[mark->role].seat);
}

void marks_place(MarkFile *file, Mark *mark, uint32_t point) {
    const MarkRole *role = &file->roles[mark->role];
    const Survey *survey = file->survey;
    Spot spot = role->spots[point];
    Point *at = &mark->points[point].at;
    const Berth *berth =
        spot == SPOT_COAST || spot == SPOT_OFFSHORE ? berth_for(file, mark, *at) : NULL;
    if (berth) {
        *at = spot == SPOT_COAST ? berth->land : berth->water;
        mark->berth = berth;
        set_sea(mark, berth->sea);
    } else if (spot == SPOT_MIDDLE) {
        *at = spot_middle(survey, mark->row);
    } else if (spot == SPOT_TOWARD && role->seat < spot_neighbor_count(survey, mark->row)) {
        *at = spot_toward(survey, mark->row, role->seat);
    } else {
        *at = free_seat(file, mark->row, role->seat);
    }
    mark->points[point].is_moved = true;
}

// That of its origin has the height of the ground nearby.
static uint32_t model_for(const MarkFile *file, uint32_t role, uint32_t row) {
    uint32_t origin = file->survey->job->rows[row].origin;
    uint32_t model = origin == NONE ? NONE : mark_of(file, origin, role);
    return model != NONE && !file->marks.items[model].is_new ? model : file->last_of[role];
}

Mark *marks_add(MarkFile *file, uint32_t role, uint32_t row) {
    uint32_t model = model_for(file, role, row);
    uint32_t points = model == NONE ? 0 : file->marks.items[model].point_count;
    for (const char *at = file->roles[role].pattern; model == NONE && *at; at++) {
        points += at[0] == '$' && at[1] == 'x';
    }
    PUSH(file->scratch, file->marks, marks_begin(file, role, (TextSpan){0}, points));
    Mark *mark = &file->marks.items[file->marks.count - 1];
    mark->row = row;
    mark->model = model;
    mark->is_new = true;
    while (mark->point_count < points) {
        marks_place(file, mark, mark->point_count++);
    }
    return mark;
}

typedef struct {
    const MarkFile *file;
    uint32_t role;
} MarkWanted;

static bool wants_one(const void *context, uint32_t row) {
    const MarkWanted *wanted = context;
    return (survey_site(wanted->file->survey, row) & wanted->file->covers[wanted->role]) &&
           mark_of(wanted->file, row, wanted->role) == NONE;
}

// A mark whose ground has changed hands serves the new owner, if that has none. Else it goes back
// to its location, unless that has one too.
static void hand_over(MarkFile *file, Mark *mark) {
    const Survey *survey = file->survey;
    Point point = mark->points[0].at;
    uint32_t was = mark->row;
    uint32_t heir = runmap_at(&survey->now, point);
    MarkWanted wanted = {file, mark->role};
    if (was == NONE && survey->mends && canvas_holds(survey->now.canvas, point)) {
        uint32_t run = runmap_nearest(&survey->now, point, STRAY_REACH, wants_one, &wanted).run;
        heir = run == NONE ? NONE : survey->now.runs.items[run].value;
    }
    if (wants_one(&wanted, heir)) {
        mark->row = heir;
        mark->has_new_row = true;
        if (was != NONE) {
            file->orphaned[was] |= (uint64_t)1 << mark->role;
        }
    } else {
        mark->is_removed =
            was == NONE ? !survey->job->came_from_game : mark_of(file, was, mark->role) != NONE;
    }
    if (mark->row != NONE) {
        hold(file, mark);
    }
}

static void find_holders(MarkFile *file) {
    const Survey *survey = file->survey;
    Indexes unsettled = {0};
    FOR_EACH (mark, file->marks) {
        const MarkRole *role = &file->roles[mark->role];
        Point point = mark->points[0].at;
        table_claim_number(&file->taken, point_number(point));
        if (role->is_unnamed) {
            uint32_t was = runmap_at(&survey->formers[0], point);
            bool fits =
                was != NONE && (survey->sites[was] | survey->past_sites[was]) & role->covers;
            mark->row = fits ? was : NONE;
        }
        if (role->is_unnamed &&
            (mark->row == NONE || mark->row != runmap_at(&survey->now, point))) {
            PUSH(file->scratch, unsettled, (uint32_t)(mark - file->marks.items));
        } else if (mark->row != NONE) {
            hold(file, mark);
        }
    }
    FOR_VALUES (index, unsettled) {
        hand_over(file, &file->marks.items[index]);
    }
}

// The square of how far the point is from its location. INT64_MAX where it has no business to be.
static int64_t gap_in(const RunMap *picture, const uint8_t *sites, uint32_t row, Point point,
                      bool may_float) {
    uint32_t under = runmap_at(picture, point);
    uint8_t waters = sites[row] & SITES_COASTAL ? SITE_SEA : SITES_WATER;
    bool floats = may_float && under != NONE && (sites[under] & waters);
    return under == row ? 0 : floats ? spot_gap(picture, row, point) : INT64_MAX;
}

// Whether an edit has left a port's point on dry land, or has brought a coast to the location that
// it waited in. EU4 has that point inland too.
static bool is_stranded(const Survey *survey, const MarkRole *role, uint32_t row, Point point) {
    if (!(survey->sites[row] & SITES_COASTAL) || runmap_at(&survey->now, point) != row) {
        return false;
    }
    uint32_t was = runmap_at(&survey->formers[0], point);
    if (survey->was_painted[row] && was != row && was != NONE &&
        (survey->past_sites[was] & SITES_WATER)) {
        return true;
    }
    Point water = survey_berth(survey, row, NONE, point)->water;
    return (role->covers & SITE_INLAND) && survey_entered(survey, row, SITES_COASTAL) &&
           canvas_distance2(survey->now.canvas, point, water) > PORT_REACH2;
}

static bool must_move(const MarkFile *file, const Mark *mark, uint32_t index, bool mends) {
    const Survey *survey = file->survey;
    const MarkRole *role = &file->roles[mark->role];
    Point point = mark->points[index].at;
    bool may_float = role->spots[index] == SPOT_OFFSHORE && survey->sites[mark->row] & SITES_GROUND;
    int64_t gap = gap_in(&survey->now, survey->sites, mark->row, point, may_float);
    if (gap <= PORT_REACH2) {
        return may_float && is_stranded(survey, role, mark->row, point);
    }
    bool is_unset = point_equal(point, (Point){0, survey->now.canvas.height - 1});
    if (mends && gap == INT64_MAX && !(is_unset && index)) {
        return true;
    }
    return !is_unset &&
           (gap_in(&survey->formers[0], survey->past_sites, mark->row, point, may_float) < gap ||
            gap_in(&survey->formers[1], survey->past_sites, mark->row, point, may_float) < gap);
}

// The sea that a port is to name.
static uint32_t sea_faced(const MarkFile *file, const Mark *mark) {
    const Survey *survey = file->survey;
    Point point = mark->points[0].at;
    const Berth *nearest = survey_berth(survey, mark->row, NONE, point);
    const Berth *stated = survey_berth(survey, mark->row, mark->sea, point);
    uint32_t under = runmap_at(&survey->now, point);
    bool lies_in_own_sea = under != NONE && survey_berth(survey, mark->row, under, point);
    uint32_t faced = lies_in_own_sea ? under : nearest->sea;
    if (!stated || mark->sea == NONE) {
        bool is_due = survey->fills || mark->has_new_row ||
                      survey_entered(survey, mark->row, SITES_COASTAL) ||
                      (mark->sea != NONE && (survey->job->rows[mark->sea].is_gone ||
                                             survey_had_shore(survey, mark->row, mark->sea)));
        return is_due ? faced : mark->sea;
    }
    Canvas canvas = survey->now.canvas;
    bool is_nearer = lies_in_own_sea || canvas_distance2(canvas, point, nearest->water) <
                                            canvas_distance2(canvas, point, stated->water);
    Point water = lies_in_own_sea ? point : nearest->water;
    return is_nearer && runmap_at(&survey->formers[0], water) == mark->sea ? faced : mark->sea;
}

static void follow_sea(MarkFile *file, Mark *mark) {
    const Survey *survey = file->survey;
    if (!bucket_size(survey->berths_of, mark->row)) {
        mark->is_removed = mark->sea != NONE && survey->job->rows[mark->sea].is_gone;
        return;
    }
    set_sea(mark, sea_faced(file, mark));
    uint32_t under = runmap_at(&survey->now, mark->points[0].at);
    if (mark->has_new_sea && under != mark->row && under != mark->sea) {
        marks_place(file, mark, 0);
    }
}

static void follow_mark(MarkFile *file, Mark *mark) {
    const Survey *survey = file->survey;
    const GameExport *job = survey->job;
    uint8_t covers = file->roles[mark->role].covers;
    mark->is_removed |= job->rows[mark->row].is_gone || survey_left(survey, mark->row, covers);
    if (mark->is_removed || survey->sites[mark->row] == SITE_NONE) {
        return;
    }
    // A file that began as the game's has rows for ids that the mod has only now come to use.
    bool mends = job->flags.mend || (survey->mends && covers) ||
                 (!survey->was_painted[mark->row] && must_move(file, mark, 0, true));
    for (uint32_t i = 0; i < mark->point_count; i++) {
        if (must_move(file, mark, i, mends)) {
            marks_place(file, mark, i);
        }
    }
    if (mark->fields[MARK_SEA].end) {
        follow_sea(file, mark);
    }
}

// Some mods give every province a city, even at sea. A part that is split off one gets one too.
static bool takes_after_origin(const MarkFile *file, uint32_t row, uint32_t role) {
    const ExportRow *exported = &file->survey->job->rows[row];
    uint8_t covers = file->roles[role].covers;
    uint32_t model = exported->is_split ? mark_of(file, exported->origin, role) : NONE;
    return model != NONE && !file->marks.items[model].is_removed && (covers & SITE_INLAND) &&
           !survey_left(file->survey, row, covers);
}

static bool lacks_mark(const MarkFile *file, uint32_t row, uint32_t index) {
    const Survey *survey = file->survey;
    const MarkRole *role = &file->roles[index];
    bool is_due = (survey->sites[row] & file->covers[index]) &&
                  (survey->fills || survey_entered(survey, row, role->covers) ||
                   (file->orphaned[row] >> index & 1));
    return !role->is_of_group && (is_due || takes_after_origin(file, row, index)) &&
           (role->spots[0] != SPOT_TOWARD || role->seat < spot_neighbor_count(survey, row)) &&
           mark_of(file, row, index) == NONE;
}

// A generated map has no record of its past, so this goes by how things stand. Id 0 is no place.
static bool is_left_over(const MarkFile *file, const Mark *mark) {
    const MarkRole *role = &file->roles[mark->role];
    TextSpan word = mark->fields[MARK_LOCATION];
    if (file->survey->job->came_from_game || !role->covers || !word.end) {
        return false;
    }
    uint8_t site = survey_site(file->survey, mark->row);
    bool is_zero = word.end == word.start + 1 && file->file->text.bytes[word.start] == '0';
    bool needs_coast = !(role->covers & ~SITES_COASTAL);
    return site == SITE_NONE ? !is_zero : needs_coast && !(site & SITES_COASTAL);
}

void marks_follow(MarkFile *file) {
    const Survey *survey = file->survey;
    file->by_holder = file->taken = (Table){.arena = file->scratch};
    file->orphaned = NEW(file->scratch, uint64_t, survey->row_count);
    file->seats = NEW(file->scratch, uint32_t, survey->row_count);
    learn_covers(file);
    find_holders(file);
    FOR_EACH (mark, file->marks) {
        mark->is_removed |= is_left_over(file, mark);
        if (mark->row != NONE) {
            follow_mark(file, mark);
        }
    }
    FOR_VALUES (row, survey->job->order) {
        for (uint32_t role = 0; role < file->role_count; role++) {
            if (lacks_mark(file, row, role)) {
                hold(file, marks_add(file, role, row));
            }
        }
    }
    if (file->groups.now) {
        marks_follow_groups(file);
    }
}
