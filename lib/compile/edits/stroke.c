// Finds what a designer has repainted in a copy of locations.png.
#include "compile/edits/state.h"

#include "model/snap.h"

// The side of a square that no soft edge fills with one color.
enum { SOLID_SIDE = 3 };

typedef struct {
    Editor *editor;
    Table by_color;     // the map's locations
    RunMap changed;     // of colors
    RunMap rows;        // the map
    MapParts parts;     // of `changed`
    bool *is_solid;     // by part
    Table solid_colors; // that have such a part
} StrokeFinder;

static uint32_t color_of(const StrokeFinder *finder, uint32_t location) {
    return facts_shown_color(place_glance(finder->editor, LEVEL_LOCATION, location).facts);
}

static void find_changed(StrokeFinder *finder, const RunMap *picture) {
    Editor *editor = finder->editor;
    uint32_t *colors = NEW(editor->step, uint32_t, editor->levels[LEVEL_LOCATION].count);
    for (uint32_t i = 0; i < editor->levels[LEVEL_LOCATION].count; i++) {
        colors[i] = color_of(finder, i);
        if (place_glance(editor, LEVEL_LOCATION, i).key) {
            table_add_number(&finder->by_color, colors[i], i);
        }
    }
    finder->changed = runmap_begin_like(editor->step, picture, 0);
    Arena *scratch = arena_child(editor->step);
    int32_t top = picture->bottom;
    int32_t bottom = 0;
    for (int32_t y = 0; y < picture->bottom; y++, runmap_end_row(&finder->changed)) {
        RunMap row = ground_rows(editor, scratch, y, y + 1);
        FOR_OVERLAPS(at, picture, &row, y) {
            if (at.a->value != NONE && at.a->value != colors[at.b->value]) {
                runmap_add(editor->step, &finder->changed, at.x0, at.x1, at.a->value);
                top = MIN(top, y);
                bottom = y + 1;
            }
        }
        arena_reset(scratch);
    }
    finder->rows = ground_rows(editor, editor->step, top - 2, bottom + 2);
}

static bool is_solid(const RunMap *map, Run run, int32_t y) {
    for (int32_t x = run.x0; x + SOLID_SIDE <= run.x1; x++) {
        bool fills = true;
        for (int32_t dy = 1; fills && dy < SOLID_SIDE; dy++) {
            uint32_t below = runmap_find(map, (Point){x, y + dy});
            fills = below != NONE && map->runs.items[below].value == run.value &&
                    map->runs.items[below].x1 >= x + SOLID_SIDE;
        }
        if (fills) {
            return true;
        }
    }
    return false;
}

static void find_solid_parts(StrokeFinder *finder) {
    finder->parts = map_parts(finder->editor->step, &finder->changed);
    finder->is_solid = NEW(finder->editor->step, bool, finder->parts.pixels.count);
    FOR_ALL_RUNS (run, y, &finder->parts.map) {
        if (!finder->is_solid[run->value] && is_solid(&finder->parts.map, *run, y)) {
            finder->is_solid[run->value] = true;
        }
    }
    plateaus_settle(finder->editor, &finder->parts, finder->is_solid, &finder->by_color);
    for (uint32_t i = 0; i < finder->parts.pixels.count; i++) {
        if (finder->is_solid[i]) {
            table_claim_number(&finder->solid_colors, finder->parts.values.items[i]);
        }
    }
}

// What lies beside each part. In `map`, the parts follow the locations.
typedef struct {
    const StrokeFinder *finder;
    RunMap map;
    uint32_t first_part;
    bool *extends_owner; // it touches the location of its color
    bool *touches_part;
} PartSides;

static inline void note_side(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    const PartSides *found = context;
    uint32_t low = MIN(found->map.runs.items[a].value, found->map.runs.items[b].value);
    uint32_t high = MAX(found->map.runs.items[a].value, found->map.runs.items[b].value);
    uint32_t part = high - found->first_part;
    if (low != high && low >= found->first_part) {
        found->touches_part[low - found->first_part] = found->touches_part[part] = true;
    } else if (low != high && high >= found->first_part) {
        found->extends_owner[part] |=
            color_of(found->finder, low) == found->finder->parts.values.items[part];
    }
}

// A blend may happen to be the color of some location far away, so a known color is not enough.
static bool *find_blends(const StrokeFinder *finder) {
    Arena *arena = finder->editor->step;
    uint32_t count = finder->parts.pixels.count;
    RunMap parts = runmap_copy(arena, &finder->parts.map);
    uint32_t first_part = finder->editor->levels[LEVEL_LOCATION].count;
    FOR_EACH (run, parts.runs) {
        run->value += first_part;
    }
    PartSides sides = {finder, runmap_stamp(arena, &finder->rows, &parts), first_part,
                       NEW(arena, bool, count), NEW(arena, bool, count)};
    runmap_touches(&sides.map, note_side, &sides);
    bool *is_blend = NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t color = finder->parts.values.items[i];
        bool is_known = table_get_number(&finder->by_color, color) != NONE;
        bool has_body = table_get_number(&finder->solid_colors, color) != NONE;
        bool is_speck =
            finder->parts.pixels.items[i] < finder->editor->sources.input->map->min_pixels;
        is_blend[i] = !has_body && !sides.extends_owner[i] &&
                      (sides.touches_part[i] || (!is_known && is_speck));
    }
    return is_blend;
}

