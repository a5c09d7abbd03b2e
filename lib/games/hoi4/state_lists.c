// The files that list states: supply areas, airports.txt and rocketsites.txt.
#include "games/common/script_edit.h"
#include "games/hoi4/division_plan.h"

// From a state's id to its group.
static Table index_states(const DivisionPlan *plan) {
    Table by_id = {.arena = plan->job->arena};
    for (uint32_t i = 0; i < plan->level.groups.count; i++) {
        if (plan->divisions[i].id) {
            table_add_number(&by_id, plan->divisions[i].id, i);
        }
    }
    return by_id;
}

static uint32_t state_named(const Table *by_id, const ScriptEntry *word) {
    return table_get_number(by_id, cell_as_whole(slice_of(word->name), INT32_MAX));
}

// A new state joins the supply area of its origin.
static void follow_supply_areas(const DivisionPlan *plan, const Table *by_id) {
    Arena *arena = plan->job->arena;
    Strings *offspring = NEW(arena, Strings, plan->level.groups.count);
    for (uint32_t i = plan->old.list.count; i < plan->level.groups.count; i++) {
        uint32_t origin = plan->level.groups.items[i].origin;
        if (origin != NONE) {
            PUSH(arena, offspring[origin], string_format(arena, "%u", plan->divisions[i].id));
        }
    }
    GameFileList files = mod_scripts(plan->job->mod, "map/supplyareas");
    FOR_VALUES (file, files) {
        FOR_EACH (area, file->script) {
            const ScriptEntry *list = script_find(area->children, "states");
            Script words = list ? list->children : (Script){0};
            FOR_EACH (word, words) {
                uint32_t state = state_named(by_id, word);
                if (state != NONE && offspring[state].count) {
                    script_add_words(file, list, offspring[state]);
                    offspring[state].count = 0;
                }
            }
        }
    }
}

// `state = { province }`. A site whose province leaves goes to its heir there, or else to the
// state's largest.
static void follow_site(const DivisionPlan *plan, GameFile *file, const ScriptEntry *site,
                        uint32_t state) {
    const GameExport *job = plan->job;
    uint32_t largest = plan->divisions[state].largest;
    FOR_EACH (word, site->children) {
        uint32_t row = game_table_find(&job->table, word->name);
        if (row == NONE || !plan->level.members.items[row].leaves) {
            continue;
        }
        if (division_of_heir(plan, row) == state) {
            script_set_name(file, word, export_live_word(job, row));
        } else if (largest != NONE) {
            script_set_name(file, word, job->rows[largest].word);
        } else {
            script_remove(file, site);
        }
    }
}

// Newer versions of the game do without these files, so an imported mod is given none.
static void write_sites(const DivisionPlan *plan, const Table *by_id, const char *name) {
    const GameExport *job = plan->job;
    GameFile *file = mod_script(job->mod, name);
    if (job->came_from_game && !file->script.count) {
        return;
    }
    bool *is_listed = NEW(job->arena, bool, plan->level.groups.count);
    FOR_EACH (site, file->script) {
        uint32_t state = state_named(by_id, site);
        if (state != NONE) {
            is_listed[state] = true;
            follow_site(plan, file, site, state);
        }
    }
    Text lines = {.arena = job->arena};
    for (uint32_t i = 0; i < plan->level.groups.count; i++) {
        const ModGroup *group = &plan->level.groups.items[i];
        const PlannedDivision *state = &plan->divisions[i];
        bool is_due = group->joining.count == group->size || !job->came_from_game;
        if (is_due && !is_listed[i] && state->id && state->largest != NONE) {
            text_addf(&lines, "%u={%s }\n", state->id, job->rows[state->largest].word);
        }
    }
    if (!file->exists) {
        game_file_begin(file, text_slice(&lines).bytes);
    } else {
        game_file_append(file, text_slice(&lines).bytes);
    }
}

void state_write_lists(const DivisionPlan *states) {
    Table by_id = index_states(states);
    follow_supply_areas(states, &by_id);
    write_sites(states, &by_id, "map/airports.txt");
    write_sites(states, &by_id, "map/rocketsites.txt");
}
