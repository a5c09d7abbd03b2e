// Which group each member is to be in.
#include "games/write/group_steps.h"

#include "ledger/slug.h"

// What a member is, be it a row or a group.
typedef struct {
    uint32_t index;
    const char *subject, *title;
    bool is_on_map, is_gone;
    bool is_new, is_added; // since the import; by this export
    uint32_t origin;       // a member, or NONE
} MemberFacts;

static MemberFacts member_facts(GroupDecision *decision, uint32_t member) {
    const GroupLevel *level = decision->level;
    MemberFacts facts = {member, .subject = group_member_subject(level, member)};
    if (level->below) {
        const ModGroup *group = &level->below->groups.items[member];
        facts.title = group->word;
        facts.is_on_map = group->place != NONE && group->first == member;
        facts.is_new = !group_was_imported(level->below, group->subject);
        facts.is_added = group->is_new;
        facts.origin = group->origin;
    } else {
        const ExportRow *row = &level->tree->job->rows[member];
        facts.title = row->word;
        facts.is_on_map = row->location != NONE && !row->is_padding;
        facts.is_gone = row->is_gone;
        facts.is_new = row->is_new;
        facts.is_added = row->is_added;
        facts.origin = group_origin_of_row(decision, member);
    }
    return facts;
}

static const char *subject_of(const GroupLevel *level, uint32_t group) {
    return group == NONE ? NULL : level->groups.items[group].subject;
}

static Where where_of(const GroupLevel *level, uint32_t group) {
    const ScriptEntry *entry = group == NONE ? NULL : level->groups.items[group].entry;
    return entry ? entry->where : (Where){.file = level->tree->job->destination};
}

static void note_export(const GameExport *job, const char *subject, const char *field,
                        const char *value) {
    if (job->baseline && !job->is_importing) {
        baseline_add(job->baseline, SAID_BY_EXPORT, subject, field, value);
    }
}

static bool was_exported(const GameExport *job, const char *subject, const char *field,
                         const char *value) {
    return job->baseline && baseline_was_exported(job->baseline, subject, field, value);
}

// The group that the map has a member in.
typedef struct {
    uint32_t group;      // NONE if the mod lacks it
    const char *subject; // NULL if there is none
} WantedGroup;

static WantedGroup wanted_group(const GroupDecision *decision, const GroupMember *member) {
    const GroupLevel *level = decision->level;
    if (!member->named && member->place == NONE) {
        return (WantedGroup){NONE, NULL};
    }
    uint32_t group = member->named ? table_get(&level->by_name, slice_of(member->named))
                                   : decision->group_of[member->place];
    return (WantedGroup){group, group != NONE   ? subject_of(level, group)
                                : member->named ? slug_of(decision->job->arena, member->named)
                                                : group_subject_of_place(level, member->place)};
}

static uint32_t make_group(const GroupDecision *decision, const GroupMember *member,
                           const char *subject) {
    const GameExport *job = decision->job;
    GroupLevel *level = decision->level;
    uint32_t place = member->named ? NONE : member->place;
    const char *word = member->named ? member->named : job->words[level->level][place];
    ModGroup group = {word,           .first = level->groups.count,
                      .place = place, .subject = subject,
                      .word = word,   .is_new = true,
                      .origin = NONE};
    PUSH(job->arena, level->groups, group);
    table_add(&level->by_name, slice_of(word), group.first);
    if (place != NONE) {
        const char *full = group_full_subject(level, subject);
        decision->group_of[place] = group.first;
        note_export(job, full, GROUP_NAME_FIELD, job->atlas.places[level->level][place].key);
        note_export(job, full, GROUP_NAME_FIELD, word);
    }
    return group.first;
}

static void send_member(GroupMember *member, uint32_t group) {
    member->to = group;
    member->leaves = true;
    member->joins = group != NONE;
}

static void tell_shut_out(GroupDecision *decision, const MemberFacts *facts) {
    const GroupLevel *level = decision->level;
    diag_warning(&decision->shut_out, DIAG_LEFT_FOR_PERSON, where_of(level, NONE),
                 "%s is not put in its %s, since the mod takes its %ss from the game", facts->title,
                 level->title, level->title);
}

// The field of the baseline that has the group to which a new member went with its origin, while
// the map had it in `wanted`.
static const char *instead_field(const GroupLevel *level, const char *wanted) {
    return string_format(level->tree->job->arena, "%s for %s", level->title,
                         wanted ? wanted : "none");
}

// The field that says that an export has given a new member its first group, or found none for it.
static const char *placed_field(const GroupLevel *level) {
    return string_format(level->tree->job->arena, "first %s", level->title);
}

