// hierarchy.json: every place of every level, one to a line.
#include "output/build_files.h"

#include "model/adjacency.h"
#include "os/parallel.h"
#include "output/data_values.h"
#include "output/place_json.h"

enum { FORMAT = 1 };

// The long lists are written in parts, which stay in the processor's cache.
enum { ROWS_PER_PART = 1024, USUAL_PART_BYTES = 1 << 19 };

typedef struct {
    JsonWriter json;
    const Atlas *atlas;
    const Geography *geography;
    const Slice *keys; // of the locations, close together: each is written a dozen times
} HierarchyWriter;

typedef void RowWriter(HierarchyWriter *writer, Level level, uint32_t row);

// The rows `first` to `end` - 1 of a list, which become the file's part number `part`.
typedef struct {
    RowWriter *add_row;
    Level level;
    uint32_t first, end, part;
} RowRange;

typedef struct {
    Arena *arena;
    HierarchyWriter writer; // of all that stands between the long lists
    FileParts parts;
    VEC(RowRange) ranges;
} HierarchyPlan;

// An empty list or object closes on the line where it opened.
static JsonWriter *after_rows(JsonWriter *json) {
    return json->needs_comma ? json_line(json, 0) : json;
}

static inline void put_key(JsonWriter *json, const char *name, Slice key) {
    json_add_quoted(json_begin_value(json, name), key);
}

// The key as the name of the value that follows.
static inline JsonWriter *under_key(JsonWriter *json, Slice key) {
    put_key(json, NULL, key);
    return json_as_name(json);
}

static void add_geography(HierarchyWriter *writer, Level level, uint32_t index) {
    JsonWriter *json = &writer->json;
    const Geography *geography = writer->geography;
    if (level == LEVEL_LOCATION) {
        place_json_links(json, writer->atlas, geography, index);
    }
    json_put_point(json, "label", geography->facts[level][index].label);
    place_json_traits(json, geography, level, index);
    if (level == LEVEL_LOCATION && geography->ports[index].sea != NONE) {
        json_open_object(json, "port");
        put_key(json, "sea", writer->keys[geography->ports[index].sea]);
        json_put_point(json, "at", geography->ports[index].point);
        json_close_object(json);
    }
}

// A place's words lie all over the memory, so those of later rows are sent for meanwhile. GCC
// drops a call that does nothing else, unless it is inlined.
__attribute__((always_inline)) static inline void prefetch_words(const Atlas *atlas, Level level,
                                                                 uint32_t index) {
    enum { AHEAD = 4 };
    if (index + 2 * AHEAD < atlas->counts[level]) {
        const AtlasPlace *soon = &atlas->places[level][index + AHEAD];
        const AtlasPlace *later = soon + AHEAD;
        __builtin_prefetch(soon->key);
        __builtin_prefetch(soon->name);
        if (soon->parent != NONE && later->parent != NONE) {
            __builtin_prefetch(atlas->places[level + 1][soon->parent].key);
            __builtin_prefetch(&atlas->places[level + 1][later->parent]);
        }
    }
}

static void add_place(HierarchyWriter *writer, Level level, uint32_t index) {
    prefetch_words(writer->atlas, level, index);
    JsonWriter *json = &writer->json;
    const AtlasPlace *place = &writer->atlas->places[level][index];
    json_open_object(json_line(json, 0), NULL);
    place_json_identity(json, writer->atlas, level, index);
    if (level == LEVEL_LOCATION) {
        json_put_color(json, "color", place->color);
    }
    json_put_point(json, "center", place->center);
    json_put_int(json, "pixels", place->pixels);
    if (level == LEVEL_LOCATION) {
        json_open_array(json, "neighbors");
        FOR_LINKS (link, writer->atlas->neighbors, index) {
            put_key(json, NULL, writer->keys[link->to]);
        }
        json_close_array(json);
    }
    if (writer->geography) {
        add_geography(writer, level, index);
    }
    data_put_object(json, writer->atlas->data[level], index);
    json_close_object(json);
}

static void add_straits(JsonWriter *json, const Geography *geography, const Slice *keys) {
    json_put_int(json_line(json, 0), "strait_reach", geography->strait_reach);
    json_open_array(json_line(json, 0), "straits");
    FOR_EACH (strait, geography->straits) {
        json_open_object(json_line(json, 0), NULL);
        put_key(json, "from", keys[strait->from]);
        put_key(json, "to", keys[strait->to]);
        json_put_string(json, "through",
                        strait->through == NONE ? NULL : keys[strait->through].bytes);
        json_put_point(json, "start", strait->start);
        json_put_point(json, "end", strait->end);
        if (strait->type != LINK_STRAIT) {
            json_put_word(json, "type", link_type_name(strait->type));
        }
        json_close_object(json);
    }
    json_close_array(after_rows(json));
}

