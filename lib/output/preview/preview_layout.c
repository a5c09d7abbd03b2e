// Names are set down one by one, from the most important, each as large as its place allows. One
// that finds no free room is left out.
#include "output/preview/preview_layout.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/table.h"
#include "output/preview/preview_palette.h"

enum {
    CELL = 2,           // pixels to a side of the squares that are taken or free
    MARGIN = 2,         // round the letters, for the halo
    AREA_LOCATIONS = 6, // a smaller area leaves the room to its locations
    NOTED_SHARE = 10,   // one location in so many counts as a great town, if a gazetteer ranks it
};

typedef struct {
    Level level;
    bool is_ground;
    int32_t least_size, most_size;
    int32_t side_per_size; // how many capitals high a square of the place's pixels is
    int32_t size_per_spacing;
    bool is_for_towns; // the greatest, whose names may hang out of their places
} CaptionStyle;

// By importance.
static const CaptionStyle STYLES[] = {
    {LEVEL_REGION, true, 11, 30, 13, 5, false},  // countries
    {LEVEL_AREA, false, 8, 22, 20, 7, false},    // seas and lakes
    {LEVEL_LOCATION, true, 7, 8, 1, 0, true},    // great towns
    {LEVEL_AREA, true, 9, 13, 16, 8, false},     // large areas
    {LEVEL_LOCATION, true, 7, 8, 8, 0, false},   // the rest of the ground
    {LEVEL_LOCATION, false, 7, 8, 12, 0, false}, // and of the water
};

typedef struct {
    Arena *arena;
    PreviewInputs inputs;
    int32_t scale;
    Canvas canvas; // of the picture
    uint8_t *taken;
    int32_t columns;
    Table shown; // a set of name_in()
    PlacedNames names;
} CaptionLayout;

// A name on one line or two.
typedef struct {
    Slice lines[MOST_NAME_LINES];
    TextLength lengths[MOST_NAME_LINES];
} CaptionForm;

// Whether any square under the box was taken. With `take`, they all are afterwards.
static bool meets_names(const CaptionLayout *layout, Box box, bool take) {
    for (int32_t row = box.y0 / CELL; row <= (box.y1 - 1) / CELL; row++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            uint8_t *cell = &layout->taken[(ptrdiff_t)row * layout->columns +
                                           canvas_column(layout->canvas, x) / CELL];
            if (*cell && !take) {
                return true;
            }
            *cell |= take;
        }
    }
    return false;
}

// How far the place goes on from a pixel of its own, in pixels of the map. A name may cross a lake.
static int32_t reach_from(const Atlas *atlas, const PlacedName *name, Point from, int32_t step,
                          int32_t enough) {
    const RunMap *owners = &atlas->owners;
    int32_t own = 0;
    for (int32_t reach = 0; reach < enough;) {
        int32_t x = canvas_column(owners->canvas, from.x + step * reach);
        uint32_t at = runmap_find(owners, (Point){x, from.y});
        if (at == NONE) {
            break;
        }
        Run run = owners->runs.items[at];
        reach += step > 0 ? run.x1 - x : x + 1 - run.x0;
        if (ancestors_of(atlas, run.value).at[name->level] == name->place) {
            own = reach;
        } else if (!own || atlas->places[LEVEL_LOCATION][run.value].kind != KIND_LAKE) {
            break;
        }
    }
    return own;
}

// Fills in the name's lines, and gives it a box at 0,0.
static void set_lines(PlacedName *name, const CaptionForm *form) {
    int32_t size = name->lettering.size;
    int32_t widths[MOST_NAME_LINES] = {0};
    int32_t count = form->lines[1].size ? 2 : 1;
    for (int32_t i = 0; i < count; i++) {
        widths[i] = text_pixels(form->lengths[i], name->lettering);
    }
    int32_t width = MAX(widths[0], widths[1]) + 2 * MARGIN;
    int32_t above = MARGIN + size * 3 / 10; // for accents on capitals, and as much for descenders
    int32_t pitch = size * 8 / 5;
    for (int32_t i = 0; i < MOST_NAME_LINES; i++) {
        name->lines[i] =
            (NameLine){form->lines[i], {(width - widths[i]) / 2, above + size + i * pitch}};
    }
    name->box = (Box){0, 0, width, 2 * above + size + (count - 1) * pitch};
}

