// Which of a mod's groups stands for which place, and where each member goes.
#include "games/write/groups.h"

#include "ledger/slug.h"

// Of a fact: what a group is called. It is in the baseline for each that held a place at the
// import.
#define NAME_FIELD "name"

typedef struct {
    GroupLevel *level;
    GameExport *job;
    uint32_t *group_of; // by place
    bool *has_lost;     // by group of the mod
    Diagnostics found;
} GroupDecision;

// What a member is, be it a row or a group.
typedef struct {
    const char *subject, *title;
    bool is_on_map, is_gone;
    bool is_new, is_added; // since the import; by this export
    uint32_t origin;       // a member, or NONE
} MemberFacts;

static const Record *record_of_place(const GameExport *job, Level level, uint32_t place) {
    return record_find(job->ledger, level, job->atlas.places[level][place].key);
}

// A place keeps its first key as its subject.
static const char *first_key(const GameExport *job, const Record *record) {
    while (record_has_key_by_rekey(job->ledger, record)) {
        record = record_find(job->ledger, record->level, record->facts.origin);
    }
    return record->key;
}

static const char *full_subject(const GroupLevel *level, const char *subject) {
    return string_format(level->tree->job->arena, "%s/%s", level->title, subject);
}

static bool was_imported(const GroupLevel *level, const char *subject) {
    const Baseline *baseline = level->tree->job->baseline;
    return baseline &&
           baseline_imported(baseline, SAID_BY_MAP, full_subject(level, subject), NAME_FIELD);
}

static const char *group_at_import(const GroupLevel *level, const char *member) {
    const Baseline *baseline = level->tree->job->baseline;
    return baseline ? baseline_imported(baseline, SAID_BY_MOD, member, level->title) : NULL;
}

static MemberFacts member_facts(const GroupLevel *level, uint32_t member) {
    const GroupLevel *below = level->below;
    if (!below) {
        const ExportRow *row = &level->tree->job->rows[member];
        return (MemberFacts){row->subject, row->word,   row->location != NONE && !row->is_padding,
                             row->is_gone, row->is_new, row->is_added,
                             row->origin};
    }
    const ModGroup *group = &below->groups.items[member];
    return (MemberFacts){full_subject(below, group->subject),
                         group->word,
                         .is_on_map = group->place != NONE && group->first == member,
                         .is_new = !was_imported(below, group->subject),
                         .is_added = group->is_new,
                         .origin = group->origin};
}

void groups_begin(GroupLevel *level) {
    const GameExport *job = level->tree->job;
    const GroupLevel *below = level->below;
    level->by_name.arena = job->arena;
    for (uint32_t i = 0; i < (below ? below->groups.count : job->table.rows.count); i++) {
        uint32_t place = below ? below->groups.items[i].place : job->rows[i].location;
        for (Level at = below ? below->level : LEVEL_LOCATION; place != NONE && at < level->level;
             at++) {
            place = level->tree->parents[at][place];
        }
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
        uint32_t member = !script_is_bare(word) ? NONE
                          : level->below ? table_get(&level->below->by_name, slice_of(word->name))
                                         : game_table_find(&job->table, word->name);
        if (member != NONE) {
            groups_add_listing(level, index, member, word);
        }
    }
    return index;
}

static void follow_key(const GroupDecision *decision, ModGroup *group, const Record *record) {
    GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    const char *key = job->atlas.places[level->level][group->place].key;
    SharedFact fact = {full_subject(level, group->subject), NAME_FIELD, key, group->name,
                       .where = group->entry->where};
    bool can_differ = level->goes_by_name && (job->baseline || record_is_rekeyed(record));
    if ((can_differ || job->is_importing) && export_is_due(job, fact)) {
        group->word = job->words[level->level][group->place];
    }
}

static void take_record(const GroupDecision *decision, uint32_t index, const Record *record) {
    const GameExport *job = decision->job;
    ModGroup *group = &decision->level->groups.items[index];
    const Record *live = record_rekeyed_to(job->ledger, record);
    uint32_t place = atlas_find(&job->atlas, live->level, live->key);
    bool is_taken = place != NONE && decision->group_of[place] != NONE;
    group->subject = is_taken ? group->name : first_key(job, record);
    if (place != NONE && !is_taken) {
        decision->group_of[place] = index;
        group->place = place;
        follow_key(decision, group, record);
    }
}

