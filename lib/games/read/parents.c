// Names the parents of rows, from a game's scripts. A place that has two stays in the first.
#include "games/read/readers.h"

const char *entry_place_name(const GameTable *table, const ScriptEntry *entry) {
    return string_equal(entry->name, NO_CONTINENT)
               ? NULL
               : name_clean(table->arena, slice_of(entry->name));
}

static void warn_of_second(const char *member, const char *first, const ScriptEntry *second,
                           Diagnostics *diags) {
    diag_warning(diags, DIAG_LISTED_TWICE, second->where,
                 "%s is in %s and in %s, and stays in the first", member, first, second->name);
}

void name_parent_of_members(GameTable *table, const ScriptEntry *block, Level level,
                            Diagnostics *diags) {
    Indexes members = game_table_members(table, block, diags);
    const char *name = entry_place_name(table, block);
    FOR_VALUES (index, members) {
        SourceRow *row = &table->rows.items[index].source;
        if (row->name[level] && !string_equal(row->name[level], name)) {
            const char *member = table->game->refers_to_locations == BY_NAME
                                     ? row->name[LEVEL_LOCATION]
                                     : string_format(table->arena, "%u", row->id);
            warn_of_second(member, row->name[level], block, diags);
        } else {
            row->name[level] = name;
        }
    }
}

void parent_names_add(ParentNames *parents, const char *child, const char *parent,
                      const ScriptEntry *block, Diagnostics *diags) {
    uint32_t held =
        child ? table_add(&parents->index, slice_of(child), parents->parents.count) : NONE;
    if (held == parents->parents.count) {
        PUSH(parents->index.arena, parents->parents, parent);
    } else if (held != NONE && parent && parents->parents.items[held] &&
               !string_equal(parents->parents.items[held], parent)) {
        warn_of_second(child, parents->parents.items[held], block, diags);
    }
}

void parent_names_apply(const ParentNames *parents, GameTable *table, Level level) {
    FOR_EACH (row, table->rows) {
        const char **names = row->source.name;
        uint32_t held = names[level] ? table_get(&parents->index, slice_of(names[level])) : NONE;
        names[level + 1] = held < parents->parents.count ? parents->parents.items[held] : NULL;
    }
}

const uint32_t *commonest_parents(Arena *arena, const char **groups, const char **parents,
                                  uint32_t count) {
    Table firsts = {.arena = arena};
    Table choices = {.arena = arena};
    uint32_t *first_of = NEW(arena, uint32_t, count);
    uint32_t *votes = NEW(arena, uint32_t, count);
    uint32_t *most = NEW(arena, uint32_t, count);
    uint32_t *winners = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = first_of[i] = groups[i] ? table_add(&firsts, slice_of(groups[i]), i) : i;
        winners[i] = i;
        if (parents[i]) {
            uint32_t choice =
                table_add(&choices, slice_of(string_format(arena, "%u %s", first, parents[i])), i);
            winners[first] = ++votes[choice] > most[first] ? choice : winners[first];
            most[first] = MAX(most[first], votes[choice]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        winners[i] = winners[first_of[i]];
    }
    return winners;
}
