#include "compile/small_areas/steps.h"

#include "base/sort.h"

// A join is the quota "AREA in HOST", with a count of 1 for as long as it lasts.
static const char JOIN_WORD[] = " in ";

static const char *join_word_in(const Quota *quota) {
    return quota->count ? strstr(quota->subject, JOIN_WORD) : NULL;
}

static bool has_joins(const Ledger *ledger) {
    Quotas quotas = ledger_quotas(ledger);
    bool found = false;
    FOR_EACH (quota, quotas) {
        found |= join_word_in(quota) != NULL;
    }
    return found;
}

// A merge may leave two hosts for one area. The first by key counts.
static void read_joins(const Ledger *ledger, const Divisions *divisions, MeasuredAreas *areas) {
    const Table *by_key = &divisions->by_key[LEVEL_AREA];
    Quotas quotas = ledger_quotas(ledger);
    FOR_EACH (quota, quotas) {
        const char *word = join_word_in(quota);
        if (!word) {
            continue;
        }
        uint32_t index =
            table_get(by_key, (Slice){quota->subject, (size_t)(word - quota->subject)});
        const char *host_key = word + strlen(JOIN_WORD);
        uint32_t host = table_get(by_key, slice_of(host_key));
        uint32_t *former = index == NONE || host == NONE ? NULL : &areas->items[index].former_host;
        if (former &&
            (*former == NONE || strcmp(host_key, areas->items[*former].division->key) < 0)) {
            *former = host;
        }
    }
}

// By their subjects, since the order of the areas is that of the rows.
static Quotas changed_joins(Arena *arena, const Ledger *ledger, const MeasuredAreas *areas,
                            const uint32_t *hosts) {
    Table joins = {.arena = arena};
    Strings subjects = {0};
    for (uint32_t i = 0; i < areas->count; i++) {
        if (hosts[i] != i) {
            const char *subject = string_format(arena, "%s%s%s", areas->items[i].division->key,
                                                JOIN_WORD, areas->items[hosts[i]].division->key);
            table_add(&joins, slice_of(subject), subjects.count);
            PUSH(arena, subjects, subject);
        }
    }
    Quotas changed = {0};
    bool *is_recorded = NEW(arena, bool, subjects.count);
    Quotas recorded = ledger_quotas(ledger);
    FOR_EACH (quota, recorded) {
        uint32_t join = table_get(&joins, slice_of(quota->subject));
        if (join != NONE) {
            is_recorded[join] = quota->count;
        } else if (join_word_in(quota)) {
            PUSH(arena, changed, (Quota){quota->subject, 0, 1});
        }
    }
    const uint32_t *order = sort_by_string(arena, subjects.items, subjects.count);
    for (uint32_t i = 0; i < subjects.count; i++) {
        if (!is_recorded[order[i]]) {
            PUSH(arena, changed, (Quota){subjects.items[order[i]], 1, 1});
        }
    }
    return changed;
}

static void record_measure(Arena *arena, const CompileInput *input, const char *subject,
                           int64_t value, Quotas *changed) {
    uint32_t count = input->map->counts[KIND_LAND];
    const Quota *recorded = ledger_quota(input->ledger, subject);
    if (!recorded || recorded->count != count || recorded->scale != value) {
        PUSH(arena, *changed, (Quota){subject, count, value});
    }
}

static void give_to_hosts(Divisions *divisions, uint32_t row_count, const uint32_t *hosts) {
    Division **list = divisions->list.items;
    for (uint32_t i = 0; i < row_count; i++) {
        divisions->area_of_row[i] = list[hosts[divisions->area_of_row[i]->index]];
    }
    FOR_VALUES (division, divisions->list) {
        if (division->parent) {
            division->parent = list[hosts[division->parent->index]];
        }
    }
}

SmallAreas small_areas_join(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                            Divisions *divisions) {
    SmallAreas small = {.is_joined = NEW(arena, bool, divisions->list.count)};
    if (!input->map->min_area && !has_joins(input->ledger)) {
        return small;
    }
    Arena *scratch = arena_child(arena);
    MeasuredAreas areas = areas_measure(scratch, input, rows, divisions);
    read_joins(input->ledger, divisions, &areas);
    const uint32_t *hosts = area_hosts_choose(scratch, &areas);
    small.quotas = changed_joins(arena, input->ledger, &areas, hosts);
    int64_t *usual_mass = NEW_RAW(arena, int64_t, areas.count);
    for (uint32_t i = 0; i < areas.count; i++) {
        small.is_joined[i] = hosts[i] != i;
        usual_mass[i] = areas.items[i].usual_mass;
    }
    if (input->map->min_area) {
        record_measure(arena, input, AREA_SCALE_QUOTA, areas.scale, &small.quotas);
        record_measure(arena, input, AREA_SIZE_QUOTA, areas.usual_size, &small.quotas);
        small.scraps = (ScrapLimits){areas.usual_size, usual_mass};
    }
    give_to_hosts(divisions, rows->count, hosts);
    arena_destroy(scratch);
    return small;
}
