#include "games/hoi4/railways.h"

#include "base/sort.h"
#include "games/hoi4/hoi4.h"
#include "model/adjacency.h"

enum { LONGEST_DETOUR = 6 }; // in steps

typedef struct {
    GameExport *job;
    Table touching, touched; // pairs of rows: in the picture of the export, and at the import
    Table crossings;         // and in adjacencies.csv
    // Of a search, by row:
    uint32_t *steps; // NONE where it has not been
    uint32_t *back;  // towards where it started
    Indexes reached;
    Diagnostics found;
} RailMap;

typedef struct {
    const RunMap *map;
    const uint32_t *row_of;
    Table pairs;
} TouchFinder;

static void note_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    TouchFinder *finder = context;
    a = finder->map->runs.items[a].value;
    b = finder->map->runs.items[b].value;
    if (a != b) {
        table_claim_number(&finder->pairs,
                           finder->row_of ? adjacency_pair(finder->row_of[a], finder->row_of[b])
                                          : adjacency_pair(a, b));
    }
}

static Table find_touches(Arena *arena, RunMap map, const uint32_t *row_of) {
    map.canvas.wrap = true;
    TouchFinder finder = {&map, row_of, {.arena = arena}};
    if (map.runs.count) {
        runmap_touches(&map, note_touch, &finder);
    }
    return finder.pairs;
}

static Table find_crossings(const GameExport *job) {
    Table pairs = {.arena = job->arena};
    for (CsvReader csv = game_file_csv(job->map_files.items[ADJACENCIES_FILE]); csv_next(&csv);) {
        uint32_t from = table_get_number(&job->table.by_id, csv_game_number(&csv, 0));
        uint32_t to = table_get_number(&job->table.by_id, csv_game_number(&csv, 1));
        table_claim_number(&pairs, adjacency_pair(from, to));
    }
    return pairs;
}

static RailMap rail_map(GameExport *job) {
    uint32_t count = job->table.rows.count;
    return (RailMap){job,
                     find_touches(job->arena, job->atlas.owners, job->row_of),
                     find_touches(job->arena, job->imported, NULL),
                     find_crossings(job),
                     arena_nones(job->arena, count),
                     NEW(job->arena, uint32_t, count),
                     .found.arena = job->arena};
}

static bool has_pair(const Table *pairs, uint32_t a, uint32_t b) {
    return table_get_number(pairs, adjacency_pair(a, b)) != NONE;
}

// The row beyond one of the atlas's links, if rails can go there. Else NONE.
static uint32_t way_over(const RailMap *map, uint32_t row, const Link *link) {
    const GameExport *job = map->job;
    uint32_t other = job->row_of[link->to];
    bool is_open = export_source(job, other)->kind == KIND_LAND && !job->rows[other].is_padding &&
                   job->geography->link_types[link - job->atlas.neighbors.links] != LINK_CLOSED;
    return is_open && has_pair(&map->touching, row, other) ? other : NONE;
}

static void reach(RailMap *map, uint32_t row, uint32_t from) {
    if (row != NONE && map->steps[row] == NONE) {
        map->steps[row] = from == NONE ? 0 : map->steps[from] + 1;
        map->back[row] = from;
        PUSH(map->job->arena, map->reached, row);
    }
}

// Breadth first, over land.
static void search(RailMap *map, Indexes starts, uint32_t most_steps) {
    FOR_VALUES (row, map->reached) {
        map->steps[row] = NONE;
    }
    map->reached.count = 0;
    FOR_VALUES (row, starts) {
        reach(map, row, NONE);
    }
    for (uint32_t i = 0; i < map->reached.count && map->steps[map->reached.items[i]] < most_steps;
         i++) {
        uint32_t row = map->reached.items[i];
        FOR_LINKS (link, map->job->atlas.neighbors, map->job->rows[row].location) {
            reach(map, way_over(map, row, link), row);
        }
    }
}

static void add_way_back(const RailMap *map, Indexes *path, uint32_t row) {
    for (; row != NONE; row = map->back[row]) {
        PUSH(map->job->arena, *path, row);
    }
}

// The count, and then the ids.
static const char *path_words(const GameExport *job, Indexes path) {
    Text text = {.arena = job->arena};
    text_addf(&text, "%u", path.count);
    FOR_VALUES (row, path) {
        text_addf(&text, " %s", job->rows[row].word);
    }
    return text.bytes;
}

