#include "compile/edits/state.h"

#include "compile/cells/fragments.h"
#include "compile/seeds/lone_shape.h"

// The two largest parts that the line closes off grow over the line, and over any others that it
// made. The islands that it does not touch are NONE. No runs if it cuts nothing.
static RunMap cut_along(Arena *arena, const RunMap *shape, const RunMap *line) {
    RunMap wall = shape_filled(arena, line, NONE);
    MapParts islands = map_parts(arena, shape);
    RunMap walled = runmap_stamp(arena, &islands.map, &wall);
    MapParts parts = map_parts(arena, &walled);
    const int64_t *pixels = parts.pixels.items;
    uint32_t *largest = arena_nones(arena, islands.pixels.count);
    uint32_t second = NONE;
    for (uint32_t i = 0; i < parts.pixels.count; i++) {
        uint32_t island = parts.values.items[i];
        if (island != NONE && (largest[island] == NONE || pixels[i] > pixels[largest[island]])) {
            largest[island] = i;
        }
    }
    for (uint32_t i = 0; i < parts.pixels.count; i++) {
        uint32_t island = parts.values.items[i];
        if (island != NONE && i != largest[island] &&
            (second == NONE || pixels[i] > pixels[second])) {
            second = i;
        }
    }
    if (second == NONE) {
        return (RunMap){0};
    }
    FOR_EACH (run, parts.map.runs) {
        run->value = run->value == second                                ? 1
                     : run->value == largest[parts.values.items[second]] ? 0
                                                                         : NONE;
    }
    return fragments_flood(arena, arena, &parts.map, NULL);
}

static bool is_called(const char *town, const EditedPlace *owner) {
    return string_equal(town, owner->facts->name);
}

static RunMap cut_evenly(Editor *editor, const EditedPlace *location, const RunMap *shape) {
    Arena *arena = editor->step;
    MapParts parts = map_parts(arena, shape);
    if (parts.pixels.items[parts.largest] < 2) {
        return (RunMap){0};
    }
    RunMap main = shape_of_value(arena, &parts.map, parts.largest);
    const BorderStyle *style = editor->sources.pieces->style;
    const PlacedEntry *town = town_within(editor, shape, is_called);
    Point heart = town ? town->point : location->facts->center;
    if (runmap_find(&main, heart) == NONE) {
        heart = shape_middle(arena, &main, style, location->facts->kind);
    }
    RunMap halves = shape_halve(arena, &main, style, location->facts->kind, heart);
    RunMap islands = shape_filled(arena, shape, NONE);
    return runmap_stamp(arena, &islands, &halves);
}

static bool is_a_side(const void *context, uint32_t value) {
    (void)context;
    return value != NONE;
}

// Each goes whole to the nearer side.
static void share_islands(Arena *arena, RunMap *sides) {
    const RunMap cut = runmap_copy(arena, sides);
    const uint32_t *first_runs = runmap_parts(arena, &cut);
    FOR_ALL_RUNS (run, y, &cut) {
        uint32_t i = (uint32_t)(run - cut.runs.items);
        if (run->value == NONE) {
            uint32_t model =
                first_runs[i] < i
                    ? first_runs[i]
                    : runmap_nearest(&cut, (Point){run->x0, y}, INT32_MAX, is_a_side, NULL).run;
            sides->runs.items[i].value = sides->runs.items[model].value;
        }
    }
}

static void refuse_uncut(Editor *editor, const EditedPlace *location, const RunMap *shape) {
    if (!editor->edit->has_shape) {
        editor_refuse(editor, "%s is too small to be split", location->key);
        diag_hint(editor->diags, "give it more ground first");
        return;
    }
    // Points may lie beyond the seam.
    int32_t middle = location->facts->center.x;
    int32_t west = middle;
    int32_t east = middle;
    FOR_EACH (run, shape->runs) {
        int32_t x0 = middle + (int32_t)canvas_dx(shape->canvas, middle, run->x0);
        west = MIN(west, x0);
        east = MAX(east, x0 + run->x1 - run->x0 - 1);
    }
    editor_refuse(editor, "this line does not cut %s in two", location->key);
    diag_hint(editor->diags,
              "draw it right across, from outside to outside: %s lies within %d,%d and %d,%d",
              location->key, west, shape->top, east, shape->bottom - 1);
    diag_at(editor->diags, location->facts->center);
}

void verb_split(Editor *editor, const Edit *edit) {
    EditedPlace *location = location_find(editor, edit->places.items[0]);
    if (!location || (edit->key && !key_take(editor, LEVEL_LOCATION, edit->key))) {
        return;
    }
    RunMap shape = ground_shape(editor, location);
    RunMap sides = edit->has_shape ? cut_along(editor->step, &shape, &edit->shape)
                                   : cut_evenly(editor, location, &shape);
    if (!sides.runs.count) {
        refuse_uncut(editor, location, &shape);
        return;
    }
    share_islands(editor->step, &sides);
    int64_t pixels[2] = {0};
    FOR_EACH (run, sides.runs) {
        pixels[run->value] += run->x1 - run->x0;
    }
    uint32_t smaller = pixels[0] == pixels[1] ? !runmap_at(&sides, location->facts->center)
                                              : pixels[1] < pixels[0];
    RunMap part = shape_of_value(editor->step, &sides, smaller);
    EditedPlace *added =
        location_add(editor, &part, location, (LocationWish){edit->key, edit->name, 0});
    part = shape_filled(editor->step, &part, added->index);
    editor_say(editor, "Split %s. It keeps %lld pixels, and the new location %s (id %u) has %lld.",
               location->key, (long long)pixels[!smaller], added->key, added->facts->id,
               (long long)pixels[smaller]);
    ground_hand_over(editor, &part, false);
}
