// Opens places, adds them, moves them and retires them.
#include "compile/edits/state.h"

#include "compile/keys/invented_names.h"
#include "ledger/slug.h"

static void note_key(Editor *editor, Strings *keys, Level level, const char *key) {
    PUSH(editor->arena, *keys, string_format(editor->arena, "%s/%s", LEVEL_NAMES[level], key));
}

static void enlist(EditedPlace *place) {
    place->previous = NULL;
    place->next = place->parent->first_member;
    if (place->next) {
        place->next->previous = place;
    }
    place->parent->first_member = place;
}

EditedPlace *place_open(Editor *editor, Level level, uint32_t index) {
    if (editor->levels[level].items[index]) {
        return editor->levels[level].items[index];
    }
    Arena *arena = editor->scratch;
    const MatchedMap *map = &editor->keyed->map;
    const KeyedPlace *keyed = &editor->keyed->places[level][index];
    EditedPlace *place = editor->levels[level].items[index] = NEW_RAW(arena, EditedPlace, 1);
    *place = (EditedPlace){level,
                           index,
                           keyed->key,
                           arena_copy(arena, &map->places[level][index], 1, sizeof(Place)),
                           arena_copy(arena, &keyed->facts, 1, sizeof(Facts)),
                           .invented = {keyed->facts.invented, keyed->facts.center},
                           .has_closed_members = level > LEVEL_LOCATION};
    PUSH(arena, editor->open[level], place);
    if (level == LEVEL_LOCATION) {
        place->extent = editor->sources.index->extents[index];
    }
    if (level < editor->top) {
        place->parent = place_open(editor, level + 1, map->parents[level][index]);
        enlist(place);
    }
    return place;
}

EditedPlace *group_open_members(Editor *editor, EditedPlace *group) {
    if (group->has_closed_members) {
        Buckets members = editor->sources.index->levels[group->level].members;
        for (uint32_t i = members.first[group->index]; i < members.first[group->index + 1]; i++) {
            place_open(editor, group->level - 1, members.items[i]);
        }
        group->has_closed_members = false;
    }
    return group->first_member;
}

PlaceGlance place_glance(const Editor *editor, Level level, uint32_t index) {
    const EditedPlace *open = editor->levels[level].items[index];
    if (open) {
        return (PlaceGlance){open->is_gone ? NULL : open->key, open->facts};
    }
    const KeyedPlace *keyed = &editor->keyed->places[level][index];
    return (PlaceGlance){keyed->key, &keyed->facts};
}

EditedPlaces places_in_order(Editor *editor, Level level, Indexes indexes) {
    uint64_t *keys = NEW_RAW(editor->step, uint64_t, indexes.count);
    for (uint32_t i = 0; i < indexes.count; i++) {
        keys[i] = indexes.items[i];
    }
    const uint32_t *order = sort_by_key(editor->step, keys, indexes.count);
    EditedPlaces places = {0};
    for (uint32_t i = 0; i < indexes.count; i++) {
        PUSH(editor->step, places, editor->levels[level].items[indexes.items[order[i]]]);
    }
    return places;
}

EditedPlace *place_add(Editor *editor, Level level, const char *key, Facts facts,
                       EditedPlace *parent) {
    Arena *arena = editor->scratch;
    EditedPlace *place = NEW(arena, EditedPlace, 1);
    facts.id = facts.id ? facts.id : issue_id(&editor->keyed->issuer, level);
    *place = (EditedPlace){level, editor->levels[level].count, key, NEW(arena, Place, 1),
                           .facts = arena_copy(arena, &facts, 1, sizeof facts)};
    PUSH(arena, editor->levels[level], place);
    PUSH(arena, editor->open[level], place);
    if (!facts.dormant) {
        note_key(editor, &editor->report->issued, level, key);
    }
    table_add(&editor->new_keys[level], slice_of(key), place->index);
    if (parent) {
        place_set_parent(editor, place, parent);
    }
    return place;
}

// The slug of the area's name, or by the second rules of any name above that. NULL if there is
// none.
static const char *place_stem(Editor *editor, const EditedPlace *place) {
    while (place && (place->level < LEVEL_AREA || !facts_own_name(place->facts))) {
        place = place->parent;
    }
    return place && (place->level == LEVEL_AREA || map_has_rules_2(editor->sources.input->map))
               ? slug_of(editor->step, facts_own_name(place->facts))
               : NULL;
}

const char *key_for_nameless(Editor *editor, Level level, Facts *facts, const EditedPlace *near,
                             const EditedPlace *member) {
    KeyedMap *keyed = editor->keyed;
    if (keyed->inventor) {
        NameSite site = {level, facts->kind, .center = facts->center};
        for (const EditedPlace *around = near; around; around = around->parent) {
            site.around[around->level] = around->key;
        }
        return invented_names_add(keyed, site, member ? member->facts : NULL, facts);
    }
    const char *town =
        member && level == LEVEL_PROVINCE && map_has_rules_2(editor->sources.input->map)
            ? member->facts->name
            : NULL;
    return issue_key(&keyed->issuer, level,
                     town ? slug_of(editor->step, town) : place_stem(editor, near), facts->kind,
                     facts->center);
}

EditedPlace *group_add(Editor *editor, const char *key, const EditedPlace *member,
                       EditedPlace *parent) {
    Level level = member->level + 1;
    Facts facts = {.kind = member->facts->kind,
                   .center = member->facts->center,
                   .size = 1,
                   .origin = member->parent ? member->parent->key : NULL};
    key = key ? key : key_for_nameless(editor, level, &facts, parent, member);
    return place_add(editor, level, key, facts, parent);
}

void place_set_parent(Editor *editor, EditedPlace *place, EditedPlace *parent) {
    if (place->parent) {
        place->parent->has_new_members = true;
        place_unsettle(editor, place->parent);
        *(place->previous ? &place->previous->next : &place->parent->first_member) = place->next;
        if (place->next) {
            place->next->previous = place->previous;
        }
    }
    place->parent = parent;
    place->holds_parent = true;
    enlist(place);
    place_unsettle(editor, parent);
}

void key_retire(Editor *editor, const EditedPlace *place, const char *reason, const char *heir) {
    Facts *facts = place->facts;
    RemovedPlace removed = {place->level, place->key, place->place->record, *facts};
    removed.facts.parent = place->parent ? place->parent->key : NULL;
    removed.facts.reason = reason;
    removed.facts.heir = heir;
    removed.facts.edited = true;
    PUSH(editor->scratch, editor->keyed->removed, removed);
    note_key(editor, &editor->report->retired, place->level, place->key);
    if (string_equal(reason, REASON_REKEYED)) {
        note_key(editor, &editor->report->issued, place->level, heir);
    }
}

void place_retire(Editor *editor, EditedPlace *place, const char *reason, const EditedPlace *heir) {
    place->facts->heir = heir ? heir->key : NULL;
    key_retire(editor, place, reason, place->facts->heir);
    place->is_gone = true;
    if (place->parent) {
        place->parent->has_new_members = true;
    }
    place_unsettle(editor, place->level == LEVEL_LOCATION ? place : place->parent);
}

uint32_t group_size(Editor *editor, EditedPlace *group, uint32_t most) {
    uint32_t size = 0;
    FOR_MEMBERS (member, editor, group) {
        if (++size == most) {
            break;
        }
    }
    return size;
}

const char *places_list(Editor *editor, EditedPlaces places) {
    Strings keys = {0};
    FOR_VALUES (place, places) {
        PUSH(editor->step, keys, place->key);
    }
    return strings_in_short(editor->step, keys);
}
