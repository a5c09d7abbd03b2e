// The columns of a game's own data.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "methods.h"

static const char *nth_column_name(const MethodCall *call, uint32_t nth) {
    return mapc_data_info(call->pack, mapc_data_column(call->pack, call->level, nth)).name;
}

static void get_columns(MethodCall *call) {
    give_texts(call, mapc_data_count(call->pack, call->level), nth_column_name);
}

// The one that the first argument names. None after an error.
static MapcData take_column(const MethodCall *call) {
    char *name = call_text(call, 0);
    MapcData column = name ? mapc_data_find(call->pack, call->level, name) : (MapcData){0};
    if (name && !column.handle) {
        call_fail(call, "%ss have no column \"%s\": get_columns() lists those that they have",
                  mapc_level_name(call->level), name);
    }
    free(name);
    return column;
}

static uint32_t row_count(const MethodCall *call, MapcData column) {
    return column.handle ? mapc_count(call->pack, call->level) : 0;
}

// The same, if it holds text or numbers as is wanted.
static MapcData take_column_of(const MethodCall *call, bool wants_text) {
    MapcData column = take_column(call);
    MapcDataInfo info = mapc_data_info(call->pack, column);
    if (column.handle && (info.type == MAPC_DATA_TEXT) != wants_text) {
        call_fail(call, "the column \"%s\" is of the type %s: call %s()", info.name,
                  mapc_data_type_name(info.type), wants_text ? "get_numbers" : "get_texts");
        return (MapcData){0};
    }
    return column;
}

static MapcValue nth_value(const MethodCall *call, MapcData column, uint32_t nth) {
    return mapc_data_value(call->pack, column, mapc_place(call->pack, call->level, nth));
}

static void get_column_type(MethodCall *call) {
    MapcData column = take_column(call);
    if (column.handle) {
        give_int(call, mapc_data_info(call->pack, column).type);
    }
}

static void get_column_decimals(MethodCall *call) {
    MapcData column = take_column(call);
    if (column.handle) {
        give_int(call, mapc_data_info(call->pack, column).decimals);
    }
}

static void get_numbers(MethodCall *call) {
    MapcData column = take_column_of(call, false);
    uint32_t count = row_count(call, column);
    double *numbers = give_array(call, count);
    for (uint32_t i = 0; numbers && i < count; i++) {
        MapcValue value = nth_value(call, column, i);
        numbers[i] = value.is_set ? value.real : NAN;
    }
}

static void get_integers(MethodCall *call) {
    MapcData column = take_column_of(call, false);
    uint32_t count = row_count(call, column);
    int64_t *integers = give_array(call, count);
    if (integers) {
        memcpy(integers, mapc_data_numbers(call->pack, column), count * sizeof *integers);
    }
}

static void get_texts(MethodCall *call) {
    MapcData column = take_column_of(call, true);
    uint32_t count = row_count(call, column);
    GodotText *texts = give_array(call, count);
    for (uint32_t i = 0; texts && i < count; i++) {
        engine_set_string(call->engine, &texts[i], nth_value(call, column, i).text);
    }
}

#define COLUMN ARGUMENT("column", STRING), LEVEL

const PackMethod DATA_METHODS[] = {
    METHOD(get_columns, PACKED_STRING_ARRAY, LEVEL),
    METHOD(get_column_type, INT, COLUMN),
    METHOD(get_column_decimals, INT, COLUMN),
    METHOD(get_numbers, PACKED_FLOAT64_ARRAY, COLUMN),
    METHOD(get_integers, PACKED_INT64_ARRAY, COLUMN),
    METHOD(get_texts, PACKED_STRING_ARRAY, COLUMN),
    {0},
};
