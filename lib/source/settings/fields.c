#include "source/settings/fields.h"

#include "base/limits.h"
#include "os/file.h"
#include "source/text/names.h"

#include <inttypes.h>

enum { LONGEST_QUOTED = 40 }; // so that a message about a value fits on a line

void fields_report_fault(const JsonReader *json, const char *path, Diagnostics *diags) {
    diag_error(diags, DIAG_BAD_JSON, (Where){path, json->line, json_column(json)}, "%s",
               json->fault);
    // The reader stops at the fault, but the text goes on to its NUL.
    if (*json->at == '/' || *json->at == '#') {
        diag_hint(diags, "JSON has no comments");
    } else if (*json->at == '\'' || strncmp(json->at, "“", strlen("“")) == 0) {
        diag_hint(diags, "JSON takes only straight double quotes");
    } else if (*json->at == '`') {
        diag_hint(diags, "remove the ``` lines round the text");
    } else if (strncmp(json->at, "NaN", 3) == 0 || strncmp(json->at, "Infinity", 8) == 0) {
        diag_hint(diags, "JSON has no NaN or Infinity: write a number");
    }
}

Where fields_where(Fields *fields) {
    json_peek(&fields->json);
    return (Where){fields->map->path, fields->json.line, 0};
}

static void refuse(Fields *fields, DiagId id, const char *wanted) {
    Where where = fields_where(fields);
    Slice found = json_skip(&fields->json);
    Text message = {.arena = fields->arena};
    if (fields->name) {
        text_addf(&message, "\"%s\" takes %s", fields->name, wanted);
    } else {
        text_addf(&message, "expected %s", wanted);
    }
    if (found.size <= LONGEST_QUOTED && fields->json.line == where.line) {
        text_addf(&message, ", not %.*s", (int)found.size, found.bytes);
    }
    diag_error(fields->diags, id, where, "%s", message.bytes);
}

static bool expect(Fields *fields, JsonType type, const char *wanted) {
    if (json_peek(&fields->json) != type) {
        refuse(fields, DIAG_WRONG_TYPE, wanted);
        return false;
    }
    return true;
}

bool fields_enter(Fields *fields, JsonType type, const char *wanted) {
    if (!expect(fields, type, wanted)) {
        return false;
    }
    (type == JSON_OBJECT ? json_enter_object : json_enter_array)(&fields->json);
    return true;
}

bool fields_integer(Fields *fields, int64_t least, int64_t most, int64_t *value) {
    const char *wanted =
        most == INT64_MAX
            ? "a whole number"
            : string_format(fields->arena, "a whole number from %" PRId64 " to %" PRId64, least,
                            most);
    if (!expect(fields, JSON_NUMBER, wanted)) {
        return false;
    }
    JsonReader ahead = fields->json;
    int64_t number = json_integer(&ahead);
    bool whole = !ahead.fault;
    if (!whole) { // scripts write 4.0 and 1e3
        ahead = fields->json;
        double real = json_number(&ahead);
        number = real > -1e15 && real < 1e15 ? (int64_t)real : 0;
        whole = !ahead.fault && (double)number == real;
    }
    if (!whole || number < least || number > most) {
        refuse(fields, DIAG_BAD_VALUE, wanted);
        return false;
    }
    fields->json = ahead;
    *value = number;
    return true;
}

void fields_count(Fields *fields, int32_t least, uint32_t *count) {
    int64_t number = 0;
    if (fields_integer(fields, least, MAX_RECORDS, &number)) {
        *count = (uint32_t)MAX(number, 1); // 0 asks for as few as can be, and so does 1
    }
}

bool fields_take_number(Fields *fields, double *value) {
    JsonReader ahead = fields->json;
    double number = json_number(&ahead);
    if (!ahead.fault) {
        fields->json = ahead;
        *value = number;
    }
    return !ahead.fault;
}

