#include "compile/keys/invented_names.h"

#include "base/sort.h"
#include "compile/keys/name_sites.h"
#include "ledger/slug.h"

// Two places of a level share a name only if each holds a town of that name.
enum { HOLDS_THE_TOWN, HAS_SOLE_USE };

typedef struct {
    Arena *arena;
    const CompileInput *input;
    KeyedMap *keyed;
    Table real;      // the names that a place may be called after
    Table areas;     // those of them that are areas'
    Table old_towns; // the names of the ledger's locations
    Table used;      // on the level at hand
    Coasts coasts;
} Namer;

static void add_name(Table *table, const char *name) {
    if (name) {
        table_claim(table, slice_of(name));
    }
}

static bool has_name(const Table *table, const char *name) {
    return name && table_get(table, slice_of(name)) != NONE;
}

static void list_real_names(Namer *namer) {
    const KeyedMap *keyed = namer->keyed;
    FOR_EACH (entry, namer->input->surface->gazetteer) {
        add_name(&namer->real, entry->name);
    }
    for (Level level = 0; level <= LEVEL_AREA; level++) {
        for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
            const Facts *facts = &keyed->places[level][i].facts;
            add_name(&namer->real, level == LEVEL_AREA ? facts_own_name(facts) : facts->name);
            add_name(&namer->areas, level == LEVEL_AREA ? facts_own_name(facts) : NULL);
        }
    }
    FOR_RECORDS (record, namer->input->ledger) {
        add_name(&namer->old_towns, record->level == LEVEL_LOCATION ? record->facts.name : NULL);
    }
}

// Whether the place may be called so. If it may, the name is then in use.
static bool use_name(Namer *namer, const Place *place, const char *name) {
    uint32_t use = string_equal(name, place->town) ? HOLDS_THE_TOWN : HAS_SOLE_USE;
    uint32_t before = table_get(&namer->used, slice_of(name));
    table_add(&namer->used, slice_of(name), use);
    return before == NONE || (before == HOLDS_THE_TOWN && use == HOLDS_THE_TOWN);
}

// Lets go of each name that a place can no longer have. Those that hold their town come first.
static void keep_names(Namer *namer, Level level) {
    const Table *real = level == LEVEL_LOCATION ? &namer->areas : &namer->real;
    const Place *places = namer->keyed->map.places[level];
    uint32_t count = namer->keyed->map.counts[level];
    namer->used = (Table){.arena = namer->arena};
    for (uint32_t i = 0; i < count; i++) {
        Facts *facts = &namer->keyed->places[level][i].facts;
        if (facts_own_name(facts)) {
            facts->invented = NULL;
            table_add(&namer->used, slice_of(facts_own_name(facts)), HAS_SOLE_USE);
        } else if (facts->invented && level > LEVEL_LOCATION) {
            table_add(&namer->used, slice_of(facts->invented), HAS_SOLE_USE);
        }
    }
    for (int holds = 1; holds >= 0; holds--) {
        for (uint32_t i = 0; i < count; i++) {
            Facts *facts = &namer->keyed->places[level][i].facts;
            if (facts->name || !facts->town || string_equal(facts->town, places[i].town) != holds) {
                continue;
            }
            if (facts->title || level > LEVEL_AREA || !has_name(real, facts->town) ||
                !use_name(namer, &places[i], facts->town)) {
                facts->town = NULL;
            }
        }
    }
}

// An area lends its name to its only location, and a sea or lake to the one at its center. That
// replaces an invented name only in the build that brings the area's.
static void call_after_area(Namer *namer, uint32_t area) {
    const MatchedMap *map = &namer->keyed->map;
    const Place *place = &map->places[LEVEL_AREA][area];
    const Facts *whole = &namer->keyed->places[LEVEL_AREA][area].facts;
    uint32_t index = facts_own_name(whole) ? runmap_at(&map->owners, whole->center) : NONE;
    if (index == NONE || matched_ancestor(map, index, LEVEL_AREA) != area) {
        return;
    }
    Facts *facts = &namer->keyed->places[LEVEL_LOCATION][index].facts;
    const Record *past = place->record ? place->record : place->rekeyed;
    bool is_news = whole->name && !(past && string_equal(past->facts.name, whole->name));
    // Such as "Halton (GBR-2108)", which only tells one area from another.
    bool is_label = strpbrk(facts_own_name(whole), "(,0123456789");
    if (!facts_own_name(facts) && !facts->town && (!facts->invented || is_news) &&
        (!kind_is_ground(whole->kind) || (whole->size == facts->size && !is_label)) &&
        use_name(namer, &map->places[LEVEL_LOCATION][index], facts_own_name(whole))) {
        facts->town = facts_own_name(whole);
        facts->invented = NULL;
    }
}

