// Which state and which strategic region each province is to be in. The groups follow the map's
// areas and regions; here are the cases in which the game needs something else.
#include "games/hoi4/division_plan.h"

#include "model/adjacency.h"

static bool is_on_map(const GameExport *job, uint32_t row) {
    return job->rows[row].location != NONE && !job->rows[row].is_padding;
}

// Of the group that lists the row now, or NULL.
static const char *listed_in(const DivisionPlan *plan, uint32_t row) {
    uint32_t group = row == NONE ? NONE : plan->level.members.items[row].from;
    return group == NONE ? NULL : plan->level.groups.items[group].name;
}

// The listed neighbor with the longest border, or NONE. Ground and water keep to their like if they
// can, except for lakes, which belong with the land.
static uint32_t listed_neighbor(const DivisionPlan *plan, uint32_t row) {
    const GameExport *job = plan->job;
    bool is_sea = export_source(job, row)->kind == KIND_SEA;
    uint32_t best = NONE;
    uint64_t most = 0;
    FOR_LINKS (link, job->atlas.neighbors, job->rows[row].location) {
        uint32_t other = job->row_of[link->to];
        bool is_alike = (export_source(job, other)->kind == KIND_SEA) == is_sea;
        uint64_t weight = (uint64_t)is_alike << 32 | link->sides;
        if (listed_in(plan, other) && weight > most) {
            best = other;
            most = weight;
        }
    }
    return best;
}

// Whether a new row has nothing to take after: the nearest lake or mountain may be far away.
static bool stands_alone(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    Kind kind = export_source(job, row)->kind;
    return job->came_from_game && exported->is_new && !exported->is_split &&
           (exported->origin == NONE || kind == KIND_LAKE || kind == KIND_IMPASSABLE);
}

static bool had_place(const DivisionPlan *plan, uint32_t row) {
    const GameExport *job = plan->job;
    return job->baseline &&
           baseline_imported(job->baseline, SAID_BY_MAP, job->rows[row].subject, plan->form->title);
}

// A new province cannot join the state of its origin if the map has it in another region.
static bool needs_own_state(const DivisionPlan *plan, uint32_t row) {
    const GameExport *job = plan->job;
    if (plan->kind != HOI4_STATES || !job->rows[row].is_new || listed_in(plan, row)) {
        return false;
    }
    uint32_t region = division_place_on_map(plan, row, LEVEL_REGION);
    return stands_alone(job, row) ||
           (!export_is_made_up(job, LEVEL_REGION, region) &&
            region != division_place_on_map(plan, job->rows[row].origin, LEVEL_REGION));
}

static bool can_be_member(const DivisionPlan *plan, uint32_t row) {
    return is_on_map(plan->job, row) &&
           (plan->kind == HOI4_REGIONS || kind_is_ground(export_source(plan->job, row)->kind));
}

// The game wants every province listed, so a place that mapc made up becomes a division if a
// province would otherwise be left without one.
static void admit_made_up(DivisionPlan *plan) {
    const GameExport *job = plan->job;
    Level level = plan->form->level;
    GroupMember *members = plan->level.members.items;
    bool *is_needed = NEW(job->arena, bool, job->atlas.counts[level]);
    FOR_VALUES (row, job->order) {
        if (can_be_member(plan, row) && members[row].place == NONE &&
            (had_place(plan, row) || needs_own_state(plan, row))) {
            is_needed[division_place_on_map(plan, row, level)] = true;
        }
    }
    FOR_VALUES (row, job->order) {
        uint32_t place = can_be_member(plan, row) ? division_place_on_map(plan, row, level) : NONE;
        if (place != NONE && is_needed[place] && (job->rows[row].is_new || had_place(plan, row))) {
            members[row].place = place;
        }
    }
}

// The map has no water in an area of ground. A lake is in a state only by the modder's choice.
static void leave_water_alone(DivisionPlan *plan) {
    const GameExport *job = plan->job;
    FOR_VALUES (row, job->order) {
        GroupMember *member = &plan->level.members.items[row];
        if (!is_on_map(job, row) || can_be_member(plan, row)) {
            continue;
        }
        member->place = NONE;
        member->is_outside = true;
        if (!job->came_from_game) {
            member->named = listed_in(plan, row);
        } else if (stands_alone(job, row) && member->from == NONE &&
                   listed_in(plan, job->rows[row].origin)) {
            member->named = listed_in(plan, listed_neighbor(plan, row));
        }
    }
}

// For each place, the first of the mod's divisions that stands for it, or NONE.
static const uint32_t *find_wholes(const DivisionPlan *plan) {
    uint32_t *wholes = arena_nones(plan->job->arena, plan->job->atlas.counts[plan->form->level]);
    for (uint32_t i = 0; i < plan->old.list.count; i++) {
        const Hoi4Division *division = &plan->old.list.items[i];
        uint32_t place = division->is_part ? NONE : division_place_of_key(plan, division->key);
        if (place != NONE) {
            wholes[place] = MIN(wholes[place], i);
        }
    }
    return wholes;
}

