#include "cells.h"
#include "checksum.h"

#include <stdlib.h>
#include <string.h>

// A slot that has come this far is never used again, so no id can come back to life.
#define SPENT_GENERATION (UINT32_MAX - 1)

// Of each column: what malloc gives on 64-bit systems, and enough for any cell.
enum { ALIGNMENT = 16 };

uint32_t mapc_schema_table(const MapcSchema *schema, const char *name) {
    uint32_t table = 0;
    while (table < schema->table_count && strcmp(schema->tables[table].name, name) != 0) {
        table++;
    }
    return table;
}

uint32_t mapc_schema_column(const MapcSchema *schema, uint32_t table, const char *name) {
    for (uint32_t i = 0; i < schema->column_count; i++) {
        if (schema->columns[i].table == table && strcmp(schema->columns[i].name, name) == 0) {
            return i;
        }
    }
    return schema->column_count;
}

// Why not, or NULL.
static const char *check_column(const MapcSchema *schema, uint32_t index) {
    const MapcColumn *column = &schema->columns[index];
    if (!column->name || column->table >= schema->table_count || !cell_size(column->cell)) {
        return "lacks a name, a table or a type";
    }
    if (column->carry == MAPC_CARRY_ADD && column->cell > MAPC_CELL_I64) {
        return "is to be added up, but holds no numbers";
    }
    if (column->carry == MAPC_CARRY_SHARE && column->cell > MAPC_CELL_I64) {
        return "is to be divided, but holds no numbers";
    }
    if (mapc_schema_column(schema, column->table, column->name) < index) {
        return "has the name of an earlier one";
    }
    return NULL;
}

static bool check_schema(const MapcSchema *schema, MapcFault *fault) {
    if (!schema->game) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "the schema does not name its game");
    }
    for (uint32_t i = 0; i < schema->table_count; i++) {
        if (!schema->tables[i].name || mapc_schema_table(schema, schema->tables[i].name) < i) {
            return mapc_raise(fault, MAPC_FAULT_INPUT,
                              "the schema's table %u needs a name of its own", i);
        }
    }
    for (uint32_t i = 0; i < schema->column_count; i++) {
        const char *why = check_column(schema, i);
        if (why) {
            return mapc_raise(fault, MAPC_FAULT_INPUT, "the schema's column %u %s", i, why);
        }
    }
    return true;
}

