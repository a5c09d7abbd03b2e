// Only the program that wrote one reads it, so its values stand in a fixed order, in arrays.
#include "base/json.h"
#include "base/json_writer.h"
#include "project/build/idle_build.h"

typedef struct {
    JsonWriter json;
    bool is_exact;
} IdleWriter;

static void put_text(IdleWriter *writer, const char *text) {
    writer->is_exact &= !text || utf8_valid(slice_of(text));
    json_put_string(&writer->json, NULL, text);
}

static void put_number(IdleWriter *writer, uint32_t number) {
    json_put_int(&writer->json, NULL, number);
}

static void put_result(IdleWriter *writer, const BuildResult *result) {
    JsonWriter *json = &writer->json;
    put_number(writer, result->revision.number);
    put_text(writer, result->revision.id);
    put_number(writer, result->changes.knows_shapes);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        put_number(writer, result->changes.levels[level].live);
    }
    json_open_array(json, NULL);
    FOR_EACH (goal, result->goals) {
        json_open_array(json, NULL);
        put_text(writer, goal->subject);
        put_number(writer, goal->wanted);
        put_number(writer, goal->actual);
        json_close_array(json);
    }
    json_close_array(json);
    json_open_array(json, NULL);
    FOR_EACH (edit, result->edits.list) {
        json_open_array(json, NULL);
        put_text(writer, edit->words);
        put_number(writer, edit->number);
        FOR_VALUES (sentence, edit->report.sentences) {
            put_text(writer, sentence);
        }
        json_close_array(json);
    }
    json_close_array(json);
}

Slice idle_build_write(Arena *arena, const IdleBuild *idle) {
    Text text = {.arena = arena};
    IdleWriter writer = {{.text = &text}, .is_exact = true};
    json_open_array(&writer.json, NULL);
    put_number(&writer, (uint32_t)(idle->spellings >> 32));
    put_number(&writer, (uint32_t)idle->spellings);
    put_result(&writer, &idle->result);
    FOR_EACH (warning, idle->diags.list) {
        json_open_array(&writer.json, NULL);
        put_number(&writer, warning->id);
        put_text(&writer, warning->where.file);
        put_number(&writer, warning->where.line);
        put_number(&writer, warning->where.column);
        put_text(&writer, warning->message);
        put_text(&writer, warning->hint);
        json_close_array(&writer.json);
    }
    json_close_array(&writer.json);
    text_add_char(&text, '\n');
    return writer.is_exact ? text_slice(&text) : slice_of("");
}

static void require(JsonReader *reader, bool holds) {
    if (!holds) {
        json_fail(reader, "this is not the cache of a build");
    }
}

static uint32_t next_number(JsonReader *reader, uint32_t most) {
    require(reader, json_next_item(reader));
    int64_t number = json_integer(reader);
    require(reader, number >= 0 && number <= most);
    return reader->fault ? 0 : (uint32_t)number;
}

static const char *next_text_or_null(JsonReader *reader) {
    require(reader, json_next_item(reader));
    return json_null(reader) ? NULL : slice_copy(reader->arena, json_string(reader));
}

static const char *next_text(JsonReader *reader) {
    require(reader, json_next_item(reader));
    return slice_copy(reader->arena, json_string(reader));
}

static void enter_next_array(JsonReader *reader) {
    require(reader, json_next_item(reader));
    json_enter_array(reader);
}

static void read_result(JsonReader *reader, BuildResult *result) {
    Arena *arena = reader->arena;
    result->revision.number = next_number(reader, UINT32_MAX);
    result->revision.id = next_text(reader);
    result->changes.knows_shapes = next_number(reader, 1);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Tally *tally = &result->changes.levels[level];
        tally->live = tally->kept = next_number(reader, UINT32_MAX);
    }
    for (enter_next_array(reader); json_next_item(reader);) {
        json_enter_array(reader);
        Goal goal = {.subject = next_text(reader)};
        goal.wanted = next_number(reader, UINT32_MAX);
        goal.actual = next_number(reader, UINT32_MAX);
        require(reader, !json_next_item(reader));
        PUSH(arena, result->goals, goal);
    }
    for (enter_next_array(reader); json_next_item(reader);) {
        json_enter_array(reader);
        DoneEdit edit = {.words = next_text(reader)};
        edit.number = next_number(reader, UINT32_MAX);
        while (json_next_item(reader)) {
            const char *sentence = slice_copy(arena, json_string(reader));
            PUSH(arena, edit.report.sentences, sentence);
        }
        PUSH(arena, result->edits.list, edit);
    }
}

bool idle_build_read(Arena *arena, Slice text, IdleBuild *idle) {
    *idle = (IdleBuild){.result = {.compiled = true}, .diags = {.arena = arena}};
    JsonReader reader = json_reader(arena, text);
    json_enter_array(&reader);
    idle->spellings = (uint64_t)next_number(&reader, UINT32_MAX) << 32;
    idle->spellings |= next_number(&reader, UINT32_MAX);
    read_result(&reader, &idle->result);
    while (json_next_item(&reader)) {
        json_enter_array(&reader);
        Diagnostic warning = {.id = (DiagId)next_number(&reader, DIAG_COUNT - 1)};
        warning.where.file = next_text_or_null(&reader);
        warning.where.line = next_number(&reader, UINT32_MAX);
        warning.where.column = next_number(&reader, UINT32_MAX);
        warning.message = next_text(&reader);
        warning.hint = next_text_or_null(&reader);
        require(&reader, !json_next_item(&reader));
        PUSH(arena, idle->diags.list, warning);
    }
    json_finish(&reader);
    return !reader.fault;
}