// Only a whole state can be impassable, so an area with both kinds of ground is two.
static void part_mixed_areas(DivisionPlan *plan) {
    const GameExport *job = plan->job;
    GroupMember *members = plan->level.members.items;
    const uint32_t *wholes = find_wholes(plan);
    uint32_t *kinds = NEW(job->arena, uint32_t, job->atlas.counts[LEVEL_AREA]);
    FOR_VALUES (row, job->order) {
        if (members[row].place != NONE) {
            kinds[members[row].place] |= 1U << export_source(job, row)->kind;
        }
    }
    FOR_VALUES (row, job->order) {
        uint32_t area = members[row].place;
        if (area == NONE || kinds[area] != (1 << KIND_LAND | 1 << KIND_IMPASSABLE)) {
            continue;
        }
        const Hoi4Division *whole =
            wholes[area] == NONE ? NULL : &plan->old.list.items[wholes[area]];
        if ((export_source(job, row)->kind == KIND_IMPASSABLE) !=
            (whole && hoi4_is_impassable(whole))) {
            members[row].named = division_part_name(
                job->arena, whole ? whole->key : job->atlas.places[LEVEL_AREA][area].key);
        }
    }
}

// The named region that the map has a state in, or NONE.
static uint32_t region_of_state(const DivisionPlan *states, uint32_t state) {
    uint32_t area = state == NONE ? NONE : states->divisions[state].place;
    uint32_t region = area == NONE ? NONE : states->level.tree->parents[LEVEL_AREA][area];
    return region == NONE || export_is_made_up(states->job, LEVEL_REGION, region) ? NONE : region;
}

// A new province that the map has in no named region goes with its state, or else where its
// surroundings are, and all of a new state go together.
static void place_in_regions(DivisionPlan *plan, const DivisionPlan *states) {
    const GameExport *job = plan->job;
    const char **of_state = NEW(job->arena, const char *, states->level.groups.count);
    FOR_VALUES (row, job->order) {
        GroupMember *member = &plan->level.members.items[row];
        uint32_t state = states->level.members.items[row].to;
        bool goes_together = state != NONE && states->level.groups.items[state].is_new;
        const char *region = listed_in(plan, row);
        bool is_loose = is_on_map(job, row) && job->rows[row].is_new && member->place == NONE;
        if (is_loose) {
            member->place = region_of_state(states, state);
        }
        if (is_loose && member->place == NONE && !region) {
            member->named = goes_together && of_state[state] ? of_state[state]
                            : stands_alone(job, row) ? listed_in(plan, listed_neighbor(plan, row))
                                                     : NULL;
            region = member->named ? member->named : listed_in(plan, job->rows[row].origin);
        }
        if (goes_together && !of_state[state]) {
            of_state[state] = region;
        }
    }
}

static bool is_modders(const DivisionPlan *plan, uint32_t group) {
    return group != NONE && !plan->old.list.items[group].is_marked;
}

// A generated map has no baseline. The divisions that no export made are the modder's own work, so
// they keep their provinces, and take those beside them whose place has no division.
static void respect_modders(DivisionPlan *plan) {
    const GameExport *job = plan->job;
    GroupMember *members = plan->level.members.items;
    const uint32_t *wholes = find_wholes(plan);
    uint32_t *owned = arena_nones(job->arena, job->atlas.counts[plan->form->level]);
    uint32_t count = 0;
    FOR_VALUES (row, job->order) {
        if (is_modders(plan, members[row].from) && members[row].place != NONE) {
            members[row].named = listed_in(plan, row);
            owned[members[row].place] = row;
            count++;
        }
    }
    FOR_VALUES (row, job->order) {
        uint32_t place = members[row].place;
        if (members[row].from == NONE && place != NONE && owned[place] != NONE &&
            wholes[place] == NONE) {
            uint32_t neighbor = listed_neighbor(plan, row);
            bool is_beside = neighbor != NONE && members[neighbor].place == place;
            members[row].named = listed_in(plan, is_beside ? neighbor : owned[place]);
        }
    }
    if (count) {
        text_addf(
            &plan->job->notes,
            "%u province%s in %ss that mapc did not make. --force regroups them by the map.\n",
            count, count == 1 ? " stays" : "s stay", plan->form->title);
    }
}

void division_adjust_members(DivisionPlan *plan, const DivisionPlan *states) {
    const GameExport *job = plan->job;
    if (job->came_from_game && !plan->level.is_closed) {
        admit_made_up(plan);
    }
    if (states) {
        place_in_regions(plan, states);
    } else {
        leave_water_alone(plan);
        part_mixed_areas(plan);
    }
    if (!job->came_from_game && !job->flags.force) {
        respect_modders(plan);
    }
}
