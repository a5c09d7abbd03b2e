#include "source/settings/sections.h"

#include "base/limits.h"
#include "os/file.h"
#include "source/tables/sheet.h"
#include "source/text/names.h"

static const char *const COMBINE_WORDS[] = {"sum", "mean", "majority", NULL};
static const char *const CARRY_WORDS[] = {"copy", "share", NULL};

enum { CARRY_COPY, CARRY_SHARE, CARRY_UNSTATED };

// The fields of a fill. The first three name its file.
enum { IMAGE, GEOJSON, CSV, LEGEND, SNAP, STEP, BASE, PROPERTY, TOTAL, COMBINE, BOUNDS };

// The entry of "data" and the column that are being read are the last ones.
static DataSource *open_data(const Fields *fields) {
    return &fields->map->data.items[fields->map->data.count - 1];
}

static ColumnSource *open_column(const Fields *fields) {
    const DataSource *data = open_data(fields);
    return &data->columns.items[data->columns.count - 1];
}

static void read_kind(Fields *fields) {
    Where where = fields_where(fields);
    const char *word = fields_text(fields, "a kind in quotes");
    Kind kind =
        word ? name_as_kind(fields->arena, slice_of(word), where, fields->diags) : KIND_COUNT;
    if (kind != KIND_COUNT) {
        open_column(fields)->fill.kinds[kind] = true;
    }
}

static void read_kinds(Fields *fields) {
    FillSource *fill = &open_column(fields)->fill;
    memset(fill->kinds, 0, sizeof fill->kinds);
    fields_list(fields, "a list such as [\"sea\", \"lake\"]", read_kind);
}

static void refuse_field(Fields *fields, Field field, bool fits, const char *partner) {
    if (field.where.line && !fits) {
        diag_error(fields->diags, DIAG_MISPLACED_FIELD, field.where, "\"%s\" goes only with %s",
                   field.name, partner);
        diag_hint(fields->diags, "remove it");
    }
}

static void check_fill(Fields *fields, const Field *list, const FillSource *fill) {
    if (!!list[IMAGE].where.line + !!list[GEOJSON].where.line + !!list[CSV].where.line != 1) {
        diag_error(fields->diags, DIAG_BAD_DATA, fill->where,
                   "\"fill\" needs exactly one of \"image\", \"geojson\" and \"csv\"");
        diag_hint(fields->diags, "for example: {\"image\": \"people.png\", \"combine\": \"sum\"}");
        return;
    }
    refuse_field(fields, list[LEGEND], fill->type != FILL_POINTS, "\"image\"");
    refuse_field(fields, list[BOUNDS], fill->type != FILL_POINTS, "\"image\"");
    refuse_field(fields, list[SNAP], fill->type == FILL_PAINTED, "\"legend\"");
    refuse_field(fields, list[STEP], fill->type == FILL_GREY, "an image that has no legend");
    refuse_field(fields, list[BASE], fill->type == FILL_GREY, "an image that has no legend");
    refuse_field(fields, list[PROPERTY], fill->type != FILL_GREY, "points or a legend");
    refuse_field(fields, list[TOTAL], fill->combine == COMBINE_SUM, "\"combine\": \"sum\"");
    fields_need(fields, list[COMBINE], "\"fill\"", fill->where);
    if (fill->type == FILL_POINTS && fill->combine != COMBINE_SUM) {
        fields_need(fields, list[PROPERTY], "a mean or majority of points", fill->where);
    } else if (fill->type == FILL_GREY && fill->combine == COMBINE_MAJORITY) {
        fields_need(fields, list[LEGEND], "the majority of a picture", fill->where);
    }
}

