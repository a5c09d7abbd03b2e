// HOI4's states, strategic regions and continents, on the way in. They need not form a tree, so a
// place goes under the parent that has most of it. The baseline remembers where the rest lay.
#include "games/hoi4/divisions.h"
#include "games/hoi4/hoi4.h"
#include "games/read/english.h"
#include "games/read/readers.h"

// The game shows a key that has no text as it stands.
static const char *division_name(Arena *arena, const Hoi4DivisionForm *form,
                                 const Hoi4Division *division, const EnglishTexts *english) {
    Slice key = slice_of(division->name_key ? division->name_key : "");
    const char *text = english_text(english, key.bytes);
    const char *name = text                                     ? name_clean(arena, slice_of(text))
                       : slice_starts_with(key, form->name_key) ? NULL
                                                                : name_clean(arena, key);
    return name ? name
                : string_format(arena, "%c%s %u", *form->title - 'a' + 'A', form->title + 1,
                                division->id);
}

static void report_faults(const GameTable *table, const Hoi4DivisionForm *form,
                          const Hoi4Divisions *all, uint32_t index, Diagnostics *diags) {
    const Hoi4Division *division = &all->list.items[index];
    if (!division->id) {
        diag_warning(diags, DIAG_NOT_UNDERSTOOD, division->block->where,
                     "this %s has no id, so it is left out of the hierarchy", form->title);
    }
    FOR_EACH (entry, division->block->children) {
        if (script_is_named(entry, "provinces")) {
            game_table_members(table, entry, diags);
        }
    }
    FOR_VALUES (row, division->rows) {
        uint32_t first = hoi4_division_id(all, row);
        if (first != division->id) {
            diag_warning(diags, DIAG_LISTED_TWICE, division->block->where,
                         "%u is in the %ss %u and %u, and stays in the first",
                         table->rows.items[row].source.id, form->title, first, division->id);
        }
    }
}

// An area holds no water beside its ground, so only the mod knows of a lake in a state.
static void read_divisions(GameTable *table, Hoi4DivisionKind kind, const Hoi4Divisions *all,
                           const EnglishTexts *english, Diagnostics *diags) {
    const Hoi4DivisionForm *form = &HOI4_DIVISION_FORMS[kind];
    Table ids = {.arena = table->arena};
    Table keys = ids;
    for (uint32_t i = 0; i < all->list.count; i++) {
        const Hoi4Division *division = &all->list.items[i];
        const Hoi4Division *first = &all->list.items[table_add_number(&ids, division->id, i)];
        report_faults(table, form, all, i, diags);
        if (division->id && first != division) {
            diag_warning(diags, DIAG_LISTED_TWICE, division->block->where,
                         "the %s at %s has the id %u too, so the two are one %s", form->title,
                         where_from(table->arena, division->block->where, first->block->where),
                         division->id, LEVEL_NAMES[form->level]);
        }
        const char *key = first->key;
        const Hoi4Division *named =
            key ? &all->list.items[table_add(&keys, slice_of(key), i)] : first;
        const char *name = division_name(table->arena, form, named, english);
        bool is_impassable = kind == HOI4_STATES && hoi4_is_impassable(division);
        FOR_VALUES (index, division->rows) {
            SourceRow *row = &table->rows.items[index].source;
            if (division->id && all->of_row[index] == i &&
                (kind == HOI4_REGIONS || kind_is_ground(row->kind))) {
                row->key[form->level] = key;
                row->name[form->level] = name;
                row->kind = is_impassable ? KIND_IMPASSABLE : row->kind;
            }
        }
    }
}

// For each row, the one whose parent on `level` it is to have: of the rows in its highest place
// below that level, one with the commonest parent.
static const uint32_t *vote_on_parents(const GameTable *table, Level level) {
    Arena *arena = table->arena;
    uint32_t count = table->rows.count;
    const char **groups = NEW(arena, const char *, count);
    const char **parents = NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const SourceRow *row = &table->rows.items[i].source;
        groups[i] = level > LEVEL_REGION && row->key[LEVEL_REGION] ? row->key[LEVEL_REGION]
                                                                   : row->key[LEVEL_AREA];
        parents[i] = row->key[level] ? row->key[level] : row->name[level];
    }
    return commonest_parents(arena, groups, parents, count);
}

