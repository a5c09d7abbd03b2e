#include "compile/edits/state.h"

// For each of a stroke's owners. A new location has none yet, and takes after its `model`.
typedef struct {
    EditedPlace **models;
    uint32_t *takers;
    Kind *kinds;
} StrokeOwners;

static bool is_color(const char *owner) {
    return owner[0] == '#';
}

// A new color is like the location that it covers most of.
static bool find_owners(Editor *editor, const Stroke *stroke, StrokeOwners *owners) {
    Arena *arena = editor->step;
    uint32_t count = stroke->owners.count;
    *owners = (StrokeOwners){NEW(arena, EditedPlace *, count), arena_nones(arena, count),
                             NEW(arena, Kind, count)};
    int64_t *most = NEW(arena, int64_t, count);
    RunMap rows = ground_rows(editor, arena, stroke->pixels.top, stroke->pixels.bottom);
    ValuePairs covered = runmap_pairs(arena, &stroke->pixels, &rows, NULL);
    FOR_EACH (pair, covered) {
        if (pair->pixels > most[pair->a]) {
            most[pair->a] = pair->pixels;
            owners->models[pair->a] = location_open(editor, pair->b);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_color(stroke->owners.items[i])) {
            owners->models[i] = location_find(editor, stroke->owners.items[i]);
            if (!owners->models[i]) {
                return false;
            }
            owners->takers[i] = owners->models[i]->index;
        }
        owners->kinds[i] = owners->models[i] ? owners->models[i]->facts->kind : KIND_LAND;
    }
    return true;
}

static void warn_of_coasts(Editor *editor, const RunMap *painted, const RunMap *possible) {
    int64_t left_out = shape_pixels(painted) - shape_pixels(possible);
    RunMap marks = shape_filled(editor->step, possible, NONE);
    RunMap rest = runmap_stamp(editor->step, painted, &marks);
    FOR_ALL_RUNS (run, y, &rest) {
        if (run->value != NONE) {
            editor_warn(editor,
                        "%lld painted pixel%s would move the coast, and stay%s as before: the "
                        "first is at %d,%d",
                        (long long)left_out, plural((uint64_t)left_out), left_out == 1 ? "s" : "",
                        run->x0, y);
            diag_hint(editor->diags, "to turn ground into water or back, change the sources");
            diag_at(editor->diags, (Point){run->x0, y});
            return;
        }
    }
}

static void add_locations(Editor *editor, const Stroke *stroke, const RunMap *changes,
                          const StrokeOwners *owners) {
    const RunMap *shapes = ground_by_value(editor, changes, stroke->owners.count);
    for (uint32_t i = 0; i < stroke->owners.count; i++) {
        const char *owner = stroke->owners.items[i];
        uint64_t color = 0;
        if (is_color(owner) && shapes[i].runs.count && slice_as_hex(slice_of(owner + 1), &color)) {
            EditedPlace *location = location_add(editor, &shapes[i], owners->models[i],
                                                 (LocationWish){.color = (uint32_t)color});
            owners->takers[i] = location->index;
            editor_say(editor, "%s is the new location %s (id %u).", owner, location->key,
                       location->facts->id);
        }
    }
}

// A copy from before a split has the two parts in one color.
static void warn_of_undone_splits(Editor *editor, EditedPlaces givers) {
    FOR_VALUES (giver, givers) {
        if (giver->is_gone && string_equal(giver->facts->heir, giver->facts->origin)) {
            editor_warn(editor,
                        "%s is covered by %s, which it was split from, so %s may be a copy of an "
                        "older map",
                        giver->key, giver->facts->heir, editor->edit->file);
            diag_hint(editor->diags,
                      "if that is not meant, take the edit back (undo after a draft, "
                      "else restore the ledger and the edits file), and repaint a "
                      "fresh copy");
        }
    }
}

// A stroke has every row of the canvas, and most are empty.
static RunMap without_empty_rows(RunMap map) {
    while (map.top < map.bottom && runmap_row(&map, map.top + 1) == runmap_row(&map, map.top)) {
        map.row_start++;
        map.top++;
    }
    while (map.top < map.bottom && runmap_row(&map, map.bottom - 1) == map.runs.count) {
        map.bottom--;
    }
    return map;
}

void verb_paint(Editor *editor, const Edit *edit) {
    uint32_t failures = editor->diags->failures;
    Stroke stroke = editor->report->stroke =
        edit->has_shape ? stroke_of_picture(editor, &edit->shape) : edit->stroke;
    stroke.pixels = without_empty_rows(stroke.pixels);
    StrokeOwners owners;
    if (editor->diags->failures > failures || !find_owners(editor, &stroke, &owners)) {
        return;
    }
    RunMap changes = ground_possible(editor, &stroke.pixels, owners.kinds, owners.takers);
    warn_of_coasts(editor, &stroke.pixels, &changes);
    if (!changes.runs.count) {
        editor_refuse(editor, "%s moves no border of the map", edit->file);
        diag_hint(editor->diags,
                  "repaint a copy of locations.png with a hard pencil, and export it as a PNG");
        return;
    }
    int64_t pixels = shape_pixels(&changes);
    EditedPlaces givers = ground_owners(editor, &changes);
    editor_say(editor, "Repainted %lld pixel%s of %s.", (long long)pixels, plural((uint64_t)pixels),
               places_list(editor, givers));
    add_locations(editor, &stroke, &changes, &owners);
    FOR_EACH (run, changes.runs) {
        run->value = owners.takers[run->value];
    }
    ground_hand_over(editor, &changes, false);
    warn_of_undone_splits(editor, givers);
}
