#include "mapc/runtime/save.h"

#include "carry.h"
#include "cells.h"
#include "envelope.h"

#include <stdlib.h>
#include <string.h>

static const FileType SAVE = {"MAPCSAVE", "save", 1};

static void put_column(EnvelopeWriter *writer, const MapcState *state, uint32_t index) {
    const MapcColumn *column = &state->schema->columns[index];
    const uint8_t *cells = state->now + state->columns[index];
    uint32_t rows = mapc_state_rows(state, column->table);
    mapc__put_string(writer, column->name);
    mapc__put_u32(writer, column->cell);
    if (column->cell != MAPC_CELL_LOCATION) {
        mapc__put_bytes(writer, cells, rows * cell_size(column->cell));
        return;
    }
    for (uint32_t row = 0; row < rows; row++) {
        MapcPlace place = ((const MapcPlace *)cells)[row];
        bool is_location = mapc_level(state->pack, place) == MAPC_LOCATION;
        mapc__put_u32(writer, is_location ? mapc_index(state->pack, place) + 1 : 0);
    }
}

static void put_table(EnvelopeWriter *writer, const MapcState *state, uint32_t table) {
    const MapcSchema *schema = state->schema;
    uint32_t rows = mapc_state_rows(state, table);
    mapc__put_string(writer, schema->tables[table].name);
    mapc__put_u32(writer, schema->tables[table].rows);
    mapc__put_u32(writer, rows);
    if (schema->tables[table].rows == MAPC_ROWS_ENTITIES) {
        mapc__put_bytes(writer, pool_generations(state, state->now, table),
                        rows * sizeof(uint32_t));
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < schema->column_count; i++) {
        count += schema->columns[i].table == table;
    }
    mapc__put_u32(writer, count);
    for (uint32_t i = 0; i < schema->column_count; i++) {
        if (schema->columns[i].table == table) {
            put_column(writer, state, i);
        }
    }
}

bool mapc_can_save_on(const MapcPack *pack, MapcFault *fault) {
    return !mapc_is_draft(pack) ||
           mapc_raise(fault, MAPC_FAULT_INPUT,
                      "the map is a draft, whose new keys are not issued, so a game on it cannot "
                      "be saved or recorded; build the map without --draft");
}

static bool put_state(const MapcState *state, MapcBytes *bytes, MapcFault *fault) {
    const MapcPack *pack = state->pack;
    EnvelopeWriter writer = mapc__envelope_begin(SAVE);
    mapc__put_string(&writer, state->schema->game);
    mapc__put_u32(&writer, state->schema->version);
    mapc__put_u64(&writer, mapc_info(pack).revision);
    mapc__put_u64(&writer, state->tick);
    mapc__put_u32(&writer, mapc_count(pack, MAPC_LOCATION));
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        mapc__put_string(&writer, mapc_key(pack, mapc_place(pack, MAPC_LOCATION, i)));
    }
    mapc__put_u32(&writer, state->schema->table_count);
    for (uint32_t i = 0; i < state->schema->table_count; i++) {
        put_table(&writer, state, i);
    }
    return mapc__envelope_seal(&writer, bytes, fault);
}

bool mapc_save_bytes(const MapcState *state, MapcBytes *bytes, MapcFault *fault) {
    *bytes = (MapcBytes){0};
    return mapc_can_save_on(state->pack, fault) && put_state(state, bytes, fault);
}

bool mapc_can_save(const char *path, MapcFault *fault) {
    return mapc__envelope_may_replace(SAVE, path, fault) && mapc_can_write_file(path, fault);
}

bool mapc_save(const MapcState *state, const char *path, MapcFault *fault) {
    MapcBytes bytes = {0};
    bool saved = mapc__envelope_may_replace(SAVE, path, fault) &&
                 mapc_save_bytes(state, &bytes, fault) &&
                 mapc_write_file(path, bytes.data, bytes.size, fault);
    free(bytes.data);
    return saved;
}

typedef struct {
    EnvelopeReader reader;
    MapcState *state;
    Carry carry;
} SaveLoader;

