#include "output/packing/columns.h"

void pack_data(Arena *arena, const Atlas *atlas, Text *text, PackColumns *columns) {
    size_t count = 0;
    size_t value_count = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        count += atlas->data[level].count;
        value_count += (size_t)atlas->data[level].count * atlas->counts[level];
    }
    uint32_t *names = NEW_COLUMN(arena, columns->col_name, uint32_t, count);
    uint8_t *levels = NEW_COLUMN(arena, columns->col_of, uint8_t, count);
    uint8_t *types = NEW_COLUMN(arena, columns->col_type, uint8_t, count);
    uint8_t *decimals = NEW_COLUMN(arena, columns->col_dec, uint8_t, count);
    uint32_t *at = NEW_COLUMN(arena, columns->col_at, uint32_t, count + !!count);
    int64_t *values = NEW_COLUMN(arena, columns->value, int64_t, value_count);
    uint8_t *has = NEW_COLUMN(arena, columns->has, uint8_t, value_count);
    Table offsets = {.arena = arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        FOR_EACH (column, atlas->data[level]) {
            *names++ = pack_string(text, &offsets, column->name);
            *levels++ = (uint8_t)level;
            *types++ = (uint8_t)column->type;
            *decimals++ = column->type == DATA_DECIMAL ? (uint8_t)column->decimals : 0;
            at[1] = at[0] + atlas->counts[level];
            at++;
            for (uint32_t i = 0; i < atlas->counts[level]; i++) {
                DataValue value = column->values[i];
                *has++ = value.is_set;
                *values++ = !value.is_set               ? 0
                            : column->type == DATA_TEXT ? pack_string(text, &offsets, value.text)
                                                        : value.number;
            }
        }
    }
}
