#include "data/data.h"

#include "base/hash.h"
#include "os/file.h"

#include <stdlib.h>

typedef struct {
    const MapFile *map;
    Canvas canvas;
} DataRequest;

// What the memo keeps.
typedef struct {
    DataTables tables;
    Diagnostics diags;
} LoadedData;

static const void *read_all(Arena *arena, void *context) {
    const DataRequest *request = context;
    LoadedData *loaded = NEW(arena, LoadedData, 1);
    loaded->diags.arena = arena;
    FOR_EACH (source, request->map->data) {
        DataTable table;
        if (!data_table_read(arena, request->map, source, &table, &loaded->diags)) {
            continue;
        }
        FOR_EACH (column, table.columns) {
            if (!column_is_in_table(column) && column->source->fill.type) {
                column->fill =
                    fill_read(arena, request->map, column->source, request->canvas, &loaded->diags);
            }
        }
        PUSH(arena, loaded->tables, table);
    }
    return loaded;
}

const DataTables *data_load(Arena *arena, const MapFile *map, Canvas canvas, SurfaceOptions options,
                            Diagnostics *diags) {
    uint64_t key = 0;
    if (options.memo) {
        const uint64_t facts[] = {files_stamp(map_file_data_sources(arena, map)),
                                  (uint64_t)canvas.width, (uint64_t)canvas.height};
        key = hash_bytes(facts, sizeof facts, options.memo_key);
    }
    const LoadedData *loaded =
        memo_get(options.memo, key, arena, read_all, &(DataRequest){map, canvas});
    diag_append(diags, &loaded->diags);
    return loaded->diags.failures ? NULL : &loaded->tables;
}

DataTally data_tally(const Carried *carried) {
    DataTally tally = {0};
    for (uint32_t i = 0; i < carried->rows.count; i++) {
        const CarriedRow *row = &carried->rows.items[i];
        tally.missing += row->is_missing;
        tally.retired += carried_is_retired(carried, i);
        tally.unknown += !row->record;
        tally.heirless += row->stands && row->record && record_is_retired(row->record);
    }
    FOR_EACH (column, carried->table->columns) {
        tally.unwritten += !column_is_in_table(column);
    }
    return tally;
}

bool data_is_due(const Carried *carried) {
    bool is_due = data_tally(carried).unwritten || carried->table->settings.count;
    for (uint32_t i = 0; i < carried->rows.count; i++) {
        is_due |= carried->rows.items[i].stands != (i < carried->table->rows.count);
    }
    return is_due;
}

static void warn_of_lost_rows(const Carried *carried, bool is_draft, Diagnostics *diags) {
    const DataTable *table = carried->table;
    uint32_t lost = 0;
    const CarriedRow *first = NULL;
    FOR_EACH (row, carried->rows) {
        if (!row->record || (!is_draft && row->stands && record_is_retired(row->record))) {
            first = lost++ ? first : row;
        }
    }
    if (first) {
        Where where = {table->source->path,
                       first->own == NONE ? 0 : table->rows.items[first->own].line, 0};
        diag_warning(diags, DIAG_STALE_DATA, where, "no %s gets the values of %s, which %s%s",
                     LEVEL_NAMES[table->source->level], first->key,
                     first->record ? "retired with no heir" : "is an unknown key",
                     lost > 1 ? string_format(diags->arena, ", or of %u more", lost - 1) : "");
        diag_hint(diags, "correct the key, or remove the row; mapc data lists them all");
    }
}

static void warn_if_due(const Carried *carried, Diagnostics *diags) {
    Where where = {.file = carried->table->source->path};
    DataTally tally = data_tally(carried);
    Text names = {.arena = diags->arena};
    FOR_EACH (column, carried->table->columns) {
        if (column->fill) {
            text_addf(&names, "%s\"%s\"", names.size ? ", " : "", column->source->name);
        }
    }
    if (names.size) {
        diag_warning(diags, DIAG_STALE_DATA, where,
                     "while this table lacks %s, the values are filled anew on every build",
                     names.bytes);
        diag_hint(diags, "mapc data --fix writes them, and from then on the table's hold");
    } else if (carried->table->settings.count) {
        diag_warning(diags, DIAG_STALE_DATA, where,
                     "the edits file sets %u value%s that the table does not have yet",
                     carried->table->settings.count, plural(carried->table->settings.count));
        diag_hint(diags, "the outputs have them; mapc data --fix writes them here");
    } else if (data_is_due(carried)) {
        diag_warning(diags, DIAG_STALE_DATA, where,
                     "the table is behind the ledger, with %u missing and %u retired row%s",
                     tally.missing, tally.retired, plural(tally.retired));
        diag_hint(diags, "the outputs have the carried values; mapc data --fix writes them here");
    }
}

// The outputs must not show how finely the table happened to be written.
static void drop_spare_decimals(DataColumn *column, DataValue *values, uint32_t count) {
    for (; column->decimals; column->decimals--) {
        for (uint32_t i = 0; i < count; i++) {
            if (values[i].number % 10) {
                return;
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            values[i].number /= 10;
        }
    }
}

static void add_columns(Arena *arena, const Carried *carried, const uint32_t *rows, Atlas *atlas,
                        Diagnostics *diags) {
    const DataTable *table = carried->table;
    Level level = table->source->level;
    uint32_t count = atlas->counts[level];
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *own = &table->columns.items[i];
        DataValue *values = own->fill ? fill_measure(arena, own->fill, atlas, level, diags)
                                      : NEW(arena, DataValue, count);
        for (uint32_t place = 0; column_is_in_table(own) && place < count; place++) {
            values[place] =
                rows[place] == NONE ? values[place] : carried_value(carried, i, rows[place]);
        }
        DataColumn column = {own->source->name, own->source->type,
                             own->fill ? own->fill->decimals : own->cells.decimals, values};
        drop_spare_decimals(&column, values, count);
        PUSH(arena, atlas->data[level], column);
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const DataColumn *)a)->name, ((const DataColumn *)b)->name);
}

void data_add_to_atlas(Arena *arena, const DataTables *tables, const Ledger *ledger, bool is_draft,
                       Atlas *atlas, Diagnostics *diags) {
    FOR_EACH (table, *tables) {
        Arena *scratch = arena_child(arena);
        Level level = table->source->level;
        Carried carried = carry_table(scratch, table, ledger);
        uint32_t *rows = arena_nones(scratch, atlas->counts[level]);
        for (uint32_t place = 0; carried.rows.count && place < atlas->counts[level]; place++) {
            uint32_t record = ledger_find(ledger, level, atlas->places[level][place].key);
            rows[place] = record == NONE ? NONE : carried.row_of[record];
        }
        add_columns(arena, &carried, rows, atlas, diags);
        qsort(atlas->data[level].items, atlas->data[level].count, sizeof(DataColumn), by_name);
        warn_of_lost_rows(&carried, is_draft, diags);
        if (table->source->path && !is_draft) {
            warn_if_due(&carried, diags);
        }
        arena_destroy(scratch);
    }
}
