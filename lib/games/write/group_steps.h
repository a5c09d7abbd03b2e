// What the steps of groups_decide() share.
#pragma once

#include "games/write/groups.h"

#include "games/write/location_search.h"

// Of a fact: what a group is called. It is in the baseline for each that held a place at the
// import.
#define GROUP_NAME_FIELD "name"

typedef struct {
    GroupLevel *level;
    GameExport *job;
    uint32_t *group_of; // by place
    // Of members that end up in no group: as the mod lacks the file, or as the map names none.
    Diagnostics shut_out, let_go;
    LocationSearch listed_land;
} GroupDecision;

// Sets each group's `place`, `subject` and `word`.
void groups_match_places(const GroupDecision *decision);

// Sets where each member goes, and adds the groups that this calls for.
void groups_send_members(GroupDecision *decision);

// The row whose group a new one takes after, or NONE.
uint32_t group_origin_of_row(GroupDecision *decision, uint32_t row);

// The `subject` of a group that the mod lacks.
const char *group_subject_of_place(const GroupLevel *level, uint32_t place);

// A group's `subject`, told apart from those of the other levels.
const char *group_full_subject(const GroupLevel *level, const char *subject);

// By which the baseline knows a row, or a group of the level below.
const char *group_member_subject(const GroupLevel *level, uint32_t member);

bool group_was_imported(const GroupLevel *level, const char *subject);

// The `subject` of the group in which the mod had the member then, or NULL.
const char *group_at_import(const GroupLevel *level, uint32_t member);