static bool fail_to_fit(const EnvelopeReader *reader, const char *name, const char *how) {
    return mapc_raise(reader->fault, MAPC_FAULT_FOREIGN,
                      "%s: \"%s\" %s; load it with the version of the game that saved it",
                      reader->name, name, how);
}

static bool get_locations(SaveLoader *loader, uint64_t revision) {
    EnvelopeReader *reader = &loader->reader;
    uint32_t count = mapc__get_count(reader, sizeof "a");
    const char **keys = calloc((size_t)count + 1, sizeof *keys);
    if (!keys) {
        return mapc_raise_memory(reader->fault);
    }
    for (uint32_t i = 0; i < count && !reader->failed; i++) {
        keys[i] = mapc__get_string(reader);
        if (i && strcmp(keys[i - 1], keys[i]) >= 0) {
            mapc__reader_refuse(reader);
        }
    }
    bool got = !reader->failed &&
               (mapc__carry_begin(&loader->carry, loader->state, revision, keys, count) ||
                mapc_raise_memory(reader->fault));
    free(keys);
    return got;
}

static bool get_head(SaveLoader *loader) {
    EnvelopeReader *reader = &loader->reader;
    const MapcSchema *schema = loader->state->schema;
    const char *game = mapc__get_string(reader);
    uint32_t version = mapc__get_u32(reader);
    uint64_t revision = mapc__get_u64(reader);
    loader->state->tick = mapc__get_u64(reader);
    if (reader->failed || loader->state->tick > INT64_MAX) {
        return mapc__reader_refuse(reader);
    }
    if (strcmp(game, schema->game) != 0) {
        return mapc_raise(reader->fault, MAPC_FAULT_FOREIGN,
                          "%s: this was saved by \"%s\", not \"%s\"; load it in that game",
                          reader->name, game, schema->game);
    }
    if (version > schema->version) {
        return mapc_raise(reader->fault, MAPC_FAULT_NEWER,
                          "%s: this was saved by version %u of the game, and this is %u; update it",
                          reader->name, version, schema->version);
    }
    MapcError error;
    if (mapc_lineage(loader->state->pack, revision, &error) == MAPC_REVISION_UNKNOWN) {
        return mapc_raise(reader->fault, MAPC_FAULT_FOREIGN, "%s: %s", reader->name, error.message);
    }
    bool got = get_locations(loader, revision);
    loader->carry.report.version = version;
    return got;
}

static bool fill_column(SaveLoader *loader, uint32_t index, const uint8_t *saved,
                        uint32_t saved_rows) {
    const MapcSchema *schema = loader->state->schema;
    const MapcColumn *column = &schema->columns[index];
    void *cells = mapc_state_column(loader->state, index);
    uint32_t rows = mapc_state_rows(loader->state, column->table);
    size_t size = cell_size(column->cell);
    memset(cells, 0, rows * size);
    if (schema->tables[column->table].rows == MAPC_ROWS_LOCATIONS) {
        loader->state->leftovers[index] = mapc__carry_column(&loader->carry, column, saved, cells);
    } else {
        memcpy(cells, saved, (saved_rows < rows ? saved_rows : rows) * size);
    }
    for (uint32_t row = 0; column->cell == MAPC_CELL_LABEL && row < rows; row++) {
        if (((const char *)cells)[(row + 1) * size - 1]) {
            return false;
        }
    }
    return column->cell != MAPC_CELL_LOCATION || mapc__carry_places(&loader->carry, cells, rows);
}

// `table` is the schema's count if the schema lacks it.
static bool get_column(SaveLoader *loader, uint32_t table, uint32_t rows) {
    EnvelopeReader *reader = &loader->reader;
    const MapcSchema *schema = loader->state->schema;
    const char *name = mapc__get_string(reader);
    uint32_t cell = mapc__get_u32(reader);
    const uint8_t *saved = cell_size(cell) ? mapc__get_bytes(reader, rows, cell_size(cell)) : NULL;
    if (!saved) {
        return mapc__reader_refuse(reader);
    }
    uint32_t column = mapc_schema_column(schema, table, name);
    if (column < schema->column_count) {
        if ((uint32_t)schema->columns[column].cell != cell) {
            return fail_to_fit(reader, name, "was a column of another type");
        }
        return fill_column(loader, column, saved, rows) || mapc__reader_refuse(reader);
    }
    if (!*loader->state->dropped.text && !is_all_zero(saved, rows * cell_size(cell))) {
        loader->state->dropped = mapc_label(name);
    }
    return true;
}

