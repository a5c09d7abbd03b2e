#include "games/hoi4/division_plan.h"

#include "os/file.h"

#define PART_ENDING "_other_part" // of a group's name, after the key of its area

const char *division_part_name(Arena *arena, const char *key) {
    return string_format(arena, "%s" PART_ENDING, key);
}

uint32_t division_place_on_map(const DivisionPlan *plan, uint32_t row, Level level) {
    return export_tree_ancestor(plan->level.tree, LEVEL_LOCATION, plan->job->rows[row].location,
                                level);
}

// A place that is renamed or rekeyed goes on as an heir that is born as it retires.
uint32_t division_place_of_key(const DivisionPlan *plan, const char *key) {
    const GameExport *job = plan->job;
    const Record *record = record_find(job->ledger, plan->form->level, key);
    while (record && record->heir != NONE && record->heir > record->index &&
           ledger_record(job->ledger, record->heir)->born == record->retired) {
        record = ledger_record(job->ledger, record->heir);
    }
    return record ? atlas_find(&job->atlas, record->level, record->key) : NONE;
}

static void add_group(DivisionPlan *plan, const Hoi4Division *division) {
    const GameExport *job = plan->job;
    const ScriptEntry *list = script_find(division->block->children, "provinces");
    const char *name = division->is_part ? division_part_name(job->arena, division->key)
                       : division->key   ? division->key
                                         : path_name(division->file->name);
    uint32_t group =
        groups_add(&plan->level, (ModGroup){name, division->file, division->block,
                                            .list = list && list->is_block ? list : NULL,
                                            .is_exact = division->is_marked});
    FOR_EACH (other, division->block->children) {
        Script words =
            other != list && script_is_named(other, "provinces") ? other->children : (Script){0};
        FOR_EACH (word, words) {
            uint32_t row = script_is_bare(word) ? game_table_find(&job->table, word->name) : NONE;
            if (row != NONE) {
                groups_add_listing(&plan->level, group, row, word);
            }
        }
    }
}

static PlannedDivision describe_old(const DivisionPlan *plan, uint32_t group) {
    const Hoi4Division *old = &plan->old.list.items[group];
    return (PlannedDivision){old->id,
                             old->file,
                             (uint32_t)(old->block - old->file->script.items),
                             old->is_part ? division_place_of_key(plan, old->key)
                                          : plan->level.groups.items[group].place,
                             old->key,
                             old->name_key,
                             old->is_part,
                             .largest = NONE};
}

// A part is asked for by name, so its group has no place.
static PlannedDivision describe_new(const DivisionPlan *plan, const ModGroup *group) {
    const GameExport *job = plan->job;
    Level level = plan->form->level;
    PlannedDivision division = {.place =
                                    division_place_on_map(plan, group->joining.items[0], level),
                                .is_part = group->place == NONE,
                                .largest = NONE};
    Slice name = slice_of(group->name);
    division.key =
        division.is_part
            ? slice_copy(job->arena, (Slice){name.bytes, name.size - strlen(PART_ENDING)})
            : job->atlas.places[level][group->place].key;
    return division;
}

static void describe_divisions(DivisionPlan *plan) {
    const GameExport *job = plan->job;
    const AtlasPlace *locations = job->atlas.places[LEVEL_LOCATION];
    plan->divisions = NEW(job->arena, PlannedDivision, plan->level.groups.count);
    for (uint32_t i = 0; i < plan->level.groups.count; i++) {
        const ModGroup *group = &plan->level.groups.items[i];
        plan->divisions[i] = group->is_new ? describe_new(plan, group) : describe_old(plan, i);
    }
    FOR_VALUES (row, job->order) {
        uint32_t group = plan->level.members.items[row].to;
        if (group == NONE || job->rows[row].location == NONE) {
            continue;
        }
        PlannedDivision *division = &plan->divisions[group];
        const AtlasPlace *place = &locations[job->rows[row].location];
        division->kinds[place->kind]++;
        if (kind_is_ground(place->kind) &&
            (division->largest == NONE ||
             place->pixels > locations[job->rows[division->largest].location].pixels)) {
            division->largest = row;
        }
    }
}

DivisionPlan *division_plan(const ExportTree *tree, const DivisionPlan *states) {
    GameExport *job = tree->job;
    Hoi4DivisionKind kind = states ? HOI4_REGIONS : HOI4_STATES;
    const Hoi4DivisionForm *form = &HOI4_DIVISION_FORMS[kind];
    DivisionPlan *plan = NEW(job->arena, DivisionPlan, 1);
    *plan = (DivisionPlan){job, kind, form, hoi4_divisions(job->mod, &job->table, kind),
                           .level = {tree, form->level, form->title, .list_name = "provinces"}};
    plan->level.is_closed = job->came_from_game && !plan->old.list.count;
    groups_begin(&plan->level);
    FOR_EACH (division, plan->old.list) {
        add_group(plan, division);
    }
    division_adjust_members(plan, states);
    groups_decide(&plan->level);
    describe_divisions(plan);
    return plan;
}
