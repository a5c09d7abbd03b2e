#include "source/tables/game_ids.h"

#include "base/sort.h"
#include "source/tables/csv.h"
#include "source/text/decode.h"

#define HEADER "mod_id;ledger_id;count"

enum { GAME_SIDE, LEDGER_SIDE, SIDES, COUNT_CELL = SIDES };

// Ids that go in step.
typedef struct {
    uint32_t first[SIDES];
    uint32_t count; // NONE if it has no end
    uint32_t line;
} IdRun;

typedef VEC(IdRun) IdRuns;

struct GameIds {
    const IdRun *by_side[SIDES]; // the same runs, rising on that side
    uint32_t count;
};

static const GameIds *sort_runs(Arena *arena, IdRuns runs) {
    GameIds *ids = NEW(arena, GameIds, 1);
    uint64_t *keys = NEW(arena, uint64_t, runs.count);
    ids->count = runs.count;
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < runs.count; i++) {
            keys[i] = runs.items[i].first[side];
        }
        ids->by_side[side] = sort_items(arena, runs.items, sizeof(IdRun), keys, runs.count);
    }
    return ids;
}

static void add_run(Arena *arena, IdRuns *runs, IdPair first, uint32_t count) {
    IdRun *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (last && last->first[GAME_SIDE] + last->count == first.game &&
        last->first[LEDGER_SIDE] + last->count == first.ledger) {
        last->count = count == NONE ? NONE : last->count + count;
    } else {
        PUSH(arena, *runs, (IdRun){{first.game, first.ledger}, .count = count});
    }
}

const GameIds *game_ids_create(Arena *arena, IdPairs pairs, IdPair next) {
    IdRuns runs = {0};
    FOR_EACH (pair, pairs) {
        add_run(arena, &runs, *pair, 1);
    }
    add_run(arena, &runs, next, NONE);
    return sort_runs(arena, runs);
}

IdPair game_ids_next(const GameIds *ids) {
    const uint32_t *first = ids->by_side[GAME_SIDE][ids->count - 1].first;
    return (IdPair){first[GAME_SIDE], first[LEDGER_SIDE]};
}

const GameIds *game_ids_extend(Arena *arena, const GameIds *ids, uint32_t last, Indexes added) {
    IdRuns runs = {0};
    for (uint32_t i = 0; i + 1 < ids->count; i++) {
        PUSH(arena, runs, ids->by_side[GAME_SIDE][i]);
    }
    IdPair next = game_ids_next(ids);
    if (last >= next.ledger) {
        add_run(arena, &runs, next, last + 1 - next.ledger);
        next = (IdPair){next.game + last + 1 - next.ledger, last + 1};
    }
    FOR_VALUES (id, added) {
        add_run(arena, &runs, (IdPair){next.game++, id}, 1);
    }
    add_run(arena, &runs, next, NONE);
    return sort_runs(arena, runs);
}

static const GameIds *refuse(Where where, const char *message, Diagnostics *diags) {
    diag_error(diags, DIAG_BAD_ID_MAP, where, "%s", message);
    diag_hint(diags, "take the file from the commit that last renumbered the mod");
    return NULL;
}

static const GameIds *check_runs(const GameIds *ids, const char *path, Diagnostics *diags) {
    for (int side = 0; side < SIDES; side++) {
        const IdRun *runs = ids->by_side[side];
        for (uint32_t i = 1; i < ids->count; i++) {
            if (runs[i].first[side] - runs[i - 1].first[side] < runs[i - 1].count) {
                return refuse((Where){.file = path, .line = runs[i].line},
                              "another row has this row's first id too", diags);
            }
        }
    }
    if (!ids->count || ids->by_side[GAME_SIDE][ids->count - 1].count != NONE) {
        return refuse((Where){.file = path}, "the last row, which has no count, is missing", diags);
    }
    return ids;
}

const GameIds *game_ids_read(Arena *arena, const char *path, Diagnostics *diags) {
    Slice text;
    if (!text_file_read(arena, path, (Where){0}, &text, diags)) {
        return NULL;
    }
    IdRuns runs = {0};
    CsvReader csv = csv_game_reader(arena, text);
    while (csv_next(&csv)) {
        if (!runs.count && slice_is(csv_cell(&csv, 0), "mod_id")) {
            continue;
        }
        IdRun run = {{csv_game_number(&csv, GAME_SIDE), csv_game_number(&csv, LEDGER_SIDE)},
                     csv_game_number(&csv, COUNT_CELL),
                     csv.line};
        if (run.first[GAME_SIDE] == NONE || run.first[LEDGER_SIDE] == NONE || !run.count ||
            (run.count == NONE && csv_cell(&csv, COUNT_CELL).size)) {
            return refuse((Where){.file = path, .line = csv.line},
                          "a row is three whole numbers: " HEADER, diags);
        }
        PUSH(arena, runs, run);
    }
    return check_runs(sort_runs(arena, runs), path, diags);
}

Slice game_ids_write(Arena *arena, const GameIds *ids) {
    Text text = {.arena = arena};
    text_add(&text,
             "# This mod's ids, and the map's own. Written by mapc export --renumber: commit it.\n"
             "# A row stands for `count` ids in a row, and the last for all that follow.\n" HEADER
             "\n");
    for (uint32_t i = 0; i < ids->count; i++) {
        const IdRun *run = &ids->by_side[GAME_SIDE][i];
        text_addf(&text, "%u;%u;", run->first[GAME_SIDE], run->first[LEDGER_SIDE]);
        if (run->count != NONE) {
            text_add_int(&text, run->count);
        }
        text_add_char(&text, '\n');
    }
    return text_slice(&text);
}

static uint32_t translate(const GameIds *ids, int side, uint32_t id) {
    if (!ids || !id || id == NONE) {
        return id;
    }
    const IdRun *runs = ids->by_side[side];
    uint32_t low = 0;
    for (uint32_t high = ids->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(runs[middle].first[side] <= id ? &low : &high) = middle;
    }
    const IdRun *run = &runs[low];
    if (id < run->first[side] || id - run->first[side] >= run->count) {
        return NONE;
    }
    return (uint32_t)MIN((uint64_t)run->first[!side] + (id - run->first[side]), NONE);
}

uint32_t game_ids_to_ledger(const GameIds *ids, uint32_t game_id) {
    return translate(ids, GAME_SIDE, game_id);
}

uint32_t game_ids_to_game(const GameIds *ids, uint32_t ledger_id) {
    return translate(ids, LEDGER_SIDE, ledger_id);
}
