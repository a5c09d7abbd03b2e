// Where a member goes whose parent on the map is one that mapc made up. A mod gets such a parent
// only where none of its own groups serves.
#include "games/nested/nesting_steps.h"
#include "games/write/group_steps.h"
#include "games/write/location_search.h"
#include "ledger/slug.h"

// Fields of the baseline, for what a mod had wrong at the import, and is to keep: the anchor of a
// member that was in no group, and that a row was in an area of the other sort.
#define OUTSIDE_FIELD "outside"
#define MIXED_FIELD "mixed"

// In the stead of an anchor: the game has no group for the row's kind.
#define OTHER_KIND "?"

// The lowest named place above a member.
typedef struct {
    Level level;
    uint32_t place;      // or NONE
    const char *subject; // "-" for none
} Anchor;

typedef struct {
    const Nesting *nesting;
    GroupLevel *level;
    bool lists[2];          // whether the mod has any location that is not sea, and any that is
    LocationSearch *nearby; // likewise
} ParentChoice;

typedef struct {
    uint32_t index;
    GroupMember *member;
    const AtlasPlace *own;
    uint32_t parent; // on the map; NONE if that lacks the level
    Anchor anchor;
    bool had_group;  // on the map, at the import
    bool is_unmoved; // it was in no group then, and its anchor is the same
    bool may_enter;  // it is in no group, and has either lost one or has another anchor or kind
} LooseMember;

static bool is_sea(const GameExport *job, Level level, uint32_t place) {
    return job->atlas.places[level][place].kind == KIND_SEA;
}

static const char *noted(const GameExport *job, const char *subject, const char *field) {
    return job->baseline ? baseline_imported(job->baseline, SAID_BY_MOD, subject, field) : NULL;
}

void nesting_part_kinds(Nesting *nesting) {
    const GameExport *job = nesting->job;
    uint32_t *const *parents = nesting->tree.parents;
    for (uint32_t i = 0; job->baseline && i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t area = parents[LEVEL_PROVINCE][parents[LEVEL_LOCATION][i]];
        const char *subject = job->rows[job->rows[job->row_of[i]].model].subject;
        if (is_sea(job, LEVEL_AREA, area) == is_sea(job, LEVEL_LOCATION, i)) {
            continue;
        }
        if (job->is_importing) {
            baseline_add(job->baseline, SAID_BY_MOD, subject, MIXED_FIELD, "yes");
        } else if (!noted(job, subject, MIXED_FIELD)) {
            uint32_t own = parents[LEVEL_LOCATION][i] = job->atlas.places[LEVEL_LOCATION][i].parent;
            parents[LEVEL_PROVINCE][own] = job->atlas.places[LEVEL_PROVINCE][own].parent;
        }
    }
}

static Anchor anchor_above(const Nesting *nesting, Level level, uint32_t place) {
    while (place != NONE && level < nesting->top) {
        place = nesting->tree.parents[level++][place];
        if (place != NONE && !export_is_made_up(nesting->job, level, place)) {
            return (Anchor){level, place, group_subject_of_place(&nesting->levels[level], place)};
        }
    }
    return (Anchor){level, NONE, "-"};
}

static uint32_t place_of_group(const GroupLevel *level, uint32_t group) {
    const GameExport *job = level->tree->job;
    const char *name = level->groups.items[group].name;
    const Record *record = record_find(job->ledger, level->level, name);
    record = record ? record : record_find(job->ledger, level->level, slug_of(job->arena, name));
    record = record_rekeyed_to(job->ledger, record);
    return record ? atlas_find(&job->atlas, level->level, record->key) : NONE;
}

static bool minds_sea(const ParentChoice *choice) {
    return choice->nesting->form->keeps_sea_apart && choice->level->level <= LEVEL_AREA;
}

// Whether the map has nothing against a member's being in that place.
static bool serves(const ParentChoice *choice, const LooseMember *loose, uint32_t place) {
    const ExportTree *tree = &choice->nesting->tree;
    Level level = choice->level->level;
    if (place != NONE && minds_sea(choice) &&
        is_sea(tree->job, level, place) != (loose->own->kind == KIND_SEA)) {
        return false;
    }
    place = export_tree_ancestor(tree, level, place, loose->anchor.level);
    return loose->anchor.place == NONE || place == loose->anchor.place;
}

typedef struct {
    const ParentChoice *choice;
    bool is_sea;
} ListedSearch;

static bool is_listed_alike(const void *context, uint32_t location) {
    const ListedSearch *search = context;
    const Nesting *nesting = search->choice->nesting;
    const GameExport *job = nesting->job;
    return nesting->levels[LEVEL_PROVINCE].members.items[job->row_of[location]].from != NONE &&
           (!minds_sea(search->choice) || is_sea(job, LEVEL_LOCATION, location) == search->is_sea);
}

// The group of the nearest location that the mod lists, or NONE.
static uint32_t nearest_group(const ParentChoice *choice, const LooseMember *loose) {
    const Nesting *nesting = choice->nesting;

    ListedSearch search = {choice, loose->own->kind == KIND_SEA};
    if (!choice->lists[search.is_sea] && (minds_sea(choice) || !choice->lists[!search.is_sea])) {
        return NONE;
    }
    uint32_t index =
        nesting->job->row_of[location_search(&choice->nearby[search.is_sea], nesting->job,
                                             loose->own->center, is_listed_alike, &search)];
    for (Level level = LEVEL_PROVINCE; index != NONE && level <= choice->level->level; level++) {
        index = nesting->levels[level].members.items[index].from;
    }
    return index;
}

static void take_made_up(const LooseMember *loose) {
    loose->member->place = loose->parent;
    loose->member->named = loose->parent == NONE ? NO_CONTINENT : NULL;
}

