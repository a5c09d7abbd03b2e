// Marks what the next build has to keep, and hands the edited map back to the later stages.
#include "compile/edits/state.h"

#include "compile/held/source_words.h"
#include "compile/locations/held_facts.h"
#include "model/adjacency.h"

// The division that a group with only held members is taken to lie in.
static const Division *division_around(const Editor *editor, Level level, const Facts *place) {
    return division_from(piece_division(piece_under(editor->sources.pieces, place)), level + 1);
}

// A painted location that names no parents takes them from the ledger, unless all the map is
// painted. So an edit around it may change which division it seems to lie in.
static bool follows_ledger(const Editor *editor, Point center) {
    const Surface *surface = editor->sources.input->surface;
    const SourceRow *row = &surface->rows.items[paint_row(runmap_at(&surface->paint, center))];
    return row->is_location && !row->name[LEVEL_AREA] && !row->key[LEVEL_AREA] &&
           editor->has_sources_above;
}

// The names that it takes are those up to the first that the sources give a key.
static bool has_new_surroundings(const EditedPlace *location) {
    const EditedPlace *group = location->parent->parent;
    bool is_new =
        location->parent->has_new_members || group->has_new_members || group->holds_parent;
    for (; group && !group->place->division; group = group->parent) {
        is_new |= group->holds_parent;
    }
    return is_new;
}

static void hold_painted(Editor *editor) {
    FOR_EACH (row, editor->sources.input->surface->rows) {
        editor->has_sources_above |=
            !row->is_location || row->name[LEVEL_AREA] || row->name[LEVEL_PROVINCE];
    }
    FOR_VALUES (location, editor->levels[LEVEL_LOCATION]) {
        if (location->is_gone ||
            !piece_at(editor->sources.pieces, location->facts->center)->painted ||
            !follows_ledger(editor, location->facts->center)) {
            continue;
        }
        location->holds_parent |= has_new_surroundings(location);
    }
}

// A named province takes only locations of its own kind. Those that it has turned away must stay
// where they are when its kind changes.
static void hold_turned_away(Editor *editor) {
    Table names = {.arena = editor->step};
    FOR_VALUES (province, editor->levels[LEVEL_PROVINCE]) {
        const Facts *before = &province->place->facts;
        if (before->name && before->kind != province->facts->kind) {
            table_claim(&names, slice_of(before->name));
        }
    }
    for (uint32_t i = 0; names.count && i < editor->levels[LEVEL_LOCATION].count; i++) {
        EditedPlace *location = editor->levels[LEVEL_LOCATION].items[i];
        const Division *named = piece_under(editor->sources.pieces, location->facts)->province;
        location->holds_parent |=
            named && named->name && table_get(&names, slice_of(named->name)) != NONE;
    }
}

// A group whose key no source gives holds all its members or none. If they lie in several
// divisions, or it has left its own, then nothing but a hold can tell its parent.
static void hold_members(Editor *editor, Level level) {
    FOR_VALUES (member, editor->levels[level - 1]) {
        if (!member->is_gone && member->holds_parent) {
            member->parent->has_new_members = true;
        }
    }
    FOR_VALUES (member, editor->levels[level - 1]) {
        EditedPlace *group = member->parent;
        if (member->is_gone || !group->has_new_members || group->place->division) {
            continue;
        }
        member->holds_parent = group->place->by_hand = true;
        const Division *before = division_around(editor, level, &group->place->facts);
        const Place *old = member->place;
        group->holds_parent |= ((old->record || old->rekeyed) &&
                                division_around(editor, level, &old->facts) != before) ||
                               division_around(editor, level, member->facts) != before ||
                               division_around(editor, level, group->facts) != before ||
                               follows_ledger(editor, member->facts->center);
    }
}

// A location that an edit has parted from its pin must not be fetched back to it.
static void unpin_parted(Editor *editor) {
    Table pins = {.arena = editor->step};
    FOR_EACH (entry, editor->sources.gazetteer->entries) {
        if (entry->pin) {
            take_pixel(&pins, entry->point);
        }
    }
    FOR_VALUES (location, editor->levels[LEVEL_LOCATION]) {
        Facts *facts = location->facts;
        if (facts->match == MATCH_NAME && location->place->by_hand &&
            (!point_equal(facts->center, location->place->facts.center) ||
             table_get_number(&pins, point_number(facts->center)) == NONE)) {
            facts->match = MATCH_CENTER;
        }
    }
}