static bool is_nameless(const Facts *facts) {
    return !facts_any_name(facts) && !facts->town;
}

// The ground comes first, since water may be called after it.
static void name_locations(Namer *namer) {
    KeyedMap *keyed = namer->keyed;
    for (uint32_t i = 0; i < keyed->map.counts[LEVEL_AREA]; i++) {
        call_after_area(namer, i);
    }
    for (int ground = 1; ground >= 0; ground--) {
        for (uint32_t i = 0; i < keyed->map.counts[LEVEL_LOCATION]; i++) {
            Facts *facts = &keyed->places[LEVEL_LOCATION][i].facts;
            if (!is_nameless(facts) || kind_is_ground(facts->kind) != ground) {
                continue;
            }
            const char *coast = NULL;
            NameSite site = ground ? name_site(keyed, LEVEL_LOCATION, i)
                                   : name_site_of_water(&namer->coasts, keyed, i, &coast);
            const char *name =
                coast ? invent_name_after(keyed->inventor, &keyed->issuer, &site, coast) : NULL;
            facts->invented = name ? name : invent_name(keyed->inventor, &keyed->issuer, &site);
        }
    }
}

static const char *real_name(const Facts *facts) {
    return facts->name ? facts->name : facts->town;
}

// The members of a group, the chief one first: land before the rest, then a real name before an
// invented one, then the larger.
static const uint32_t *by_standing(Namer *namer, Level level, Buckets members, uint32_t group) {
    uint32_t count = bucket_size(members, group);
    const uint32_t *items = members.items + members.first[group];
    uint64_t *keys = NEW_RAW(namer->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Facts *facts = &namer->keyed->places[level - 1][items[i]].facts;
        keys[i] = (uint64_t)facts->kind << 62 | (uint64_t)!real_name(facts) << 61 |
                  (((uint64_t)1 << 61) - 1 - (uint64_t)facts->size);
    }
    return sort_items(namer->arena, items, sizeof *items, keys, count);
}

static void call_after_member(Namer *namer, Level level, Buckets members, uint32_t index) {
    KeyedMap *keyed = namer->keyed;
    const Place *place = &keyed->map.places[level][index];
    KeyedPlace *group = &keyed->places[level][index];
    const uint32_t *order = by_standing(namer, level, members, index);
    for (uint32_t i = 0; i < bucket_size(members, index) && is_nameless(&group->facts); i++) {
        const Facts *member = &keyed->places[level - 1][order[i]].facts;
        if (has_name(&namer->real, real_name(member))) {
            group->facts.town =
                use_name(namer, place, real_name(member)) ? real_name(member) : NULL;
        } else if (member->invented &&
                   (group->key ||
                    key_is_free(&keyed->issuer, level, slug_of(namer->arena, member->invented))) &&
                   use_name(namer, place, member->invented)) {
            group->facts.invented = member->invented;
        }
    }
}

// A group of waters is called after the largest of them, if that has a real name.
static const char *name_after_water(Namer *namer, const Buckets *members, const NameSite *site,
                                    uint32_t index) {
    KeyedMap *keyed = namer->keyed;
    if (site->level > LEVEL_SUBCONTINENT || namer->input->map->names.forms[site->kind].count) {
        return NULL;
    }
    for (Level level = site->level; level > LEVEL_AREA; level--) {
        index = by_standing(namer, level, members[level], index)[0];
    }
    const char *name = keyed->places[LEVEL_AREA][index].facts.name;
    NameSite after = *site;
    after.form =
        site->level == LEVEL_REGION && site->kind == KIND_SEA ? FORM_AROUND_WATER : FORM_BASIN;
    // A name in capitals would not go with the words round it.
    return name && strpbrk(name, "aeiou")
               ? invent_name_after(keyed->inventor, &keyed->issuer, &after, name)
               : NULL;
}

