// Where a member goes whose parent on the map is one that mapc made up. A mod gets such a parent
// only where none of its own groups serves.
#include "games/nested/nesting_steps.h"
#include "games/write/group_steps.h"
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
    bool lists[2]; // whether the mod has any location that is not sea, and any that is
} Housing;

typedef struct {
    uint32_t index;
    GroupMember *member;
    const AtlasPlace *own;
    uint32_t parent; // on the map; NONE if that lacks the level
    Anchor anchor;
    bool had_group;  // on the map, at the import
    bool is_unmoved; // it was in no group then, and its anchor is the same
    bool may_enter;  // it is in no group, and has either lost one or has another anchor or kind
} Lodger;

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

static bool minds_sea(const Housing *housing) {
    return housing->nesting->form->keeps_sea_apart && housing->level->level <= LEVEL_AREA;
}

// Whether the map has nothing against a lodger's being in that place.
static bool serves(const Housing *housing, const Lodger *lodger, uint32_t place) {
    const ExportTree *tree = &housing->nesting->tree;
    Level level = housing->level->level;
    if (place != NONE && minds_sea(housing) &&
        is_sea(tree->job, level, place) != (lodger->own->kind == KIND_SEA)) {
        return false;
    }
    place = export_tree_ancestor(tree, level, place, lodger->anchor.level);
    return lodger->anchor.place == NONE || place == lodger->anchor.place;
}

typedef struct {
    const Housing *housing;
    bool is_sea;
} LodgingSearch;

static bool can_host(const void *context, uint32_t location) {
    const LodgingSearch *search = context;
    const Nesting *nesting = search->housing->nesting;
    const GameExport *job = nesting->job;
    return nesting->levels[LEVEL_PROVINCE].members.items[job->row_of[location]].from != NONE &&
           (!minds_sea(search->housing) || is_sea(job, LEVEL_LOCATION, location) == search->is_sea);
}

// The group of the nearest location that the mod lists, or NONE.
static uint32_t nearest_group(const Housing *housing, const Lodger *lodger) {
    const Nesting *nesting = housing->nesting;
    const RunMap *owners = &nesting->job->atlas.owners;
    LodgingSearch search = {housing, lodger->own->kind == KIND_SEA};
    if (!housing->lists[search.is_sea] && (minds_sea(housing) || !housing->lists[!search.is_sea])) {
        return NONE;
    }
    Nearest nearest = {.run = NONE};
    for (int64_t radius = 32; nearest.run == NONE; radius *= 4) {
        nearest = runmap_nearest(owners, lodger->own->center, radius, can_host, &search);
    }
    uint32_t index = nesting->job->row_of[owners->runs.items[nearest.run].value];
    for (Level level = LEVEL_PROVINCE; index != NONE && level <= housing->level->level; level++) {
        index = nesting->levels[level].members.items[index].from;
    }
    return index;
}

static void take_made_up(const Lodger *lodger) {
    lodger->member->place = lodger->parent;
    lodger->member->named = lodger->parent == NONE ? NO_CONTINENT : NULL;
}

static void house_listed(const Housing *housing, const Lodger *lodger) {
    const GroupLevel *level = housing->level;
    GroupMember *member = lodger->member;
    bool is_adrift = lodger->had_group && lodger->anchor.place == NONE;
    if (is_adrift && level->level > housing->nesting->form->needed) {
        member->is_outside = true;
    } else if (is_adrift || (!lodger->is_unmoved &&
                             !serves(housing, lodger, place_of_group(level, member->from)))) {
        take_made_up(lodger);
    } else if (lodger->had_group || !group_at_import(level, lodger->index)) {
        member->named = level->groups.items[member->from].name;
    }
}

