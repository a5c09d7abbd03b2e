// Passes ground from some locations to others, and sees to those that lose it.
#include "compile/edits/state.h"

#include "compile/seeds/lone_shape.h"
#include "ledger/slug.h"

void location_hold(Editor *editor, EditedPlace *location) {
    location->place->by_hand = location->holds_parent = true;
    location->parent->has_new_members = true;
    place_unsettle(editor, location);
}

// Of its largest part.
static Point middle_of_shape(Editor *editor, const RunMap *shape, Kind kind) {
    MapParts parts = map_parts(editor->step, shape);
    RunMap main = shape_of_value(editor->step, &parts.map, parts.largest);
    return shape_middle(editor->step, &main, editor->sources.pieces->style, kind);
}

static bool is_not_called(const char *town, const EditedPlace *owner) {
    return !string_equal(town, owner->facts->name);
}

static uint32_t choose_color(Issuer *issuer, uint32_t wish, Kind kind, Point center) {
    return wish && !ledger_has_color(issuer->ledger, wish) &&
                   table_claim_number(&issuer->colors, wish)
               ? wish
               : issue_color(issuer, kind, center);
}

EditedPlace *location_add(Editor *editor, const RunMap *shape, EditedPlace *donor,
                          LocationWish wish) {
    Issuer *issuer = &editor->keyed->issuer;
    const PlacedEntry *entry = town_within(editor, shape, is_not_called);
    const GazetteerEntry *town = entry ? entry->source : NULL;
    Facts facts = {.kind = donor->facts->kind, .size = 1, .origin = donor->key, .title = wish.name};
    facts.name = town ? town->name : NULL;
    facts.center = middle_of_shape(editor, shape, facts.kind);
    facts.color = choose_color(issuer, wish.color, facts.kind, facts.center);
    const char *slug =
        facts_own_name(&facts) ? slug_of(editor->arena, facts_own_name(&facts)) : NULL;
    const char *key = wish.key ? wish.key
                      : !slug  ? key_for_nameless(editor, LEVEL_LOCATION, &facts, donor, NULL)
                      : issue_exact_key(issuer, LEVEL_LOCATION, slug)
                          ? slug
                          : issue_key(issuer, LEVEL_LOCATION, slug, facts.kind, facts.center);
    EditedPlace *location = place_add(editor, LEVEL_LOCATION, key, facts, donor->parent);
    location->place->town = facts.name;
    location->place->rank = town ? town->standing + 1 : 0;
    location_hold(editor, location);
    return location;
}

RunMap ground_possible(Editor *editor, const RunMap *changes, const Kind *kinds,
                       const uint32_t *takers) {
    RunMap rows = ground_rows(editor, editor->step, changes->top, changes->bottom);
    RunMap possible = runmap_begin_like(editor->step, changes, changes->runs.count);
    for (int32_t y = changes->top; y < changes->bottom; y++, runmap_end_row(&possible)) {
        FOR_OVERLAPS(at, changes, &rows, y) {
            const EditedPlace *owner = location_open(editor, at.b->value);
            if (owner->index != takers[at.a->value] &&
                kinds_alike(owner->facts->kind, kinds[at.a->value])) {
                runmap_add(editor->step, &possible, at.x0, at.x1, at.a->value);
            }
        }
    }
    return possible;
}

// A part that is large becomes a location, by the measure that a build has. Any other goes to the
// one that cut it off, so that the edit reaches no further.
static void rehome_part(Editor *editor, EditedPlace *location, RunMap part, bool is_large,
                        const Table *takers) {
    Point at = {part.runs.items[0].x0, part.top};
    Contact best = {0};
    Contacts borders = ground_borders(editor, &part);
    FOR_EACH (border, borders) {
        bool has_taken = table_get_number(takers, border->location->index) != NONE;
        if (has_taken && kinds_alike(border->location->facts->kind, location->facts->kind) &&
            border->sides > best.sides) {
            best = *border;
        }
    }
    EditedPlace *owner =
        is_large ? location_add(editor, &part, location, (LocationWish){0}) : best.location;
    if (!owner) {
        return;
    }
    int64_t pixels = shape_pixels(&part);
    part = shape_filled(editor->step, &part, owner->index);
    ground_write(editor, &part);
    editor_say(editor, "That cut %lld pixel%s at %d,%d off %s, now %s %s (id %u).",
               (long long)pixels, plural((uint64_t)pixels), at.x, at.y, location->key,
               is_large ? "the new location" : "part of", owner->key, owner->facts->id);
}

// Islands stay islands of it: only what was joined can be cut off.
static void keep_largest_parts(Editor *editor, EditedPlace *location, const MapParts *before,
                               const Table *takers) {
    Arena *arena = editor->step;
    RunMap shape = ground_shape(editor, location);
    MapParts parts = map_parts(arena, &shape);
    const bool *is_cut_off = map_parts_cut_off(arena, before, &parts);
    const RunMap *shapes = ground_by_value(editor, &parts.map, parts.pixels.count);
    int64_t whole = before->pixels.items[before->largest];
    for (uint32_t i = 0; i < parts.pixels.count; i++) {
        int64_t pixels = parts.pixels.items[i];
        if (is_cut_off[i]) {
            bool is_large = pixels >= editor->sources.input->map->min_pixels && 5 * pixels >= whole;
            rehome_part(editor, location, shapes[i], is_large, takers);
        }
    }
}

static void recenter(Editor *editor, EditedPlace *location) {
    Facts *facts = location->facts;
    if (location_at(editor, facts->center) != location) {
        RunMap shape = ground_shape(editor, location);
        facts->center = middle_of_shape(editor, &shape, facts->kind);
    }
}

void ground_hand_over(Editor *editor, const RunMap *changes, bool is_join) {
    Arena *arena = editor->step;
    Table takers = {.arena = arena};
    FOR_EACH (run, changes->runs) {
        table_claim_number(&takers, run->value);
        location_hold(editor, location_open(editor, run->value));
    }
    EditedPlaces givers = ground_owners(editor, changes);
    MapParts *before = NEW(arena, MapParts, givers.count);
    for (uint32_t i = 0; !is_join && i < givers.count; i++) {
        RunMap shape = ground_shape(editor, givers.items[i]);
        before[i] = map_parts(arena, &shape);
    }
    ground_write(editor, changes);
    for (uint32_t i = 0; i < givers.count; i++) {
        if (givers.items[i]->extent.pixels) {
            location_hold(editor, givers.items[i]);
            keep_largest_parts(editor, givers.items[i], &before[i], &takers);
        }
    }
    FOR_VALUES (giver, givers) {
        if (giver->extent.pixels) {
            recenter(editor, giver);
            continue;
        }
        place_retire(editor, giver, is_join ? "joined" : REASON_PAINTED_OVER,
                     location_at(editor, giver->facts->center));
        if (!is_join) {
            editor_say(editor, "%s (id %u) is covered, and retires.", giver->key, giver->facts->id);
        }
    }
}
