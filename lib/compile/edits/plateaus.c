// A wide soft edge flattens at both ends, into patches that are a shade off the brush or the
// ground. They must not pass for new locations.
#include "compile/edits/state.h"

#include "model/adjacency.h"

#include <stdlib.h>

// In each of red, green and blue.
enum { SHADE = 4 };

static bool is_shade_of(uint32_t one, uint32_t other) {
    bool is_near = true;
    for (int shift = 0; shift < 24; shift += 8) {
        is_near &= abs((int)(one >> shift & 0xff) - (int)(other >> shift & 0xff)) <= SHADE;
    }
    return is_near;
}

// The one of `colors` of which it is a shade, or else itself.
static uint32_t color_behind(const Table *colors, uint32_t color) {
    enum { SIDE = 2 * SHADE + 1 };
    for (int32_t i = 0; i < SIDE * SIDE * SIDE; i++) {
        int32_t step = (i / SIDE / SIDE - SHADE) * 0x10000 + (i / SIDE % SIDE - SHADE) * 0x100 +
                       i % SIDE - SHADE;
        uint32_t other = color + (uint32_t)step;
        if (table_get_number(colors, other) != NONE && is_shade_of(color, other)) {
            return other;
        }
    }
    return color;
}

// Those of the locations that the paint lies on, or beside.
static Table colors_around(Editor *editor, const RunMap *painted) {
    Table colors = {.arena = editor->step};
    RunMap shape = shape_filled(editor->step, painted, 0);
    EditedPlaces locations = ground_owners(editor, &shape);
    Contacts contacts = ground_borders(editor, &shape);
    FOR_EACH (contact, contacts) {
        PUSH(editor->step, locations, contact->location);
    }
    FOR_VALUES (location, locations) {
        table_claim_number(&colors, facts_shown_color(location->facts));
    }
    return colors;
}

void plateaus_settle(Editor *editor, MapParts *parts, bool *is_solid, const Table *known) {
    Arena *arena = editor->step;
    uint32_t count = parts->pixels.count;
    uint32_t *colors = parts->values.items;
    Adjacency touching = adjacency_of_map(arena, &parts->map, count);
    bool *is_plateau = NEW(arena, bool, count);
    uint64_t *smallness = NEW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        FOR_LINKS (link, touching, i) {
            is_plateau[i] |=
                is_solid[i] && !is_solid[link->to] && is_shade_of(colors[i], colors[link->to]);
        }
        smallness[i] = ~(uint64_t)parts->pixels.items[i];
    }
    FOR_ALL_RUNS (run, y, &parts->map) {
        if (is_plateau[run->value] &&
            is_shade_of(colors[run->value],
                        facts_shown_color(location_at(editor, (Point){run->x0, y})->facts))) {
            is_plateau[run->value] = is_solid[run->value] = false;
        }
    }
    Table brushes = colors_around(editor, &parts->map);
    const uint32_t *order = sort_by_key(arena, smallness, count);
    for (const uint32_t *part = order; part < order + count; part++) {
        if (is_plateau[*part] && table_get_number(known, colors[*part]) == NONE) {
            colors[*part] = color_behind(&brushes, colors[*part]);
        }
        if (is_solid[*part]) {
            table_claim_number(&brushes, colors[*part]);
        }
    }
}
