#include "source/settings/map_places.h"

#include "source/text/names.h"

static void read_importance(Fields *fields, GazetteerSource *names) {
    JsonReader ahead = fields->json;
    names->least_rank = json_number(&ahead);
    if (!ahead.fault) {
        fields->json = ahead;
        names->importance = IMPORTANT_BY_RANK;
    } else if (json_peek(&fields->json) == JSON_BOOL) {
        names->importance = json_bool(&fields->json) ? IMPORTANT_ALL : IMPORTANT_NONE;
    } else {
        names->importance = IMPORTANT_IF_MARKED;
        names->property[PLACE_MARK] =
            fields_text(fields, "a rank, true, false or the name of a property");
        names->is_stated[PLACE_MARK] = true;
    }
}

void map_names_read(Fields *fields, Where where, MapFile *map) {
    enum { GEOJSON = PLACE_PROPERTY_COUNT, CSV, INVERT };
    static const char *const NAMES[] = {
        [PLACE_NAME] = "name",      [PLACE_RANK] = "rank", [PLACE_KEY] = "key",
        [PLACE_MARK] = "important", [GEOJSON] = "geojson", [CSV] = "csv",
        [INVERT] = "invert"};
    GazetteerSource *names = &map->names;
    *names = (GazetteerSource){.where = where, .property = {"name", "rank", "key"}};
    if (json_peek(&fields->json) != JSON_OBJECT) {
        names->path = fields_path(fields);
        names->is_table = names->path && !source_is_geojson(names->path);
        return;
    }
    json_enter_object(&fields->json);
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == PLACE_MARK) {
            read_importance(fields, names);
        } else if (set.field < PLACE_PROPERTY_COUNT) {
            names->property[set.field] = set.field == PLACE_NAME
                                             ? fields_text(fields, "the name of a property")
                                             : fields_property(fields);
            names->is_stated[set.field] = true;
        } else if (set.field == INVERT) {
            fields_bool(fields, &names->invert);
        } else {
            names->path = fields_path(fields);
            names->is_table = set.field == CSV;
        }
    }
    fields_need_one(fields, &set, GEOJSON, CSV, "\"names\"", where);
}

static void read_pin(Fields *fields, MapFile *map) {
    enum { KEY, NAME, AT, COORDINATES };
    static const char *const NAMES[] = {"key", "name", "at", "coordinates"};
    Pin pin = {.where = fields_where(fields)};
    fields->name = NULL;
    if (!fields_enter(fields, JSON_OBJECT, "a pin in { }")) {
        return;
    }
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == KEY) {
            pin.key = fields_key(fields);
        } else if (set.field == NAME) {
            const char *name =
                json_null(&fields->json) ? NULL : fields_text(fields, "a name in quotes, or null");
            pin.name = name ? name_clean(fields->arena, slice_of(name)) : NULL;
        } else {
            pin.in_pixels = set.field == AT;
            fields_numbers(fields, 2, pin.in_pixels ? "[x, y]" : "[longitude, latitude]", pin.at);
        }
    }
    fields_need(fields, &set, KEY, "a pin", pin.where);
    if (fields_need_one(fields, &set, AT, COORDINATES, "a pin", pin.where)) {
        PUSH(fields->arena, map->pins, pin);
    }
}

void map_pins_read(Fields *fields, MapFile *map) {
    if (fields_enter(fields, JSON_ARRAY, "a list of pins in [ ]")) {
        while (json_next_item(&fields->json)) {
            read_pin(fields, map);
        }
    }
}

static void read_strait_fields(Fields *fields, StraitRule *rule) {
    static const char *const NAMES[] = {"from", "to", "through"};
    const char **keys[] = {&rule->from, &rule->to, &rule->through};
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        *keys[set.field] = fields_key(fields);
    }
    fields_need(fields, &set, 0, "a strait", rule->where);
    fields_need(fields, &set, 1, "a strait", rule->where);
}

static void read_strait_pair(Fields *fields, StraitRule *rule) {
    uint32_t count = 0;
    for (json_enter_array(&fields->json); json_next_item(&fields->json); count++) {
        *(count ? &rule->to : &rule->from) = fields_key(fields);
    }
    if (count != 2) {
        diag_error(fields->diags, "bad-strait", rule->where, "a strait joins two locations, not %u",
                   count);
        diag_hint(fields->diags,
                  "write [KEY, KEY], or {\"from\": KEY, \"to\": KEY, \"through\": KEY}");
    }
}

static bool join_the_same(const StraitRule *a, const StraitRule *b) {
    return (string_equal(a->from, b->from) && string_equal(a->to, b->to)) ||
           (string_equal(a->from, b->to) && string_equal(a->to, b->from));
}

static void add_strait(Fields *fields, StraitRule rule, MapFile *map) {
    if (string_equal(rule.from, rule.to)) {
        diag_error(fields->diags, "bad-strait", rule.where, "this strait joins %s to itself",
                   rule.from);
        diag_hint(fields->diags, "name the location on the other shore");
        return;
    }
    for (uint32_t i = 0; i < map->straits.count; i++) {
        if (join_the_same(&map->straits.items[i], &rule)) {
            diag_error(fields->diags, "repeated-strait", rule.where,
                       "the strait between %s and %s is already on line %u", rule.from, rule.to,
                       map->straits.items[i].where.line);
            diag_hint(fields->diags, "keep one of the two");
            return;
        }
    }
    PUSH(fields->arena, map->straits, rule);
}

static void read_strait_list(Fields *fields, bool removed, MapFile *map) {
    const char *list = fields->name;
    if (!fields_enter(fields, JSON_ARRAY, "a list of straits in [ ]")) {
        return;
    }
    while (json_next_item(&fields->json)) {
        uint32_t failures = fields->diags->failures;
        StraitRule rule = {.removed = removed, .where = fields_where(fields)};
        fields->name = list;
        if (json_peek(&fields->json) == JSON_ARRAY) {
            read_strait_pair(fields, &rule);
        } else if (fields_enter(fields, JSON_OBJECT, "pairs of keys, such as [[\"a\", \"b\"]]")) {
            read_strait_fields(fields, &rule);
        }
        if (fields->diags->failures == failures) {
            add_strait(fields, rule, map);
        }
    }
}

void map_straits_read(Fields *fields, MapFile *map) {
    enum { REACH, ADD, REMOVE };
    static const char *const NAMES[] = {"reach", "add", "remove"};
    if (!fields_enter(fields, JSON_OBJECT, "\"reach\", \"add\" and \"remove\" in { }")) {
        return;
    }
    FieldSet set = {.known = NAMES, .known_count = COUNT_OF(NAMES)};
    while (fields_next(fields, &set)) {
        if (set.field == REACH) {
            fields_int32(fields, 0, MAX_REACH, &map->strait_reach);
        } else {
            read_strait_list(fields, set.field == REMOVE, map);
        }
    }
}
