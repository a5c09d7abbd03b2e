// The verbs that change which group a place is in.
#include "compile/edits/state.h"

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

// Of the groups within `goal` that could take the place, the one with which it has the longest
// border. NULL if it touches none.
static EditedPlace *group_beside(Editor *editor, EditedPlace *place, const EditedPlace *goal) {
    Level level = place->level + 1;
    int64_t *sides = NEW(editor->step, int64_t, editor->levels[level].count);
    EditedPlace *best = NULL;
    EditedPlaces locations = places_within(editor, place, LEVEL_LOCATION);
    FOR_VALUES (location, locations) {
        RunMap shape = ground_shape(editor, location);
        Contacts borders = ground_borders(editor, &shape);
        FOR_EACH (border, borders) {
            EditedPlace *group = place_ancestor(border->location, level);
            if (place_ancestor(group, goal->level) == goal &&
                kind_fits_group(place->facts->kind, MIN(level, LEVEL_AREA), group->facts->kind)) {
                sides[group->index] += border->sides;
                best = !best || sides[group->index] > sides[best->index] ? group : best;
            }
        }
    }
    return best;
}

// Where the goal lies further up, the place joins a neighbor within it. With none, it takes its
// group along if it is alone there, and else gets a new one.
static void move_into(Editor *editor, EditedPlace *place, EditedPlace *goal) {
    EditedPlace *parent =
        goal->level == place->level + 1 ? goal : group_beside(editor, place, goal);
    if (parent) {
        place_set_parent(place, parent);
        if (parent != goal) {
            editor_say(editor, "%s joins the %s %s.", place->key, LEVEL_NAMES[parent->level],
                       parent->key);
        }
        return;
    }
    parent = place->parent;
    if (facts_own_name(parent->facts) || places_within(editor, parent, place->level).count > 1) {
        EditedPlace *above = parent->parent;
        parent = group_add(editor, NULL, place, goal->level == place->level + 2 ? goal : above);
        place_set_parent(place, parent);
        editor_say(editor, "%s gets the new %s %s (id %u).", place->key, LEVEL_NAMES[parent->level],
                   parent->key, parent->facts->id);
    } else {
        editor_say(editor, "It takes along the %s %s, in which it is alone.",
                   LEVEL_NAMES[parent->level], parent->key);
    }
    move_into(editor, parent, goal);
}

void verb_move(Editor *editor, const Edit *edit) {
    const char *const *words = edit->places.items;
    LevelSet goals = place_levels(editor, words[1]);
    LevelSet levels = place_levels(editor, words[0]);
    LevelSet below = goals ? (1U << (31 - __builtin_clz(goals))) - 1 : 0;
    EditedPlace *place = place_find(editor, words[0], levels & goals >> 1 ? goals >> 1 : below);
    LevelSet next = place ? 2U << place->level : 0;
    EditedPlace *goal =
        place ? place_find_or_wake(editor, words[1], goals & next ? next : ANY_LEVEL & ~(next - 1))
              : NULL;
    if (!goal) {
        return;
    }
    const char *level = LEVEL_NAMES[place->level];
    const char *goal_level = LEVEL_NAMES[goal->level];
    if (goal->level <= place->level) {
        editor_refuse(editor, "the %s %s cannot be the parent of the %s %s", goal_level, goal->key,
                      level, place->key);
        diag_hint(editor->diags, "name a place of a higher level, or use join");
    } else if (place_ancestor(place, goal->level) == goal) {
        editor_refuse(editor, "the %s %s is in the %s %s already", level, place->key, goal_level,
                      goal->key);
        diag_hint(editor->diags, "name another parent");
    } else if (check_kind(editor, place, goal->level, goal->key, goal->facts->kind) &&
               overrides_allow(editor, place)) {
        editor_say(editor, "Moved the %s %s (id %u) from %s to the %s %s.", level, place->key,
                   place->facts->id, place_ancestor(place, goal->level)->key, goal_level,
                   goal->key);
        move_into(editor, place, goal);
    }
}

void groups_join(Editor *editor, EditedPlace *group, EditedPlace *into) {
    EditedPlaces members = places_within(editor, group, group->level - 1);
    FOR_VALUES (member, members) {
        place_set_parent(member, into);
    }
    editor_say(editor, "Joined the %s %s (id %u) into %s (id %u), which gains %u %s%s. %s retires.",
               LEVEL_NAMES[group->level], group->key, group->facts->id, into->key, into->facts->id,
               members.count, LEVEL_NAMES[group->level - 1], plural(members.count), group->key);
    place_retire(editor, group, "joined", into);
}

// None after an error.
static EditedPlaces find_members(Editor *editor, const Edit *edit) {
    EditedPlaces members = {0};
    Table seen = {.arena = editor->step};
    FOR_VALUES (word, edit->places) {
        EditedPlace *member = place_find(editor, word, 1U << (edit->level - 1));
        if (member && member->level + 1 != edit->level) {
            editor_refuse(editor, "%ss are made of %ss, and not of the %s %s",
                          LEVEL_NAMES[edit->level], LEVEL_NAMES[edit->level - 1],
                          LEVEL_NAMES[member->level], member->key);
            diag_hint(editor->diags, "group those, and then move other places into the result");
            return (EditedPlaces){0};
        }
        const EditedPlace *first = members.count ? members.items[0] : member;
        if (!member || !check_kind(editor, member, edit->level, edit->name, first->facts->kind) ||
            !overrides_allow(editor, member)) {
            return (EditedPlaces){0};
        }
        if (table_claim_number(&seen, member->index)) {
            PUSH(editor->step, members, member);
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
        place_set_parent(member, group);
    }
    editor_say(editor, "Made the %s %s (id %u), called \"%s\", of %u %s%s%s%s.",
               LEVEL_NAMES[edit->level], key, group->facts->id, edit->name, members.count,
               LEVEL_NAMES[edit->level - 1], plural(members.count), group->parent ? ", in " : "",
               group->parent ? group->parent->key : "");
}