static void add_warnings(JsonWriter *json, const Atlas *atlas, const Geography *geography) {
    static const DiagId IDS[MAP_WARNING_COUNT] = {DIAG_UNREACHABLE_LAND, DIAG_SCATTERED_AREA,
                                                  DIAG_OUTSIZED_LOCATION};
    json_open_array(json_line(json, 0), "warnings");
    for (MapWarning warning = 0; warning < MAP_WARNING_COUNT; warning++) {
        Level level = warning == MAP_WARNING_SCATTERED ? LEVEL_AREA : LEVEL_LOCATION;
        Indexes places = geography->warned[warning];
        FOR_VALUES (place, places) {
            json_open_object(json_line(json, 0), NULL);
            json_put_word(json, "warning", diag_name(IDS[warning]));
            json_put_word(json, LEVEL_NAMES[level], atlas->places[level][place].key);
            json_close_object(json);
        }
    }
    json_close_array(after_rows(json));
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

static void add_encoded_line(Text *text, const Point *points, uint32_t count) {
    enum { MOST_BYTES_A_POINT = 16 }; // two numbers of seven characters and a backslash
    char *at = text_extend(text, MOST_BYTES_A_POINT * (size_t)count + 2);
    Point before = {0};
    *at++ = '"';
    for (uint32_t i = 0; i < count; before = points[i++]) {
        at = encode_number(at, points[i].x - before.x);
        at = encode_number(at, points[i].y - before.y);
    }
    text->size = (size_t)(at - text->bytes);
    text_add_char(text, '"');
}

// The lines stand by their left location, and then by their right one. The first of a location's
// lines writes them all.
static void add_borders(HierarchyWriter *writer, Level level, uint32_t first) {
    (void)level;
    JsonWriter *json = &writer->json;
    BorderLines borders = writer->geography->borders;
    const BorderLine *lines = borders.lines;
    uint32_t left = lines[first].left;
    if (first && lines[first - 1].left == left) {
        return;
    }
    json_open_object(under_key(json_line(json, 0), writer->keys[left]), NULL);
    for (uint32_t i = first; i < borders.count && lines[i].left == left;) {
        uint32_t right = lines[i].right;
        json_open_array(under_key(json, writer->keys[right]), NULL);
        for (; i < borders.count && lines[i].left == left && lines[i].right == right; i++) {
            add_encoded_line(json_begin_value(json, NULL), border_points(borders, i),
                             lines[i].count);
        }
        json_close_array(json);
    }
    json_close_object(json);
}

static void end_part(HierarchyPlan *plan) {
    Text *text = plan->writer.json.text;
    PUSH(plan->arena, plan->parts, text_slice(text));
    *text = (Text){.arena = plan->arena};
}

// Leaves room in the open list for rows that write_rows() fills in.
static void plan_rows(HierarchyPlan *plan, RowWriter *add_row, Level level, uint32_t count) {
    end_part(plan);
    for (uint32_t first = 0; first < count; first += ROWS_PER_PART) {
        PUSH(plan->arena, plan->ranges,
             (RowRange){add_row, level, first, MIN(first + ROWS_PER_PART, count),
                        plan->parts.count});
        PUSH(plan->arena, plan->parts, (Slice){0});
    }
    plan->writer.json.needs_comma = count > 0;
}

static void write_rows(void *context, Task task) {
    const HierarchyPlan *plan = context;
    RowRange range = plan->ranges.items[task.index];
    Text text = {.arena = task.scratch};
    text_grow(&text, USUAL_PART_BYTES);
    HierarchyWriter writer = plan->writer;
    writer.json = (JsonWriter){&text, .spaced = true, .needs_comma = range.first > 0};
    for (uint32_t row = range.first; row < range.end; row++) {
        range.add_row(&writer, range.level, row);
    }
    plan->parts.items[range.part] = (Slice){slice_copy(task.keep, text_slice(&text)), text.size};
}

static Slice *gather_keys(Arena *arena, const Atlas *atlas) {
    Slice *keys = NEW_RAW(arena, Slice, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0, count = atlas->counts[LEVEL_LOCATION]; i < count; i++) {
        __builtin_prefetch(atlas->places[LEVEL_LOCATION][MIN(i + 16, count - 1)].key);
        Slice key = slice_of(atlas->places[LEVEL_LOCATION][i].key);
        keys[i] = (Slice){slice_copy(arena, key), key.size};
    }
    return keys;
}

FileParts hierarchy_json(Arena *arena, const Atlas *atlas, const Geography *geography,
                         int threads) {
    Canvas canvas = atlas->owners.canvas;
    const Slice *keys = gather_keys(arena, atlas);
    Text text = {.arena = arena};
    HierarchyPlan plan = {arena, .writer = {{&text, .spaced = true}, atlas, geography, keys}};
    JsonWriter *json = &plan.writer.json;
    json_open_object(json, NULL);
    json_put_int(json, "format", FORMAT);
    json_put_point(json, "size", (Point){canvas.width, canvas.height});
    json_put_bool(json, "wrap", canvas.wrap);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        json_open_array(json_line(json, 0), string_format(arena, "%ss", LEVEL_NAMES[level]));
        plan_rows(&plan, add_place, level, atlas->counts[level]);
        json_close_array(after_rows(json));
    }
    if (geography) {
        json_put_strings(json_line(json, 0), "terrains", geography->terrain_names);
        add_straits(json, geography, keys);
        add_warnings(json, atlas, geography);
        json_open_object(json_line(json, 0), "borders");
        plan_rows(&plan, add_borders, LEVEL_LOCATION, geography->borders.count);
        json_close_object(after_rows(json));
    }
    json_close_object(json);
    text_add_char(&text, '\n');
    end_part(&plan);
    parallel_for(arena, threads, plan.ranges.count, write_rows, &plan);
    return plan.parts;
}