static void read_fill(Fields *fields) {
    ColumnSource *column = open_column(fields);
    FillSource *fill = &column->fill;
    *fill = (FillSource){.step = "1",
                         .base = "0",
                         .kinds = {[KIND_LAND] = true, [KIND_IMPASSABLE] = true},
                         .where = fields->where};
    size_t combine = COMBINE_SUM;
    const char *property = NULL;
    Field list[] = {{"image", .path = &fill->picture.path},
                    {"geojson", .path = &fill->points.path},
                    {"csv", .path = &fill->points.path},
                    {"legend", .path = &fill->picture.legend},
                    {"snap", .flag = &fill->picture.snap},
                    {"step", .numeral = &fill->step},
                    {"base", .numeral = &fill->base},
                    {"property", .text = &property, .wanted = "the name of a property or column"},
                    {"total", .numeral = &fill->total},
                    {"combine", .choice = &combine, .words = COMBINE_WORDS},
                    {"bounds", .extent = &fill->picture.extent},
                    {"kinds", .read = read_kinds},
                    {0}};
    uint32_t failures = fields->diags->failures;
    fields_object(fields, "a file and \"combine\" in { }", list);
    fill->type = !fill->picture.path    ? FILL_POINTS
                 : fill->picture.legend ? FILL_PAINTED
                                        : FILL_GREY;
    fill->combine = (Combine)combine;
    fill->picture.column = property ? property : column->name;
    fill->picture.where = fill->points.where = fill->where;
    fill->points.property[PLACE_NAME] = property;
    fill->points.is_table = list[CSV].where.line != 0;
    fill->points.gives_values = true;
    if (fields->diags->failures == failures) {
        check_fill(fields, list, fill);
    }
}

static void refuse_for_type(Fields *fields, Where where, const char *what, const char *instead) {
    const ColumnSource *column = open_column(fields);
    diag_error(fields->diags, DIAG_BAD_DATA, where, "the column \"%s\" is %s, so it has no %s",
               column->name, data_type_name(column->type), what);
    diag_hint(fields->diags, "write %s, or make it an integer or a decimal", instead);
}

static void read_column(Fields *fields) {
    enum { TYPE, CARRY, DECIMALS };
    ColumnSource *column = open_column(fields);
    const char *types[DATA_TYPE_COUNT + 1] = {0};
    for (DataType type = 0; type < DATA_TYPE_COUNT; type++) {
        types[type] = data_type_name(type);
    }
    size_t type = DATA_INTEGER;
    size_t carry = CARRY_UNSTATED;
    Field list[] = {{"type", .choice = &type, .words = types},
                    {"carry", .choice = &carry, .words = CARRY_WORDS},
                    {"decimals", .number = &column->decimals, .most = MAX_DECIMALS},
                    {"fill", .read = read_fill},
                    {0}};
    uint32_t failures = fields->diags->failures;
    if (fields_object(fields, "\"type\" and \"carry\" in { }", list)) {
        fields_need(fields, list[TYPE], "a column", column->where);
    }
    if (fields->diags->failures != failures) {
        return;
    }
    column->type = (DataType)type;
    column->is_shared = carry == CARRY_SHARE;
    column->lacks_carry = carry == CARRY_UNSTATED && data_is_number(column->type);
    refuse_field(fields, list[DECIMALS], type == DATA_DECIMAL, "\"type\": \"decimal\"");
    if (!data_is_number(column->type) && column->is_shared) {
        refuse_for_type(fields, list[CARRY].where, "shares", "\"carry\": \"copy\"");
    }
    if (!data_is_number(column->type) && column->fill.type &&
        column->fill.combine != COMBINE_MAJORITY) {
        refuse_for_type(fields, column->fill.where, COMBINE_WORDS[column->fill.combine],
                        "\"combine\": \"majority\"");
    }
}

static void read_columns(Fields *fields) {
    if (!fields_enter(fields, JSON_OBJECT, "columns by name in { }")) {
        return;
    }
    for (Slice name; json_next_field(&fields->json, &name);) {
        DataSource *data = open_data(fields);
        fields->name = slice_copy(fields->arena, name);
        PUSH(fields->arena, data->columns,
             (ColumnSource){fields->name, .decimals = -1,
                            .where = {fields->map->path, fields->json.line, 0}});
        read_column(fields);
    }
}

