#include "json_report.h"

#include "base/json_writer.h"
#include "ledger/event.h"

// cJSON's hooks take no context. Only the main thread makes reports.
static Arena *report_arena;

static void *allocate(size_t size) {
    return arena_alloc_raw(report_arena, size, 1);
}

static void leave_to_arena(void *memory) {
    (void)memory;
}

cJSON *report_create(Arena *arena) {
    report_arena = arena;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_arena});
    return cJSON_CreateObject();
}

static cJSON *add_member(cJSON *parent, const char *name, cJSON *member) {
    (void)(name ? cJSON_AddItemToObjectCS(parent, name, member)
                : cJSON_AddItemToArray(parent, member));
    return member;
}

cJSON *report_add_object(cJSON *parent, const char *name) {
    return add_member(parent, name, cJSON_CreateObject());
}

cJSON *report_add_array(cJSON *parent, const char *name) {
    return add_member(parent, name, cJSON_CreateArray());
}

// cJSON has no use for a container's `valueint`.
cJSON *report_in_rows(cJSON *container) {
    container->valueint = true;
    return container;
}

void report_add_string(cJSON *parent, const char *name, const char *string) {
    add_member(parent, name, string ? cJSON_CreateString(string) : cJSON_CreateNull());
}

// cJSON's own numbers are doubles, and it prints 10^15 as 1e+15.
void report_add_int(cJSON *parent, const char *name, int64_t number) {
    Text digits = {.arena = report_arena};
    text_add_int(&digits, number);
    add_member(parent, name, cJSON_CreateRaw(digits.bytes));
}

void report_add_bool(cJSON *parent, const char *name, bool value) {
    add_member(parent, name, cJSON_CreateBool(value));
}

void report_add_fact(cJSON *parent, const char *name, const Facts *facts, Fact fact) {
    add_member(parent, name, cJSON_CreateRaw(fact_text(report_arena, facts, fact)));
}

void report_add_point(cJSON *parent, const char *name, Point point) {
    report_add_fact(parent, name, &(Facts){.center = point}, FACT_CENTER);
}

static bool has_rows(const cJSON *value) {
    bool found = (cJSON_IsArray(value) || cJSON_IsObject(value)) && value->valueint;
    for (const cJSON *member = value->child; member && !found; member = member->next) {
        found = has_rows(member);
    }
    return found;
}

// cJSON escapes the tabs and line feeds in strings, so those that it prints are all layout. It
// passes bad UTF-8 on.
static Slice print_one_line(const cJSON *value) {
    Text line = {.arena = report_arena};
    for (Slice rest = slice_of(cJSON_Print(value)); rest.size;) {
        uint32_t code = utf8_next(&rest);
        if (code != '\n' && code != '\t') {
            text_add_utf8(&line, code);
        } else if (line.size && strchr(",:", line.bytes[line.size - 1])) {
            text_add_char(&line, ' ');
        }
    }
    return text_slice(&line);
}

static void print_value(JsonWriter *json, const cJSON *value) {
    if (!has_rows(value)) {
        json_put_raw(json, value->string, print_one_line(value));
        return;
    }
    bool is_array = cJSON_IsArray(value);
    bool is_top = !value->prev;
    (is_array ? json_open_array : json_open_object)(json, value->string);
    for (const cJSON *member = value->child; member; member = member->next) {
        if (value->valueint) {
            json_line(json, 2);
        } else if ((is_top || is_array) && member != value->child &&
                   (has_rows(member) || has_rows(member->prev))) {
            json_line(json, 1);
        }
        print_value(json, member);
    }
    (is_array ? json_close_array : json_close_object)(json);
}

void report_print(Text *out, const cJSON *report) {
    print_value(&(JsonWriter){out, .spaced = true}, report);
    text_add_char(out, '\n');
}