// By key, then by the name that a key was made from. A made-up key may be a group's name by chance.
static void match_names(const GroupDecision *decision) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    Table named = {.arena = job->arena};
    FOR_RECORDS (record, job->ledger) {
        if (record->level == level->level && record->facts.name) {
            table_add(&named, slice_of(record->facts.name), record->index);
        }
    }
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < level->groups.count; i++) {
            ModGroup *group = &level->groups.items[i];
            if (group->subject || group->first != i) {
                continue;
            }
            const char *key = pass == 2 ? slug_of(job->arena, group->name) : group->name;
            const Record *record =
                pass == 1 ? record_or_null(job->ledger, table_get(&named, slice_of(group->name)))
                          : record_find(job->ledger, level->level, key);
            if (record) {
                take_record(decision, i, record);
            } else if (pass == 2) {
                group->subject = key;
            }
        }
    }
}

// A group whose name the map does not know, which the modder or an export has made or renamed,
// stands for the place of its members if no other does.
static void match_members(const GroupDecision *decision) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    FOR_EACH (listing, level->listings) {
        uint32_t index = level->groups.items[listing->group].first;
        ModGroup *group = &level->groups.items[index];
        uint32_t place = level->members.items[listing->member].place;
        if (place != NONE && decision->group_of[place] == NONE && group->place == NONE &&
            !job->is_importing && job->baseline && !was_imported(level, group->subject) &&
            !record_find(job->ledger, level->level, group->subject) &&
            !string_equal(group->subject,
                          group_at_import(level, member_facts(level, listing->member).subject))) {
            decision->group_of[place] = index;
            group->place = place;
            group->subject = first_key(job, record_of_place(job, level->level, place));
        }
    }
}

// A mod may list an id that is not on the map. If a location gets it later, that mention is not
// the modder's choice for it.
static void record_strays(const GroupLevel *level) {
    const GameExport *job = level->tree->job;
    FOR_EACH (group, level->groups) {
        Script words = group->list ? group->list->children : (Script){0};
        FOR_EACH (word, words) {
            uint32_t row = game_table_find(&job->table, word->name);
            if (script_is_bare(word) && script_is_word(word->name) &&
                (row == NONE || job->rows[row].location == NONE)) {
                baseline_add(job->baseline, SAID_BY_MOD,
                             row == NONE ? word->name : job->rows[row].subject, level->title,
                             group->subject);
            }
        }
    }
}

static const char *subject_of(const GroupLevel *level, uint32_t group) {
    return group == NONE ? NULL : level->groups.items[group].subject;
}

static void note_export(const GameExport *job, const char *subject, const char *field,
                        const char *value) {
    if (job->baseline && !job->is_importing) {
        baseline_add(job->baseline, SAID_BY_EXPORT, subject, field, value);
    }
}

static uint32_t make_group(const GroupDecision *decision, uint32_t place, const char *named) {
    const GameExport *job = decision->job;
    GroupLevel *level = decision->level;
    const char *word = named ? named : job->words[level->level][place];
    const Record *record = named ? NULL : record_of_place(job, level->level, place);
    ModGroup group = {word,
                      .first = level->groups.count,
                      .place = named ? NONE : place,
                      .subject = named ? named : first_key(job, record),
                      .word = word,
                      .is_new = true,
                      .origin = NONE};
    PUSH(job->arena, level->groups, group);
    table_add(&level->by_name, slice_of(word), group.first);
    if (record) {
        decision->group_of[place] = group.first;
        note_export(job, full_subject(level, group.subject), NAME_FIELD, record->key);
    }
    return group.first;
}

static void send_member(GroupMember *member, uint32_t group) {
    member->to = group;
    member->leaves = true;
    member->joins = group != NONE;
}

static Where where_of(const GroupLevel *level, uint32_t group) {
    const ModGroup *listed = group < level->groups.count ? &level->groups.items[group] : NULL;
    return listed && listed->entry ? listed->entry->where
                                   : (Where){.file = level->tree->job->destination};
}