// The first column of that level whose name a header could not tell from this one's.
static const ColumnSource *first_of_name(const MapFile *map, Level level,
                                         const ColumnSource *column) {
    FOR_EACH (data, map->data) {
        FOR_EACH (other, data->columns) {
            if (data->level == level && sheet_titles_match(other->name, column->name)) {
                return other;
            }
        }
    }
    return column;
}

static void check_column(Fields *fields, const DataSource *data, const ColumnSource *column) {
    Diagnostics *diags = fields->diags;
    Slice name = slice_of(column->name);
    const ColumnSource *first = first_of_name(fields->map, data->level, column);
    if (name.size > MAX_NAME_BYTES || sheet_titles_match(column->name, "key") ||
        !string_equal(column->name, name_clean(fields->arena, name))) {
        diag_error(diags, DIAG_BAD_DATA, column->where, "a column cannot be called \"%.100s\"",
                   column->name);
        diag_hint(diags, "give it a short name other than \"key\", with no space at either end");
    } else if (first != column) {
        diag_error(diags, DIAG_REPEATED_COLUMN, column->where,
                   "each %s already has the column \"%s\", from line %u", LEVEL_NAMES[data->level],
                   first->name, first->where.line);
        diag_hint(diags, "rename or remove one of the two");
    } else if (!data->path && !column->fill.type) {
        diag_error(diags, DIAG_BAD_DATA, column->where, "nothing gives the column \"%s\" values",
                   column->name);
        diag_hint(diags, "add a table as \"csv\", or a \"fill\" to the column");
    } else if (data->path && column->lacks_carry) {
        diag_error(diags, DIAG_MISSING_FIELD, column->where,
                   "the column \"%s\" needs the field \"carry\"", column->name);
        diag_hint(diags, "write \"share\" for an amount that a split divides, such as people, or "
                         "\"copy\" for one that both parts have, such as a tax rate");
    }
}

static void check_data(Fields *fields, const DataSource *data) {
    uint32_t count = 0;
    FOR_EACH (other, fields->map->data) {
        count += other->level == data->level ? other->columns.count : 0;
        if (other != data && other->path && data->path &&
            (string_equal(other->path, data->path) || file_is_same(other->path, data->path))) {
            diag_error(fields->diags, DIAG_BAD_DATA, data->where,
                       "%s is already the table of line %u", data->path, other->where.line);
            diag_hint(fields->diags, "list all its columns there; each level needs its own file");
        }
    }
    if (!data->columns.count || count >= MAX_COLUMNS) {
        diag_error(fields->diags, DIAG_BAD_DATA, data->where,
                   "a level takes from 1 to %d columns of data, not %u", MAX_COLUMNS - 1,
                   data->columns.count ? count : 0);
        diag_hint(fields->diags, "list those that the game reads; a table may have others");
        return;
    }
    FOR_EACH (column, data->columns) {
        check_column(fields, data, column);
    }
}

static void read_data(Fields *fields) {
    const char *levels[LEVEL_COUNT + 1] = {0};
    memcpy((void *)levels, (const void *)LEVEL_NAMES, sizeof LEVEL_NAMES);
    PUSH(fields->arena, fields->map->data, (DataSource){.where = fields_where(fields)});
    DataSource *data = open_data(fields);
    size_t level = LEVEL_LOCATION;
    Field list[] = {{"columns", .read = read_columns},
                    {"csv", .path = &data->path},
                    {"level", .choice = &level, .words = levels},
                    {0}};
    uint32_t failures = fields->diags->failures;
    if (fields_object(fields, "\"csv\", \"level\" and \"columns\" in { }", list)) {
        fields_need(fields, list[0], "a table", data->where);
    }
    data->level = (Level)level;
    if (fields->diags->failures == failures) {
        check_data(fields, data);
    }
    fields->map->data.count -= fields->diags->failures != failures;
}

void section_data(Fields *fields) {
    fields_list(fields, "a list of tables in [ ]", read_data);
}
