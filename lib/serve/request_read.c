#include "serve/request_read.h"

#include "base/json.h"
#include "source/edits/edit_read.h"

static const char *read_string(JsonReader *json) {
    return slice_copy(json->arena, json_string(json));
}

// An option is written to the edits file without quotes, so it may only be letters.
static EditWord read_option(JsonReader *json) {
    json_enter_object(json);
    Slice name;
    const char *option =
        json_next_field(json, &name) && slice_is(name, "option") ? read_string(json) : "";
    if (!*option || option[strspn(option, "abcdefghijklmnopqrstuvwxyz")] ||
        json_next_field(json, &name)) {
        json_fail(json, "expected an option such as {\"option\": \"line\"}");
    }
    return (EditWord){option, true};
}

static EditWords read_words(JsonReader *json) {
    EditWords words = {0};
    for (json_enter_array(json); json_next_item(json);) {
        EditWord word = json_peek(json) == JSON_OBJECT ? read_option(json)
                                                       : (EditWord){read_string(json), false};
        PUSH(json->arena, words, word);
    }
    return words;
}

static uint32_t read_line_number(JsonReader *json) {
    int64_t number = json_integer(json);
    if (number < 1 || number > UINT32_MAX) {
        json_fail(json, "expected the number of a line");
    }
    return (uint32_t)number;
}

static void read_field(JsonReader *json, Slice name, SessionRequest *request) {
    if (slice_is(name, "seen")) {
        request->seen = read_string(json);
    } else if (slice_is(name, "words") && request->action == ACTION_EDIT) {
        request->words = read_words(json);
    } else if (slice_is(name, "line") && request->action == ACTION_UNDO) {
        request->line = read_line_number(json);
    } else if (slice_is(name, "retireNames") && request->action == ACTION_APPLY) {
        request->retire_names = json_bool(json);
    } else {
        json_fail(json, "this request has no such field");
    }
}

const char *request_read(Arena *arena, Slice body, SessionRequest *request) {
    JsonReader json = json_reader(arena, body);
    json_enter_object(&json);
    Strings names = {0};
    for (Slice name; json_next_field(&json, &name);) {
        if (slice_index(name, names.items, names.count) < names.count) {
            json_fail(&json, "a field is given twice");
        }
        PUSH(arena, names, slice_copy(arena, name));
        read_field(&json, name, request);
    }
    json_finish(&json);
    if (!request->seen) {
        json_fail(&json, "\"seen\" is missing: it is the version of the state");
    } else if (request->action == ACTION_EDIT && !request->words.count) {
        json_fail(&json, "an edit needs \"words\"");
    }
    return json.fault ? string_format(arena, "Bad JSON at line %u, column %u: %s.\n", json.line,
                                      json_column(&json), json.fault)
                      : NULL;
}

static bool has_control_character(const char *text) {
    for (Slice rest = slice_of(text); rest.size;) {
        uint32_t code = utf8_next(&rest);
        if (code < ' ' || (code >= 0x7f && code < 0xa0)) {
            return true;
        }
    }
    return false;
}

bool request_check_words(EditWords words, Diagnostics *diags) {
    if (edit_verb(diags->arena, words) == VERB_PAINT) {
        diag_error(diags, DIAG_BAD_EDIT, (Where){0}, "paint names a file, which the page may not");
        diag_hint(diags, "run mapc edit paint PICTURE --draft in a shell");
        return false;
    }
    FOR_EACH (word, words) {
        if (has_control_character(word->text)) {
            diag_error(diags, DIAG_BAD_EDIT, (Where){0},
                       "the text has a tab, a line break or another control character");
            diag_hint(diags, "type it again without that");
            return false;
        }
    }
    return true;
}
