#include "ledger/lines.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/json_writer.h"

#include <inttypes.h>

const char *revision_id_text(Arena *arena, uint64_t id) {
    return string_format(arena, "%016" PRIx64, id);
}

const char *tag_of(Arena *arena, uint64_t id) {
    Text tag = {.arena = arena};
    JsonWriter json = {.text = &tag};
    json_open_object(&json, NULL);
    json_put_string(&json, "rev", string_format(arena, "%08" PRIx64, id >> 32));
    return tag.bytes;
}

static uint64_t read_id(JsonReader *json) {
    Slice text = json_string(json);
    uint64_t id = 0;
    if (text.size != 16 || !slice_as_hex(text, &id)) {
        json_fail(json, "a revision's id is not 16 hex digits");
    }
    return id;
}

static void expect_field(JsonReader *json, const char *expected) {
    Slice name;
    if (!json_next_field(json, &name) || !slice_is(name, expected)) {
        json_fail(json, "it is not the heading of a revision");
    }
}

const char *heading_read(Arena *arena, Slice line, Heading *heading) {
    JsonReader json = json_reader(arena, line);
    *heading = (Heading){0};
    json_enter_object(&json);
    expect_field(&json, "revision");
    heading->number = json_integer(&json);
    expect_field(&json, "id");
    heading->id = read_id(&json);
    expect_field(&json, "parents");
    for (json_enter_array(&json); json_next_item(&json);) {
        if (heading->parent_count == MAX_PARENTS) {
            return "a revision has over two parents";
        }
        heading->parents[heading->parent_count++] = read_id(&json);
    }
    if (heading->parent_count == MAX_PARENTS && heading->parents[0] == heading->parents[1]) {
        json_fail(&json, "a revision has one parent twice");
    }
    expect_field(&json, "events");
    int64_t count = json_integer(&json);
    Slice name;
    if (count < 0 || count > INT32_MAX || json_next_field(&json, &name)) {
        json_fail(&json, "it is not the heading of a revision");
    }
    heading->event_count = (uint32_t)count;
    json_finish(&json);
    return json.fault;
}

void heading_write(Text *text, const Heading *heading, const char *line_end) {
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_put_int(&json, "revision", heading->number);
    json_put_string(&json, "id", revision_id_text(text->arena, heading->id));
    json_open_array(&json, "parents");
    for (uint32_t i = 0; i < heading->parent_count; i++) {
        json_put_string(&json, NULL, revision_id_text(text->arena, heading->parents[i]));
    }
    json_close_array(&json);
    json_put_int(&json, "events", heading->event_count);
    json_close_object(&json);
    text_add(text, line_end);
}

bool line_is_event(Slice line) {
    return line.size > TAG_SIZE && slice_starts_with(line, "{\"rev\":\"");
}

bool line_is_conflict_marker(Slice line) {
    return slice_starts_with(line, "<<<<<<<") || slice_starts_with(line, "=======") ||
           slice_starts_with(line, ">>>>>>>") || slice_starts_with(line, "|||||||");
}

uint64_t hash_parents(const Heading *heading) {
    uint64_t hash = LEDGER_FORMAT;
    for (uint32_t i = 0; i < heading->parent_count; i++) {
        hash = hash_number(heading->parents[i], hash);
    }
    return hash;
}

const char *line_end_of(Slice text) {
    const char *feed = memchr(text.bytes, '\n', text.size);
    return feed && feed > text.bytes && feed[-1] == '\r' ? "\r\n" : "\n";
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

bool history_next_line(Slice *rest, Slice *line, uint32_t *number) {
    while (slice_next_line(rest, line)) {
        ++*number;
        while (line->size && is_blank(line->bytes[line->size - 1])) {
            line->size--;
        }
        if (line->size) {
            return true;
        }
    }
    return false;
}
