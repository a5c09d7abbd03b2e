// Our JSON reader and writer against cJSON, in processor time. A .jsonl goes a line at a time.
//
// usage: bench_json FILE...
#include "base/json.h"
#include "base/json_writer.h"
#include "os/file.h"

#include <cJSON.h>
#include <stdio.h>
#include <time.h>

enum { ROUNDS = 7 };
enum { READ_OURS, READ_CJSON, WRITE_OURS, WRITE_CJSON, JOB_COUNT };

typedef struct {
    Slice text;
    cJSON *tree; // what the writers are given to write
} Document;

// Decodes every string and number, as cJSON does.
static void read_value(JsonReader *reader) {
    JsonType type = json_peek(reader);
    Slice name;
    if (type == JSON_OBJECT) {
        for (json_enter_object(reader); json_next_field(reader, &name);) {
            read_value(reader);
        }
    } else if (type == JSON_ARRAY) {
        for (json_enter_array(reader); json_next_item(reader);) {
            read_value(reader);
        }
    } else if (type == JSON_NUMBER) {
        json_number(reader);
    } else if (type == JSON_STRING) {
        json_string(reader);
    } else {
        json_skip(reader);
    }
}

static void write_value(JsonWriter *json, const cJSON *value) {
    if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        (cJSON_IsArray(value) ? json_open_array : json_open_object)(json, value->string);
        for (const cJSON *member = value->child; member; member = member->next) {
            write_value(json, member);
        }
        (cJSON_IsArray(value) ? json_close_array : json_close_object)(json);
    } else if (cJSON_IsNumber(value)) {
        json_put_int(json, value->string, (int64_t)value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        json_put_bool(json, value->string, cJSON_IsTrue(value));
    } else {
        json_put_string(json, value->string, value->valuestring);
    }
}

static void run_job(Text *out, int job, const Document *document) {
    if (job == READ_OURS) {
        JsonReader reader = json_reader(out->arena, document->text);
        read_value(&reader);
    } else if (job == READ_CJSON) {
        cJSON_Delete(cJSON_ParseWithLength(document->text.bytes, document->text.size));
    } else if (job == WRITE_OURS) {
        write_value(&(JsonWriter){.text = out}, document->tree);
    } else {
        cJSON *built = cJSON_Duplicate(document->tree, true);
        cJSON_free(cJSON_PrintUnformatted(built));
        cJSON_Delete(built);
    }
}

static size_t count_nodes(const cJSON *value) {
    size_t count = 1;
    for (const cJSON *member = value->child; member; member = member->next) {
        count += count_nodes(member);
    }
    return count;
}

static bool measure(Arena *arena, const char *path, Slice file) {
    VEC(Document) documents = {0};
    size_t most_nodes = 0;
    for (Slice rest = file, text = file; rest.size;) {
        if (!strstr(path, ".jsonl") || !slice_next_line(&rest, &text)) {
            rest.size = 0;
        }
        cJSON *tree = cJSON_ParseWithLength(text.bytes, text.size);
        if (!tree) {
            return false;
        }
        PUSH(arena, documents, (Document){text, tree});
        most_nodes = MAX(most_nodes, count_nodes(tree));
    }
    double least[JOB_COUNT] = {0};
    for (int i = 0; i < ROUNDS * JOB_COUNT; i++) {
        Text out = {.arena = arena_child(arena)};
        clock_t start = clock();
        FOR_EACH (document, documents) {
            run_job(&out, i % JOB_COUNT, document);
        }
        double spent = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
        least[i % JOB_COUNT] = i < JOB_COUNT ? spent : MIN(spent, least[i % JOB_COUNT]);
        arena_destroy(out.arena);
    }
    printf("%s, %.1f MB: reading %.0f ms, cJSON %.0f; writing %.0f ms, cJSON %.0f; nodes %.0f MB\n",
           path_name(path), (double)file.size / 1e6, least[READ_OURS], least[READ_CJSON],
           least[WRITE_OURS], least[WRITE_CJSON], (double)(most_nodes * sizeof(cJSON)) / 1e6);
    FOR_EACH (document, documents) {
        cJSON_Delete(document->tree);
    }
    return true;
}

int main(int count, char **words) {
    Arena *arena = arena_create();
    Diagnostics diags = {.arena = arena};
    bool sound = count > 1;
    for (int i = 1; sound && i < count; i++) {
        Slice file;
        sound =
            file_read(arena, words[i], (Where){0}, &file, &diags) && measure(arena, words[i], file);
    }
    if (!sound) {
        fputs("usage: bench_json FILE..., each of them JSON or JSON lines\n", stderr);
    }
    arena_destroy(arena);
    return sound ? 0 : 2;
}