// If this changes nothing, groups_decide() sends it after its origin.
static void house_new(const Housing *housing, const Lodger *lodger) {
    const GroupLevel *level = housing->level;
    const NestingForm *form = housing->nesting->form;
    uint32_t origin = level->below ? level->below->groups.items[lodger->index].origin
                                   : level->tree->job->rows[lodger->index].origin;
    const GroupMember *model = origin == NONE ? NULL : &level->members.items[origin];
    bool is_needed = level->level <= form->needed;
    bool has_model = model && model->from != NONE;
    // The base game may have the titles of an origin that the mod does not list.
    if (!has_model && lodger->anchor.place == NONE &&
        (!is_needed || (model && !level->below && form->only_land))) {
        return;
    }
    uint32_t home = has_model ? model->from : nearest_group(housing, lodger);
    uint32_t place = home == NONE                        ? NONE
                     : has_model && model->place != NONE ? model->place
                                                         : place_of_group(level, home);
    if (home == NONE || !serves(housing, lodger, place)) {
        take_made_up(lodger);
    } else if (!has_model) {
        lodger->member->named = level->groups.items[home].name;
    }
}

static bool wants_group(const GroupLevel *level, const Lodger *lodger) {
    const GameExport *job = level->tree->job;
    return level->below ? level->below->groups.items[lodger->index].is_new
                        : job->rows[lodger->index].is_new || lodger->may_enter || job->flags.mend;
}

static void house(const Housing *housing, Lodger *lodger) {
    const GroupLevel *level = housing->level;
    const GameExport *job = level->tree->job;
    const char *subject = group_member_subject(level, lodger->index);
    const char *outside = noted(job, subject, OUTSIDE_FIELD);
    bool is_listed = lodger->member->from != NONE;
    lodger->anchor = anchor_above(housing->nesting, level->level, lodger->parent);
    lodger->is_unmoved = string_equal(outside, lodger->anchor.subject);
    lodger->had_group =
        job->baseline && baseline_imported(job->baseline, SAID_BY_MAP, subject, level->title);
    lodger->may_enter = !is_listed && !lodger->is_unmoved && (outside || lodger->had_group);
    if (job->is_importing) {
        if (!is_listed) {
            baseline_add(job->baseline, SAID_BY_MOD, subject, OUTSIDE_FIELD,
                         lodger->anchor.subject);
        }
    } else if (is_listed) {
        house_listed(housing, lodger);
    } else if (wants_group(level, lodger)) {
        house_new(housing, lodger);
    } else if (lodger->may_enter && lodger->anchor.place != NONE) {
        take_made_up(lodger);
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
static void keep_sea_apart(const GameExport *job, const Lodger *lodger) {
    GroupMember *member = lodger->member;
    uint32_t area = lodger->own->parent;
    if (member->place == area && is_sea(job, LEVEL_AREA, area) != (lodger->own->kind == KIND_SEA)) {
        member->place = NONE;
        member->named = string_format(job->arena, "%s_%s", job->words[LEVEL_AREA][area],
                                      KIND_NAMES[lodger->own->kind]);
    }
}

static Housing housing_create(const Nesting *nesting, GroupLevel *level) {
    const GameExport *job = nesting->job;
    Housing housing = {nesting, .level = level};
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        housing.lists[is_sea(job, LEVEL_LOCATION, i)] |=
            nesting->levels[LEVEL_PROVINCE].members.items[job->row_of[i]].from != NONE;
    }
    return housing;
}

void nesting_house_members(Nesting *nesting, GroupLevel *level) {
    const GameExport *job = nesting->job;
    Housing housing = housing_create(nesting, level);
    Level below = level->level - 1;
    for (uint32_t i = 0; i < level->members.count; i++) {
        GroupMember *member = &level->members.items[i];
        uint32_t place = nesting_place(nesting, below, i);
        if (place == NONE ||
            (level->below ? level->below->groups.items[i].first != i : job->rows[i].is_padding)) {
            continue;
        }
        Lodger lodger = {i, member, &job->atlas.places[below][place],
                         .parent = nesting->tree.parents[below][place]};
        if (!level->below && (!nesting_takes_row(job, nesting->form, i) ||
                              (nesting->is_housed && nesting->is_housed[i]))) {
            leave_outside(job, member, i);
        } else if (nesting->is_whole) {
            take_made_up(&lodger);
        } else if (member->place == NONE) {
            house(&housing, &lodger);
        }
        if (level->level == LEVEL_AREA && nesting->form->keeps_sea_apart) {
            keep_sea_apart(job, &lodger);
        }
    }
}