static void note_parents(Editor *editor, Level level) {
    FOR_VALUES (place, editor->levels[level]) {
        Facts *facts = place->facts;
        facts->parent = place->parent ? place->parent->key : NULL;
        if (place->is_gone && facts->dormant) {
            PUSH(editor->scratch, editor->keyed->removed,
                 (RemovedPlace){level, place->key, place->place->record, *facts});
        } else if (!place->is_gone && place->parent && (place->holds_parent || facts->under)) {
            facts->under =
                source_of_parent(editor->scratch, editor->sources.input, editor->sources.pieces,
                                 level, place->place->division, facts);
        }
    }
}

// Leaves out the places that are gone. Returns the new index of each of the others.
static uint32_t *hand_back_level(Editor *editor, Level level, const uint32_t *index_above) {
    KeyedMap *keyed = editor->keyed;
    MatchedMap *map = &keyed->map;
    EditedPlaces places = editor->levels[level];
    if (places.count > map->counts[level]) {
        map->places[level] = NEW_RAW(editor->scratch, Place, places.count);
        keyed->places[level] = NEW_RAW(editor->scratch, KeyedPlace, places.count);
    }
    uint32_t *index_of = arena_nones(editor->scratch, places.count);
    uint32_t *parents =
        level < editor->top ? NEW_RAW(editor->scratch, uint32_t, places.count) : NULL;
    uint32_t count = 0;
    FOR_VALUES (place, places) {
        const Record *record = place->place->record;
        if (record) {
            map->place_of[record->index] = place->is_gone ? NONE : count;
        }
        if (place->is_gone) {
            continue;
        }
        if (parents) {
            parents[count] = index_above[place->parent->index];
        }
        Place own = *place->place;
        own.facts = *place->facts;
        map->places[level][count] = own;
        keyed->places[level][count] = (KeyedPlace){place->key, .facts = own.facts};
        index_of[place->index] = count++;
    }
    map->counts[level] = count;
    map->parents[level] = parents;
    return index_of;
}

static void hand_back_rows(Editor *editor, const uint32_t *index_of, Locations *locations) {
    MatchedMap *map = &editor->keyed->map;
    RunMap owners = ground_rows(editor, editor->scratch, 0, map->owners.bottom);
    FOR_EACH (run, owners.runs) {
        run->value = index_of[run->value];
    }
    bool *is_changed = NEW_RAW(editor->step, bool, (size_t)owners.bottom);
    for (int32_t y = 0; y < owners.bottom; y++) {
        is_changed[y] = editor->rows[y].capacity;
    }
    MapRevision revision = {&map->owners, &owners,          is_changed,
                            index_of,     locations->count, map->counts[LEVEL_LOCATION]};
    locations->neighbors = adjacency_revise(editor->scratch, locations->neighbors, &revision);
    locations->owners = map->owners = owners;
}

static void hand_back_ground(Editor *editor, const uint32_t *index_of, Locations *locations) {
    MatchedMap *map = &editor->keyed->map;
    const CompileInput *input = editor->sources.input;
    if (editor->has_new_ground) {
        hand_back_rows(editor, index_of, locations);
    }
    locations->places = map->places[LEVEL_LOCATION];
    locations->count = map->counts[LEVEL_LOCATION];
    held_facts_add(editor->scratch, input, editor->sources.pieces, &map->owners, locations->places,
                   locations->count);
    for (uint32_t i = 0; i < locations->count; i++) {
        if (locations->places[i].by_hand) {
            editor->keyed->places[LEVEL_LOCATION][i].facts = locations->places[i].facts;
        }
    }
    if (input->former) {
        locations->transfers = (ValuePairs){0};
        transfers_find(editor->scratch, input, locations);
    }
}

static void sum_groups(const KeyedMap *keyed, Level level) {
    const MatchedMap *map = &keyed->map;
    Place *groups = map->places[level];
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        groups[i].facts.size = 0;
        groups[i].town = NULL;
    }
    for (uint32_t i = 0; i < map->counts[level - 1]; i++) {
        place_add_member(&groups[map->parents[level - 1][i]], &map->places[level - 1][i]);
    }
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        keyed->places[level][i].facts.size = groups[i].facts.size;
    }
}

void editor_finish(Editor *editor, Locations *locations) {
    unpin_parted(editor);
    hold_painted(editor);
    hold_turned_away(editor);
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        hold_members(editor, level);
    }
    for (Level level = 0; level <= editor->top; level++) {
        note_parents(editor, level);
    }
    FOR_EACH (place, editor->keyed->removed) {
        if (place->record) {
            editor->keyed->map.place_of[place->record->index] = NONE;
        }
    }
    const uint32_t *index_of = NULL;
    for (Level level = editor->top + 1; level-- > 0;) {
        index_of = hand_back_level(editor, level, index_of);
    }
    hand_back_ground(editor, index_of, locations);
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        sum_groups(editor->keyed, level);
    }
}