// False if an entity lives in a slot that the pool no longer has.
static bool fill_pool(MapcState *state, uint32_t table, const uint8_t *saved, uint32_t rows) {
    for (uint32_t slot = 0; slot < rows; slot++) {
        uint32_t generation;
        memcpy(&generation, saved + slot * sizeof generation, sizeof generation);
        if (slot < mapc_state_rows(state, table)) {
            pool_generations(state, state->now, table)[slot] = generation;
        } else if (generation % 2) {
            return false;
        }
    }
    return true;
}

static bool get_table(SaveLoader *loader) {
    EnvelopeReader *reader = &loader->reader;
    const MapcSchema *schema = loader->state->schema;
    const char *name = mapc__get_string(reader);
    uint32_t kind = mapc__get_u32(reader);
    uint32_t rows = mapc__get_u32(reader);
    const uint8_t *generations =
        kind == MAPC_ROWS_ENTITIES ? mapc__get_bytes(reader, rows, sizeof(uint32_t)) : NULL;
    if (!generations && !(kind == MAPC_ROWS_ONE && rows == 1) &&
        !(kind == MAPC_ROWS_LOCATIONS && rows == loader->carry.saved_count)) {
        return mapc__reader_refuse(reader);
    }
    uint32_t table = mapc_schema_table(schema, name);
    if (table < schema->table_count) {
        if ((uint32_t)schema->tables[table].rows != kind) {
            return fail_to_fit(reader, name, "was a table of another kind");
        }
        if (generations && !fill_pool(loader->state, table, generations, rows)) {
            return fail_to_fit(reader, name, "was a larger pool");
        }
    }
    for (uint32_t left = mapc__get_u32(reader); left; left--) {
        if (!get_column(loader, table, rows)) {
            return false;
        }
    }
    return !reader->failed;
}

static bool get_state(SaveLoader *loader) {
    if (!get_head(loader)) {
        return false;
    }
    for (uint32_t left = mapc__get_u32(&loader->reader); left; left--) {
        if (!get_table(loader)) {
            return false;
        }
    }
    return mapc__reader_finish(&loader->reader);
}

MapcState *mapc_load_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                           const MapcSchema *schema, MapcLoadReport *report, MapcFault *fault) {
    SaveLoader loader = {.state = mapc_state_create(pack, schema, fault)};
    bool loaded = loader.state && mapc__envelope_open(&loader.reader, SAVE, bytes, name, fault) &&
                  get_state(&loader);
    mapc__carry_end(&loader.carry);
    if (!loaded) {
        mapc_state_destroy(loader.state);
        return NULL;
    }
    memcpy(loader.state->previous, loader.state->now, loader.state->size);
    if (report) {
        *report = loader.carry.report;
    }
    return loader.state;
}

MapcState *mapc_load(const char *path, const MapcPack *pack, const MapcSchema *schema,
                     MapcLoadReport *report, MapcFault *fault) {
    MapcBytes bytes;
    if (!mapc_read_file(path, &bytes, fault)) {
        return NULL;
    }
    MapcState *state = mapc_load_bytes(bytes, path, pack, schema, report, fault);
    free(bytes.data);
    return state;
}

MapcState *mapc_state_convert(const MapcState *state, const char *name, const MapcSchema *schema,
                              MapcFault *fault) {
    MapcBytes bytes;
    if (!put_state(state, &bytes, fault)) {
        return NULL;
    }
    MapcState *copy = mapc_load_bytes(bytes, name, state->pack, schema, NULL, fault);
    free(bytes.data);
    return copy;
}

const char *mapc_load_dropped(const MapcState *state) {
    return state->dropped.text;
}

int64_t mapc_load_leftover(const MapcState *state, uint32_t column) {
    return state->leftovers[column];
}