// Tries the middle of the place, and then rows above and below it. `quarters` is how wide the name
// may be, in quarters of the place's width there.
static bool find_room(const CaptionLayout *layout, PlacedName *name, int32_t quarters) {
    static const int32_t HALF_HEIGHTS[] = {0, -1, 1, -2, 2};
    const Atlas *atlas = layout->inputs.atlas;
    Point label = layout->inputs.geography->facts[name->level][name->place].label;
    Canvas canvas = layout->canvas;
    int32_t scale = layout->scale;
    int32_t width = name->box.x1;
    int32_t height = name->box.y1;
    for (size_t i = 0; width <= canvas.width && i < COUNT_OF(HALF_HEIGHTS); i++) {
        int32_t y = label.y * scale + scale / 2 + HALF_HEIGHTS[i] * height / 2;
        Point from = {label.x, (int32_t)floor_div(y, scale)};
        int32_t west = (label.x + 1 - reach_from(atlas, name, from, -1, width)) * scale;
        int32_t east = (label.x + reach_from(atlas, name, from, 1, width)) * scale;
        if (4 * (width - 2 * MARGIN) > quarters * (east - west)) {
            continue;
        }
        int32_t x = label.x * scale + (scale - width) / 2;
        x = width > east - west ? (west + east - width) / 2 : MIN(MAX(x, west), east - width);
        x = canvas.wrap ? x : MIN(MAX(x, 0), canvas.width - width);
        Box box = {x, y - height / 2, x + width, y - height / 2 + height};
        if (box.y0 >= 0 && box.y1 <= canvas.height && !meets_names(layout, box, false)) {
            name->box = box;
            return true;
        }
    }
    return false;
}

// On one line, and broken at the space or hyphen nearest its middle. Returns how many there are.
static int32_t list_forms(const char *name, CaptionForm *forms) {
    Slice whole = slice_of(name);
    forms[0] = (CaptionForm){.lines = {whole}};
    if (!whole.size || !text_measure(whole, &forms[0].lengths[0])) {
        return 0;
    }
    size_t best = 0;
    for (size_t i = 2; i + 2 < whole.size; i++) {
        if ((name[i] == ' ' || name[i] == '-') &&
            MIN(i, whole.size - i) > MIN(best, whole.size - best)) {
            best = i;
        }
    }
    forms[1] =
        (CaptionForm){.lines = {{name, best + (name[best] == '-')}, slice_from(whole, best + 1)}};
    return 1 + (best && text_measure(forms[1].lines[0], &forms[1].lengths[0]) &&
                text_measure(forms[1].lines[1], &forms[1].lengths[1]));
}

// Stands for a name within a place.
static uint64_t name_in(const char *name, Level level, uint32_t place) {
    return hash_slice(slice_of(name), (uint64_t)level << 32 | place);
}

// Whether the name is shown already, for a place above it or within its area.
static bool is_repeat(const CaptionLayout *layout, Level level, uint32_t place) {
    const Atlas *atlas = layout->inputs.atlas;
    const char *name = atlas->places[level][place].name;
    for (; place != NONE; place = atlas->places[level++][place].parent) {
        if (table_get_number(&layout->shown, name_in(name, level, place)) != NONE) {
            return true;
        }
    }
    return false;
}

static void keep_name(CaptionLayout *layout, PlacedName name) {
    const Atlas *atlas = layout->inputs.atlas;
    const char *text = atlas->places[name.level][name.place].name;
    uint32_t area =
        name.level < LEVEL_AREA ? ancestors_of(atlas, name.place).at[LEVEL_AREA] : name.place;
    table_claim_number(&layout->shown, name_in(text, MAX(name.level, LEVEL_AREA), area));
    meets_names(layout, name.box, true);
    PUSH(layout->arena, layout->names, name);
}