bool fields_numbers(Fields *fields, size_t count, const char *wanted, double *values) {
    JsonReader ahead = fields->json;
    double *found = NEW(fields->arena, double, count);
    size_t seen = 0;
    for (json_enter_array(&ahead); json_next_item(&ahead); seen++) {
        found[seen % count] = json_number(&ahead);
    }
    if (ahead.fault || seen != count) {
        refuse(fields, DIAG_WRONG_TYPE, wanted);
        return false;
    }
    fields->json = ahead;
    memcpy(values, found, count * sizeof *values);
    return true;
}

const char *fields_text(Fields *fields, const char *wanted) {
    if (!expect(fields, JSON_STRING, wanted)) {
        return NULL;
    }
    JsonReader ahead = fields->json;
    if (name_trim(json_string(&ahead)).size == 0) {
        refuse(fields, DIAG_BAD_VALUE, wanted);
        return NULL;
    }
    return slice_copy(fields->arena, json_string(&fields->json));
}

const char *fields_key(Fields *fields) {
    Where where = fields_where(fields);
    const char *text = fields_text(fields, "a key in quotes");
    return text ? name_as_key(fields->arena, slice_of(text), fields->name, where, fields->diags)
                : NULL;
}

static const char *read_path(Fields *fields) {
    Where where = fields_where(fields);
    const char *text = fields_text(fields, "a path in quotes");
    if (!text) {
        return NULL;
    }
    char *path = path_with_slashes(fields->arena, text);
    PUSH(fields->arena, fields->map->paths, (WrittenPath){path, where});
    return path_join(fields->arena, path_folder(fields->arena, fields->map->path), path);
}

bool all_within(const double *values, size_t count, double least, double most) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] < least || values[i] > most) {
            return false;
        }
    }
    return true;
}

static void read_extent(Fields *fields, Extent *extent) {
    const double MAX_MAGNITUDE = 1e12; // far beyond any map, and far from overflow
    double sides[4];
    if (!fields_numbers(fields, 4, "[west, south, east, north]", sides)) {
        return;
    }
    Bounds bounds = {sides[0], sides[1], sides[2], sides[3]};
    // GeoJSON writes a box over the antimeridian with its west the greater.
    if (bounds.west > 0 && bounds.east < 0 && all_within(sides, 4, -180, 180)) {
        bounds.east += 360;
    }
    if (!all_within(sides, 4, -MAX_MAGNITUDE, MAX_MAGNITUDE) ||
        bounds.east - bounds.west < 1 / MAX_MAGNITUDE ||
        bounds.north - bounds.south < 1 / MAX_MAGNITUDE) {
        diag_error(fields->diags, DIAG_BAD_VALUE, fields->where,
                   "these \"bounds\" are not those of a map");
        diag_hint(fields->diags, "write [west, south, east, north], such as [-180, -90, 180, 90]");
        return;
    }
    *extent = (Extent){true, bounds};
}

static void read_decimal(Fields *fields, const Field *field) {
    const char *wanted =
        string_format(fields->arena, "a number from %d to %d", field->least, field->most);
    if (!expect(fields, JSON_NUMBER, wanted)) {
        return;
    }
    JsonReader ahead = fields->json;
    double number = json_number(&ahead);
    if (ahead.fault || !all_within(&number, 1, field->least, field->most)) {
        refuse(fields, DIAG_BAD_VALUE, wanted);
        return;
    }
    fields->json = ahead;
    *field->decimal = number;
}

static void read_choice(Fields *fields, const Field *field) {
    Text wanted = {.arena = fields->arena};
    size_t count = 0;
    for (; field->words[count]; count++) {
        const char *gap = !count ? "" : field->words[count + 1] ? ", " : " or ";
        text_addf(&wanted, "%s\"%s\"", gap, field->words[count]);
    }
    if (!expect(fields, JSON_STRING, wanted.bytes)) {
        return;
    }
    JsonReader ahead = fields->json;
    const char *word = name_lower(fields->arena, name_trim(json_string(&ahead)));
    size_t index = slice_index(slice_of(word), field->words, count);
    if (index == count) {
        refuse(fields, DIAG_BAD_VALUE, wanted.bytes);
        return;
    }
    fields->json = ahead;
    *field->choice = index;
}

