// The verbs that pass ground to a location which is there already.
#include "compile/edits/selection.h"

#include "ledger/links.h"
#include "model/place_word.h"

static const uint32_t *find_moving_overrides(Arena *arena, const CompileInput *input) {
    uint32_t *moving = arena_nones(arena, ledger_record_count(input->ledger));
    for (uint32_t i = input->map->overrides.count; i-- > 0;) {
        const Override *override = &input->map->overrides.items[i];
        const Record *record = input_place(input, LEVEL_LOCATION, override->key);
        if (override->type == OVERRIDE_MOVE && record) {
            moving[record->index] = i;
        }
    }
    return moving;
}

bool overrides_allow(Editor *editor, const EditedPlace *location) {
    const CompileInput *input = editor->sources.input;
    const Record *record =
        location->place->record ? location->place->record : location->place->rekeyed;
    if (!record || !input->map->overrides.count) {
        return true;
    }
    if (!editor->moving_overrides) {
        editor->moving_overrides = find_moving_overrides(editor->scratch, input);
    }
    uint32_t index = editor->moving_overrides[record->index];
    if (index != NONE) {
        Where where = input->map->overrides.items[index].where;
        editor_refuse(editor, "an override holds %s in its province (%s:%u)", location->key,
                      where.file, where.line);
        diag_hint(editor->diags, "take that out of \"overrides\", which undoes nothing");
    }
    return index == NONE;
}

static int64_t border_with(Editor *editor, const RunMap *shape, const EditedPlace *location) {
    Contacts borders = ground_borders(editor, shape);
    FOR_EACH (border, borders) {
        if (border->location == location) {
            return border->sides;
        }
    }
    return 0;
}

static EditedPlaces neighbors_alike(Editor *editor, const RunMap *shape, Kind kind) {
    EditedPlaces neighbors = {0};
    Contacts borders = ground_borders(editor, shape);
    FOR_EACH (border, borders) {
        if (kinds_alike(border->location->facts->kind, kind)) {
            PUSH(editor->step, neighbors, border->location);
        }
    }
    return neighbors;
}

// Which of the locations that take part in a join hang together.
typedef struct {
    RunMap map; // of their indexes in the join
    uint32_t *sets;
} JoinedGround;

static inline void note_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    const JoinedGround *ground = context;
    sets_join(ground->sets, ground->map.runs.items[a].value, ground->map.runs.items[b].value);
}

// `into` comes after the locations.
static JoinedGround ground_to_join(Editor *editor, EditedPlaces locations, EditedPlace *into) {
    Table indexes = {.arena = editor->step};
    table_add_number(&indexes, into->index, locations.count);
    Box box = into->extent.box;
    for (uint32_t i = 0; i < locations.count; i++) {
        table_add_number(&indexes, locations.items[i]->index, i);
        box = box_union(box, locations.items[i]->extent.box);
    }
    RunMap rows = ground_in_box(editor, editor->step, box);
    JoinedGround ground = {runmap_begin_like(editor->step, &rows, 0),
                           sets_create(editor->step, locations.count + 1)};
    for (int32_t y = rows.top; y < rows.bottom; y++, runmap_end_row(&ground.map)) {
        FOR_RUNS (run, &rows, y) {
            uint32_t index = table_get_number(&indexes, run->value);
            if (index != NONE) {
                runmap_add(editor->step, &ground.map, run->x0, run->x1, index);
            }
        }
    }
    runmap_touches(&ground.map, note_touch, &ground);
    return ground;
}

static void refuse_apart(Editor *editor, EditedPlace *location, const EditedPlace *into,
                         bool is_alone) {
    RunMap shape = ground_shape(editor, location);
    EditedPlaces neighbors = neighbors_alike(editor, &shape, location->facts->kind);
    editor_refuse(editor, "%s and %s share no border%s", location->key, into->key,
                  is_alone ? "" : ", and the others do not connect them");
    diag_hint(editor->diags, "%s%s",
              !neighbors.count ? "to add one that lies apart, use give with a polygon round it"
              : is_alone       ? "join it into a neighbor: "
                               : "leave it out, or add those between. Its neighbors are ",
              places_list(editor, neighbors));
    diag_at(editor->diags, location->facts->center);
}