// A name that can get no smaller may hang out of its place, but a sea zone's would lie on the land.
static int32_t widest_quarters(const CaptionStyle *style, int32_t size) {
    bool is_zone = style->level == LEVEL_LOCATION && !style->is_ground;
    return style->is_for_towns ? 12 : size > style->least_size || is_zone ? 4 : 6;
}

static void place_name(CaptionLayout *layout, const CaptionStyle *style, uint32_t index) {
    const AtlasPlace *place = &layout->inputs.atlas->places[style->level][index];
    int64_t side = floor_sqrt(place->pixels) * layout->scale;
    if ((!style->is_for_towns && side < 2 * style->least_size) || !place->name ||
        is_repeat(layout, style->level, index)) {
        return;
    }
    CaptionForm forms[2];
    int32_t form_count = list_forms(place->name, forms);
    int32_t size =
        (int32_t)MIN(MAX(side / style->side_per_size, style->least_size), style->most_size);
    for (; size >= style->least_size; size -= 1 + size / 12) {
        int32_t spacing = style->size_per_spacing ? size / style->size_per_spacing : 0;
        for (int32_t i = 0; i < form_count; i++) {
            PlacedName name = {style->level, index,
                               .lettering = {size, spacing, !style->is_ground}};
            set_lines(&name, &forms[i]);
            if (find_room(layout, &name, widest_quarters(style, size))) {
                keep_name(layout, name);
                return;
            }
        }
    }
}

// For each location, the standing of the town whose name it has, or NONE.
static uint32_t *find_standings(Arena *arena, PreviewInputs inputs) {
    const Atlas *atlas = inputs.atlas;
    uint32_t *standings = arena_nones(arena, atlas->counts[LEVEL_LOCATION]);
    FOR_EACH (town, inputs.surface->gazetteer) {
        uint32_t at = runmap_at(&atlas->owners, town->point);
        if (at != NONE && string_equal(town->name, atlas->places[LEVEL_LOCATION][at].name)) {
            standings[at] = MIN(standings[at], town->standing);
        }
    }
    return standings;
}

static void place_style(CaptionLayout *layout, const CaptionStyle *style, Arena *scratch) {
    const Atlas *atlas = layout->inputs.atlas;
    const AtlasPlace *places = atlas->places[style->level];
    uint32_t count = atlas->counts[style->level];
    uint32_t *members = NEW(scratch, uint32_t, count);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        members[ancestors_of(atlas, i).at[style->level]]++;
    }
    bool has_towns = style->level == LEVEL_LOCATION && style->is_ground;
    const uint32_t *standings =
        has_towns ? find_standings(scratch, layout->inputs) : arena_nones(scratch, count);
    uint64_t *lateness = NEW_RAW(scratch, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        lateness[i] = (uint64_t)standings[i] << 32 | (UINT32_MAX - (uint32_t)places[i].pixels);
    }
    const uint32_t *order = sort_by_key(scratch, lateness, count);
    uint32_t least_members = style->level == LEVEL_AREA && style->is_ground ? AREA_LOCATIONS : 0;
    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t i = order[turn];
        if (style->is_for_towns && (standings[i] == NONE || turn > count / NOTED_SHARE + 1)) {
            break;
        }
        if (kind_is_ground(places[i].kind) == style->is_ground && members[i] >= least_members) {
            place_name(layout, style, i);
        }
    }
}

PlacedNames preview_layout(Arena *arena, PreviewInputs inputs, int32_t scale) {
    Arena *scratch = arena_child(arena);
    Canvas map = inputs.atlas->owners.canvas;
    CaptionLayout layout = {arena, inputs, scale,
                            .canvas = {map.width * scale, map.height * scale, map.wrap}};
    layout.columns = layout.canvas.width / CELL + 1;
    layout.taken =
        NEW(scratch, uint8_t, (size_t)layout.columns * (size_t)(layout.canvas.height / CELL + 1));
    layout.shown.arena = scratch;
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        place_style(&layout, &STYLES[i], scratch);
    }
    arena_destroy(scratch);
    return layout.names;
}