static void read_value(Fields *fields, const Field *field) {
    int64_t number = 0;
    if (field->flag && expect(fields, JSON_BOOL, "true or false")) {
        *field->flag = json_bool(&fields->json);
    } else if (field->number && fields_integer(fields, field->least, field->most, &number)) {
        *field->number = (int32_t)number;
    } else if (field->count) {
        fields_count(fields, field->least, field->count);
    } else if (field->decimal) {
        read_decimal(fields, field);
    } else if (field->extent) {
        read_extent(fields, field->extent);
    } else if (field->pair) {
        fields_numbers(fields, 2, field->wanted, field->pair);
    } else if (field->kind) {
        const char *word = fields_text(fields, "a kind in quotes");
        *field->kind =
            word ? name_as_kind(fields->arena, slice_of(word), field->where, fields->diags)
                 : KIND_COUNT;
    } else if (field->path) {
        *field->path = read_path(fields);
    } else if (field->key) {
        *field->key = fields_key(fields);
    } else if (field->text) {
        *field->text = fields_text(fields, field->wanted);
    } else if (field->nullable) {
        *field->nullable = json_null(&fields->json) ? NULL : fields_text(fields, field->wanted);
    } else if (field->numeral && expect(fields, JSON_NUMBER, "a number")) {
        *field->numeral = slice_copy(fields->arena, json_skip(&fields->json));
    } else if (field->choice) {
        read_choice(fields, field);
    } else if (field->read) {
        field->read(fields);
    }
}

static void report_unknown(Fields *fields, const Field *list, const char *name) {
    Strings known = {0};
    Text all = {.arena = fields->arena};
    for (; list->name; list++) {
        text_addf(&all, "%s%s", known.count ? ", " : "", list->name);
        PUSH(fields->arena, known, list->name);
    }
    const char *nearest = string_nearest(name, known.items, known.count);
    diag_error(fields->diags, DIAG_UNKNOWN_FIELD, fields->where, "unknown field \"%s\"", name);
    diag_hint(fields->diags, nearest ? "did you mean \"%s\"?" : "the fields here are %s",
              nearest ? nearest : all.bytes);
}

bool fields_object(Fields *fields, const char *wanted, Field *list) {
    if (!wanted && json_peek(&fields->json) != JSON_OBJECT) {
        read_value(fields, list);
        return false;
    }
    if (!fields_enter(fields, JSON_OBJECT, wanted ? wanted : "")) {
        return false;
    }
    for (Slice name; json_next_field(&fields->json, &name);) {
        fields->where = (Where){fields->map->path, fields->json.line, 0};
        Field *field = list;
        while (field->name && !slice_is(name, field->name)) {
            field++;
        }
        if (!field->name) {
            report_unknown(fields, list, slice_copy(fields->arena, name));
            json_skip(&fields->json);
        } else if (field->where.line) {
            diag_error(fields->diags, DIAG_REPEATED_FIELD, fields->where,
                       "\"%s\" was already given on line %u", field->name, field->where.line);
            diag_hint(fields->diags, "keep one of the two");
            json_skip(&fields->json);
        } else {
            field->where = fields->where;
            fields->name = field->name;
            read_value(fields, field);
        }
    }
    return true;
}

void fields_list(Fields *fields, const char *wanted, FieldReader *read_item) {
    bool entered = fields_enter(fields, JSON_ARRAY, wanted);
    while (entered && json_next_item(&fields->json)) {
        fields->name = NULL;
        read_item(fields);
    }
}

void fields_need(Fields *fields, Field field, const char *owner, Where where) {
    if (!field.where.line) {
        diag_error(fields->diags, DIAG_MISSING_FIELD, where, "%s needs the field \"%s\"", owner,
                   field.name);
    }
}

bool fields_need_one(Fields *fields, Field one, Field other, const char *owner, Where where) {
    bool has_one = one.where.line != 0;
    if (has_one == (other.where.line != 0)) {
        diag_error(fields->diags, has_one ? DIAG_MISPLACED_FIELD : DIAG_MISSING_FIELD, where,
                   "%s needs either \"%s\" or \"%s\"%s", owner, one.name, other.name,
                   has_one ? ", not both" : "");
        return false;
    }
    return true;
}
