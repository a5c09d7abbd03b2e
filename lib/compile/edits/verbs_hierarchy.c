// The verbs that change which group a place is in.
#include "compile/edits/selection.h"

#include "ledger/slug.h"

static bool check_kind(Editor *editor, const EditedPlace *member, Level level, const char *key,
                       Kind kind) {
    if (kind_fits_group(member->facts->kind, level, kind)) {
        return true;
    }
    editor_refuse(editor, "%s is %s, and the %s %s holds %s", member->key,
                  KIND_NAMES[member->facts->kind], LEVEL_NAMES[level], key, KIND_NAMES[kind]);
    diag_hint(editor->diags, "%s",
              kinds_alike(member->facts->kind, kind)
                  ? "a province holds one kind: choose another, or change it with kind"
                  : "ground and water share no province, and no area");
    return false;
}

// Of the groups within `goal` that could take the places, the one with which they have the longest
// border. NULL if they touch none.
static EditedPlace *group_beside(Editor *editor, const Siblings *set, const EditedPlace *goal) {
    const EditedPlace *first = set->places.items[0];
    Level level = first->level + 1;
    Table indexes = {.arena = editor->step};
    VEC(int64_t) sides = {0};
    EditedPlace *best = NULL;
    int64_t longest = 0;
    FOR_VALUES (location, set->locations) {
        RunMap shape = ground_shape(editor, location);
        Contacts borders = ground_borders(editor, &shape);
        FOR_EACH (border, borders) {
            EditedPlace *group = place_ancestor(border->location, level);
            if (place_ancestor(group, goal->level) != goal ||
                !kind_fits_group(first->facts->kind, MIN(level, LEVEL_AREA), group->facts->kind)) {
                continue;
            }
            uint32_t index = table_add_number(&indexes, group->index, sides.count);
            if (index >= sides.count) {
                PUSH(editor->step, sides, 0);
            }
            sides.items[index] += border->sides;
            best = sides.items[index] > longest ? group : best;
            longest = MAX(longest, sides.items[index]);
        }
    }
    return best;
}

// Where the goal lies further up, the places join a neighbor within it. With none, they take their
// group along if they are all of it, and else get a new one.
static void move_into(Editor *editor, Siblings set, EditedPlace *goal) {
    EditedPlace *first = set.places.items[0];
    EditedPlace *old = first->parent;
    EditedPlace *parent = goal->level == first->level + 1 ? goal : group_beside(editor, &set, goal);
    const char *ending = set.places.count == 1 ? "s" : "";
    if (!parent && set.is_whole && !facts_own_name(old->facts)) {
        editor_say(editor, "It takes along the %s %s, in which it is alone.",
                   LEVEL_NAMES[old->level], old->key);
        bool is_alone = group_size(editor, old->parent, 2) == 1;
        move_into(editor, (Siblings){{&old, 1, 1}, set.locations, is_alone}, goal);
        return;
    }
    bool is_new = !parent;
    if (is_new) {
        parent =
            group_add(editor, NULL, first, goal->level == first->level + 2 ? goal : old->parent);
        editor_say(editor, "%s get%s the new %s %s (id %u).", places_list(editor, set.places),
                   ending, LEVEL_NAMES[parent->level], parent->key, parent->facts->id);
    } else if (parent != goal) {
        editor_say(editor, "%s join%s the %s %s.", places_list(editor, set.places), ending,
                   LEVEL_NAMES[parent->level], parent->key);
    }
    FOR_VALUES (place, set.places) {
        place_set_parent(editor, place, parent);
    }
    if (is_new) {
        move_into(editor, (Siblings){{&parent, 1, 1}, set.locations, false}, goal);
    }
}

// A group whose members are all selected moves as it is, if it can lie within the goal.
static SiblingSets with_whole_groups(Editor *editor, EditedPlaces places, const EditedPlace *goal) {
    for (;;) {
        SiblingSets sets = selection_by_parent(editor, places);
        uint32_t count = places.count;
        FOR_EACH (set, sets) {
            EditedPlace *parent = set->places.items[0]->parent;
            if (set->is_whole && parent->level < goal->level) {
                PUSH(editor->step, places, parent);
            }
        }
        if (places.count == count) {
            return sets;
        }
    }
}

