// The files of the states and the strategic regions, on the way out.
#include "base/sort.h"
#include "games/common/script_edit.h"
#include "games/entries/localisation.h"
#include "games/hoi4/division_plan.h"

// A mild year, for a region with no origin.
#define USUAL_WEATHER                                                                    \
    "weather = {\n\tperiod = {\n\t\tbetween = { 0.0 30.11 }\n"                           \
    "\t\ttemperature = { 5.0 25.0 }\n\t\tno_phenomenon = 0.7\n\t\train_light = 0.2\n"    \
    "\t\train_heavy = 0.1\n\t\tsnow = 0.0\n\t\tblizzard = 0.0\n\t\tarctic_water = 0.0\n" \
    "\t\tmud = 0.0\n\t\tsandstorm = 0.0\n\t\tmin_snow_level = 0.0\n\t}\n}\n"

enum { NEW_MANPOWER = 1000, LONGEST_KEY_IN_NAME = 60 };

// What a new state takes from its origin. People, resources and factories would be doubled.
static bool is_inherited(const ScriptEntry *entry) {
    static const char *const NAMES[] = {"state_category",
                                        "local_supplies",
                                        "buildings_max_level_factor",
                                        "owner",
                                        "controller",
                                        "add_core_of",
                                        "remove_core_of",
                                        "add_claim_by",
                                        "remove_claim_by",
                                        "set_demilitarized_zone",
                                        "infrastructure"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (entry->value && script_is_named(entry, NAMES[i])) {
            return true;
        }
    }
    return false;
}

static void inherit_entries(Text *text, const GameFile *file, Script entries) {
    FOR_EACH (entry, entries) {
        Text inner = {.arena = text->arena};
        if (is_inherited(entry)) {
            text_add(text, script_copy(file, entry, NULL));
        } else if (script_is_named(entry, "history") || script_is_named(entry, "buildings") ||
                   state_entry_is_dated(entry)) {
            inherit_entries(&inner, file, entry->children);
        }
        if (inner.size) {
            text_add(text, division_block(text->arena, entry->name, inner.bytes));
        }
    }
}

static void describe_state(Text *text, const PlannedDivision *state, const Hoi4Division *origin) {
    bool is_impassable = !state->kinds[KIND_LAND];
    text_addf(text, "manpower = %d\n%s", is_impassable ? 0 : NEW_MANPOWER,
              is_impassable ? "impassable = yes\n" : "");
    if (!origin || !script_value(origin->block->children, "state_category")) {
        text_addf(text, "state_category = %s\n", is_impassable ? "wasteland" : "rural");
    }
    if (origin) {
        inherit_entries(text, origin->file, origin->block->children);
    } else if (!is_impassable) {
        text_add(text, "history = {\n\tbuildings = {\n\t\tinfrastructure = 1\n\t}\n}\n");
    }
}

static const char *copy_or(const Hoi4Division *origin, const char *name, const char *usual) {
    const ScriptEntry *entry = origin ? script_find(origin->block->children, name) : NULL;
    return entry && !entry->is_open ? script_copy(origin->file, entry, NULL) : usual;
}

static void describe_region(Text *text, const PlannedDivision *region, const Hoi4Division *origin) {
    if (region->kinds[KIND_SEA]) {
        text_add(text, copy_or(origin, "naval_terrain", "naval_terrain = water_deep_ocean\n"));
    }
    text_add(text, copy_or(origin, "weather", USUAL_WEATHER));
}

// An empty file may be there to hide one of the game's, so no file is taken over.
static GameFile *begin_file(const DivisionPlan *plan, uint32_t id, const char *key,
                            const Hoi4Division *origin) {
    const GameExport *job = plan->job;
    const char *stem =
        string_format(job->arena, "%s/%u-%.*s", plan->form->folder, id, LONGEST_KEY_IN_NAME, key);
    GameFile *file = mod_script(job->mod, string_format(job->arena, "%s.txt", stem));
    for (uint32_t n = 2; file->exists; n++) {
        file = mod_script(job->mod, string_format(job->arena, "%s-%u.txt", stem, n));
    }
    const char *end = origin && strstr(origin->file->text.bytes, "\r\n") ? "\r\n" : "\n";
    game_file_begin(file, string_format(job->arena, "%s = {%s}%s", plan->form->block, end, end));
    return file;
}

// The usual key may be left in the mod from something else.
static const char *free_name_key(const DivisionPlan *plan, Localisation *names, uint32_t id) {
    const GameExport *job = plan->job;
    const char *key = string_format(job->arena, "%s%u", plan->form->name_key, id);
    while (job->came_from_game && localisation_has(names, key)) {
        key = string_format(job->arena, "%s_NEW", key);
    }
    return key;
}

static const Hoi4Division *origin_of(const DivisionPlan *plan, const ModGroup *group) {
    return group->origin < plan->old.list.count ? &plan->old.list.items[group->origin] : NULL;
}

