#include "games/write/renumbering.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "os/path.h"

IdChanges id_changes_create(Arena *arena, IdMoves moves, Indexes dropped) {
    IdChanges changes = {moves, .by_id.arena = arena, .dropped.arena = arena};
    Indexes changed = {0};
    FOR_EACH (move, moves) {
        table_add_number(&changes.by_id, move->from, move->to);
        table_add_number(&changes.by_id, move->to, move->from);
        PUSH(arena, changed, move->from);
        PUSH(arena, changed, move->to);
    }
    FOR_VALUES (id, dropped) {
        table_claim_number(&changes.dropped, id);
        PUSH(arena, changed, id);
    }
    changes.changed = sort_unique(arena, changed);
    return changes;
}

uint32_t export_next_id(const GameExport *job, uint32_t id) {
    IdRanges ranges = job->map->reserved_ids;
    for (uint32_t at = id_ranges_from(ranges, ++id);
         at < ranges.count && ranges.items[at].first <= id; at++) {
        id = ranges.items[at].last + 1;
    }
    return id;
}

static IdMoves moves_into_gaps(const GameExport *job, Indexes staying, const Table *stays,
                               uint32_t *last) {
    Indexes gaps = {0};
    *last = 0;
    for (uint32_t i = 0; i < staying.count; i++) {
        *last = export_next_id(job, *last);
        if (table_get_number(stays, *last) == NONE) {
            PUSH(job->arena, gaps, *last);
        }
    }
    IdMoves moves = {0};
    for (uint32_t i = 0; i < gaps.count; i++) {
        PUSH(job->arena, moves,
             (IdMove){staying.items[staying.count - gaps.count + i], gaps.items[i]});
    }
    return moves;
}

IdChanges export_close_gaps(GameExport *job, Indexes also) {
    Arena *arena = job->arena;
    Indexes staying = {0};
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        if (exported->location != NONE && !exported->is_padding &&
            !id_ranges_have(job->map->reserved_ids, exported->id)) {
            PUSH(arena, staying, exported->id);
        }
    }
    uint32_t painted = staying.count;
    FOR_VALUES (id, also) {
        if (!id_ranges_have(job->map->reserved_ids, id)) {
            PUSH(arena, staying, id);
        }
    }
    staying = sort_unique(arena, staying);
    Table stays = {.arena = arena};
    FOR_VALUES (id, staying) {
        table_claim_number(&stays, id);
    }
    Indexes dropped = {0};
    FOR_VALUES (row, job->order) {
        uint32_t id = job->rows[row].id;
        if (table_get_number(&stays, id) == NONE && !id_ranges_have(job->map->reserved_ids, id)) {
            PUSH(arena, dropped, id);
        }
    }
    uint32_t last;
    IdChanges changes =
        id_changes_create(arena, moves_into_gaps(job, staying, &stays, &last), dropped);
    changes.last = last;
    changes.unpainted = staying.count - painted;
    FOR_EACH (move, changes.moves) {
        uint32_t row = table_get_number(&job->table.by_id, move->from);
        const char *key = row == NONE ? NULL : export_source(job, row)->key[LEVEL_LOCATION];
        PUSH(arena, job->renumberings, (Renumbering){key ? key : "-", move->from, move->to});
    }
    return changes;
}

const GameIds *export_ids_after(const GameExport *job, const IdChanges *changes) {
    IdPairs pairs = {0};
    for (uint32_t id = 1; id <= changes->last; id++) {
        PUSH(job->arena, pairs,
             (IdPair){id, game_ids_to_ledger(job->ids, id_changes_apply(changes, id))});
    }
    uint32_t next = job->ids ? game_ids_next(job->ids).ledger : 1;
    // The game does not know padding, so at the end it leaves no gap.
    FOR_VALUES (row, job->order) {
        const ExportRow *exported = &job->rows[row];
        IdPair pair = {pairs.count + 1, game_ids_to_ledger(job->ids, exported->id)};
        next = MAX(next, pair.ledger + 1);
        if (exported->location != NONE && id_changes_drop(changes, exported->id)) {
            PUSH(job->arena, pairs, pair);
        }
    }
    return game_ids_create(job->arena, pairs, (IdPair){pairs.count + 1, next});
}

static bool refuse_ids(const GameExport *job, const char *reason) {
    const char *top = path_join(job->arena, job->destination, job->top);
    diag_error(job->diags, DIAG_BAD_ID_MAP,
               (Where){.file = path_join(job->arena, top, GAME_IDS_FILE_NAME)}, "%s", reason);
    diag_hint(job->diags, "export the map that the mod was renumbered by; if this one was imported "
                          "since, or the folder is to start anew, delete the file");
    return false;
}

bool export_take_ids_of_mod(GameExport *job) {
    if (!job->ids) {
        return true;
    }
    uint32_t last = 0;
    FOR_EACH (row, job->table.rows) {
        last = MAX(last, row->source.id);
    }
    if (game_ids_next(job->ids).ledger - 1 > last) {
        return refuse_ids(job, "this tells of ids that the map never had");
    }
    if (job->came_from_game && !job->is_in_mod) {
        return refuse_ids(job, "this tells of a map that is not in the folder");
    }
    Indexes painted = {0};
    FOR_RECORDS (record, job->ledger) {
        if (record_is_live_location(record) &&
            game_ids_to_game(job->ids, record->facts.id) == NONE) {
            PUSH(job->arena, painted, record->facts.id);
        }
    }
    if (painted.count) {
        job->ids = game_ids_extend(job->arena, job->ids, last, painted);
    }
    FOR_EACH (row, job->table.rows) {
        uint32_t id = game_ids_to_game(job->ids, row->source.id);
        row->source.id = id == NONE ? 0 : id;
    }
    return true;
}

void export_renumber_names(GameExport *job) {
    IdChanges changes = export_close_gaps(job, (Indexes){0});
    uint32_t count = job->order.count;
    uint64_t *ids = NEW(job->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        ExportRow *exported = &job->rows[job->order.items[i]];
        ids[i] = exported->id = id_changes_apply(&changes, exported->id);
        job->table.rows.items[job->order.items[i]].source.id = exported->id;
    }
    job->order.items = sort_items(job->arena, job->order.items, sizeof(uint32_t), ids, count);
}