static void join_locations(Editor *editor, EditedPlaces locations, EditedPlace *into) {
    JoinedGround ground = ground_to_join(editor, locations, into);
    for (uint32_t i = 0; i < locations.count; i++) {
        if (sets_find(ground.sets, i) != sets_find(ground.sets, locations.count)) {
            refuse_apart(editor, locations.items[i], into, locations.count == 1);
            return;
        }
    }
    bool *retires = NEW(editor->step, bool, locations.count);
    memset(retires, true, locations.count);
    RunMap taken = runmap_pick(editor->step, &ground.map, retires, locations.count);
    long long pixels = shape_pixels(&taken);
    const EditedPlace *first = locations.items[0];
    if (locations.count == 1) {
        editor_say(editor,
                   "Joined %s (id %u) into %s (id %u), which gains %lld pixels. %s retires.",
                   first->key, first->facts->id, into->key, into->facts->id, pixels, first->key);
    } else {
        editor_say(editor, "Joined %s into %s (id %u), which gains %lld pixels. They retire.",
                   places_list(editor, locations), into->key, into->facts->id, pixels);
    }
    taken = shape_filled(editor->step, &taken, into->index);
    ground_hand_over(editor, &taken, true);
}

static void join_groups(Editor *editor, EditedPlaces groups, EditedPlace *into) {
    EditedPlaces members = {0};
    FOR_VALUES (group, groups) {
        place_retire(editor, group, "joined", into);
        FOR_MEMBERS (member, editor, group) {
            PUSH(editor->step, members, member);
        }
    }
    FOR_VALUES (member, members) {
        place_set_parent(editor, member, into);
    }
    uint32_t gained = members.count;
    const EditedPlace *first = groups.items[0];
    const char *level = LEVEL_NAMES[into->level];
    const char *gain =
        string_format(editor->step, "%s (id %u), which gains %u %s%s", into->key, into->facts->id,
                      gained, LEVEL_NAMES[into->level - 1], plural(gained));
    if (groups.count == 1) {
        editor_say(editor, "Joined the %s %s (id %u) into %s. %s retires.", level, first->key,
                   first->facts->id, gain, first->key);
    } else {
        editor_say(editor, "Joined the %ss %s into %s. They retire.", level,
                   places_list(editor, groups), gain);
    }
}

static bool check_may_join(Editor *editor, const EditedPlace *place, const EditedPlace *into) {
    const char *level = LEVEL_NAMES[place->level];
    if (place == into) {
        editor_refuse(editor, "%s cannot be joined into itself", place->key);
        diag_hint(editor->diags, "name the place that retires, and then the one that stays");
    } else if (place->level != into->level) {
        editor_refuse(editor, "the %s %s and the %s %s are not of one level", level, place->key,
                      LEVEL_NAMES[into->level], into->key);
        diag_hint(editor->diags, "to put one into the other, use move");
    } else if (!kind_fits_group(place->facts->kind, place->level, into->facts->kind)) {
        editor_refuse(editor, "the %s %s is %s, and %s is %s", level, place->key,
                      KIND_NAMES[place->facts->kind], into->key, KIND_NAMES[into->facts->kind]);
        diag_hint(editor->diags, "%s",
                  kinds_alike(place->facts->kind, into->facts->kind)
                      ? "a province holds one kind: change one with kind first"
                      : "only the sources turn ground into water, or back");
    } else {
        return true;
    }
    return false;
}

void verb_join(Editor *editor, const Edit *edit) {
    uint32_t count = edit->places.count - 1;
    EditedPlaces places = selection_find(editor, count, selection_levels(editor, count + 1));
    EditedPlace *into =
        places.count ? place_find(editor, edit->places.items[count], 1U << places.items[0]->level)
                     : NULL;
    if (!into) {
        return;
    }
    FOR_VALUES (place, places) {
        if (!check_may_join(editor, place, into)) {
            return;
        }
    }
    (into->level == LEVEL_LOCATION ? join_locations : join_groups)(editor, places, into);
}

static const char *shape_name(const Edit *edit) {
    return edit->width ? "stroke" : "polygon";
}

