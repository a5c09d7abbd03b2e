#include "rules/scripted_board.h"

#include "rules/rules.h"

enum { SCRIPTED_STEP = 1000 }; // a script's progress on a whole step

// For realms that have no color of their own.
static const int32_t COLORS[] = {0xc8463c, 0x3c78c8, 0x50a050, 0xd2a032,
                                 0x9656b4, 0x3ca0a0, 0xd278a0, 0x8c6e46};

static uint32_t table_named(const MapcSchema *schema, uint32_t ours) {
    return mapc_schema_table(schema, GAME_SCHEMA.tables[ours].name);
}

void board_copier_aim(BoardCopier *copier, MapcState *state, const MapcSchema *schema) {
    copier->state = state;
    copier->armies = table_named(schema, ARMIES);
    copier->army_capacity =
        copier->armies < schema->table_count ? schema->tables[copier->armies].capacity : 0;
    copier->realms = table_named(schema, REALMS);
    copier->realm_capacity =
        copier->realms < schema->table_count ? schema->tables[copier->realms].capacity : 0;
    for (uint32_t ours = 0; ours < GAME_SCHEMA.column_count; ours++) {
        const MapcColumn *wanted = &GAME_SCHEMA.columns[ours];
        uint32_t same =
            mapc_schema_column(schema, table_named(schema, wanted->table), wanted->name);
        copier->columns[ours] =
            same < schema->column_count
                ? (ScriptedColumn){mapc_state_column(state, same), schema->columns[same].cell}
                : (ScriptedColumn){0};
    }
}

// 0 for a column of any other type.
static int64_t number_in(ScriptedColumn column, uint32_t row) {
    if (!column.cells) {
        return 0;
    }
    switch (column.cell) {
    case MAPC_CELL_U8:
        return ((const uint8_t *)column.cells)[row];
    case MAPC_CELL_I32:
        return ((const int32_t *)column.cells)[row];
    case MAPC_CELL_I64:
        return ((const int64_t *)column.cells)[row];
    default:
        return 0;
    }
}

static MapcPlace place_in(ScriptedColumn column, uint32_t row) {
    return column.cell == MAPC_CELL_LOCATION ? ((const MapcPlace *)column.cells)[row]
                                             : (MapcPlace){0};
}

// A realm's number, from a column of numbers or of realms. 0 if the board cannot show it.
static uint8_t realm_in(const BoardCopier *copier, ScriptedColumn column, uint32_t row) {
    int64_t number = number_in(column, row);
    if (column.cell == MAPC_CELL_ENTITY && copier->realm_capacity) {
        MapcEntity realm = ((const MapcEntity *)column.cells)[row];
        number = mapc_alive(copier->state, copier->realms, realm) ? realm.slot + 1 : 0;
    }
    return number > 0 && number <= MAX_REALMS ? (uint8_t)number : 0;
}

static void copy_realms(const BoardCopier *copier, const Board *board) {
    ScriptedColumn names = copier->columns[REALM_NAME];
    for (uint32_t slot = 0; slot < MAX_REALMS; slot++) {
        bool is_there = slot < copier->realm_capacity;
        int32_t color =
            is_there ? (int32_t)(number_in(copier->columns[REALM_COLOR], slot) & 0xffffff) : 0;
        board->color[slot] = color ? color : COLORS[slot % (sizeof COLORS / sizeof *COLORS)];
        board->name[slot] = is_there && names.cell == MAPC_CELL_LABEL
                                ? ((const MapcLabel *)names.cells)[slot]
                                : (MapcLabel){{0}};
    }
    for (uint32_t i = 0, count = mapc_state_rows(board->state, LOCATIONS); i < count; i++) {
        board->owner[i] = realm_in(copier, copier->columns[LOCATION_OWNER], i);
    }
    board_count_land(board);
}

static bool can_be_shown(const BoardCopier *copier, MapcEntity army) {
    return army.slot < copier->army_capacity && mapc_alive(copier->state, copier->armies, army) &&
           place_in(copier->columns[ARMY_AT], army.slot).handle;
}

static void copy_army(const BoardCopier *copier, const Board *board, uint32_t slot) {
    const ScriptedColumn *columns = copier->columns;
    uint32_t row = copier->originals[slot].slot;
    uint8_t realm = realm_in(copier, columns[ARMY_REALM], row);
    board->realm[slot] = realm ? realm : MAX_REALMS; // the view needs one
    board->men[slot] = clamp(number_in(columns[ARMY_MEN], row), 0, MAX_MEN);
    board->at[slot] = place_in(columns[ARMY_AT], row);
    board->next[slot] = place_in(columns[ARMY_NEXT], row);
    board->goal[slot] = place_in(columns[ARMY_GOAL], row);
    board->progress[slot] = clamp(number_in(columns[ARMY_PROGRESS], row), 0, SCRIPTED_STEP) *
                            WHOLE_STEP / SCRIPTED_STEP;
}

static void copy_armies(BoardCopier *copier, const Board *board) {
    bool is_shown[MAX_ARMIES] = {false}; // by the script's slot
    for (uint32_t slot = 0; slot < MAX_ARMIES; slot++) {
        MapcEntity shown = mapc_entity_at(board->state, ARMIES, slot);
        if (shown.generation && can_be_shown(copier, copier->originals[slot])) {
            is_shown[copier->originals[slot].slot] = true;
            copy_army(copier, board, slot);
        } else {
            mapc_despawn(board->state, ARMIES, shown);
        }
    }
    for (uint32_t row = 0; row < copier->army_capacity && row < MAX_ARMIES; row++) {
        MapcEntity army = mapc_entity_at(copier->state, copier->armies, row);
        if (!is_shown[row] && can_be_shown(copier, army)) {
            uint32_t slot = mapc_spawn(board->state, ARMIES).slot;
            copier->originals[slot] = army;
            copy_army(copier, board, slot);
        }
    }
}

void board_copy(BoardCopier *copier, const Board *board) {
    mapc_state_begin_tick(board->state);
    copy_realms(copier, board);
    copy_armies(copier, board);
}
