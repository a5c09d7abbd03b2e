#include "compile/divisions/unpainted_features.h"

#include "base/sort.h"
#include "ledger/slug.h"

enum { MAX_EXAMPLES = 3 };

// The place that a feature would be.
typedef struct {
    Level level;
    Kind kind;
    const char *title, *key; // or NULL
    Where where;
} UnpaintedPlace;

typedef VEC(UnpaintedPlace) UnpaintedPlaces;

// NULL for a location.
static const Division *own_division(const Divisions *divisions, const SourceRow *row,
                                    uint32_t index) {
    const Division *province = divisions->province_of_row[index];
    return row->is_location ? NULL : province ? province : divisions->area_of_row[index];
}

static UnpaintedPlace place_of(Arena *arena, const SourceRow *row, const Division *division) {
    const char *name = division ? division->name : row->name[LEVEL_LOCATION];
    const char *key = division ? division->key : row->key[LEVEL_LOCATION];
    return (UnpaintedPlace){division ? division->level : LEVEL_LOCATION, row->kind,
                            name ? name : key, key || !name ? key : slug_of(arena, name),
                            row->where};
}

static UnpaintedPlaces find_places(Arena *arena, const CompileInput *input,
                                   const Divisions *divisions) {
    const Surface *surface = input->surface;
    bool *shows = NEW(arena, bool, surface->rows.count);
    bool *is_settled = NEW(arena, bool, divisions->list.count);
    FOR_EACH (run, surface->paint.runs) {
        shows[paint_row(run->value)] = true;
    }
    for (uint32_t i = 0; i < surface->rows.count; i++) {
        const Division *province = divisions->province_of_row[i];
        is_settled[divisions->area_of_row[i]->index] |= shows[i];
        if (province) {
            is_settled[province->index] |= shows[i];
        }
    }
    UnpaintedPlaces places = {0};
    for (uint32_t i = 0; i < surface->rows.count; i++) {
        const SourceRow *row = &surface->rows.items[i];
        const Division *division = own_division(divisions, row, i);
        if (!row->is_feature || row->may_be_empty || shows[i] ||
            (division && (is_settled[division->index] || !division->is_quiet))) {
            continue;
        }
        UnpaintedPlace place = place_of(arena, row, division);
        // A nameless line has become part of what it joins.
        if (row->is_line && !place.title) {
            continue;
        }
        const Record *record = record_find(input->ledger, place.level, place.key);
        if (!(record && record->facts.edited) &&
            !map_allows(input->map, DIAG_UNPAINTED_AREA, place.key)) {
            PUSH(arena, places, place);
        }
        if (division) {
            is_settled[division->index] = true;
        }
    }
    return places;
}

static void warn_of_one(const CompileInput *input, const UnpaintedPlace *place,
                        Diagnostics *diags) {
    const char *level = LEVEL_NAMES[place->level];
    if (!place->title) {
        diag_warning(diags, DIAG_UNPAINTED_AREA, place->where, "this unnamed %s %s covers no pixel",
                     KIND_NAMES[place->kind], level);
        return;
    }
    const Record *record = record_find(input->ledger, place->level, place->key);
    bool is_dormant = record && record->facts.match == MATCH_NAME && place->level == LEVEL_AREA;
    diag_warning(diags, DIAG_UNPAINTED_AREA, place->where, "the %s \"%s\" covers no pixel%s", level,
                 place->title, is_dormant ? ", so its key is dormant" : "");
    diag_about(diags, place->key);
}

static const char *examples_of(Arena *arena, UnpaintedPlaces places) {
    Strings titles = {0};
    FOR_EACH (place, places) {
        if (place->title) {
            PUSH(arena, titles, place->title);
        }
    }
    const uint32_t *order = sort_by_string(arena, titles.items, titles.count);
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < MIN(titles.count, MAX_EXAMPLES); i++) {
        text_addf(&text, "%s\"%s\"", i ? ", " : ", among them ", titles.items[order[i]]);
    }
    return text_slice(&text).bytes;
}

void unpainted_features_warn(Arena *scratch, const CompileInput *input, const Divisions *divisions,
                             Diagnostics *diags) {
    UnpaintedPlaces places = find_places(scratch, input, divisions);
    if (places.count == 1) {
        warn_of_one(input, places.items, diags);
    } else if (places.count) {
        diag_warning(diags, DIAG_UNPAINTED_AREA, places.items[0].where,
                     "%u features cover no pixel%s; the first is here", places.count,
                     examples_of(scratch, places));
        diag_hint(diags,
                  "they are too small for this \"size\", lie under others, or have no shape; "
                  "a named land area keeps its key for later");
    }
}
