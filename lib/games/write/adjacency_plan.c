// Which two places the map joins or parts, and which rows of the import have become whose.
#include "games/write/adjacency_plan.h"

#include "games/common/mod_folders.h"

// The field of the baseline by which two ends name the pair whose row an export gave them.
#define ENDS_FIELD "moved from"

static const GameFile *file_as_imported(const GameExport *job) {
    const GameFile *file = job->map_files.items[ADJACENCIES_FILE];
    if (job->is_importing) {
        return file;
    }
    Mod *kept = NEW(job->arena, Mod, 1);
    *kept = mod_create(job->arena, job->game, job->diags);
    if (job->came_from_game) {
        mod_add_kept(kept, job->kept_folder);
    }
    return mod_file(kept, file->name);
}

AdjacencyRows adjacencies_as_imported(const GameExport *job) {
    return adjacencies_read(&job->table, file_as_imported(job));
}

static uint32_t find_pair(const AdjacencyPlan *plan, const uint32_t ends[2]) {
    return table_get_number(&plan->by_ends, adjacency_pair(ends[0], ends[1]));
}

uint32_t adjacency_plan_pair(AdjacencyPlan *plan, const uint32_t ends[2]) {
    uint32_t index =
        table_add_number(&plan->by_ends, adjacency_pair(ends[0], ends[1]), plan->pairs.count);
    if (index == plan->pairs.count) {
        PUSH(plan->job->arena, plan->pairs,
             (PlannedPair){{ends[0], ends[1]},
                           .way.named_through = NONE,
                           .subject = adjacency_subject(plan->job, ends),
                           .moved_to = NONE});
    }
    return index;
}

static void add_ways(AdjacencyPlan *plan, Straits ways, WaySource source) {
    const uint32_t *row_of = plan->job->row_of;
    FOR_EACH (way, ways) {
        uint32_t index =
            adjacency_plan_pair(plan, (uint32_t[]){row_of[way->from], row_of[way->to]});
        plan->pairs.items[index].way = (PlannedWay){source, way->type, way, NONE};
    }
}

static uint32_t row_of_key(const GameExport *job, const char *key, bool past_repaints) {
    const Record *record = record_find(job->ledger, LEVEL_LOCATION, key);
    record = record && past_repaints
                 ? record_or_null(job->ledger, ledger_final_heir(job->ledger, record->index))
                 : record_edited_to(job->ledger, record);
    uint32_t location = record ? atlas_find(&job->atlas, LEVEL_LOCATION, record->key) : NONE;
    return location == NONE ? NONE : job->row_of[location];
}

// A build leaves out a strait whose end was painted over. In a mod, it passes to the heir.
static void add_named_way(AdjacencyPlan *plan, const StraitRule *rule) {
    const GameExport *job = plan->job;
    uint32_t ends[2] = {row_of_key(job, rule->from, true), row_of_key(job, rule->to, true)};
    bool is_stale =
        row_of_key(job, rule->from, false) == NONE || row_of_key(job, rule->to, false) == NONE;
    if (ends[0] == NONE || ends[1] == NONE || ends[0] == ends[1] ||
        (is_stale ? !job->came_from_game : find_pair(plan, ends) == NONE)) {
        return;
    }
    uint32_t index = adjacency_plan_pair(plan, ends);
    PlannedWay *way = &plan->pairs.items[index].way;
    if (!is_stale || !way->source) {
        *way = (PlannedWay){WAY_NAMED, LINK_STRAIT, way->laid,
                            rule->through ? row_of_key(job, rule->through, false) : NONE};
    }
}

// A link that was set since the import, and a strait that both parts have, mean just those ends.
static bool is_pinned(const AdjacencyPlan *plan, const AdjacencyRow *row, const PlannedWay *way,
                      const uint32_t faced[2]) {
    uint32_t other = find_pair(plan, faced);
    return (way->source == WAY_BY_HAND && way->type != LINK_CLOSED &&
            (way->type == LINK_STRAIT || way->type != adjacency_link_type(row, true))) ||
           (way->source && other != NONE && plan->pairs.items[other].way.source > WAY_FOUND);
}

static uint32_t follow_split(AdjacencyPlan *plan, const AdjacencyRow *row, uint32_t home,
                             uint32_t ends[2]) {
    adjacency_face(plan, row, ends);
    if (find_pair(plan, ends) == home || is_pinned(plan, row, &plan->pairs.items[home].way, ends)) {
        return home;
    }
    uint32_t index = adjacency_plan_pair(plan, ends);
    PlannedPair *from = &plan->pairs.items[home];
    from->moved_to = index;
    if (from->way.source) {
        plan->pairs.items[index].way = from->way;
        plan->pairs.items[index].way.laid = NULL;
        from->way.source = WAY_NONE;
    }
    return index;
}