// The changed rows with each blend as the closest color around it. Values are indexes of `colors`.
static RunMap snap_blends(const StrokeFinder *finder, const bool *is_blend, Indexes *colors) {
    Editor *editor = finder->editor;
    Arena *arena = editor->step;
    for (uint32_t i = 0; i < editor->levels[LEVEL_LOCATION].count; i++) {
        PUSH(arena, *colors, color_of(finder, i));
    }
    Table indexes = {.arena = arena};
    RunMap parts = runmap_copy(arena, &finder->parts.map);
    int64_t blended = 0;
    Point first = {0};
    FOR_ALL_RUNS (run, y, &finder->parts.map) {
        uint32_t color = finder->parts.values.items[run->value];
        uint32_t index =
            is_blend[run->value] ? STRAY + color : table_get_number(&finder->by_color, color);
        index = index == NONE ? table_add_number(&indexes, color, colors->count) : index;
        if (index == colors->count) {
            PUSH(arena, *colors, color);
        }
        parts.runs.items[run - finder->parts.map.runs.items].value = index;
        first = blended || !is_stray(index) ? first : (Point){run->x0, y};
        blended += is_stray(index) ? run->x1 - run->x0 : 0;
    }
    if (!blended) {
        return parts;
    }
    diag_warning(
        editor->diags, DIAG_SOFT_EDGES, (Where){.file = editor->edit->file},
        "%lld pixel%s of soft edges took the closest color beside %s: the first is at %d,%d",
        (long long)blended, plural((uint64_t)blended), blended == 1 ? "it" : "them", first.x,
        first.y);
    diag_hint(
        editor->diags,
        "a hard pencil gives exact borders, and a new location needs a patch of %d x %d pixels",
        SOLID_SIDE, SOLID_SIDE);
    diag_at(editor->diags, first);
    RunMap rows = ground_rows(editor, arena, 0, parts.bottom);
    RunMap whole = runmap_stamp(arena, &rows, &parts);
    return snap_strays(arena, arena, &whole, colors->items);
}

static void warn_of_old_color(Editor *editor, uint32_t color, Point at) {
    if (ledger_has_color(editor->sources.input->ledger, color)) {
        editor_warn(editor,
                    "#%06x at %d,%d is the color of a location that is gone, so %s may be a copy "
                    "of an older map",
                    color, at.x, at.y, editor->edit->file);
        diag_hint(editor->diags,
                  "it makes a new location in another color. If that undoes an edit by mistake, "
                  "restore the ledger and the edits file, and repaint a fresh copy");
        diag_at(editor->diags, at);
    }
}

// A picture of something else, or one whose colors were converted, would replace the whole map.
static bool is_a_copy(const StrokeFinder *finder) {
    Canvas canvas = finder->changed.canvas;
    if (4 * shape_pixels(&finder->changed) <= 3 * (int64_t)canvas.width * canvas.height) {
        return true;
    }
    editor_refuse(finder->editor, "%s has few of the colors of locations.png",
                  finder->editor->edit->file);
    diag_hint(finder->editor->diags,
              "see that it is a copy of that, and was exported with its colors intact");
    return false;
}

Stroke stroke_of_picture(Editor *editor, const RunMap *picture) {
    Table empty = {.arena = editor->step};
    StrokeFinder finder = {editor, empty, .solid_colors = empty};
    find_changed(&finder, picture);
    Stroke stroke = {.pixels = runmap_begin_like(editor->arena, picture, 0)};
    if (!is_a_copy(&finder)) {
        return stroke;
    }
    find_solid_parts(&finder);
    Indexes colors = {0};
    const bool *is_blend = find_blends(&finder);
    RunMap painted = snap_blends(&finder, is_blend, &colors);
    Table brushes = empty;
    for (uint32_t i = 0; i < finder.parts.pixels.count; i++) {
        if (!is_blend[i]) {
            table_claim_number(&brushes, finder.parts.values.items[i]);
        }
    }
    Table owners = empty;
    for (int32_t y = 0; y < picture->bottom; y++, runmap_end_row(&stroke.pixels)) {
        FOR_OVERLAPS(at, &painted, &finder.rows, y) {
            uint32_t value = at.a->value;
            // A blend may be closest to a neighbor that had no part in it.
            if (value == at.b->value || value >= colors.count ||
                table_get_number(&brushes, colors.items[value]) == NONE) {
                continue;
            }
            uint32_t owner = table_add_number(&owners, value, stroke.owners.count);
            if (owner == stroke.owners.count && value < editor->levels[LEVEL_LOCATION].count) {
                PUSH(editor->arena, stroke.owners, location_open(editor, value)->key);
            } else if (owner == stroke.owners.count) {
                PUSH(editor->arena, stroke.owners,
                     string_format(editor->arena, "#%06x", colors.items[value]));
                warn_of_old_color(editor, colors.items[value], (Point){at.x0, y});
            }
            runmap_add(editor->arena, &stroke.pixels, at.x0, at.x1, owner);
        }
    }
    return stroke;
}