static void settle_regions(GameTable *table, Diagnostics *diags) {
    const uint32_t *winners = vote_on_parents(table, LEVEL_REGION);
    Table told = {.arena = table->arena};
    for (uint32_t i = 0; i < table->rows.count; i++) {
        SourceRow *row = &table->rows.items[i].source;
        const SourceRow *winner = &table->rows.items[winners[i]].source;
        if (!string_equal(row->key[LEVEL_REGION], winner->key[LEVEL_REGION]) &&
            table_claim(&told, slice_of(row->key[LEVEL_AREA]))) {
            diag_warning(diags, DIAG_MIXED_PARENT, row->where,
                         "%u is not in %s, as most of %s is. The map has all of that state there, "
                         "and an export leaves the mod's lists as they are",
                         row->id, winner->key[LEVEL_REGION], row->key[LEVEL_AREA]);
        }
        row->key[LEVEL_REGION] = winner->key[LEVEL_REGION];
        row->name[LEVEL_REGION] = winner->name[LEVEL_REGION];
    }
}

// Turns each row's number into a name, which is in KEPT_CONTINENT for now.
static void name_continents(GameTable *table, const GameFile *file, Diagnostics *diags) {
    Arena *arena = table->arena;
    Script given = script_block(file->script, "continents");
    FOR_EACH (row, table->rows) {
        const char *cell = row->kept[KEPT_CONTINENT];
        uint32_t number = cell ? cell_as_whole(slice_of(cell), MAX_CONTINENTS) : 0;
        if (number == NONE) {
            diag_error(diags, DIAG_BAD_CONTINENT, row->source.where, "%s is no continent's number",
                       cell);
            diag_hint(diags, "count the names in continent.txt from 1, or write 0 for none");
            continue;
        }
        const char *name = !number ? NULL
                           : number <= given.count && script_is_word(given.items[number - 1].name)
                               ? given.items[number - 1].name
                               : string_format(arena, UNNAMED_CONTINENT "%u", number);
        row->kept[KEPT_CONTINENT] = name;
        row->source.name[LEVEL_CONTINENT] =
            kind_is_ground(row->source.kind) && !string_equal(name, NO_CONTINENT) ? name : NULL;
    }
}

static void settle_continents(GameTable *table) {
    const uint32_t *winners = vote_on_parents(table, LEVEL_CONTINENT);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        GameRow *row = &table->rows.items[i];
        const char *own = row->kept[KEPT_CONTINENT];
        const char *winner = table->rows.items[winners[i]].source.name[LEVEL_CONTINENT];
        row->source.name[LEVEL_CONTINENT] = winner;
        if (kind_is_ground(row->source.kind)) {
            row->kept[KEPT_CONTINENT] = !own ? LISTED_NOWHERE
                                        : string_equal(own, winner ? winner : NO_CONTINENT) ? NULL
                                                                                            : own;
        }
    }
}

void hoi4_read_hierarchy(GameTable *table, GameFiles *files, Diagnostics *diags) {
    Hoi4Divisions states = hoi4_divisions(table->mod, table, HOI4_STATES);
    Hoi4Divisions regions = hoi4_divisions(table->mod, table, HOI4_REGIONS);
    EnglishTexts english = states.list.count || regions.list.count
                               ? english_read(table->mod, "localisation")
                               : (EnglishTexts){0};
    read_divisions(table, HOI4_STATES, &states, &english, diags);
    read_divisions(table, HOI4_REGIONS, &regions, &english, diags);
    settle_regions(table, diags);
    name_continents(table, files->items[CONTINENTS_FILE], diags);
    settle_continents(table);
}

void hoi4_report_unlisted(const GameTable *table) {
    for (Hoi4DivisionKind kind = HOI4_STATES; kind <= HOI4_REGIONS; kind++) {
        const Hoi4DivisionForm *form = &HOI4_DIVISION_FORMS[kind];
        const SourceRow *first = NULL;
        uint32_t count = 0;
        bool has_any = false;
        FOR_EACH (listed, table->rows) {
            const SourceRow *row = &listed->source;
            has_any |= row->key[form->level] != NULL;
            if (!row->key[form->level] && listed->pixels && row->where.line &&
                (kind == HOI4_REGIONS || kind_is_ground(row->kind)) && !count++) {
                first = row;
            }
        }
        if (has_any && first) {
            diag_warning(table->mod->diags, DIAG_RULE_HIERARCHY, first->where,
                         "%u province%s in no %s of the mod, the first %u", count,
                         count == 1 ? " is" : "s are", form->title, first->id);
            diag_hint(table->mod->diags,
                      "mapc makes up their %ss, and an export lists them nowhere",
                      LEVEL_NAMES[form->level]);
        }
    }
}
