#include "games/rules/group_rules.h"

#include "games/rules/map_rules.h"

// A mod that leaves out more locations than this, and more than it lists, inherits the others.
enum { MOST_FORGOTTEN = 100 };

static const GameRule NAMED_TWICE = {DIAG_RULE_HIERARCHY, "groups that are defined twice",
                                     "join the two, or give one another name or id"};
static const GameRule UNKNOWN_GROUP = {DIAG_RULE_HIERARCHY, "mentions of unknown groups",
                                       "take it out, or add its definition"};
static const GameRule EMPTY = {DIAG_EMPTY_GROUP, "empty groups",
                               "give it members, or delete it with the scripts that name it"};

// Each level has its own, so that a breach of the import on one hides no new one on another.
static GameRule level_rule(const GroupCheck *level, const char *things, const char *hint) {
    return (GameRule){DIAG_RULE_HIERARCHY,
                      string_format(level->map->job->arena, "%s %s", things, level->title), hint};
}

GroupCheck group_check_begin(ModMap *map, const char *title, const GroupCheck *below,
                             uint32_t holds) {
    Arena *arena = map->job->arena;
    return (GroupCheck){map, title, below, holds, .by_name.arena = arena, .group_of.arena = arena};
}

static const char *titled(const ModMap *map, const char *title, const char *name) {
    return string_format(map->job->arena, "the %s %s", title, name);
}

uint32_t group_check_add(GroupCheck *level, const char *name, Where where) {
    ModMap *map = level->map;
    uint32_t group = table_add(&level->by_name, slice_of(name), level->groups.count);
    if (group == level->groups.count) {
        PUSH(map->job->arena, level->groups, (ListedGroup){name, .where = where});
    } else {
        const char *subject = titled(map, level->title, name);
        rule_breach(&map->check, &NAMED_TWICE, subject, where, "%s is defined at %s too", subject,
                    where_from(map->job->arena, where, level->groups.items[group].where));
    }
    return group;
}

static uint32_t kinds_of(const GroupCheck *level, uint32_t member) {
    const ModMap *map = level->map;
    return level->below                      ? level->below->groups.items[member].kinds
           : mod_map_is_painted(map, member) ? 1U << mod_map_source(map, member)->kind
                                             : 0;
}

static uint32_t member_count(const GroupCheck *level) {
    return level->below ? level->below->groups.count : level->map->table.rows.count;
}

// The message follows the member's name.
static void member_breach(const GroupCheck *level, GameRule rule, uint32_t member, Where where,
                          const char *message) {
    ModMap *map = level->map;
    if (level->below) {
        const char *name =
            titled(map, level->below->title, level->below->groups.items[member].name);
        rule_breach(&map->check, &rule, name, where, "%s %s", name, message);
    } else {
        mod_map_breach(map, &rule, member, where, "%s", message);
    }
}

static uint32_t find_member(const GroupCheck *level, uint32_t group, const char *word,
                            Where where) {
    ModMap *map = level->map;
    const GroupCheck *below = level->below;
    uint32_t member =
        below ? table_get(&below->by_name, slice_of(word)) : game_table_find(&map->table, word);
    if (member != NONE) {
        return member;
    }
    const char *holder = titled(map, level->title, level->groups.items[group].name);
    if (!below) {
        check_reference(map, holder, word, where);
    } else if (below->groups.count) {
        const char *name = titled(map, below->title, word);
        rule_breach(&map->check, &UNKNOWN_GROUP, name, where, "%s names %s, which is not defined",
                    holder, name);
    }
    return NONE;
}

void group_check_member(GroupCheck *level, uint32_t group, const char *word, Where where) {
    Arena *arena = level->map->job->arena;
    ListedGroup *listed = &level->groups.items[group];
    listed->lists_any = true;
    uint32_t member = find_member(level, group, word, where);
    uint32_t first = group_check_holder(level, member);
    if (member == NONE || first == group) {
        return;
    }
    if (first != NONE) {
        const ListedGroup *other = &level->groups.items[first];
        member_breach(level, level_rule(level, "in a second", "take it out of one"), member, where,
                      string_format(arena, "is in the %s %s, and in %s too, at %s", level->title,
                                    listed->name, other->name,
                                    where_from(arena, where, other->where)));
        return;
    }
    table_add_number(&level->group_of, member, group);
    PUSH(arena, listed->members, member);
    listed->kinds |= kinds_of(level, member);
    if (!level->below && kinds_of(level, member) & ~level->holds) {
        member_breach(level, level_rule(level, "of a kind that has no", "take it out"), member,
                      where,
                      string_format(arena, "is %s, and is in the %s %s",
                                    KIND_NAMES[mod_map_source(level->map, member)->kind],
                                    level->title, listed->name));
    }
}

static void check_words(GroupCheck *level, uint32_t group, Script words, const char *other) {
    FOR_EACH (word, words) {
        if (script_is_bare(word) && !string_equal(word->name, other)) {
            group_check_member(level, group, word->name, word->where);
        }
    }
}

void group_check_members(GroupCheck *level, uint32_t group, Script words) {
    check_words(level, group, words, NULL);
}

void group_check_file(GroupCheck *level, const GameFile *file, const char *list,
                      const char *other) {
    FOR_EACH (block, file->script) {
        if (block->is_block && !(other && script_is_named(block, other))) {
            check_words(level, group_check_add(level, block->name, block->where),
                        list ? script_block(block->children, list) : block->children, other);
        }
    }
}

void group_check_cover(GroupCheck *level, uint32_t kinds) {
    const ModMap *map = level->map;
    GameRule rule = level_rule(level, "in no", "list it in one");
    for (uint32_t member = 0; level->groups.count && member < member_count(level); member++) {
        if (!(kinds_of(level, member) & kinds) || group_check_holder(level, member) != NONE) {
            continue;
        }
        if (level->below) {
            member_breach(level, rule, member, level->below->groups.items[member].where,
                          string_format(map->job->arena, "is in no %s", level->title));
        } else {
            member_breach(level, rule, member, mod_map_source(map, member)->where,
                          string_format(map->job->arena, "at %d,%d is in no %s",
                                        map->rows[member].first.x, map->rows[member].first.y,
                                        level->title));
        }
    }
}

bool group_check_is_whole(const GroupCheck *level, uint32_t kinds) {
    uint32_t unlisted = 0;
    for (uint32_t member = 0; member < member_count(level); member++) {
        unlisted += kinds_of(level, member) & kinds && group_check_holder(level, member) == NONE;
    }
    return level->groups.count && unlisted <= MAX(level->group_of.count, MOST_FORGOTTEN);
}

void group_check_empty(ModMap *map, const char *title, const char *name, Where where) {
    const char *subject = titled(map, title, name);
    if (map->job->is_importing || rule_was_breached(map->job, &EMPTY, subject) ||
        !diag_find(map->job->diags, DIAG_EMPTY_GROUP)) {
        rule_breach(&map->check, &EMPTY, subject, where, "%s is empty", subject);
    }
}