static void write_new(DivisionPlan *plan, Localisation *names, uint32_t index) {
    GameExport *job = plan->job;
    const ModGroup *group = &plan->level.groups.items[index];
    PlannedDivision *division = &plan->divisions[index];
    const Hoi4Division *origin = origin_of(plan, group);
    division->name_key = free_name_key(plan, names, division->id);
    Text text = {.arena = job->arena};
    text_addf(&text, "%s%s\nid = %u\nname = \"%s\"\n",
              hoi4_division_mark(job->arena, plan->kind, division->id, division->is_part),
              division->key, division->id, division->name_key);
    script_write_list(&text, "provinces", groups_joining_words(&plan->level, group), 0);
    (plan->kind == HOI4_STATES ? describe_state : describe_region)(&text, division, origin);
    division->file = begin_file(plan, division->id, division->key, origin);
    script_add_lines(division->file, division->file->script.items, text.bytes);
    game_file_apply(division->file);
    if (job->came_from_game && plan->kind == HOI4_STATES) {
        text_addf(&job->notes, "State %u is new, for %s. Give it its manpower and buildings.\n",
                  division->id, division->key);
    }
}

static void follow_impassable(const DivisionPlan *plan, uint32_t index) {
    const ModGroup *group = &plan->level.groups.items[index];
    const uint32_t *kinds = plan->divisions[index].kinds;
    if (!kinds[KIND_LAND] == !kinds[KIND_IMPASSABLE]) {
        return;
    }
    const ScriptEntry *entry =
        group->is_new ? NULL : script_find(group->entry->children, "impassable");
    bool is_so =
        group->is_new ? kinds[KIND_IMPASSABLE] : hoi4_is_impassable(&plan->old.list.items[index]);
    SharedFact fact = {string_format(plan->job->arena, "state/%s", group->subject),
                       "kind",
                       kinds[KIND_IMPASSABLE] ? KIND_NAMES[KIND_IMPASSABLE] : NULL,
                       is_so ? KIND_NAMES[KIND_IMPASSABLE] : NULL,
                       group->is_new ? (Where){0} : (entry ? entry : group->entry)->where,
                       group->word};
    if (!export_is_due(plan->job, fact)) {
        return;
    }
    if (entry && is_so) {
        script_remove(group->file, entry);
    } else if (entry && entry->value) {
        script_set_value(group->file, entry, "yes");
    } else {
        script_add_lines(group->file, group->entry, "impassable = yes\n");
    }
}

// By id, so that a generated map's file of names is the same whichever of them are new.
static void write_names(const DivisionPlan *plan, Localisation *names) {
    const GameExport *job = plan->job;
    uint32_t count = plan->level.groups.count;
    uint64_t *ids = NEW(job->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = plan->divisions[i].id;
    }
    Indexes order = {sort_by_key(job->arena, ids, count), count, count};
    FOR_VALUES (index, order) {
        const PlannedDivision *division = &plan->divisions[index];
        const ModGroup *group = &plan->level.groups.items[index];
        const Hoi4Division *origin = origin_of(plan, group);
        const char *title = division->place == NONE
                                ? NULL
                                : localisation_title(job, plan->form->level, division->place);
        if (!script_is_word(division->name_key) || group->first != index) {
            continue;
        }
        if (!job->came_from_game && (title || group->is_exact)) {
            localisation_add(names, division->name_key, title ? title : division->key, NULL);
        } else if (group->is_new) {
            localisation_add(names, division->name_key, title, origin ? origin->name_key : NULL);
        } else if (title) {
            localisation_follow(names, division->name_key, title);
        }
    }
}

// The game wants ids without a gap. So where a mod has gaps, the game's own files fill them, and
// may go on beyond the mod's highest.
static void doubt_free_id(const DivisionPlan *plan, const PlannedDivision *first) {
    const GameExport *job = plan->job;
    Where where = {.file = first->file->path};
    if (first->id > plan->old.list.count + 1) {
        diag_warning(job->diags, DIAG_LEFT_FOR_PERSON, where,
                     "the mod has only %u of the %ss up to %u, so the game may have one with this "
                     "new id, %u",
                     plan->old.list.count, plan->form->title, first->id - 1, first->id);
        diag_hint(job->diags, "if it has, choose the id after its last, also in the comment here");
    }
    if (!first->file->target) {
        diag_warning(job->diags, DIAG_LEFT_FOR_PERSON, (Where){.file = job->destination},
                     "no %s is written, since this folder has no place for %s", plan->form->title,
                     plan->form->folder);
        diag_hint(job->diags, "give --to the top of the mod");
    }
}

static void write_level(DivisionPlan *plan, Localisation *names) {
    uint32_t last_id = 0;
    groups_edit_lists(&plan->level);
    for (uint32_t i = 0; i < plan->level.groups.count; i++) {
        const ModGroup *group = &plan->level.groups.items[i];
        PlannedDivision *division = &plan->divisions[i];
        if (group->is_new) {
            division->id = last_id + 1;
            write_new(plan, names, i);
        }
        last_id = MAX(last_id, division->id);
        if (plan->kind == HOI4_STATES && division->place != NONE && group->first == i) {
            follow_impassable(plan, i);
        }
    }
    write_names(plan, names);
    if (plan->level.groups.count > plan->old.list.count) {
        doubt_free_id(plan, &plan->divisions[plan->old.list.count]);
    }
}

void hoi4_write_divisions(GameExport *job) {
    ExportTree tree = export_tree_create(job);
    DivisionPlan *states = division_plan(&tree, NULL);
    DivisionPlan *regions = division_plan(&tree, states);
    Localisation names = {job, .topic = "states"};
    write_level(states, &names);
    write_level(regions, &names);
    state_write_lists(states);
    state_carry_entries(states);
    mod_apply(job->mod);
}