static bool was_in_map(const GameExport *job, const char *subject) {
    return job->baseline && baseline_imported(job->baseline, SAID_BY_MAP, subject, ADJACENCY_FIELD);
}

static void add_kept_row(AdjacencyPlan *plan, const AdjacencyRow *row, Table *homes) {
    const GameExport *job = plan->job;
    uint32_t ends[2] = {adjacency_end_today(job, row->ends[0]),
                        adjacency_end_today(job, row->ends[1])};
    if (ends[0] == NONE || ends[1] == NONE || ends[0] == ends[1] ||
        job->rows[row->ends[0]].is_new || job->rows[row->ends[1]].is_new) {
        return;
    }
    uint32_t home = adjacency_plan_pair(plan, ends);
    if (table_claim_number(homes, home)) {
        follow_split(plan, row, home, ends);
    }
    uint32_t moved_to = plan->pairs.items[home].moved_to;
    uint32_t index = moved_to == NONE ? home : moved_to;
    PlannedPair *pair = &plan->pairs.items[index];
    const char *subject = adjacency_subject(job, row->ends);
    PUSH(job->arena, pair->subjects, subject);
    if (!pair->kept || (was_in_map(job, subject) && !was_in_map(job, pair->subject))) {
        pair->kept = row;
        pair->subject = subject;
    }
}

static Buckets file_parts(const GameExport *job) {
    uint32_t count = job->table.rows.count;
    uint32_t *wholes = NEW(job->arena, uint32_t, count);
    for (uint32_t row = 0; row < count; row++) {
        wholes[row] = job->rows[row].location == NONE ? NONE : adjacency_whole_of(job, row);
    }
    return sort_into_buckets(job->arena, wholes, count, count);
}

// A row of the import comes to one pair only.
static void index_moves(AdjacencyPlan *plan) {
    const GameExport *job = plan->job;
    Table by_subject = {.arena = job->arena};
    for (uint32_t i = 0; i < plan->pairs.count; i++) {
        FOR_VALUES (subject, plan->pairs.items[i].subjects) {
            table_add(&by_subject, slice_of(subject), i);
        }
    }
    ExportedFacts moves =
        job->baseline ? baseline_exports_of(job->baseline, ENDS_FIELD) : (ExportedFacts){0};
    FOR_EACH (move, moves) {
        uint32_t pair = table_get(&by_subject, move->value);
        if (pair == NONE) {
            continue;
        }
        if (table_claim(&plan->moved_ends, move->subject)) {
            PUSH(job->arena, plan->movers, (Indexes){0});
        }
        PUSH(job->arena, plan->movers.items[table_get(&plan->moved_ends, move->subject)], pair);
    }
}

void adjacency_plan_pairs(AdjacencyPlan *plan) {
    GameExport *job = plan->job;
    plan->by_ends = plan->in_file = plan->moved_ends = (Table){.arena = job->arena};
    plan->parts = file_parts(job);
    plan->borders = adjacency_borders(job);
    plan->gaps =
        (GapFinder){job->arena, &job->atlas.owners, job->atlas.counts[LEVEL_LOCATION], NULL};
    add_ways(plan, job->geography->straits, WAY_FOUND);
    FOR_EACH (rule, job->map->straits) {
        if (!rule->removed) {
            add_named_way(plan, rule);
        }
    }
    add_ways(plan, job->geography->hand_links, WAY_BY_HAND);
    const GameFile *imported = file_as_imported(job);
    AdjacencyRows kept = adjacencies_read(&job->table, imported);
    plan->had_file = imported->exists;
    Table homes = {.arena = job->arena};
    FOR_EACH (row, kept.live) {
        add_kept_row(plan, row, &homes);
    }
    index_moves(plan);
}

static bool has_added_part(const AdjacencyPlan *plan, uint32_t row) {
    uint32_t whole = adjacency_whole_of(plan->job, row);
    bool has_one = false;
    for (uint32_t i = plan->parts.first[whole]; i < plan->parts.first[whole + 1]; i++) {
        has_one |= plan->job->rows[plan->parts.items[i]].is_added;
    }
    return has_one;
}

void adjacency_note_move(const GameExport *job, const PlannedPair *pair) {
    const char *ends = adjacency_subject(job, pair->ends);
    baseline_add(job->baseline, SAID_BY_EXPORT, ends, ENDS_FIELD, NULL);
    baseline_add(job->baseline, SAID_BY_EXPORT, ends, ENDS_FIELD, pair->subject);
}

