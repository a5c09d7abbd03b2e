// A game's own values, by column and place. A column's handle is its number plus one.
#include "loaded.h"

#include <string.h>

const char *mapc_data_type_name(MapcDataType type) {
    static const char *const NAMES[MAPC_DATA_TYPE_COUNT] = {"integer", "decimal", "text",
                                                            "boolean"};
    return (unsigned)type < MAPC_DATA_TYPE_COUNT ? NAMES[type] : "";
}

static bool is_column(const MapcPack *pack, MapcData column) {
    return column.handle - 1 < pack->columns.col_name.count;
}

// They stand by level. A map has few, so they are searched one by one.
static ListRange columns_of_level(const MapcPack *pack, MapcLevel level) {
    ListRange range = {0, 0};
    for (size_t i = 0; is_level(level) && i < pack->columns.col_of.count; i++) {
        range.first += pack->columns.col_of.items[i] < level;
        range.end += pack->columns.col_of.items[i] <= level;
    }
    return range;
}

uint32_t mapc_data_count(const MapcPack *pack, MapcLevel level) {
    return list_size(columns_of_level(pack, level));
}

MapcData mapc_data_column(const MapcPack *pack, MapcLevel level, uint32_t nth) {
    ListRange range = columns_of_level(pack, level);
    return (MapcData){nth < list_size(range) ? range.first + nth + 1 : 0};
}

MapcData mapc_data_find(const MapcPack *pack, MapcLevel level, const char *name) {
    ListRange range = columns_of_level(pack, level);
    for (uint32_t i = range.first; name && i < range.end; i++) {
        if (strcmp(pack->columns.text.items + pack->columns.col_name.items[i], name) == 0) {
            return (MapcData){i + 1};
        }
    }
    return (MapcData){0};
}

MapcDataInfo mapc_data_info(const MapcPack *pack, MapcData column) {
    const PackColumns *columns = &pack->columns;
    uint32_t number = column.handle - 1;
    if (!is_column(pack, column)) {
        return (MapcDataInfo){"", MAPC_LEVEL_COUNT, MAPC_DATA_TYPE_COUNT, 0};
    }
    return (MapcDataInfo){columns->text.items + columns->col_name.items[number],
                          (MapcLevel)columns->col_of.items[number],
                          (MapcDataType)columns->col_type.items[number],
                          columns->col_dec.items[number]};
}

static ListRange values_of_column(const MapcPack *pack, MapcData column) {
    return is_column(pack, column) ? list_of(pack->columns.col_at.items, column.handle - 1)
                                   : (ListRange){0, 0};
}

static MapcValue value_at(const PackColumns *columns, MapcDataInfo info, uint32_t at) {
    int64_t number = columns->value.items[at];
    if (!columns->has.items[at]) {
        return (MapcValue){.text = ""};
    }
    if (info.type == MAPC_DATA_TEXT) {
        return (MapcValue){true, .text = columns->text.items + number};
    }
    int64_t unit = 1;
    for (uint32_t i = 0; i < info.decimals; i++) {
        unit *= 10;
    }
    return (MapcValue){true, number, (double)number / (double)unit, ""};
}

MapcValue mapc_data_value(const MapcPack *pack, MapcData column, MapcPlace place) {
    MapcDataInfo info = mapc_data_info(pack, column);
    if (!is_column(pack, column) || mapc_level(pack, place) != info.level) {
        return (MapcValue){.text = ""};
    }
    return value_at(&pack->columns, info,
                    values_of_column(pack, column).first + mapc_index(pack, place));
}

const int64_t *mapc_data_numbers(const MapcPack *pack, MapcData column) {
    ListRange values = values_of_column(pack, column);
    return list_size(values) && mapc_data_info(pack, column).type != MAPC_DATA_TEXT
               ? pack->columns.value.items + values.first
               : NULL;
}

const uint8_t *mapc_data_set_flags(const MapcPack *pack, MapcData column) {
    ListRange values = values_of_column(pack, column);
    return list_size(values) ? pack->columns.has.items + values.first : NULL;
}

void mapc_data_reals(const MapcPack *pack, MapcData column, double *reals) {
    MapcDataInfo info = mapc_data_info(pack, column);
    for (ListRange rest = values_of_column(pack, column); rest.first < rest.end; rest.first++) {
        *reals++ = value_at(&pack->columns, info, rest.first).real;
    }
}

void mapc_data_texts(const MapcPack *pack, MapcData column, const char **texts) {
    MapcDataInfo info = mapc_data_info(pack, column);
    for (ListRange rest = values_of_column(pack, column); rest.first < rest.end; rest.first++) {
        *texts++ = value_at(&pack->columns, info, rest.first).text;
    }
}
