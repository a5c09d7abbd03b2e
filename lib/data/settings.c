#include "data/settings.h"

#include "data/amounts.h"
#include "source/tables/number.h"
#include "source/text/names.h"

static const DecimalMarks ONLY_POINTS = {'.', .shows_point = true};

// What keeps a word from meaning the same in every table, or NULL.
static const char *fault_of(Arena *arena, const DataTable *table, DataType type, Slice word,
                            const char **hint) {
    Numeral numeral;
    Slice saved;
    if (data_is_number(type) && numeral_read(word, &numeral) &&
        (numeral.mark == ',' || memchr(word.bytes, ',', word.size))) {
        *hint = "write no mark between thousands, and a point before a fraction: 1250.5";
        return "could be read as more than one number";
    }
    if (!utf8_valid(word) || memchr(word.bytes, '\n', word.size) ||
        memchr(word.bytes, '\r', word.size)) {
        *hint = "type it into the table instead";
        return "is not one line of UTF-8";
    }
    if (!text_encode(arena, word, &table->file, &saved)) {
        *hint = string_format(arena, "save %s as UTF-8 first", table->source->path);
        return "has letters that the table's encoding lacks";
    }
    return NULL;
}

bool setting_read(Arena *arena, const DataTable *table, const char *word, Setting *setting,
                  Diagnostics *diags) {
    const ColumnSource *source = table->columns.items[setting->column].source;
    DataCell cell = {name_trim(slice_of(word)), setting->where};
    const char *hint = NULL;
    const char *fault = fault_of(arena, table, source->type, cell.text, &hint);
    if (fault) {
        diag_error(diags, DIAG_BAD_EDIT, setting->where, "this value for \"%s\" %s", source->name,
                   fault);
        diag_hint(diags, "%s", hint);
        return false;
    }
    uint32_t failures = diags->failures;
    CellRules rules = {source->name, source->type, .most_decimals = source->decimals};
    CellValues read = cells_read(arena, (DataCells){&cell, 1, 1}, rules, ONLY_POINTS, diags);
    setting->value = read.values[0];
    setting->decimals = read.decimals;
    return diags->failures == failures;
}

const char *setting_word(Arena *arena, const TableColumn *column, DataValue value) {
    DataType type = column->source->type;
    if (!value.is_set || type == DATA_TEXT) {
        return value.is_set ? value.text : "";
    }
    CellValues form = {.decimals = column->cells.decimals};
    return type == DATA_BOOLEAN ? cell_of_boolean(arena, value.number, slice_of(""))
                                : cell_of_number(arena, value.number, &form, ONLY_POINTS);
}

// Brings the numbers of a column to the same decimals.
typedef struct {
    int decimals;
    bool is_summed;
    int64_t total;
} Rescaler;

static bool rescale(Rescaler *rescaler, int64_t *number, int decimals) {
    return amount_rescale(number, decimals, rescaler->decimals) &&
           !(rescaler->is_summed &&
             __builtin_add_overflow(rescaler->total, MAX(*number, -*number), &rescaler->total));
}

// Returns a setting with which the numbers do not fit, or NULL.
static const Setting *fit_column(Arena *arena, const DataTable *table, uint32_t index) {
    TableColumn *column = &table->columns.items[index];
    const Setting *finest = NULL;
    FOR_EACH (setting, table->settings) {
        if (setting->column == index && (!finest || setting->decimals > finest->decimals)) {
            finest = setting;
        }
    }
    if (!finest) {
        return NULL;
    }
    CellValues *cells = &column->cells;
    Rescaler rescaler = {MAX(cells->decimals, finest->decimals), column->source->is_shared, 0};
    cells->values = arena_copy(arena, cells->values, table->rows.count, sizeof(DataValue));
    for (uint32_t row = 0; row < table->rows.count; row++) {
        if (!rescale(&rescaler, &cells->values[row].number, cells->decimals)) {
            return finest;
        }
    }
    cells->decimals = rescaler.decimals;
    FOR_EACH (setting, table->settings) {
        if (setting->column == index &&
            !rescale(&rescaler, &setting->value.number, setting->decimals)) {
            return setting;
        }
    }
    return NULL;
}

bool settings_fit(Arena *arena, DataTable *table, Diagnostics *diags) {
    table->columns.capacity = table->columns.count;
    table->columns.items =
        arena_copy(arena, table->columns.items, table->columns.count, sizeof(TableColumn));
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const ColumnSource *source = table->columns.items[i].source;
        const Setting *unfit = data_is_number(source->type) ? fit_column(arena, table, i) : NULL;
        if (unfit) {
            diag_error(diags, DIAG_BAD_CELL, unfit->where,
                       "with this value, the column \"%s\" would need more than 18 digits",
                       source->name);
            diag_hint(diags, "set a smaller number, or one with fewer digits after the point");
            return false;
        }
    }
    return true;
}
