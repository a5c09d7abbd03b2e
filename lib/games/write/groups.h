// A mod's groups on one level, such as its states or its regions, which are to follow the map.
//
// Call groups_begin(), groups_add() for each group that the mod has, groups_decide() and
// groups_edit_lists(). Then write each group that `is_new`. Do the levels from the lowest up, and
// apply no edits between them.
#pragma once

#include "games/write/export_tree.h"

typedef struct {
    // Given:
    const char *name; // the key or the name that the import gave its place
    GameFile *file;
    const ScriptEntry *entry; // all of it
    const ScriptEntry *list;  // the block of its members' words, which may be `entry`. Or NULL
    bool is_exact;            // it stands for no place but that of its name
    // Found:
    uint32_t first;        // the group that it is a further block of, or itself
    uint32_t place;        // on the map, or NONE
    const char *subject;   // by which the baseline knows it
    const char *word;      // `name`, unless it is to be renamed
    bool is_new;           // the mod lacks it, so it has no file, entry or list
    uint32_t origin;       // of a new one: the group that its members come from, or NONE
    Indexes joining;       // members that it does not list yet; locations are by rising id
    uint32_t size;         // how many members on the map it has afterwards
    uint32_t first_listed; // of the groups below that are among those, in the mod's order. Or NONE
} ModGroup;

// A row, or a group of the level below, under the same index.
typedef struct {
    // Set by groups_begin(). A game may change these three before groups_decide().
    uint32_t place;    // that the map has it in. NONE if that is made up and the map was imported
    const char *named; // a group of the mod to take in the stead of `place`, or NULL
    bool is_outside;   // it belongs in no group, so its leaving one is not told
    // The first groups that list it before and after, or NONE.
    uint32_t from, to;
    bool leaves; // it is to be taken out of every group but `to`
    bool joins;  // it is to be added to `to`
} GroupMember;

// One mention of a member in a group.
typedef struct {
    uint32_t member, group;
    const ScriptEntry *entry;
} GroupListing;

typedef struct GroupLevel GroupLevel;

struct GroupLevel {
    // Given:
    const ExportTree *tree;
    Level level;
    const char *title;       // what the game calls such a group, as "state". One for each level
    const GroupLevel *below; // whose groups are the members. With NULL, the rows are
    const char *list_name;   // of the block within a group that has no `list` yet
    bool goes_by_name;       // `name` is that of `entry`, and follows the place's key
    bool is_closed;          // no group can be made, as the mod inherits the file from the game
    // Found:
    VEC(ModGroup) groups;
    VEC(GroupMember) members;
    VEC(GroupListing) listings;
    Table by_name;
};

void groups_begin(GroupLevel *level);

// Notes the members in its `list`, and returns its index. Add the groups in the order in which the
// import reads them.
uint32_t groups_add(GroupLevel *level, ModGroup group);

// For a member that is no word in a `list`, such as a nested block.
void groups_add_listing(GroupLevel *level, uint32_t group, uint32_t member,
                        const ScriptEntry *entry);

// Settles where each member goes, adds the groups that the mod lacks, and reports those that are
// left empty. It edits nothing.
void groups_decide(GroupLevel *level);

// Carries that out in the groups that the mod has, where the members are words in lists.
void groups_edit_lists(const GroupLevel *level);

// The words of the members that join a group.
Strings groups_joining_words(const GroupLevel *level, const ModGroup *group);

// All the above, for a level whose groups are the blocks at the top of one file.
// Call groups_begin() first only to change the members.
// `other` is the name of a block there that is no group, or NULL.
void groups_write_file(GroupLevel *level, GameFile *file, const char *other);