static void follow_map(GroupDecision *decision, GroupMember *member, MemberFacts facts) {
    GameExport *job = decision->job;
    GroupLevel *level = decision->level;
    const GroupMember *origin = facts.origin == NONE ? NULL : &level->members.items[facts.origin];
    uint32_t group = member->named           ? table_get(&level->by_name, slice_of(member->named))
                     : member->place != NONE ? decision->group_of[member->place]
                                             : NONE;
    const char *wanted = group != NONE   ? subject_of(level, group)
                         : member->named ? member->named
                         : member->place != NONE
                             ? first_key(job, record_of_place(job, level->level, member->place))
                             : NULL;
    // What is split off goes with its origin, also where the mod has that in another group.
    if (origin && !level->below && origin->place == member->place &&
        string_equal(origin->named, member->named)) {
        group = origin->to;
        wanted = subject_of(level, group);
    }
    SharedFact fact = {facts.subject,
                       level->title,
                       wanted,
                       subject_of(level, member->from),
                       where_of(level, member->from == NONE ? group : member->from),
                       facts.title};
    if (!export_is_due(job, fact)) {
        return;
    }
    if (wanted && group == NONE && level->is_closed) {
        diag_warning(&decision->found, DIAG_LEFT_FOR_PERSON, fact.where,
                     "%s is not put in the %s %s, since the mod takes that file from the game",
                     facts.title, level->title, wanted);
        return;
    }
    group = wanted && group == NONE ? make_group(decision, member->place, member->named) : group;
    ModGroup *joined = group == NONE ? NULL : &level->groups.items[group];
    if (joined && joined->is_new && joined->origin == NONE) {
        joined->origin = member->from != NONE || !origin ? member->from : origin->from;
    }
    send_member(member, group);
}

static void decide_member(GroupDecision *decision, uint32_t index) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    GroupMember *member = &level->members.items[index];
    MemberFacts facts = member_facts(level, index);
    // Where the map has no group for it, only the baseline can tell that it had one.
    bool map_has_say = member->place != NONE || member->named || !job->came_from_game ||
                       (job->baseline && !facts.is_new);
    if (facts.is_on_map && map_has_say) {
        follow_map(decision, member, facts);
    } else if (facts.is_gone && member->from != NONE) {
        send_member(member, NONE);
        note_export(job, facts.subject, level->title, NULL);
    } else if (facts.is_on_map && facts.is_added && facts.origin != NONE &&
               string_equal(subject_of(level, member->from),
                            group_at_import(level, facts.subject))) {
        send_member(member, level->members.items[facts.origin].to);
        note_export(job, facts.subject, level->title, subject_of(level, member->to));
    }
}

static void count_members(const GroupDecision *decision) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    FOR_EACH (listing, level->listings) {
        GroupMember *member = &level->members.items[listing->member];
        uint32_t group = level->groups.items[listing->group].first;
        bool stays = !member->leaves || group == member->to;
        member->joins &= group != member->to;
        decision->has_lost[group] |= !stays;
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
}

static void report_empty(const GroupDecision *decision) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    Diagnostics found = {.arena = job->arena};
    for (uint32_t i = 0; i < level->groups.count; i++) {
        const ModGroup *group = &level->groups.items[i];
        if (!group->size && group->first == i && !group->is_new &&
            (decision->has_lost[i] || was_imported(level, group->subject))) {
            diag_warning(&found, DIAG_EMPTY_GROUP, group->entry->where,
                         "the %s %s is left with nothing on the map", level->title, group->word);
        }
    }
    diag_append_capped(&found, job->destination, "empty groups", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "it stays, as scripts may name it; delete it with them, or give it "
                              "members");
    }
}

void groups_decide(GroupLevel *level) {
    GameExport *job = level->tree->job;
    GroupDecision decision = {level,
                              job,
                              arena_nones(job->arena, job->atlas.counts[level->level]),
                              NEW(job->arena, bool, level->groups.count),
                              {.arena = job->arena}};
    match_names(&decision);
    match_members(&decision);
    FOR_EACH (group, level->groups) {
        const ModGroup *first = &level->groups.items[group->first];
        group->subject = first->subject;
        group->place = first->place;
        group->word = first->word;
    }
    if (job->is_importing && !level->below) {
        record_strays(level);
    }
    // An origin is settled before what takes after it.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < level->members.count; i++) {
            uint32_t origin =
                level->below ? level->below->groups.items[i].origin : job->rows[i].origin;
            if ((origin != NONE) == pass) {
                decide_member(&decision, i);
            }
        }
    }
    count_members(&decision);
    report_empty(&decision);
    diag_append_capped(&decision.found, job->destination, "such members", job->diags);
    if (decision.found.list.count) {
        diag_hint(job->diags, "copy the game's file into the mod, and export again");
    }
}