// A sea of several locations is more than the bay that the largest may be.
static bool takes_members_name(const KeyedMap *keyed, Level level, const Facts *facts) {
    if (level != LEVEL_AREA || facts->kind != KIND_SEA) {
        return level <= LEVEL_AREA;
    }
    uint32_t central = runmap_at(&keyed->map.owners, facts->center);
    return central != NONE && keyed->places[LEVEL_LOCATION][central].facts.size == facts->size;
}

static void name_groups(Namer *namer, Level level, const Buckets *members) {
    KeyedMap *keyed = namer->keyed;
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        const Place *place = &keyed->map.places[level][i];
        Facts *facts = &keyed->places[level][i].facts;
        // A town that only passes from one group to another renames neither.
        bool wants_town =
            is_nameless(facts) || (facts->invented && !has_name(&namer->old_towns, place->town));
        if (level <= LEVEL_AREA && place->town &&
            (string_equal(facts->invented, place->town) ||
             (wants_town && use_name(namer, place, place->town)))) {
            facts->town = place->town;
            facts->invented = NULL;
        }
    }
    for (uint32_t i = 0; i < keyed->map.counts[level]; i++) {
        Facts *facts = &keyed->places[level][i].facts;
        if (is_nameless(facts) && takes_members_name(keyed, level, facts)) {
            call_after_member(namer, level, members[level], i);
        }
        if (is_nameless(facts)) {
            NameSite site = name_site(keyed, level, i);
            const char *name = level > LEVEL_AREA && !kind_is_ground(facts->kind)
                                   ? name_after_water(namer, members, &site, i)
                                   : NULL;
            facts->invented = name ? name : invent_name(keyed->inventor, &keyed->issuer, &site);
        }
    }
}

void invented_names_settle(Arena *arena, const CompileInput *input, KeyedMap *keyed) {
    Arena *scratch = arena_child(arena);
    Namer namer = {scratch,
                   input,
                   keyed,
                   .real.arena = scratch,
                   .areas.arena = scratch,
                   .old_towns.arena = scratch,
                   .coasts = {scratch, .threads = input->threads}};
    list_real_names(&namer);
    keep_names(&namer, LEVEL_LOCATION);
    name_locations(&namer);
    Buckets members[LEVEL_COUNT] = {0};
    const MatchedMap *map = &keyed->map;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT && map->counts[level]; level++) {
        members[level] = sort_into_buckets(scratch, map->parents[level - 1], map->counts[level - 1],
                                           map->counts[level]);
        keep_names(&namer, level);
        name_groups(&namer, level, members);
    }
    arena_destroy(scratch);
}

const char *invented_names_add(KeyedMap *keyed, NameSite site, const Facts *member, Facts *facts) {
    Issuer *issuer = &keyed->issuer;
    if (member && site.level <= LEVEL_AREA && (real_name(member) || member->invented)) {
        const char *slug =
            slug_of(issuer->arena, real_name(member) ? real_name(member) : member->invented);
        if (issue_exact_key(issuer, site.level, slug)) {
            facts->town = real_name(member);
            facts->invented = facts->town ? NULL : member->invented;
            return slug;
        }
    }
    site.form = name_form(site.level, site.kind);
    facts->invented = invent_name(keyed->inventor, issuer, &site);
    const char *slug = slug_of(issuer->arena, facts->invented);
    issue_exact_key(issuer, site.level, slug);
    return slug;
}

void invented_names_check(const CompileInput *input, const KeyedMap *keyed, Diagnostics *diags) {
    FOR_EACH (sound, input->map->names.sounds) {
        if (sound->key && key_is_free(&keyed->issuer, sound->level, sound->key)) {
            diag_warning(diags, DIAG_NOTHING_MATCHES, sound->where,
                         "there is no %s %s, so its sound is not used", LEVEL_NAMES[sound->level],
                         sound->key);
            diag_hint(diags, "correct the key; mapc build --draft shows names without fixing them");
        }
    }
}