static size_t reserve(uint64_t *size, uint32_t rows, size_t cell) {
    size_t offset = (size_t)*size;
    *size += ((uint64_t)rows * cell + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return offset;
}

static bool lay_out_state(MapcState *state) {
    const MapcSchema *schema = state->schema;
    uint64_t size = 0;
    for (uint32_t i = 0; i < schema->table_count; i++) {
        TableLayout *table = &state->tables[i];
        if (schema->tables[i].rows == MAPC_ROWS_ENTITIES) {
            table->rows = schema->tables[i].capacity;
            table->generations = reserve(&size, table->rows, sizeof(uint32_t));
        } else if (schema->tables[i].rows == MAPC_ROWS_LOCATIONS) {
            table->rows = mapc_count(state->pack, MAPC_LOCATION);
        } else {
            table->rows = 1;
        }
    }
    for (uint32_t i = 0; i < schema->column_count; i++) {
        const MapcColumn *column = &schema->columns[i];
        state->columns[i] =
            reserve(&size, state->tables[column->table].rows, cell_size(column->cell));
    }
    if (size >= SIZE_MAX) {
        return false;
    }
    state->size = (size_t)size;
    state->now = calloc(state->size + 1, 1);
    state->previous = calloc(state->size + 1, 1);
    return state->now && state->previous;
}

MapcState *mapc_state_create(const MapcPack *pack, const MapcSchema *schema, MapcFault *fault) {
    if (!check_schema(schema, fault)) {
        return NULL;
    }
    MapcState *state = malloc(sizeof *state);
    if (state) {
        *state =
            (MapcState){.pack = pack,
                        .schema = schema,
                        .tables = calloc((size_t)schema->table_count + 1, sizeof(TableLayout)),
                        .columns = calloc((size_t)schema->column_count + 1, sizeof(size_t)),
                        .leftovers = calloc((size_t)schema->column_count + 1, sizeof(int64_t))};
        if (state->tables && state->columns && state->leftovers && lay_out_state(state)) {
            return state;
        }
    }
    mapc_state_destroy(state);
    mapc_raise_memory(fault);
    return NULL;
}

void mapc_state_destroy(MapcState *state) {
    if (state) {
        free(state->tables);
        free(state->columns);
        free(state->leftovers);
        free(state->now);
        free(state->previous);
        free(state);
    }
}

const MapcPack *mapc_state_pack(const MapcState *state) {
    return state->pack;
}

uint32_t mapc_state_rows(const MapcState *state, uint32_t table) {
    return state->tables[table].rows;
}

uint64_t mapc_state_tick(const MapcState *state) {
    return state->tick;
}

void *mapc_state_column(MapcState *state, uint32_t column) {
    return state->now + state->columns[column];
}

const void *mapc_state_previous(const MapcState *state, uint32_t column) {
    return state->previous + state->columns[column];
}

void mapc_state_begin_tick(MapcState *state) {
    memcpy(state->previous, state->now, state->size);
    state->tick++;
}

void mapc__state_undo_tick(MapcState *state) {
    memcpy(state->now, state->previous, state->size);
    state->tick--;
    for (uint32_t i = 0; i < state->schema->table_count; i++) {
        state->tables[i].lowest_free = 0;
    }
}

uint64_t mapc_state_hash(const MapcState *state) {
    return XXH3_64bits_withSeed(state->now, state->size, state->tick);
}

static uint32_t pool_size(const MapcState *state, uint32_t table) {
    return state->schema->tables[table].rows == MAPC_ROWS_ENTITIES ? state->tables[table].rows : 0;
}

static void zero_row(MapcState *state, uint32_t table, uint32_t row) {
    for (uint32_t i = 0; i < state->schema->column_count; i++) {
        const MapcColumn *column = &state->schema->columns[i];
        size_t size = cell_size(column->cell);
        if (column->table == table) {
            memset(state->now + state->columns[i] + row * size, 0, size);
        }
    }
}

MapcEntity mapc_spawn(MapcState *state, uint32_t table) {
    uint32_t *generations = pool_generations(state, state->now, table);
    uint32_t *slot = &state->tables[table].lowest_free;
    for (; *slot < pool_size(state, table); ++*slot) {
        if (generations[*slot] % 2 == 0 && generations[*slot] != SPENT_GENERATION) {
            zero_row(state, table, *slot);
            return (MapcEntity){*slot, ++generations[*slot]};
        }
    }
    return (MapcEntity){0};
}

void mapc_despawn(MapcState *state, uint32_t table, MapcEntity entity) {
    if (!mapc_alive(state, table, entity)) {
        return;
    }
    pool_generations(state, state->now, table)[entity.slot] =
        entity.generation < SPENT_GENERATION ? entity.generation + 1 : SPENT_GENERATION;
    zero_row(state, table, entity.slot);
    if (entity.slot < state->tables[table].lowest_free) {
        state->tables[table].lowest_free = entity.slot;
    }
}

static bool lives_in(const MapcState *state, uint8_t *block, uint32_t table, MapcEntity entity) {
    return entity.generation % 2 == 1 && entity.slot < pool_size(state, table) &&
           pool_generations(state, block, table)[entity.slot] == entity.generation;
}

bool mapc_alive(const MapcState *state, uint32_t table, MapcEntity entity) {
    return lives_in(state, state->now, table, entity);
}

bool mapc_was_alive(const MapcState *state, uint32_t table, MapcEntity entity) {
    return lives_in(state, state->previous, table, entity);
}

MapcEntity mapc_entity_at(const MapcState *state, uint32_t table, uint32_t slot) {
    uint32_t generation =
        slot < pool_size(state, table) ? pool_generations(state, state->now, table)[slot] : 0;
    return generation % 2 ? (MapcEntity){slot, generation} : (MapcEntity){0};
}

MapcLabel mapc_label(const char *text) {
    MapcLabel label = {{0}};
    size_t size = strlen(text);
    if (size >= sizeof label.text) {
        size = sizeof label.text - 1;
        while (size && ((unsigned char)text[size] & 0xc0) == 0x80) {
            size--;
        }
    }
    memcpy(label.text, text, size);
    return label;
}