uint32_t adjacency_moved_pair(const AdjacencyPlan *plan, const AdjacencyRow *row) {
    const GameExport *job = plan->job;
    if (!job->baseline || row->ends[0] == NONE || row->ends[1] == NONE) {
        return NONE;
    }
    uint32_t moved = table_get(&plan->moved_ends, slice_of(adjacency_subject(job, row->ends)));
    Indexes movers = moved == NONE ? (Indexes){0} : plan->movers.items[moved];
    // These ends may have a way of their own by now, or a part of the same closed border.
    uint32_t here = find_pair(plan, row->ends);
    bool is_wanted = (here != NONE && plan->pairs.items[here].way.source) ||
                     string_equal(row->type, ADJACENCY_CLOSED);
    uint32_t first = NONE;
    FOR_VALUES (index, movers) {
        const uint32_t *today = plan->pairs.items[index].ends;
        if (!is_wanted ||
            table_get_number(&plan->in_file, adjacency_pair(today[0], today[1])) == NONE) {
            first = MIN(first, index);
        }
    }
    return first;
}

uint32_t adjacency_plan_row(AdjacencyPlan *plan, const AdjacencyRow *row, const uint32_t ends[2]) {
    uint32_t index = adjacency_plan_pair(plan, ends);
    const PlannedPair *pair = &plan->pairs.items[index];
    if (pair->moved_to != NONE || pair->kept || pair->way.source) {
        return pair->moved_to != NONE ? pair->moved_to : index;
    }
    // The modder's own row follows a split once, in the export that brings it.
    uint32_t faced[2] = {ends[0], ends[1]};
    if (has_added_part(plan, ends[0]) || has_added_part(plan, ends[1])) {
        adjacency_face(plan, row, faced);
    }
    return adjacency_plan_pair(plan, faced);
}

void adjacency_plan_walls(AdjacencyPlan *plan, uint32_t index) {
    const GameExport *job = plan->job;
    const PlannedPair wall = plan->pairs.items[index];
    uint32_t one = adjacency_whole_of(job, wall.ends[0]);
    uint32_t other = adjacency_whole_of(job, wall.ends[1]);
    for (uint32_t i = plan->parts.first[one]; one != other && i < plan->parts.first[one + 1]; i++) {
        uint32_t part = plan->parts.items[i];
        FOR_LINKS (link, job->atlas.neighbors, job->rows[part].location) {
            uint32_t ends[2] = {part, job->row_of[link->to]};
            if (adjacency_whole_of(job, ends[1]) == other) {
                uint32_t at = adjacency_plan_pair(plan, ends);
                PlannedWay *way = &plan->pairs.items[at].way;
                *way = way->source ? *way : (PlannedWay){WAY_BY_HAND, LINK_CLOSED, NULL, NONE};
            }
        }
    }
}

static bool has_water_between(const GameExport *job, const uint32_t ends[2]) {
    FOR_LINKS (link, job->atlas.neighbors, job->rows[ends[0]].location) {
        if (adjacency_through_fit(job, ends, job->row_of[link->to]) == 2) {
            return true;
        }
    }
    return false;
}

// A strait of the map file is one of land that touches for as long as the game and the water allow.
static const char *type_on_border(const AdjacencyPlan *plan, const PlannedPair *pair) {
    const GameExport *job = plan->job;
    if (pair->way.source == WAY_BY_HAND) {
        return plan->style->on_border[pair->way.type];
    }
    if (!adjacency_row_is_ground(job, pair->ends[0]) ||
        !adjacency_row_is_ground(job, pair->ends[1])) {
        return ADJACENCY_STRAIT;
    }
    return pair->kept && !has_water_between(job, pair->ends) ? NULL
                                                             : plan->style->on_border[LINK_STRAIT];
}

const char *adjacency_plan_type(const AdjacencyPlan *plan, const PlannedPair *pair) {
    const GameExport *job = plan->job;
    const AdjacencyStyle *style = plan->style;
    LinkType type = pair->way.type;
    bool is_mixed =
        adjacency_row_is_ground(job, pair->ends[0]) != adjacency_row_is_ground(job, pair->ends[1]);
    if (!pair->way.source || job->rows[pair->ends[0]].is_padding ||
        job->rows[pair->ends[1]].is_padding ||
        (style->joins_one_kind && is_mixed && type != LINK_CLOSED)) {
        return NULL;
    }
    if (adjacency_is_on_border(plan, pair)) {
        return type_on_border(plan, pair);
    }
    return type == LINK_CLOSED   ? NULL
           : style->across[type] ? style->across[type]
                                 : ADJACENCY_STRAIT;
}