// An island may belong to a location that it does not touch. Other ground that lies apart from it
// is more likely a slip.
static bool check_joined(Editor *editor, const EditedPlace *location, const RunMap *taken) {
    MapParts parts = map_parts(editor->step, taken);
    const RunMap *shapes = ground_by_value(editor, &parts.map, parts.pixels.count);
    uint32_t exclaves = 0;
    Point first = {0};
    for (uint32_t i = parts.pixels.count; i-- > 0;) {
        RunMap part = shapes[i];
        if (!border_with(editor, &part, location) &&
            neighbors_alike(editor, &part, location->facts->kind).count) {
            first = (Point){part.runs.items[0].x0, part.top};
            exclaves++;
        }
    }
    if (exclaves == parts.pixels.count) {
        editor_refuse(editor, "the ground in this %s does not touch %s", shape_name(editor->edit),
                      location->key);
        diag_hint(editor->diags, "let the %s reach into it: its center is at %d,%d",
                  shape_name(editor->edit), location->facts->center.x, location->facts->center.y);
        diag_at(editor->diags, location->facts->center);
    } else if (exclaves) {
        editor_warn(editor, "%s gets ground at %d,%d that does not touch the rest of it",
                    location->key, first.x, first.y);
        diag_hint(editor->diags, "if that is not meant, give it back to a neighbor");
        diag_at(editor->diags, first);
    }
    return exclaves < parts.pixels.count;
}

void verb_give(Editor *editor, const Edit *edit) {
    EditedPlace *location = location_find(editor, edit->places.items[0]);
    if (!location) {
        return;
    }
    RunMap taken = ground_possible(editor, &edit->shape, &location->facts->kind, &location->index);
    if (!taken.runs.count) {
        editor_refuse(editor, "this %s holds no %s that %s lacks", shape_name(edit),
                      kind_is_ground(location->facts->kind) ? "ground" : "water", location->key);
        diag_hint(editor->diags,
                  "only the sources move a coast. Points are X,Y in pixels of locations.png, and "
                  "its center is at %d,%d",
                  location->facts->center.x, location->facts->center.y);
        diag_at(editor->diags, location->facts->center);
        return;
    }
    if (!check_joined(editor, location, &taken)) {
        return;
    }
    int64_t pixels = shape_pixels(&taken);
    editor_say(editor, "Gave %s %lld pixel%s of %s.", location->key, (long long)pixels,
               plural((uint64_t)pixels), places_list(editor, ground_owners(editor, &taken)));
    taken = shape_filled(editor->step, &taken, location->index);
    ground_hand_over(editor, &taken, false);
}

// A link whose end has left the map with no heir can be taken back only by that end's old key.
static bool drop_stranded_link(Editor *editor, const Edit *edit) {
    const Ledger *ledger = editor->sources.input->ledger;
    const char *keys[2];
    bool is_stranded = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        keys[i] = place_word_read(edit->places.items[i]).key;
        const Record *record = record_find(ledger, LEVEL_LOCATION, keys[i]);
        is_stranded |= record && !record_is_live(record);
    }
    if (!is_stranded) {
        return false;
    }
    HandLinks links = links_in_force(editor->step, ledger, ledger_links(ledger));
    bool turn = strcmp(keys[0], keys[1]) > 0;
    FOR_VALUES (link, links) {
        if (string_equal(link.from, keys[turn]) && string_equal(link.to, keys[!turn])) {
            PUSH(editor->arena, editor->links, (HandLink){link.from, link.to, HAND_LINK_AUTO});
            editor_say(editor, "The link between %s and %s is dropped.", link.from, link.to);
            return true;
        }
    }
    return false;
}

void verb_link(Editor *editor, const Edit *edit) {
    if (edit->link == HAND_LINK_AUTO && drop_stranded_link(editor, edit)) {
        return;
    }
    EditedPlace *from = location_find(editor, edit->places.items[0]);
    EditedPlace *to = from ? location_find(editor, edit->places.items[1]) : NULL;
    if (!to) {
        return;
    }
    RunMap shape = ground_shape(editor, from);
    bool touch = border_with(editor, &shape, to);
    const char *misfit =
        from == to ? "a link joins two locations"
                   : hand_link_misfit(edit->link, from->facts->kind, to->facts->kind, touch);
    if (misfit) {
        editor_refuse(editor, "%s, but %s is %s, %s is %s, and they %s", misfit, from->key,
                      KIND_NAMES[from->facts->kind], to->key, KIND_NAMES[to->facts->kind],
                      from == to ? "are one"
                      : touch    ? "share a border"
                                 : "share no border");
        diag_hint(editor->diags, "choose other locations, or another type of link");
        return;
    }
    PUSH(editor->arena, editor->links, (HandLink){from->key, to->key, edit->link});
    editor_say(editor, "The way between %s and %s is now %s%s.", from->key, to->key,
               edit->link == HAND_LINK_AUTO || edit->link == HAND_LINK_CLOSED ? "" : "a ",
               edit->link == HAND_LINK_AUTO    ? "whatever the map gives"
               : edit->link == HAND_LINK_RIVER ? "river crossing"
                                               : HAND_LINK_NAMES[edit->link]);
}
