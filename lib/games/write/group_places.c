// Which of a mod's groups stands for which place of the map.
#include "games/write/group_steps.h"

#include "ledger/slug.h"

static bool is_named(const Record *record) {
    return facts_own_name(&record->facts) || record->facts.match == MATCH_NAME;
}

// The same place under the key that it had before, or NULL. It got the new one from `mapc edit
// rekey`, or from a change in the sources, which retires the old one as the new one is born.
static const Record *earlier_record(const Ledger *ledger, const Record *record) {
    const Record *origin = record_find(ledger, record->level, record->facts.origin);
    bool is_renamed = origin && origin->retired == record->born && origin->heir == record->index &&
                      origin->index < record->index && is_named(origin) && is_named(record);
    return is_renamed || record_has_key_by_rekey(ledger, record) ? origin : NULL;
}

static const Record *later_record(const Ledger *ledger, const Record *record) {
    const Record *heir = record_or_null(ledger, record->heir);
    return heir && earlier_record(ledger, heir) == record ? heir : NULL;
}

// Where the mod has a group for both the old key and the new, they are two, and neither is renamed.
static bool has_group(const GroupLevel *level, const Record *record) {
    return table_get(&level->by_name, slice_of(record->key)) != NONE;
}

// The last record in that direction that one group stands for too.
static const Record *furthest_record(const GroupLevel *level, const Record *record,
                                     const Record *(*step)(const Ledger *, const Record *)) {
    const Ledger *ledger = level->tree->job->ledger;
    for (const Record *next; (next = step(ledger, record)) && !has_group(level, next);) {
        record = next;
    }
    return record;
}

// A place keeps its first key as its subject.
const char *group_subject_of_place(const GroupLevel *level, uint32_t place) {
    const GameExport *job = level->tree->job;
    const char *key = job->atlas.places[level->level][place].key;
    return furthest_record(level, record_find(job->ledger, level->level, key), earlier_record)->key;
}

static void take_place(const GroupDecision *decision, uint32_t index, uint32_t place,
                       bool has_other_key) {
    GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    ModGroup *group = &level->groups.items[index];
    decision->group_of[place] = index;
    group->place = place;
    SharedFact fact = {group_full_subject(level, group->subject), GROUP_NAME_FIELD,
                       job->atlas.places[level->level][place].key, group->name,
                       .where = group->entry->where};
    bool can_differ = level->goes_by_name && (job->baseline || has_other_key);
    if ((can_differ || job->is_importing) && export_is_due(job, fact)) {
        group->word = job->words[level->level][place];
    }
}

static void take_record(const GroupDecision *decision, uint32_t index, const Record *record) {
    const GroupLevel *level = decision->level;
    ModGroup *group = &level->groups.items[index];
    const Record *last = furthest_record(level, record, later_record);
    uint32_t place = atlas_find(&decision->job->atlas, last->level, last->key);
    if (place != NONE && decision->group_of[place] != NONE) {
        group->subject = group->name;
        return;
    }
    group->subject = furthest_record(level, record, earlier_record)->key;
    if (place != NONE) {
        take_place(decision, index, place, last != record);
    }
}

typedef enum { BY_ITS_KEY, BY_ITS_NAME, BY_ITS_SLUG, NAME_MATCH_COUNT } NameMatch;

static void match_names(const GroupDecision *decision) {
    const GameExport *job = decision->job;
    const GroupLevel *level = decision->level;
    Table named = {.arena = job->arena};
    FOR_RECORDS (record, job->ledger) {
        if (record->level == level->level && record->facts.name) {
            table_add(&named, slice_of(record->facts.name), record->index);
        }
    }
    bool *is_matched = NEW(job->arena, bool, level->groups.count);
    for (NameMatch match = 0; match < NAME_MATCH_COUNT; match++) {
        for (uint32_t i = 0; i < level->groups.count; i++) {
            ModGroup *group = &level->groups.items[i];
            if (is_matched[i] || group->first != i) {
                continue;
            }
            const char *key = match == BY_ITS_SLUG ? slug_of(job->arena, group->name) : group->name;
            const Record *record =
                match == BY_ITS_NAME ? record_or_null(job->ledger, table_get(&named, slice_of(key)))
                                     : record_find(job->ledger, level->level, key);
            if (record) {
                is_matched[i] = true;
                take_record(decision, i, record);
            } else if (match == BY_ITS_SLUG) {
                group->subject = key;
            }
        }
    }
}

// A group whose name the map does not know, which the modder or an export has made or renamed,
// stands for the place of its members if no other does.
static void match_members(const GroupDecision *decision) {
    const GroupLevel *level = decision->level;
    FOR_EACH (listing, level->listings) {
        uint32_t index = level->groups.items[listing->group].first;
        ModGroup *group = &level->groups.items[index];
        uint32_t place = level->members.items[listing->member].place;
        if (place != NONE && decision->group_of[place] == NONE && group->place == NONE &&
            !group->is_exact && !group_was_imported(level, group->subject) &&
            !record_find(decision->job->ledger, level->level, group->subject) &&
            !string_equal(group->subject, group_at_import(level, listing->member))) {
            group->subject = group_subject_of_place(level, place);
            take_place(decision, index, place, false);
        }
    }
}

void groups_match_places(const GroupDecision *decision) {
    const GroupLevel *level = decision->level;
    match_names(decision);
    if (decision->job->baseline && !decision->job->is_importing) {
        match_members(decision);
    }
    FOR_EACH (group, level->groups) {
        const ModGroup *first = &level->groups.items[group->first];
        group->subject = first->subject;
        group->place = first->place;
        group->word = first->word;
    }
}
