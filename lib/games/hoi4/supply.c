// supply_nodes.txt and railways.txt. A generated map gets a first network, and one that a mod has
// is kept in one piece.
#include "games/hoi4/divisions.h"
#include "games/hoi4/hoi4.h"
#include "games/hoi4/railways.h"

// The largest passable province of each state.
static Indexes choose_hubs(GameExport *job) {
    Hoi4Divisions states = hoi4_divisions(job->mod, &job->table, HOI4_STATES);
    uint32_t *largest = arena_nones(job->arena, states.list.count);
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t state = states.of_row[job->row_of[i]];
        if (state != NONE && places[i].kind == KIND_LAND &&
            (largest[state] == NONE || places[i].pixels > places[largest[state]].pixels)) {
            largest[state] = i;
        }
    }
    Indexes hubs = {0};
    for (uint32_t i = 0; i < states.list.count; i++) {
        if (largest[i] != NONE) {
            PUSH(job->arena, hubs, job->row_of[largest[i]]);
        }
    }
    return hubs;
}

// `level id`. The node of a province that has retired goes to its heir, unless that has one; in an
// imported mod that is left to `check --fix`. One that has lost its land goes.
static void mend_nodes(const GameExport *job, GameFile *file) {
    Table taken = {.arena = job->arena};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 1; i < file->script.count; i++) {
            const ScriptEntry *id = &file->script.items[i];
            uint32_t row = hoi4_live_row(job, game_table_find(&job->table, id->name));
            bool is_stale = row != NONE && !string_equal(id->name, job->rows[row].word);
            if (row == NONE || is_stale != pass || id->where.line != id[-1].where.line) {
                continue;
            }
            bool is_land = !railways_avoid(job, row);
            if (is_land && job->came_from_game) {
                continue;
            }
            if (is_land && table_claim_number(&taken, row)) {
                game_file_replace(file, id->name_span, job->rows[row].word);
            } else if (is_stale || !is_land) {
                game_file_remove(file, game_file_lines(file, id->span));
            }
        }
    }
}

static const char *node_lines(const GameExport *job, Indexes hubs) {
    Text lines = {.arena = job->arena};
    FOR_VALUES (row, hubs) {
        text_addf(&lines, "1 %s\n", job->rows[row].word);
    }
    return text_slice(&lines).bytes;
}

// Files that are there may be the modder's work, even beside a generated map.
void hoi4_write_supply(GameExport *job) {
    GameFile *nodes = mod_script(job->mod, "map/supply_nodes.txt");
    GameFile *railways = mod_script(job->mod, "map/railways.txt");
    bool is_generated = !job->came_from_game;
    Indexes hubs = is_generated ? choose_hubs(job) : (Indexes){0};
    if (is_generated && (job->flags.force || !railways->script.count)) {
        game_file_begin(railways, railways_lay(job, hubs));
    } else if (railways->script.count && !job->is_importing) {
        railways_mend(job, railways);
    }
    if (is_generated && (job->flags.force || !nodes->script.count)) {
        game_file_begin(nodes, node_lines(job, hubs));
    } else if (!job->is_importing) {
        mend_nodes(job, nodes);
    }
}
