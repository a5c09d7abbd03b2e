// All that a simulation knows, as tables of flat columns. There are no floats and no pointers in
// it, so it can be hashed, compared between machines, and saved by key.
#ifndef MAPC_RUNTIME_STATE_H
#define MAPC_RUNTIME_STATE_H

#include "mapc/pack.h"
#include "mapc/runtime/fault.h"

MAPC_BEGIN_DECLS

typedef enum MapcRows {
    MAPC_ROWS_ONE,       // for what there is one of, such as a seed
    MAPC_ROWS_LOCATIONS, // by mapc_index()
    MAPC_ROWS_ENTITIES,  // a pool, by MapcEntity.slot
} MapcRows;

typedef struct MapcTable {
    const char *name;
    MapcRows rows;
    uint32_t capacity; // of a pool
} MapcTable;

// An id that goes stale, for good, when its entity is despawned. All zeroes is none.
typedef struct MapcEntity {
    uint32_t slot, generation;
} MapcEntity;

// Ends with a NUL, and is zero from there on.
typedef struct MapcLabel {
    char text[48];
} MapcLabel;

typedef enum MapcCell {
    MAPC_CELL_U8,       // uint8_t
    MAPC_CELL_I32,      // int32_t
    MAPC_CELL_I64,      // int64_t
    MAPC_CELL_LABEL,    // MapcLabel
    MAPC_CELL_ENTITY,   // MapcEntity
    MAPC_CELL_LOCATION, // MapcPlace: a location or none. Saved as a key, and loaded as its heir
} MapcCell;

// What becomes of a column of the locations when a save is loaded on a later map.
typedef enum MapcCarry {
    // As for an owner. A new location copies its origin, or else one that it is heir to.
    MAPC_CARRY_COPY,
    // As for a garrison; numbers only. Heirs gain what retired locations had, up to the
    // type's limit, and nothing is copied.
    MAPC_CARRY_ADD,
    // As for people or goods; numbers only. They are divided by shares of ground, as mapc_divide()
    // does it, so a location that was split off gets its part and the total stays.
    MAPC_CARRY_SHARE,
} MapcCarry;

typedef struct MapcColumn {
    const char *name;
    uint32_t table;
    MapcCell cell;
    MapcCarry carry;
} MapcColumn;

// Code knows tables and columns by their indexes in these lists, and saves know them by name.
typedef struct MapcSchema {
    const char *game;
    uint32_t version; // raise it when the rules change
    const MapcTable *tables;
    uint32_t table_count;
    const MapcColumn *columns;
    uint32_t column_count;
} MapcSchema;

// The index of the one with that name, or the count of its list if there is none.
uint32_t mapc_schema_table(const MapcSchema *schema, const char *name);
uint32_t mapc_schema_column(const MapcSchema *schema, uint32_t table, const char *name);

typedef struct MapcState MapcState;

// All zeroes, at tick 0. The pack and the schema must outlive it. NULL on failure.
MapcState *mapc_state_create(const MapcPack *pack, const MapcSchema *schema, MapcFault *fault);

// Takes NULL too.
void mapc_state_destroy(MapcState *state);

const MapcPack *mapc_state_pack(const MapcState *state);
uint32_t mapc_state_rows(const MapcState *state, uint32_t table);

// The ticks that have begun. While the first one runs, and after it, this is 1.
uint64_t mapc_state_tick(const MapcState *state);

// A column's cells, now and as the previous tick left them. They never move.
void *mapc_state_column(MapcState *state, uint32_t column);
const void *mapc_state_previous(const MapcState *state, uint32_t column);

// Makes the present the previous. mapc_sim_tick() calls it.
void mapc_state_begin_tick(MapcState *state);

// Of the tick and every cell. The same on every machine.
uint64_t mapc_state_hash(const MapcState *state);

// Takes the lowest free slot, whose cells are zero. None if the pool is full.
MapcEntity mapc_spawn(MapcState *state, uint32_t table);

// Zeroes its cells. Does nothing for a stale id.
void mapc_despawn(MapcState *state, uint32_t table, MapcEntity entity);

bool mapc_alive(const MapcState *state, uint32_t table, MapcEntity entity);

// Whether the previous tick's cells in its slot are its own, and so fit to interpolate from.
bool mapc_was_alive(const MapcState *state, uint32_t table, MapcEntity entity);

// The entity in a slot, or none.
MapcEntity mapc_entity_at(const MapcState *state, uint32_t table, uint32_t slot);

// As much of the text as fits, in whole UTF-8 characters.
MapcLabel mapc_label(const char *text);

MAPC_END_DECLS

#endif