static void place_listed(const ParentChoice *choice, const LooseMember *loose) {
    const GroupLevel *level = choice->level;
    GroupMember *member = loose->member;
    bool is_adrift = loose->had_group && loose->anchor.place == NONE;
    if (is_adrift && level->level > choice->nesting->form->needed) {
        member->is_outside = true;
    } else if (is_adrift || (!loose->is_unmoved &&
                             !serves(choice, loose, place_of_group(level, member->from)))) {
        take_made_up(loose);
    } else if (loose->had_group || !group_at_import(level, loose->index)) {
        member->named = level->groups.items[member->from].name;
    }
}

// If this changes nothing, groups_decide() sends it after its origin.
static void place_new(const ParentChoice *choice, const LooseMember *loose) {
    const GroupLevel *level = choice->level;
    const NestingForm *form = choice->nesting->form;
    uint32_t origin = level->below ? level->below->groups.items[loose->index].origin
                                   : level->tree->job->rows[loose->index].origin;
    const GroupMember *model = origin == NONE ? NULL : &level->members.items[origin];
    bool is_needed = level->level <= form->needed;
    bool has_model = model && model->from != NONE;
    // The base game may have the titles of an origin that the mod does not list.
    if (!has_model && loose->anchor.place == NONE &&
        (!is_needed || (model && !level->below && form->only_land))) {
        return;
    }
    uint32_t home = has_model ? model->from : nearest_group(choice, loose);
    uint32_t place = home == NONE                        ? NONE
                     : has_model && model->place != NONE ? model->place
                                                         : place_of_group(level, home);
    if (home == NONE || !serves(choice, loose, place)) {
        take_made_up(loose);
    } else if (!has_model) {
        loose->member->named = level->groups.items[home].name;
    }
}

static bool wants_group(const GroupLevel *level, const LooseMember *loose) {
    const GameExport *job = level->tree->job;
    return level->below ? level->below->groups.items[loose->index].is_new
                        : job->rows[loose->index].is_new || loose->may_enter || job->flags.mend;
}

static void place_member(const ParentChoice *choice, LooseMember *loose) {
    const GroupLevel *level = choice->level;
    const GameExport *job = level->tree->job;
    const char *subject = group_member_subject(level, loose->index);
    const char *outside = noted(job, subject, OUTSIDE_FIELD);
    bool is_listed = loose->member->from != NONE;
    loose->anchor = anchor_above(choice->nesting, level->level, loose->parent);
    loose->is_unmoved = string_equal(outside, loose->anchor.subject);
    loose->had_group =
        job->baseline && baseline_imported(job->baseline, SAID_BY_MAP, subject, level->title);
    loose->may_enter = !is_listed && !loose->is_unmoved && (outside || loose->had_group);
    if (job->is_importing) {
        if (!is_listed) {
            baseline_add(job->baseline, SAID_BY_MOD, subject, OUTSIDE_FIELD, loose->anchor.subject);
        }
    } else if (is_listed) {
        place_listed(choice, loose);
    } else if (wants_group(level, loose)) {
        place_new(choice, loose);
    } else if (loose->may_enter && loose->anchor.place != NONE) {
        take_made_up(loose);
    }
}

// A row of a kind that the game has no group for keeps one only while the map has it there.
static void leave_outside(const GameExport *job, GroupMember *member, uint32_t row) {
    member->is_outside = true;
    member->place = member->from == NONE ? NONE : member->place;
    if (job->is_importing && member->from == NONE) {
        baseline_add(job->baseline, SAID_BY_MOD, job->rows[row].subject, OUTSIDE_FIELD, OTHER_KIND);
    }
}

// The map lets lakes and seas share an area.
static void keep_sea_apart(const GameExport *job, const LooseMember *loose) {
    GroupMember *member = loose->member;
    uint32_t area = loose->own->parent;
    if (member->place == area && is_sea(job, LEVEL_AREA, area) != (loose->own->kind == KIND_SEA)) {
        member->place = NONE;
        member->named = string_format(job->arena, "%s_%s", job->words[LEVEL_AREA][area],
                                      KIND_NAMES[loose->own->kind]);
    }
}

static ParentChoice choice_begin(const Nesting *nesting, GroupLevel *level) {
    const GameExport *job = nesting->job;
    ParentChoice choice = {nesting, .level = level, .nearby = NEW(job->arena, LocationSearch, 2)};
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        choice.lists[is_sea(job, LEVEL_LOCATION, i)] |=
            nesting->levels[LEVEL_PROVINCE].members.items[job->row_of[i]].from != NONE;
    }
    return choice;
}

void nesting_choose_parents(Nesting *nesting, GroupLevel *level) {
    const GameExport *job = nesting->job;
    ParentChoice choice = choice_begin(nesting, level);
    Level below = level->level - 1;
    for (uint32_t i = 0; i < level->members.count; i++) {
        GroupMember *member = &level->members.items[i];
        uint32_t place = nesting_place(nesting, below, i);
        if (place == NONE ||
            (level->below ? level->below->groups.items[i].first != i : job->rows[i].is_padding)) {
            continue;
        }
        LooseMember loose = {i, member, &job->atlas.places[below][place],
                             .parent = nesting->tree.parents[below][place]};
        if (!level->below && (!nesting_takes_row(job, nesting->form, i) ||
                              (nesting->has_modders_block && nesting->has_modders_block[i]))) {
            leave_outside(job, member, i);
        } else if (nesting->is_whole) {
            take_made_up(&loose);
        } else if (member->place == NONE) {
            place_member(&choice, &loose);
        }
        if (level->level == LEVEL_AREA && nesting->form->keeps_sea_apart) {
            keep_sea_apart(job, &loose);
        }
    }
}
