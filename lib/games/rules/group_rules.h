// The rules of one level of a mod's hierarchy, such as its states or its regions.
#pragma once

#include "games/rules/mod_map.h"

// Sets of kinds.
enum {
    ONLY_LAND = 1 << KIND_LAND,
    ANY_GROUND = ONLY_LAND | 1 << KIND_IMPASSABLE,
    ONLY_SEA = 1 << KIND_SEA,
    ANY_KIND = (1 << KIND_COUNT) - 1,
};

typedef struct {
    const char *name;
    Where where;
    Indexes members; // those that no earlier group has
    uint32_t kinds;  // of the painted locations within it
    bool lists_any;
} ListedGroup;

typedef struct GroupCheck GroupCheck;

struct GroupCheck {
    // Given:
    ModMap *map;
    const char *title;       // what the game calls such a group
    const GroupCheck *below; // whose groups are the members, all added. With NULL, the rows are
    uint32_t holds;          // the kinds of location that it may list
    // Found:
    VEC(ListedGroup) groups;
    Table by_name;
    Table group_of; // by member
};

GroupCheck group_check_begin(ModMap *map, const char *title, const GroupCheck *below,
                             uint32_t holds);

// Returns its index. A name that is taken is a breach, and gives the group that has it.
uint32_t group_check_add(GroupCheck *level, const char *name, Where where);

// A member is known, of a kind that belongs here, and in no other group.
void group_check_member(GroupCheck *level, uint32_t group, const char *word, Where where);

// The same for the bare words among these.
void group_check_members(GroupCheck *level, uint32_t group, Script words);

// Adds the blocks at the top of a file. Their members are bare words in them or, with a `list`, in
// their block of that name. `other` is the name of a block or a word that means something else.
void group_check_file(GroupCheck *level, const GameFile *file, const char *list, const char *other);

// All that has painted locations of these kinds is in a group. Nothing is told of a level of which
// the mod has no group, since the game's own files then count.
void group_check_cover(GroupCheck *level, uint32_t kinds);

// For a level that the game reads from a folder, where a mod may replace a few files and inherit
// the rest: whether it seems to have them all.
bool group_check_is_whole(const GroupCheck *level, uint32_t kinds);

// Tells of an empty group. One that an edit has emptied is left to the export's own warning.
void group_check_empty(ModMap *map, const char *title, const char *name, Where where);

// The member's first group, or NONE.
static inline uint32_t group_check_holder(const GroupCheck *level, uint32_t member) {
    return table_get_number(&level->group_of, member);
}