// The search sets out from all the hubs at once, and a line is where two of its fronts meet.
const char *railways_lay(GameExport *job, Indexes hubs) {
    RailMap map = rail_map(job);
    search(&map, hubs, NONE);
    uint32_t *networks = sets_create(job->arena, job->table.rows.count);
    VEC(uint64_t) borders = {0}, lengths = {0};
    FOR_VALUES (row, map.reached) {
        sets_join(networks, row, map.back[row] == NONE ? row : map.back[row]);
        FOR_LINKS (link, job->atlas.neighbors, job->rows[row].location) {
            uint32_t other = way_over(&map, row, link);
            if (other != NONE && other > row) {
                PUSH(job->arena, borders, adjacency_pair(row, other));
                PUSH(job->arena, lengths, map.steps[row] + map.steps[other]);
            }
        }
    }
    const uint32_t *order = sort_by_key(job->arena, lengths.items, lengths.count);
    Text lines = {.arena = job->arena};
    for (uint32_t i = 0; i < borders.count; i++) {
        uint32_t a = (uint32_t)(borders.items[order[i]] >> 32);
        uint32_t b = (uint32_t)borders.items[order[i]];
        if (sets_find(networks, a) != sets_find(networks, b)) {
            sets_join(networks, a, b);
            Indexes half = {0};
            Indexes path = {0};
            add_way_back(&map, &half, a);
            while (half.count) {
                PUSH(job->arena, path, half.items[--half.count]);
            }
            add_way_back(&map, &path, b);
            text_addf(&lines, "1 %s\n", path_words(job, path));
        }
    }
    return text_slice(&lines).bytes;
}

// Whether it is by an edit of the map that two stops do not touch. A gap that the import
// found is the modder's matter.
static bool has_come_apart(const RailMap *map, const ScriptEntry *stops, uint32_t a, uint32_t b) {
    const GameExport *job = map->job;
    if (a == b || has_pair(&map->touching, a, b) || has_pair(&map->crossings, a, b)) {
        return false;
    }
    uint32_t first = game_table_find(&job->table, stops[0].name);
    uint32_t second = game_table_find(&job->table, stops[1].name);
    return job->rows[a].is_new || job->rows[b].is_new || has_pair(&map->touched, first, second);
}

bool railways_avoid(const GameExport *job, uint32_t row) {
    return job->came_from_game ? hoi4_is_flooded(job, row)
                               : export_source(job, row)->kind != KIND_LAND;
}

// `level count id...`. Ids that have retired are left to `check --fix` if nothing else is amiss,
// except in a generated map. A stop that can no longer be one is left out.
static void mend_railway(RailMap *map, GameFile *file, const ScriptEntry *words, uint32_t count) {
    const GameExport *job = map->job;
    Indexes path = {0};
    bool has_changed = false;
    for (uint32_t i = 2; i < count; i++) {
        uint32_t row = hoi4_live_row(job, game_table_find(&job->table, words[i].name));
        uint32_t last = path.count ? path.items[path.count - 1] : NONE;
        if (row == NONE) {
            return;
        }
        has_changed |= !job->came_from_game && !string_equal(words[i].name, job->rows[row].word);
        if (railways_avoid(job, row)) {
            has_changed = true;
            continue;
        }
        bool is_apart = last != NONE && has_come_apart(map, &words[i - 1], last, row);
        if (is_apart) {
            search(map, (Indexes){&row, 1, 1}, LONGEST_DETOUR);
        }
        if (is_apart && map->steps[last] != NONE) {
            add_way_back(map, &path, map->back[last]);
            has_changed = true;
        } else if (row != last) {
            PUSH(job->arena, path, row);
        }
        if (is_apart && map->steps[last] == NONE) {
            diag_warning(&map->found, DIAG_LEFT_FOR_PERSON, words[i].where,
                         "this railway goes from %s to %s, and no short way over land joins them",
                         job->rows[last].word, job->rows[row].word);
        }
    }
    TextSpan span = {words[1].span.start, words[count - 1].span.end};
    if (has_changed && path.count > 1) {
        game_file_replace(file, span, path_words(job, path));
    } else if (has_changed) {
        game_file_remove(file, game_file_lines(file, span));
    }
}

void railways_mend(GameExport *job, GameFile *file) {
    RailMap map = rail_map(job);
    const ScriptEntry *words = file->script.items;
    for (uint32_t start = 0, end = 0; start < file->script.count; start = end) {
        while (end < file->script.count && words[end].where.line == words[start].where.line) {
            end++;
        }
        if (end - start > 2) {
            mend_railway(&map, file, &words[start], end - start);
        }
    }
    diag_append_capped(&map.found, file->path, "such railways", job->diags);
    if (map.found.list.count) {
        diag_hint(job->diags, "lay it anew, or end it there");
    }
}
