// Gathers a mod's groups and their members, and sums up what becomes of them.
#include "games/write/group_steps.h"

#include "ledger/slug.h"

const char *group_full_subject(const GroupLevel *level, const char *subject) {
    return string_format(level->tree->job->arena, "%s/%s", level->title, subject);
}

const char *group_member_subject(const GroupLevel *level, uint32_t member) {
    const GroupLevel *below = level->below;
    return below ? group_full_subject(below, below->groups.items[member].subject)
                 : level->tree->job->rows[member].subject;
}

bool group_was_imported(const GroupLevel *level, const char *subject) {
    const Baseline *baseline = level->tree->job->baseline;
    return baseline && baseline_imported(baseline, SAID_BY_MAP, group_full_subject(level, subject),
                                         GROUP_NAME_FIELD);
}

const char *group_at_import(const GroupLevel *level, uint32_t member) {
    const Baseline *baseline = level->tree->job->baseline;
    const char *subject = group_member_subject(level, member);
    return baseline ? baseline_imported(baseline, SAID_BY_MOD, subject, level->title) : NULL;
}

static uint32_t find_member(const GroupLevel *level, const ScriptEntry *word) {
    return !script_is_bare(word) ? NONE
           : level->below        ? table_get(&level->below->by_name, slice_of(word->name))
                                 : game_table_find(&level->tree->job->table, word->name);
}

void groups_begin(GroupLevel *level) {
    const GameExport *job = level->tree->job;
    const GroupLevel *below = level->below;
    level->by_name.arena = job->arena;
    for (uint32_t i = 0; i < (below ? below->groups.count : job->table.rows.count); i++) {
        uint32_t place = below ? below->groups.items[i].place : job->rows[i].location;
        place = export_tree_ancestor(level->tree, below ? below->level : LEVEL_LOCATION, place,
                                     level->level);
        if (place != NONE && job->came_from_game && export_is_made_up(job, level->level, place)) {
            place = NONE;
        }
        PUSH(job->arena, level->members, (GroupMember){place, .from = NONE, .to = NONE});
    }
}

void groups_add_listing(GroupLevel *level, uint32_t group, uint32_t member,
                        const ScriptEntry *entry) {
    GroupMember *listed = &level->members.items[member];
    if (listed->from == NONE) {
        listed->from = listed->to = level->groups.items[group].first;
    }
    PUSH(level->tree->job->arena, level->listings, (GroupListing){member, group, entry});
}

uint32_t groups_add(GroupLevel *level, ModGroup group) {
    const GameExport *job = level->tree->job;
    uint32_t index = level->groups.count;
    group.first = table_add(&level->by_name, slice_of(group.name), index);
    group.word = group.name;
    group.place = group.origin = NONE;
    PUSH(job->arena, level->groups, group);
    Script words = group.list ? group.list->children : (Script){0};
    FOR_EACH (word, words) {
        uint32_t member = find_member(level, word);
        if (member != NONE) {
            groups_add_listing(level, index, member, word);
        }
    }
    return index;
}

// The subject of a word that names nothing on the map. NULL if it does.
static const char *stray_subject(const GroupLevel *level, const ScriptEntry *word) {
    const GameExport *job = level->tree->job;
    const GroupLevel *below = level->below;
    uint32_t member = find_member(level, word);
    if (member != NONE) {
        uint32_t place = below ? below->groups.items[member].place : job->rows[member].location;
        return place == NONE ? group_member_subject(level, member) : NULL;
    }
    if (!script_is_bare(word) || !script_is_word(word->name)) {
        return NULL;
    }
    return below ? group_full_subject(below, slug_of(job->arena, word->name)) : word->name;
}

// A mod may list an id or a group that is not on the map. If a place gets that word later, the
// mention is not the modder's choice for it.
static void record_strays(const GroupLevel *level) {
    FOR_EACH (group, level->groups) {
        Script words = group->list ? group->list->children : (Script){0};
        FOR_EACH (word, words) {
            const char *subject = stray_subject(level, word);
            if (subject) {
                baseline_add(level->tree->job->baseline, SAID_BY_MOD, subject, level->title,
                             group->subject);
            }
        }
    }
}

// Returns, by group, whether a member leaves it.
static const bool *count_members(const GroupLevel *level) {
    const GameExport *job = level->tree->job;
    bool *has_lost = NEW(job->arena, bool, level->groups.count);
    FOR_EACH (group, level->groups) {
        group->first_listed = NONE;
    }
    FOR_EACH (listing, level->listings) {
        GroupMember *member = &level->members.items[listing->member];
        uint32_t group = level->groups.items[listing->group].first;
        bool stays = !member->leaves || group == member->to;
        member->joins &= group != member->to;
        has_lost[group] |= !stays;
        if (level->below && level->below->groups.items[listing->member].size &&
            member->to != NONE && level->groups.items[member->to].first_listed == NONE) {
            level->groups.items[member->to].first_listed = listing->member;
        }
        level->groups.items[group].size +=
            stays && (level->below ? level->below->groups.items[listing->member].size > 0
                                   : job->rows[listing->member].location != NONE);
    }
    for (uint32_t i = 0; i < (level->below ? level->members.count : job->order.count); i++) {
        uint32_t index = level->below ? i : job->order.items[i];
        const GroupMember *member = &level->members.items[index];
        if (member->joins) {
            PUSH(job->arena, level->groups.items[member->to].joining, index);
            level->groups.items[member->to].size++;
        }
    }
    return has_lost;
}

static void tell(const GameExport *job, const Diagnostics *found, const char *things,
                 const char *hint) {
    diag_append_capped(found, job->destination, things, job->diags);
    if (found->list.count) {
        diag_hint(job->diags, "%s", hint);
    }
}

static void report_empty(const GroupLevel *level, const bool *has_lost) {
    const GameExport *job = level->tree->job;
    Diagnostics found = {.arena = job->arena};
    for (uint32_t i = 0; i < level->groups.count; i++) {
        const ModGroup *group = &level->groups.items[i];
        if (!group->size && group->first == i && !group->is_new &&
            (has_lost[i] || group_was_imported(level, group->subject))) {
            diag_add(&found, job->limit_severity, DIAG_EMPTY_GROUP, group->entry->where,
                     "the %s %s is left with nothing on the map", level->title, group->word);
        }
    }
    tell(job, &found, "empty groups",
         "it stays, as scripts may name it; delete it with them, or give it members");
}

void groups_decide(GroupLevel *level) {
    GameExport *job = level->tree->job;
    GroupDecision decision = {level, job, arena_nones(job->arena, job->atlas.counts[level->level]),
                              .shut_out.arena = job->arena, .let_go.arena = job->arena};
    groups_match_places(&decision);
    if (job->is_importing) {
        record_strays(level);
    }
    groups_send_members(&decision);
    report_empty(level, count_members(level));
    tell(job, &decision.shut_out, "such members",
         "copy the game's file into the mod, and export again");
    tell(job, &decision.let_go, "such members", "give it one with `mapc edit move` or `group`");
}
