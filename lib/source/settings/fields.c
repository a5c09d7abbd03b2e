#include "source/settings/fields.h"

#include "os/file.h"
#include "source/text/decode.h"
#include "source/text/names.h"

#include <inttypes.h>

enum { LONGEST_QUOTED = 40 };

void fields_report_fault(const JsonReader *json, const char *path, Diagnostics *diags) {
    diag_error(diags, "bad-json", (Where){path, json->line, json_column(json)}, "%s", json->fault);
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

bool fields_open(Arena *arena, const char *path, Fields *fields, Diagnostics *diags) {
    Slice text;
    if (!text_file_read(arena, path, (Where){0}, &text, diags)) {
        return false;
    }
    *fields = (Fields){arena, path, json_reader(arena, text), diags, NULL};
    JsonReader check = fields->json;
    json_skip(&check);
    json_finish(&check);
    if (check.fault) {
        fields_report_fault(&check, path, diags);
    }
    return !check.fault;
}

Where fields_where(Fields *fields) {
    json_peek(&fields->json);
    return (Where){fields->path, fields->json.line, 0};
}

static void refuse_as(Fields *fields, const char *diagnostic, const char *wanted) {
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
    diag_error(fields->diags, diagnostic, where, "%s", message.bytes);
}

void fields_refuse(Fields *fields, const char *wanted) {
    refuse_as(fields, "bad-value", wanted);
}

static bool expect(Fields *fields, JsonType type, const char *wanted) {
    if (json_peek(&fields->json) != type) {
        refuse_as(fields, "wrong-type", wanted);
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

static void report_unknown(Fields *fields, const FieldSet *set, const char *name) {
    diag_error(fields->diags, "unknown-field", set->where, "unknown field \"%s\"", name);
    const char *nearest = string_nearest(name, set->known, set->known_count);
    if (nearest) {
        diag_hint(fields->diags, "did you mean \"%s\"?", nearest);
        return;
    }
    Text list = {.arena = fields->arena};
    for (size_t i = 0; i < set->known_count; i++) {
        text_addf(&list, "%s%s", i ? ", " : "", set->known[i]);
    }
    diag_hint(fields->diags, "the fields here are %s", list.bytes);
}

bool fields_next(Fields *fields, FieldSet *set) {
    for (Slice name; json_next_field(&fields->json, &name); json_skip(&fields->json)) {
        set->where = (Where){fields->path, fields->json.line, 0};
        set->field = slice_index(name, set->known, set->known_count);
        if (set->field == set->known_count) {
            report_unknown(fields, set, slice_copy(fields->arena, name));
        } else if (set->lines[set->field]) {
            diag_error(fields->diags, "repeated-field", set->where,
                       "\"%s\" was already given on line %u", set->known[set->field],
                       set->lines[set->field]);
            diag_hint(fields->diags, "keep one of the two");
        } else {
            set->lines[set->field] = set->where.line;
            fields->name = set->known[set->field];
            return true;
        }
    }
    return false;
}

void fields_need(Fields *fields, const FieldSet *set, size_t field, const char *owner,
                 Where where) {
    if (!set->lines[field]) {
        diag_error(fields->diags, "missing-field", where, "%s needs the field \"%s\"", owner,
                   set->known[field]);
    }
}

bool fields_need_one(Fields *fields, const FieldSet *set, size_t one, size_t other,
                     const char *owner, Where where) {
    bool has_one = set->lines[one] != 0;
    if (has_one == (set->lines[other] != 0)) {
        diag_error(fields->diags, has_one ? "misplaced-field" : "missing-field", where,
                   "%s needs either \"%s\" or \"%s\"%s", owner, set->known[one], set->known[other],
                   has_one ? ", not both" : "");
        return false;
    }
    return true;
}

bool fields_bool(Fields *fields, bool *value) {
    if (!expect(fields, JSON_BOOL, "true or false")) {
        return false;
    }
    *value = json_bool(&fields->json);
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
        fields_refuse(fields, wanted);
        return false;
    }
    fields->json = ahead;
    *value = number;
    return true;
}

bool fields_int32(Fields *fields, int32_t least, int32_t most, int32_t *value) {
    int64_t number = *value;
    bool sound = fields_integer(fields, least, most, &number);
    *value = (int32_t)number;
    return sound;
}

bool fields_numbers(Fields *fields, size_t count, const char *wanted, double *values) {
    JsonReader ahead = fields->json;
    double *found = NEW(fields->arena, double, count);
    size_t seen = 0;
    for (json_enter_array(&ahead); json_next_item(&ahead); seen++) {
        found[seen % count] = json_number(&ahead);
    }
    if (ahead.fault || seen != count) {
        refuse_as(fields, "wrong-type", wanted);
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
        fields_refuse(fields, wanted);
        return NULL;
    }
    return slice_copy(fields->arena, json_string(&fields->json));
}

const char *fields_property(Fields *fields) {
    return json_null(&fields->json) ? NULL : fields_text(fields, "the name of a property, or null");
}

const char *fields_key(Fields *fields) {
    Where where = fields_where(fields);
    const char *text = fields_text(fields, "a key in quotes");
    return text ? name_as_key(fields->arena, slice_of(text), fields->name, where, fields->diags)
                : NULL;
}

const char *fields_path(Fields *fields) {
    const char *text = fields_text(fields, "a path in quotes");
    if (!text) {
        return NULL;
    }
    // A map file written on Windows should build anywhere.
    char *path = slice_copy(fields->arena, slice_of(text));
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return path_join(fields->arena, path_folder(fields->arena, fields->path), path);
}
