#include "source/load.h"
#include "source/settings/map_file.h"

#include <cJSON.h>

SUITE(schema);

static void delete_tree(void *tree) {
    cJSON_Delete(tree);
}

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

// The reader lists the fields of an object when it meets one that is like none of them.
static const char *fields_of_reader(const char *before, const char *after) {
    Diagnostics *diags = test_diags();
    MapFile map;
    const char *json = string_format(test_arena(), "%s{\"qqqqqqqqqqqqqq\": 0}%s", before, after);
    map_file_read(test_arena(), test_write_text("map.json", json), &map, diags);
    const char *hint = test_expect_diag(diags, "unknown-field")->hint;
    return string_format(test_arena(), " %s,", hint + strlen("the fields here are "));
}

// Compares the object that stands between `before` and `after`, and all within it. Returns how many
// there were.
static uint32_t compare(const cJSON *root, const cJSON *schema, const char *before,
                        const char *after) {
    Arena *arena = test_arena();
    if (member(schema, "$ref")) {
        const char *name = strrchr(member(schema, "$ref")->valuestring, '/') + 1;
        schema = member(member(root, "definitions"), name);
        cr_assert_not_null(schema, "%s", name);
    }
    const cJSON *properties = member(schema, "properties");
    if (cJSON_IsObject(member(schema, "additionalProperties"))) {
        return compare(root, member(schema, "additionalProperties"),
                       string_format(arena, "%s{\"any\": ", before),
                       string_format(arena, "}%s", after));
    }
    if (!properties) {
        return member(schema, "items")
                   ? compare(root, member(schema, "items"), string_format(arena, "%s[", before),
                             string_format(arena, "]%s", after))
                   : 0;
    }
    const char *known = fields_of_reader(before, after);
    // The reader knows "lake" as a count only to say why there is none.
    size_t length = strstr(known, " lake,") && !member(properties, "lake") ? strlen(" lake,") : 0;
    uint32_t objects = 1;
    for (const cJSON *field = properties->child; field; field = field->next) {
        expect_contains(known, string_format(arena, " %s,", field->string));
        cr_assert_not_null(member(field, "description"), "%s", field->string);
        length += strlen(field->string) + 2;
        objects += compare(root, field, string_format(arena, "%s{\"%s\": ", before, field->string),
                           string_format(arena, "}%s", after));
    }
    cr_assert_eq(length, strlen(known), "at %s the schema lacks one of:%s", before, known);
    return objects;
}

Test(schema, knows_the_same_fields_as_the_reader) {
    Slice text = test_read(TESTDATA "/../docs/map.schema.json");
    cJSON *root = cJSON_ParseWithLength(text.bytes, text.size);
    cr_assert_not_null(root);
    arena_defer(test_arena(), delete_tree, root);
    cr_assert_geq(compare(root, root, "", ""), 18);
}

Test(schema, may_be_named_in_a_map_file) {
    write_sketch("a.png", "r");
    cr_assert(load_map("{'$schema': 'map.schema.json', 'layers': [{'locations': 'a.png'}]}").ok);
}