// Those that are not in the goal yet. None after an error.
static EditedPlaces places_to_move(Editor *editor, EditedPlaces places, const EditedPlace *goal) {
    const char *goal_level = LEVEL_NAMES[goal->level];
    EditedPlaces outside = {0};
    FOR_VALUES (place, places) {
        if (goal->level <= place->level) {
            editor_refuse(editor, "the %s %s cannot be the parent of the %s %s", goal_level,
                          goal->key, LEVEL_NAMES[place->level], place->key);
            diag_hint(editor->diags, "name a place of a higher level, or use join");
            return (EditedPlaces){0};
        }
        if (place_ancestor(place, goal->level) == goal) {
            continue;
        }
        if (!check_kind(editor, place, goal->level, goal->key, goal->facts->kind) ||
            !overrides_allow(editor, place)) {
            return (EditedPlaces){0};
        }
        PUSH(editor->step, outside, place);
    }
    if (!outside.count) {
        bool is_one = places.count == 1;
        editor_refuse(editor, "the %s%s %s %s in the %s %s already",
                      is_one ? LEVEL_NAMES[places.items[0]->level] : "place", plural(places.count),
                      places_list(editor, places), is_one ? "is" : "are", goal_level, goal->key);
        diag_hint(editor->diags, "name another parent");
    }
    return outside;
}

void verb_move(Editor *editor, const Edit *edit) {
    uint32_t count = edit->places.count - 1;
    const char *goal_word = edit->places.items[count];
    LevelSet goals = place_levels(editor, goal_word);
    LevelSet levels = selection_levels(editor, count);
    LevelSet below = goals ? (1U << (31 - __builtin_clz(goals))) - 1 : 0;
    EditedPlaces places = selection_find(editor, count, levels & goals >> 1 ? goals >> 1 : below);
    LevelSet next = 0;
    FOR_VALUES (place, places) {
        next = MAX(next, 2U << place->level);
    }
    EditedPlace *goal =
        next ? place_find_or_wake(editor, goal_word, goals & next ? next : ANY_LEVEL & ~(next - 1))
             : NULL;
    EditedPlaces moving = goal ? places_to_move(editor, places, goal) : (EditedPlaces){0};
    if (!moving.count) {
        return;
    }
    EditedPlace *first = moving.items[0];
    const char *goal_level = LEVEL_NAMES[goal->level];
    if (places.count > 1) {
        editor_say(editor, "Moved %s to the %s %s.", places_list(editor, moving), goal_level,
                   goal->key);
    } else {
        editor_say(editor, "Moved the %s %s (id %u) from %s to the %s %s.",
                   LEVEL_NAMES[first->level], first->key, first->facts->id,
                   place_ancestor(first, goal->level)->key, goal_level, goal->key);
    }
    SiblingSets sets = places.count > 1 ? with_whole_groups(editor, moving, goal)
                                        : selection_by_parent(editor, moving);
    FOR_EACH (set, sets) {
        move_into(editor, *set, goal);
    }
}

// None after an error.
static EditedPlaces find_members(Editor *editor, const Edit *edit) {
    EditedPlaces members = selection_find(editor, edit->places.count, 1U << (edit->level - 1));
    FOR_VALUES (member, members) {
        if (member->level + 1 != edit->level) {
            editor_refuse(editor, "%ss are made of %ss, and not of the %s %s",
                          LEVEL_NAMES[edit->level], LEVEL_NAMES[edit->level - 1],
                          LEVEL_NAMES[member->level], member->key);
            diag_hint(editor->diags, "group those, and then move other places into the result");
            return (EditedPlaces){0};
        }
        if (!check_kind(editor, member, edit->level, edit->name, members.items[0]->facts->kind) ||
            !overrides_allow(editor, member)) {
            return (EditedPlaces){0};
        }
    }
    return members;
}

// From areas up, a name's slug never gets a suffix. NULL after an error.
static const char *key_of_group(Editor *editor, const Edit *edit, const EditedPlace *first) {
    Issuer *issuer = &editor->keyed->issuer;
    const char *slug = slug_of(editor->arena, edit->name);
    if (!edit->key && edit->level == LEVEL_PROVINCE) {
        return issue_exact_key(issuer, edit->level, slug)
                   ? slug
                   : issue_key(issuer, edit->level, slug, first->facts->kind, first->facts->center);
    }
    const char *key = edit->key ? edit->key : slug;
    return key_take(editor, edit->level, key) ? key : NULL;
}

void verb_group(Editor *editor, const Edit *edit) {
    if (edit->level > editor->top) {
        editor_refuse(editor, "this map has no continents");
        diag_hint(editor->diags, "name one in the sources first, which gives the map that level");
        return;
    }
    EditedPlaces members = find_members(editor, edit);
    const char *key = members.count ? key_of_group(editor, edit, members.items[0]) : NULL;
    if (!key) {
        return;
    }
    EditedPlace *group = group_add(editor, key, members.items[0], members.items[0]->parent->parent);
    group->facts->title = edit->name;
    FOR_VALUES (member, members) {
        place_set_parent(editor, member, group);
    }
    editor_say(editor, "Made the %s %s (id %u), called \"%s\", of %u %s%s%s%s.",
               LEVEL_NAMES[edit->level], key, group->facts->id, edit->name, members.count,
               LEVEL_NAMES[edit->level - 1], plural(members.count), group->parent ? ", in " : "",
               group->parent ? group->parent->key : "");
}