// A new member goes where its origin is, also if the modder has moved that, unless the map or the
// modder has put it elsewhere. From then on each goes its own way.
static bool takes_after_origin(const GroupDecision *decision, const MemberFacts *facts) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    const GroupMember *member = &level->members.items[facts->index];
    if (facts->origin == NONE) {
        return false;
    }
    const GroupMember *origin = &level->members.items[facts->origin];
    bool is_beside = origin->place == member->place && string_equal(origin->named, member->named);
    bool is_unplaced = facts->is_added || (job->baseline && !was_exported(job, facts->subject,
                                                                          placed_field(level), ""));
    return is_unplaced && (is_beside || (member->place == NONE && !member->named)) &&
           string_equal(subject_of(level, member->from), group_at_import(level, facts->index));
}

static void join_origin(GroupDecision *decision, const MemberFacts *facts) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    GroupMember *member = &level->members.items[facts->index];
    uint32_t group = level->members.items[facts->origin].to;
    if (group == NONE && level->is_closed) {
        tell_shut_out(decision, facts);
        return;
    }
    send_member(member, group);
    const char *wanted = wanted_group(decision, member).subject;
    const char *joined = subject_of(level, member->to);
    note_export(job, facts->subject, level->title, joined);
    if (wanted && !string_equal(wanted, joined)) {
        note_export(job, facts->subject, level->title, wanted);
        note_export(job, facts->subject, instead_field(level, wanted), joined);
    }
}

// Where the map has no group for a member, only the baseline can tell that it had one.
static bool map_has_say(const GroupDecision *decision, const MemberFacts *facts,
                        const char *wanted) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    const char *listed_in = subject_of(level, level->members.items[facts->index].from);
    if (!job->came_from_game || job->is_importing) {
        return true;
    }
    if (wanted) {
        return !facts->is_new ||
               !was_exported(job, facts->subject, instead_field(level, wanted), listed_in);
    }
    return job->baseline && !facts->is_new &&
           (baseline_imported(job->baseline, SAID_BY_MAP, facts->subject, level->title) ||
            was_exported(job, facts->subject, level->title, listed_in));
}

static void follow_map(GroupDecision *decision, const MemberFacts *facts) {
    GroupLevel *level = decision->level;
    GroupMember *member = &level->members.items[facts->index];
    WantedGroup wanted = wanted_group(decision, member);
    SharedFact fact = {facts->subject,
                       level->title,
                       wanted.subject,
                       subject_of(level, member->from),
                       where_of(level, member->from == NONE ? wanted.group : member->from),
                       facts->title};
    if (!map_has_say(decision, facts, wanted.subject) || !export_is_due(decision->job, fact)) {
        return;
    }
    if (!wanted.subject && !member->is_outside) {
        diag_warning(&decision->let_go, DIAG_LEFT_FOR_PERSON, fact.where,
                     "%s leaves the %s %s, and the map names no other for it", facts->title,
                     level->title, level->groups.items[member->from].word);
    }
    if (wanted.subject && wanted.group == NONE) {
        if (level->is_closed) {
            tell_shut_out(decision, facts);
            return;
        }
        wanted.group = make_group(decision, member, wanted.subject);
    }
    ModGroup *joined = wanted.group == NONE ? NULL : &level->groups.items[wanted.group];
    if (joined && joined->is_new && joined->origin == NONE) {
        joined->origin = member->from != NONE || facts->origin == NONE
                             ? member->from
                             : level->members.items[facts->origin].from;
    }
    send_member(member, wanted.group);
}

static void decide_member(GroupDecision *decision, const MemberFacts *facts) {
    const GroupLevel *level = decision->level;
    GroupMember *member = &level->members.items[facts->index];
    if (facts->is_gone && member->from != NONE) {
        send_member(member, NONE);
    } else if (facts->is_on_map && takes_after_origin(decision, facts)) {
        join_origin(decision, facts);
    } else if (facts->is_on_map) {
        follow_map(decision, facts);
    }
    if (facts->origin != NONE && (member->to != NONE || !level->is_closed)) {
        note_export(decision->job, facts->subject, placed_field(level), "");
    }
}

// An origin is settled before what takes after it.
void groups_send_members(GroupDecision *decision) {
    enum { TURN_COUNT = 3 };
    const GroupLevel *level = decision->level;
    MemberFacts *facts = NEW(decision->job->arena, MemberFacts, level->members.count);
    for (uint32_t i = 0; i < level->members.count; i++) {
        facts[i] = member_facts(decision, i);
    }
    for (int turn = 0; turn < TURN_COUNT; turn++) {
        for (uint32_t i = 0; i < level->members.count; i++) {
            if (turn == (facts[i].origin == NONE ? 0 : facts[i].is_added ? 2 : 1)) {
                decide_member(decision, &facts[i]);
            }
        }
    }
}
