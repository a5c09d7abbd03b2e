#include "games/ck3/title_rules.h"

#include "games/rules/group_rules.h"

#define TIER_LETTERS "bcdkeh"

enum { BARONY, COUNTY, DUCHY, NO_TIER = sizeof TIER_LETTERS - 1 };

static const char *const TIER_NAMES[NO_TIER + 1] = {"barony", "county",   "duchy", "kingdom",
                                                    "empire", "hegemony", "title"};

static const GameRule WRONG_TIER = {DIAG_RULE_HIERARCHY, "titles in the wrong place",
                                    "nest e_, k_, d_, c_ and b_ in this order"};
static const GameRule NO_PROVINCE = {DIAG_RULE_HIERARCHY, "baronies without a province",
                                     "give it `province = ID`, or delete it"};
static const GameRule WRONG_CAPITAL = {DIAG_RULE_HIERARCHY, "wrong capitals",
                                       "name a county; for a duchy, one of its own"};

typedef struct {
    const ScriptEntry *title, *capital;
} TitleCapital;

typedef struct {
    ModMap *map;
    GroupCheck baronies, others;
    VEC(TitleCapital) capitals;
} TitleCheck;

static uint32_t tier_of(const char *name) {
    const char *letter = *name && name[1] == '_' ? strchr(TIER_LETTERS, *name) : NULL;
    return letter ? (uint32_t)(letter - TIER_LETTERS) : NO_TIER;
}

static bool is_title(const ScriptEntry *entry) {
    return entry->is_block && tier_of(entry->name) != NO_TIER;
}

// Whether it holds the title of that name or, with NULL, any.
static bool holds_title(const ScriptEntry *title, const char *name) {
    FOR_EACH (child, title->children) {
        if (is_title(child) && (!name || string_equal(child->name, name))) {
            return true;
        }
    }
    return false;
}

static void check_barony(TitleCheck *titles, const ScriptEntry *barony) {
    uint32_t group = group_check_add(&titles->baronies, barony->name, barony->where);
    const ScriptEntry *province = script_find(barony->children, "province");
    if (province && province->value) {
        group_check_member(&titles->baronies, group, province->value, province->where);
    } else {
        rule_breach(&titles->map->check, &NO_PROVINCE, barony->name, barony->where,
                    "the barony %s has no province", barony->name);
    }
}

static void check_title(TitleCheck *titles, const ScriptEntry *title, const ScriptEntry *liege) {
    ModMap *map = titles->map;
    uint32_t tier = tier_of(title->name);
    if (liege && tier >= tier_of(liege->name)) {
        rule_breach(&map->check, &WRONG_TIER, title->name, title->where,
                    "the %s %s stands in the %s %s", TIER_NAMES[tier], title->name,
                    TIER_NAMES[tier_of(liege->name)], liege->name);
    }
    if (tier == BARONY) {
        check_barony(titles, title);
    } else {
        group_check_add(&titles->others, title->name, title->where);
    }
    if (tier == COUNTY && !holds_title(title, NULL) &&
        !string_equal(script_value(title->children, "landless"), "yes")) {
        group_check_empty(map, "county", title->name, title->where);
    }
    FOR_EACH (child, title->children) {
        if (is_title(child)) {
            check_title(titles, child, title);
        } else if (script_is_named(child, "capital") && child->value) {
            PUSH(map->job->arena, titles->capitals, (TitleCapital){title, child});
        }
    }
}

static const char *capital_fault(const TitleCheck *titles, TitleCapital pair, bool knows_all) {
    const char *name = pair.capital->value;
    if (tier_of(name) != COUNTY) {
        return "is no county";
    }
    if (knows_all && table_get(&titles->others.by_name, slice_of(name)) == NONE) {
        return "is not defined";
    }
    return tier_of(pair.title->name) == DUCHY && holds_title(pair.title, NULL) &&
                   !holds_title(pair.title, name)
               ? "lies outside it"
               : NULL;
}

void ck3_check_titles(ModMap *map) {
    TitleCheck titles = {map, group_check_begin(map, "barony", NULL, ONLY_LAND),
                         .others = group_check_begin(map, "title", NULL, ANY_KIND)};
    GameFileList files = mod_scripts(map->job->mod, "common/landed_titles");
    FOR_VALUES (file, files) {
        FOR_EACH (entry, file->script) {
            if (is_title(entry)) {
                check_title(&titles, entry, NULL);
            }
        }
    }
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
