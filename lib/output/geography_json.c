#include "output/geography_json.h"

const Slice *json_quote_keys(Arena *arena, const Atlas *atlas) {
    Slice *quoted = NEW_RAW(arena, Slice, atlas->counts[LEVEL_LOCATION]);
    Text all = {.arena = arena};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        size_t start = all.size;
        text_add_json(&all, atlas->places[LEVEL_LOCATION][i].key);
        quoted[i].size = all.size - start;
    }
    for (size_t i = 0, at = 0; i < atlas->counts[LEVEL_LOCATION]; at += quoted[i++].size) {
        quoted[i].bytes = all.bytes + at;
    }
    return quoted;
}

void json_add_point(Text *json, Point point) {
    text_add_char(json, '[');
    text_add_int(json, point.x);
    text_add(json, ", ");
    text_add_int(json, point.y);
    text_add_char(json, ']');
}

static const char *location_key(const Atlas *atlas, uint32_t location) {
    return location == NONE ? NULL : atlas->places[LEVEL_LOCATION][location].key;
}

void geography_json_traits(Text *json, const Geography *geography, Level level, uint32_t index) {
    const PlaceFacts *facts = &geography->facts[level][index];
    if (geography->terrain_names.count) {
        text_add(json, ", \"terrain\": ");
        text_add_json(
            json, facts->terrain == NONE ? NULL : geography->terrain_names.items[facts->terrain]);
    }
    if (geography->has_elevation) {
        text_add(json, ", \"elevation\": ");
        text_add_int(json, facts->elevation);
    }
    text_add(json, facts->coastal ? ", \"coastal\": true" : ", \"coastal\": false");
}

void geography_json_links(Text *json, const Atlas *atlas, const Geography *geography,
                          uint32_t location) {
    const uint32_t *first = &atlas->neighbors.first[location];
    text_add(json, ", \"links\": [");
    for (uint32_t i = first[0]; i < first[1]; i++) {
        text_add_slice(json, (Slice){"\", \"", i > first[0] ? 4 : 1});
        text_add(json, link_type_name(geography->link_types[i]));
    }
    text_add(json, first[0] < first[1] ? "\"]" : "]");
}

void geography_json_record(Text *json, const Atlas *atlas, const Geography *geography, Level level,
                           uint32_t index) {
    if (level == LEVEL_LOCATION) {
        geography_json_links(json, atlas, geography, index);
    }
    text_add(json, ", \"label\": ");
    json_add_point(json, geography->facts[level][index].label);
    geography_json_traits(json, geography, level, index);
    Port port = level == LEVEL_LOCATION ? geography->ports[index] : (Port){.sea = NONE};
    if (port.sea != NONE) {
        text_add(json, ", \"port\": {\"sea\": ");
        text_add_json(json, location_key(atlas, port.sea));
        text_add(json, ", \"at\": ");
        json_add_point(json, port.point);
        text_add_char(json, '}');
    }
}

static void add_straits(Text *json, const Atlas *atlas, const Geography *geography) {
    text_addf(json, ",\n\"strait_reach\": %d,\n\"straits\": [", geography->strait_reach);
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        Strait strait = geography->straits.items[i];
        text_addf(json, "%s{\"from\": \"%s\", \"to\": \"%s\", \"through\": ", i ? ",\n" : "\n",
                  location_key(atlas, strait.from), location_key(atlas, strait.to));
        text_add_json(json, location_key(atlas, strait.through));
        text_addf(json, ", \"start\": [%d, %d], \"end\": [%d, %d]}", strait.start.x, strait.start.y,
                  strait.end.x, strait.end.y);
    }
    text_add(json, geography->straits.count ? "\n]" : "]");
}

static void add_warnings(Text *json, const Atlas *atlas, const Geography *geography) {
    static const char *const NAMES[DOUBT_COUNT] = {"unreachable-land", "scattered-area",
                                                   "outsized-location"};
    bool any = false;
    text_add(json, ",\n\"warnings\": [");
    for (DoubtType doubt = 0; doubt < DOUBT_COUNT; doubt++) {
        Level level = doubt == DOUBT_SCATTERED ? LEVEL_AREA : LEVEL_LOCATION;
        Indexes places = geography->doubts[doubt];
        for (uint32_t i = 0; i < places.count; i++, any = true) {
            text_addf(json, "%s{\"warning\": \"%s\", \"%s\": \"%s\"}", any ? ",\n" : "\n",
                      NAMES[doubt], LEVEL_NAMES[level], atlas->places[level][places.items[i]].key);
        }
    }
    text_add(json, any ? "\n]" : "]");
}

void geography_json_lists(Text *json, const Atlas *atlas, const Geography *geography) {
    Strings terrains = geography->terrain_names;
    text_add(json, ",\n\"terrains\": [");
    for (uint32_t i = 0; i < terrains.count; i++) {
        text_add(json, i ? ", " : "");
        text_add_json(json, terrains.items[i]);
    }
    text_add_char(json, ']');
    add_straits(json, atlas, geography);
    add_warnings(json, atlas, geography);
}

// Five bits to a character, the lowest first, as in Google's encoded polylines.
static char *encode_number(char *at, int32_t number) {
    uint32_t bits = number < 0 ? ~((uint32_t)number << 1) : (uint32_t)number << 1;
    for (; bits >= 0x20; bits >>= 5) {
        *at++ = (char)('?' + (0x20 | (bits & 0x1f)));
    }
    *at++ = (char)('?' + bits);
    *at = '\\'; // only a last character can be a backslash, which JSON doubles
    return at + (at[-1] == '\\');
}

static void add_encoded_line(Text *json, const Point *points, uint32_t count) {
    char buffer[256];
    char *at = buffer;
    Point before = {0};
    *at++ = '"';
    for (uint32_t i = 0; i < count; before = points[i++]) {
        if (at > buffer + sizeof buffer - 32) {
            text_add_slice(json, (Slice){buffer, (size_t)(at - buffer)});
            at = buffer;
        }
        at = encode_number(at, points[i].x - before.x);
        at = encode_number(at, points[i].y - before.y);
    }
    *at++ = '"';
    text_add_slice(json, (Slice){buffer, (size_t)(at - buffer)});
}

void geography_json_borders(Text *json, BorderLines borders, const Slice *quoted_keys) {
    text_add(json, ",\n\"borders\": {");
    for (uint32_t i = 0; i < borders.count; i++) {
        const BorderLine *line = &borders.lines[i];
        bool same_left = i && line[-1].left == line->left;
        if (!same_left) {
            text_add(json, i ? "]},\n" : "\n");
            text_add_slice(json, quoted_keys[line->left]);
        }
        if (same_left && line[-1].right == line->right) {
            text_add(json, ", ");
        } else {
            text_add_slice(json, (Slice){same_left ? "], " : ": {", 3});
            text_add_slice(json, quoted_keys[line->right]);
            text_add(json, ": [");
        }
        add_encoded_line(json, border_points(borders, i), line->count);
    }
    text_add(json, borders.count ? "]}\n}" : "}");
}
