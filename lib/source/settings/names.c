#include "source/settings/sections.h"

#include "source/text/names.h"

static void read_importance(Fields *fields) {
    GazetteerSource *names = &fields->map->names;
    if (fields_take_number(fields, &names->least_rank)) {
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

void section_names(Fields *fields) {
    enum { GEOJSON = PLACE_PROPERTY_COUNT, CSV };
    GazetteerSource *names = &fields->map->names;
    *names = (GazetteerSource){.where = fields->where, .property = {"name", "rank", "key"}};
    Field list[] = {
        {"name", .text = &names->property[PLACE_NAME], .wanted = "the name of a property"},
        PROPERTY_FIELD("rank", &names->property[PLACE_RANK]),
        PROPERTY_FIELD("key", &names->property[PLACE_KEY]),
        {"important", .read = read_importance},
        {"geojson", .path = &names->path},
        {"csv", .path = &names->path},
        {"invert", .flag = &names->invert},
        {0}};
    // A bare path goes to the first field of a list.
    bool is_bare = json_peek(&fields->json) != JSON_OBJECT;
    if (!fields_object(fields, NULL, is_bare ? &list[GEOJSON] : list)) {
        names->is_table = names->path && !source_is_geojson(names->path);
        return;
    }
    for (size_t i = 0; i < PLACE_MARK; i++) {
        names->is_stated[i] = list[i].where.line != 0;
    }
    names->is_table = list[CSV].where.line != 0;
    fields_need_one(fields, list[GEOJSON], list[CSV], "\"names\"", names->where);
}

static void read_pin(Fields *fields) {
    enum { KEY, NAME, AT, COORDINATES };
    Pin pin = {.where = fields_where(fields)};
    Field list[] = {{"key", .key = &pin.key},
                    {"name", .nullable = &pin.name, .wanted = "a name in quotes, or null"},
                    {"at", .pair = pin.at, .wanted = "[x, y]"},
                    {"coordinates", .pair = pin.at, .wanted = "[longitude, latitude]"},
                    {0}};
    if (!fields_object(fields, "a pin in { }", list)) {
        return;
    }
    pin.name = pin.name ? name_clean(fields->arena, slice_of(pin.name)) : NULL;
    pin.in_pixels = list[AT].where.line != 0;
    fields_need(fields, list[KEY], "a pin", pin.where);
    if (fields_need_one(fields, list[AT], list[COORDINATES], "a pin", pin.where)) {
        PUSH(fields->arena, fields->map->pins, pin);
    }
}

void section_pins(Fields *fields) {
    fields_list(fields, "a list of pins in [ ]", read_pin);
}
