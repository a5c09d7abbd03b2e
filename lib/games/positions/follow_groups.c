// How marks follow HOI4's states and regions: those of a location name its state, and a state or a
// region has so many of its own.
#include "games/positions/marks.h"

typedef struct {
    uint32_t id;
    Indexes rows;
    uint8_t sites, first_sites; // of all its members, and of those that it had at the import
    bool had_members;
    uint32_t had, has; // marks of the role at hand
    uint32_t turn;     // of the member that gets its next mark
} MarkGroup;

typedef struct {
    MarkFile *file;
    Table by_id;
    VEC(MarkGroup) list;
} GroupMarker;

// NULL for 0, and for an id that no location has had.
static MarkGroup *group_of(const GroupMarker *marker, uint32_t id) {
    uint32_t index = table_get_number(&marker->by_id, id);
    return index == NONE ? NULL : &marker->list.items[index];
}

static MarkGroup *note_group(GroupMarker *marker, uint32_t id) {
    if (table_claim_number(&marker->by_id, id)) {
        PUSH(marker->file->scratch, marker->list, (MarkGroup){.id = id});
    }
    return group_of(marker, id);
}

static void gather_groups(GroupMarker *marker) {
    const Survey *survey = marker->file->survey;
    MarkGroups groups = marker->file->groups;
    FOR_VALUES (row, survey->job->order) {
        if (groups.now[row] && survey->sites[row] != SITE_NONE) {
            MarkGroup *group = note_group(marker, groups.now[row]);
            PUSH(marker->file->scratch, group->rows, row);
            group->sites |= survey->sites[row];
        }
    }
    for (uint32_t row = 0; row < survey->row_count; row++) {
        if (groups.first[row]) {
            note_group(marker, groups.first[row])->first_sites |= survey->first_sites[row];
        }
        if (groups.saved[row]) {
            note_group(marker, groups.saved[row])->had_members = true;
        }
    }
}

static void set_group(Mark *mark, uint32_t id) {
    mark->has_new_group |= mark->group != id;
    mark->group = id;
}

static bool was_in_group(MarkGroups groups, uint32_t row, uint32_t id) {
    return row != NONE && (groups.saved[row] == id || groups.first[row] == id);
}

// Whether it named the group that it lay in, before the map was changed.
static bool was_in_its_group(const MarkFile *file, const Mark *mark, Point point) {
    return was_in_group(file->groups, runmap_at(&file->survey->formers[0], point), mark->group);
}

static void follow_location(const MarkFile *file, Mark *mark) {
    const uint32_t *now = file->groups.now;
    const MarkPoint *point = &mark->points[0];
    // Of a mod that has no states, only the rows know them.
    if (mark->is_new) {
        uint32_t stated = mark->model == NONE ? 0 : file->marks.items[mark->model].group;
        mark->group = now[mark->row] ? now[mark->row] : stated;
        mark->is_removed = !mark->group;
        return;
    }
    bool is_unnamed = file->roles[mark->role].is_unnamed;
    uint32_t row = is_unnamed ? runmap_at(&file->survey->now, point->at) : mark->row;
    if (row == NONE || !now[row]) {
        return;
    }
    bool was_right = is_unnamed ? was_in_its_group(file, mark, point->at)
                                : was_in_group(file->groups, row, mark->group);
    if (was_right || point->is_moved || mark->has_new_row || file->survey->mends) {
        set_group(mark, now[row]);
    }
}

// The members take turns. The group has one of those sites.
static uint32_t next_member(const Survey *survey, MarkGroup *group, uint8_t sites) {
    uint32_t row = NONE;
    while (!(survey_site(survey, row) & sites)) {
        row = group->rows.items[group->turn++ % group->rows.count];
    }
    return row;
}

// The group whose ground the mark is on, if that is such as it needs.
static MarkGroup *group_under(const GroupMarker *marker, const Mark *mark) {
    const MarkFile *file = marker->file;
    uint32_t row = runmap_at(&file->survey->now, mark->points[0].at);
    bool fits = survey_site(file->survey, row) & file->roles[mark->role].covers;
    return fits ? group_of(marker, file->groups.now[row]) : NULL;
}

static bool is_displaced(const GroupMarker *marker, const Mark *mark) {
    const MarkFile *file = marker->file;
    const Survey *survey = file->survey;
    const MarkGroup *own = group_of(marker, mark->group);
    const MarkGroup *under = group_under(marker, mark);
    Point point = mark->points[0].at;
    if (!own || under == own) {
        return !own && survey->mends && (under || !survey->job->came_from_game);
    }
    uint32_t was = runmap_at(&survey->formers[0], point);
    return survey->mends || (!own->rows.count && own->had_members) ||
           (was_in_its_group(file, mark, point) &&
            (survey->past_sites[was] & file->roles[mark->role].covers));
}

// It serves the group that it now lies in, if that has too few. Else it goes back to its own.
static void settle(GroupMarker *marker, Mark *mark) {
    MarkFile *file = marker->file;
    const MarkRole *role = &file->roles[mark->role];
    MarkGroup *own = group_of(marker, mark->group);
    MarkGroup *under = group_under(marker, mark);
    if (under && (!role->per_group || under->has < role->per_group)) {
        set_group(mark, under->id);
        under->has++;
    } else if (own && (own->sites & role->covers)) {
        mark->row = next_member(file->survey, own, role->covers);
        marks_place(file, mark, 0);
        own->has++;
    } else {
        mark->is_removed = true;
    }
}

// Many states of a mod do without a dockyard, so an older one gets back only what it has lost.
static uint32_t marks_due(const MarkFile *file, const MarkGroup *group, uint32_t index) {
    const MarkRole *role = &file->roles[index];
    if (!(group->sites & file->covers[index])) {
        return 0;
    }
    bool is_new = !(group->first_sites & role->covers);
    return is_new || file->survey->fills ? role->per_group : MIN(group->had, role->per_group);
}

static void follow_role(GroupMarker *marker, uint32_t role) {
    MarkFile *file = marker->file;
    FOR_EACH (group, marker->list) {
        group->had = group->has = 0;
    }
    Indexes displaced = {0};
    FOR_EACH (mark, file->marks) {
        MarkGroup *own = mark->role == role ? group_of(marker, mark->group) : NULL;
        bool stays = mark->role != role || !is_displaced(marker, mark);
        if (own) {
            own->had++;
            own->has += stays;
        }
        if (!stays) {
            PUSH(file->scratch, displaced, (uint32_t)(mark - file->marks.items));
        }
    }
    FOR_VALUES (index, displaced) {
        settle(marker, &file->marks.items[index]);
    }
    FOR_EACH (group, marker->list) {
        for (uint32_t due = marks_due(file, group, role); group->has < due; group->has++) {
            uint32_t row = next_member(file->survey, group, file->covers[role]);
            marks_add(file, role, row)->group = group->id;
        }
    }
}

void marks_follow_groups(MarkFile *file) {
    FOR_EACH (mark, file->marks) {
        if (!file->roles[mark->role].is_of_group && !mark->is_removed) {
            follow_location(file, mark);
        }
    }
    GroupMarker marker = {file, .by_id.arena = file->scratch};
    gather_groups(&marker);
    for (uint32_t role = 0; role < file->role_count; role++) {
        if (file->roles[role].is_of_group) {
            follow_role(&marker, role);
        }
    }
}
