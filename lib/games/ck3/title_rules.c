#include "games/ck3/title_rules.h"

#include "games/ck3/titles.h"
#include "games/rules/group_rules.h"

#define BARONY LEVEL_LOCATION
#define COUNTY LEVEL_PROVINCE
#define DUCHY LEVEL_AREA

static const GameRule WRONG_TIER = {DIAG_RULE_HIERARCHY, "titles in the wrong place",
                                    "nest e_, k_, d_, c_ and b_ in this order"};
static const GameRule NO_PROVINCE = {DIAG_RULE_HIERARCHY, "baronies without a province",
                                     "give it `province = ID`, or delete it"};
static const GameRule WRONG_CAPITAL = {DIAG_RULE_HIERARCHY, "wrong capitals",
                                       "name a county; for a duchy, one of its own"};

typedef struct {
    const ScriptEntry *title, *capital;
} TitleCapital;

// A title may have several blocks, so what it lacks is known only after them all.
typedef struct {
    ModMap *map;
    const GameFile *file; // that is being read
    GroupCheck baronies, others;
    Table lieges;   // from a title's name to the first of `others` that holds it
    Table landless; // their names
    VEC(TitleCapital) capitals;
} TitleCheck;

// LEVEL_COUNT if it is no title's.
static Level tier_of(const char *name) {
    return title_level(&(ScriptEntry){.name = name}, LEVEL_COUNT);
}

static bool is_title(const ScriptEntry *entry) {
    return entry->is_block && tier_of(entry->name) != LEVEL_COUNT;
}

static void check_barony(TitleCheck *titles, const ScriptEntry *barony) {
    uint32_t group = group_check_add(&titles->baronies, barony->name, barony->where);
    const ScriptEntry *province = script_find(barony->children, "province");
    if (province && province->value) {
        const char *constant =
            *province->value == '@' ? script_value(titles->file->script, province->value) : NULL;
        group_check_member(&titles->baronies, group, constant ? constant : province->value,
                           province->where);
    }
}

static void check_title(TitleCheck *titles, const ScriptEntry *title) {
    ModMap *map = titles->map;
    uint32_t group = NONE;
    if (tier_of(title->name) == BARONY) {
        check_barony(titles, title);
    } else {
        group = group_check_add(&titles->others, title->name, title->where);
    }
    FOR_EACH (child, title->children) {
        if (is_title(child) && tier_of(child->name) >= tier_of(title->name)) {
            rule_breach(&map->check, &WRONG_TIER, child->name, child->where,
                        "%s stands in %s, whose tier is no higher", child->name, title->name);
        } else if (is_title(child) && group != NONE) {
            titles->others.groups.items[group].lists_any = true;
            table_add(&titles->lieges, slice_of(child->name), group);
        }
        if (is_title(child)) {
            check_title(titles, child);
        } else if (script_is_named(child, "capital") && child->value) {
            PUSH(map->job->arena, titles->capitals, (TitleCapital){title, child});
        } else if (script_is_named(child, "landless") && string_equal(child->value, "yes")) {
            table_claim(&titles->landless, slice_of(title->name));
        }
    }
}

static void check_filled(const TitleCheck *titles) {
    FOR_EACH (barony, titles->baronies.groups) {
        if (!barony->lists_any) {
            rule_breach(&titles->map->check, &NO_PROVINCE, barony->name, barony->where,
                        "the barony %s has no province", barony->name);
        }
    }
    FOR_EACH (title, titles->others.groups) {
        if (tier_of(title->name) == COUNTY && !title->lists_any &&
            table_get(&titles->landless, slice_of(title->name)) == NONE) {
            group_check_empty(titles->map, "county", title->name, title->where);
        }
    }
}

static const char *capital_fault(const TitleCheck *titles, TitleCapital pair, bool knows_all) {
    Slice county = slice_of(pair.capital->value);
    if (tier_of(county.bytes) != COUNTY) {
        return "is no county";
    }
    if (table_get(&titles->others.by_name, county) == NONE) {
        return knows_all ? "is not defined" : NULL;
    }
    uint32_t holder = table_get(&titles->others.by_name, slice_of(pair.title->name));
    bool has_land =
        tier_of(pair.title->name) == DUCHY && titles->others.groups.items[holder].lists_any;
    return has_land && table_get(&titles->lieges, county) != holder ? "lies outside it" : NULL;
}

void ck3_check_titles(ModMap *map) {
    Arena *arena = map->job->arena;
    TitleCheck titles = {map, .baronies = group_check_begin(map, "barony", NULL, ONLY_LAND),
                         .others = group_check_begin(map, "title", NULL, ANY_KIND),
                         .lieges.arena = arena, .landless.arena = arena};
    GameFileList files = mod_scripts(map->job->mod, TITLES_FOLDER);
    FOR_VALUES (file, files) {
        titles.file = file;
        FOR_EACH (entry, file->script) {
            if (is_title(entry)) {
                check_title(&titles, entry);
            }
        }
    }
    check_filled(&titles);
    bool is_whole = group_check_is_whole(&titles.baronies, ONLY_LAND);
    if (is_whole) {
        group_check_cover(&titles.baronies, ONLY_LAND);
    }
    FOR_VALUES (pair, titles.capitals) {
        const char *fault = capital_fault(&titles, pair, is_whole);
        if (fault) {
            rule_breach(&map->check, &WRONG_CAPITAL, pair.title->name, pair.capital->where,
                        "%s, the capital of %s, %s", pair.capital->value, pair.title->name, fault);
        }
    }
}
