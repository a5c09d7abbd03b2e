// Hands a running game to a new text of its script. A slip in that text must cost no state.
#include "../cells.h"
#include "mapc/runtime/save.h"
#include "program.h"

#include <string.h>

#define DROP_BY_LOADING "; declare it again, or save the game and load that with this script"

static bool check_pool(const ScriptProgram *next, const ScriptProgram *old, uint32_t pool,
                       MapcFault *fault) {
    uint32_t table = mapc_schema_table(&next->schema, old->tables[pool].name);
    bool is_kept = table < next->schema.table_count;
    // A slot that was ever used must stay, or an entity that is gone could come back in it.
    const uint32_t *generations = pool_generations(old->state, old->state->now, pool);
    uint32_t needed = old->tables[pool].capacity;
    while (needed && !(is_kept ? generations[needed - 1] : generations[needed - 1] % 2)) {
        needed--;
    }
    if (needed <= (is_kept ? next->tables[table].capacity : 0)) {
        return true;
    }
    return is_kept
               ? mapc_raise(fault, MAPC_FAULT_INPUT,
                            "%s:%d: the pool \"%s\" has had an entity of number %u; give it at "
                            "least that capacity",
                            next->name, next->table_lines[table], old->tables[pool].name, needed)
               : mapc_raise(
                     fault, MAPC_FAULT_INPUT,
                     "%s:%d: the pool \"%s\" was declared here, and has entities" DROP_BY_LOADING,
                     next->name, old->table_lines[pool], old->tables[pool].name);
}

static bool has_values(const ScriptProgram *program, uint32_t index) {
    const MapcColumn *column = &program->columns[index];
    const uint8_t *cells = mapc_state_column(program->state, index);
    return !is_all_zero(cells,
                        mapc_state_rows(program->state, column->table) * cell_size(column->cell));
}

static bool check_column(const ScriptProgram *next, const ScriptProgram *old, uint32_t index,
                         MapcFault *fault) {
    const MapcColumn *column = &old->columns[index];
    const char *type = old->column_types[index].name;
    uint32_t table = mapc_schema_table(&next->schema, old->tables[column->table].name);
    uint32_t same = mapc_schema_column(&next->schema, table, column->name);
    if (same < next->schema.column_count) {
        return strcmp(next->column_types[same].name, type) == 0 ||
               mapc_raise(fault, MAPC_FAULT_INPUT,
                          "%s:%d: \"%s\" is of the type \"%s\" in the running game; keep that, "
                          "and give the new column another name",
                          next->name, next->column_lines[same], column->name, type);
    }
    return !has_values(old, index) ||
           mapc_raise(
               fault, MAPC_FAULT_INPUT,
               "%s:%d: the column \"%s\" was declared here, and holds values" DROP_BY_LOADING,
               next->name, old->column_lines[index], column->name);
}

static bool copy_game(ScriptProgram *next, const ScriptProgram *old, MapcFault *fault) {
    MapcState *state = mapc_state_convert(old->state, next->name, &next->schema, fault);
    bool copied = state && mapc__lua_play(next, state, fault);
    MapcCommands pending = mapc_sim_pending(old->sim);
    for (size_t i = 0; copied && i < pending.count; i++) {
        copied = mapc_sim_submit_payload(next->sim, pending.items[i],
                                         mapc_sim_payload_of(old->sim, &pending.items[i]), fault);
    }
    return copied;
}

// Most slips show in the first tick, and the game can then go on by its old rules.
static bool try_a_tick(ScriptProgram *next, const ScriptProgram *old, MapcFault *fault) {
    MapcScriptOptions options = next->options;
    next->options.print = NULL;
    bool works = copy_game(next, old, fault) && mapc__lua_tick(next, fault);
    next->options = options;
    return works;
}

bool mapc__lua_take_over(ScriptProgram *next, const ScriptProgram *old, MapcFault *fault) {
    bool fits = (strcmp(next->schema.game, old->schema.game) == 0 &&
                 next->schema.version >= old->schema.version) ||
                mapc_raise(fault, MAPC_FAULT_INPUT,
                           "%s:%d: the running game is \"%s\" of version %u; keep that name, and "
                           "that version or a later one",
                           next->name, next->name_line, old->schema.game, old->schema.version);
    for (uint32_t pool = FIRST_POOL; fits && pool < old->schema.table_count; pool++) {
        fits = check_pool(next, old, pool, fault);
    }
    for (uint32_t column = 0; fits && column < old->schema.column_count; column++) {
        fits = check_column(next, old, column, fault);
    }
    // A game that is stuck has nothing to lose, and its author may have added only a print.
    return fits && (old->stuck || try_a_tick(next, old, fault)) && copy_game(next, old, fault);
}
