#include "stages.h"

#include "compile/keys/outline_facts.h"
#include "compile/keys/shown_names.h"

static const char LETTERS[] = "abcu#.so123";

static const SourceRow ROWS[] = {
    {KIND_LAND, .name = {[LEVEL_AREA] = "Arden", "North"}},
    {KIND_LAND, .name = {[LEVEL_AREA] = "Brill", "North"}},
    {KIND_LAND, .name = {[LEVEL_AREA] = "Cale", "South"}},
    {.kind = KIND_LAND},
    {.kind = KIND_IMPASSABLE},
    {.kind = KIND_SEA},
    {KIND_SEA, .name = {[LEVEL_AREA] = "Sound"}},
    {KIND_LAKE, .name = {[LEVEL_AREA] = "Mere"}},
    {KIND_LAND, .name = {[LEVEL_AREA] = "Cale", "South"}, .is_location = true, .color = 0x110000},
    {KIND_LAND, .name = {[LEVEL_AREA] = "Cale", "South"}, .is_location = true, .color = 0x220000},
    {KIND_LAND, .name = {[LEVEL_AREA] = "Cale", "South"}, .is_location = true, .color = 0x330000},
};

Stages *stages_sketch(const char *sketch) {
    Arena *arena = test_arena();
    int32_t columns = (int32_t)strcspn(sketch, "/");
    int32_t rows = ((int32_t)strlen(sketch) + 1) / (columns + 1);
    Stages *stages = NEW(arena, Stages, 1);
    stages->canvas = (Canvas){BLOCK * columns, BLOCK * rows, false};
    stages->letters = NEW(arena, char, (size_t)BLOCK_PIXELS *(size_t)(columns * rows));
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            Box block = {BLOCK * x, BLOCK * y, BLOCK * (x + 1), BLOCK * (y + 1)};
            stages_paint(stages, block, sketch[y * (columns + 1) + x]);
        }
    }
    stages->map = (MapFile){.province_size = 4, .min_pixels = 9};
    stages->input = (CompileInput){&stages->map, &stages->surface,
                                   ledger_fixture_read(ledger_fixture_empty()), .threads = 1};
    stages->diags = test_diags();
    // Room for them all, so that a row never moves.
    stages->surface.rows.items = NEW(arena, SourceRow, COUNT_OF(ROWS));
    return stages;
}

Stages *stages_edit(Stages *before, const char *sketch) {
    Stages *stages = stages_sketch(sketch);
    stages->input.ledger = stages_commit(before);
    stages->input.records_outlines = before->input.records_outlines;
    if (ledger_has_outlines(stages->input.ledger)) {
        stages->input.former = outline_map(test_arena(), stages->input.ledger, 1);
    }
    stages->map = before->map;
    stages->canvas.wrap = before->canvas.wrap;
    return stages;
}

void stages_paint(Stages *stages, Box box, char letter) {
    for (ptrdiff_t y = box.y0; y < box.y1; y++) {
        memset(stages->letters + y * stages->canvas.width + box.x0, letter,
               (size_t)(box.x1 - box.x0));
    }
}

Stages *stages_add_edit(Stages *stages, Edit edit, const char *place, const char *other) {
    const char *const places[] = {place, other};
    for (size_t i = 0; i < COUNT_OF(places) && places[i]; i++) {
        PUSH(test_arena(), edit.places, places[i]);
    }
    edit.where.line = stages->input.edits.count + 1;
    PUSH(test_arena(), stages->input.edits, edit);
    return stages;
}

// A row's line tells its letter.
SourceRow *stages_row(Stages *stages, char letter) {
    uint32_t line = (uint32_t)strcspn(LETTERS, (char[]){letter, 0}) + 1;
    cr_assert_leq(line, COUNT_OF(ROWS));
    FOR_EACH (row, stages->surface.rows) {
        if (row->where.line == line) {
            return row;
        }
    }
    SourceRow *row = &stages->surface.rows.items[stages->surface.rows.count++];
    *row = ROWS[line - 1];
    row->where = (Where){"legend.csv", line, 0};
    return row;
}

void stages_add_entry(Stages *stages, GazetteerEntry entry) {
    PUSH(test_arena(), stages->surface.gazetteer, entry);
}

static void load(Stages *stages) {
    Arena *arena = test_arena();
    Canvas canvas = stages->canvas;
    Surface *surface = &stages->surface;
    surface->paint = runmap_begin(arena, canvas, 0, canvas.height, 0);
    RunMap lines = runmap_begin(arena, canvas, 0, canvas.height, 0);
    const char *letter = stages->letters;
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0; x < canvas.width; x++, letter++) {
            const SourceRow *row = stages_row(stages, (char)(*letter == '|' ? 'a' : *letter));
            uint32_t value = paint_value((uint32_t)(row - surface->rows.items), row->kind);
            runmap_add(arena, &surface->paint, x, x + 1, value);
            runmap_add(arena, &lines, x, x + 1, *letter == '|');
        }
        runmap_end_row(&surface->paint);
        runmap_end_row(&lines);
    }
    if (memchr(stages->letters, '|', (size_t)(letter - stages->letters))) {
        surface->borders = lines;
    }
    Frame frame = frame_first(canvas);
    const History *history = ledger_history(stages->input.ledger);
    if (!history->revisions.count) {
        stages->input.ledger = ledger_replay(arena, history, (Replay){.frame = &frame}, NULL);
    }
}

static void run(Stages *s, Stage stage) {
    Arena *arena = test_arena();
    const CompileInput *input = &s->input;
    FixedSeeds fixed = {&s->painted, &s->gazetteer, &s->overrides, &s->held};
    switch (stage) {
    case STAGE_PAINTED:
        load(s);
        s->painted = painted_match(arena, input, s->diags);
        break;
    case STAGE_DIVISIONS:
        s->divisions = divisions_gather(arena, &s->painted, &s->surface.paint, s->diags);
        s->small = small_areas_join(arena, input, &s->painted, &s->divisions);
        break;
    case STAGE_PIECES:
        s->pieces = pieces_find(arena, input, &s->painted, &s->divisions);
        break;
    case STAGE_OVERRIDES:
        s->overrides = overrides_resolve(arena, input, s->diags);
        break;
    case STAGE_HELD:
        s->held = held_ground_find(arena, input, &s->pieces, &s->overrides, s->diags);
        break;
    case STAGE_GAZETTEER:
        s->gazetteer = gazetteer_place(arena, input, &s->pieces, &s->held, s->diags);
        break;
    case STAGE_SLIVERS:
        s->slivers = slivers_find(arena, input, &s->divisions, &s->pieces, &s->held, &s->gazetteer,
                                  s->small.scraps);
        break;
    case STAGE_CLAIMS:
        s->claims =
            claims_make(arena, input, &s->divisions, &s->small, &s->pieces, &s->slivers, s->diags);
        break;
    case STAGE_KEPT:
        test_expect_no_failure(s->diags);
        s->kept = kept_ground_find(arena, input, &s->pieces, &s->slivers, fixed);
        break;
    case STAGE_SEEDS:
        s->seeding = seeds_grow(arena, input, &s->divisions, &s->pieces, &s->slivers, fixed,
                                s->kept, s->diags);
        break;
    case STAGE_LOCATIONS:
        s->locations = locations_assemble(arena, input, &s->divisions, &s->pieces, &s->slivers,
                                          fixed, &s->seeding);
        break;
    case STAGE_HIERARCHY:
        s->matched = hierarchy_build(arena, input, &s->divisions, &s->pieces, &s->claims,
                                     &s->overrides, &s->locations, s->diags);
        overrides_check(input, &s->overrides, &s->matched, s->diags);
        break;
    case STAGE_KEYS:
        s->update = (LedgerUpdate){
            input->ledger,
            keys_issue(arena, arena, input, &s->painted, &s->claims, &s->matched, s->diags),
            .quotas = s->seeding.quotas};
        FOR_VALUES (quota, s->small.quotas) {
            PUSH(arena, s->update.quotas, quota);
        }
        if (!edits_apply(arena, arena,
                         (EditSources){input, &s->pieces, &s->gazetteer, .claims = &s->claims},
                         &s->locations, &s->update.keyed, &s->edited, s->diags)) {
            break;
        }
        shown_names_add(arena, input, &s->update.keyed);
        s->update.fates =
            fates_decide(arena, input,
                         (FateEvidence){&s->painted, &s->pieces, &s->slivers, &s->claims,
                                        &s->overrides, s->seeding.planted, &s->update.keyed});
        s->update.shares = outline_facts_add(arena, input, &s->locations, NULL, &s->update.keyed);
        break;
    case STAGE_ATLAS:
        s->atlas = atlas_build(arena, &s->update.keyed, s->locations.neighbors, NULL, 1);
    }
}

Stages *stages_run(Stages *stages, Stage last) {
    while (stages->next <= last) {
        run(stages, stages->next++);
    }
    return stages;
}

const Ledger *stages_commit(Stages *stages) {
    test_expect_no_failure(stages_run(stages, STAGE_KEYS)->diags);
    const History *history = ledger_history(stages->input.ledger);
    Slice events = ledger_update_events(test_arena(), &stages->update, !history->revisions.count);
    return events.size
               ? ledger_fixture_read(history_append(test_arena(), history, history->heads.items,
                                                    history->heads.count, events))
               : stages->input.ledger;
}

static uint32_t index_at(Stages *stages, Level level, Point point) {
    uint32_t index = matched_at(&stages_run(stages, STAGE_HIERARCHY)->matched, point, level);
    cr_assert_neq(index, NONE);
    return index;
}

const Place *stages_place_at(Stages *stages, Level level, Point point) {
    uint32_t index = index_at(stages, level, point);
    return &stages->matched.places[level][index];
}

const char *stages_key_at(Stages *stages, Level level, Point point) {
    uint32_t index = index_at(stages, level, point);
    return stages_run(stages, STAGE_KEYS)->update.keyed.places[level][index].key;
}

const Record *stages_record(const Stages *stages, Level level, const char *key) {
    return ledger_fixture_record(stages->input.ledger, level, key);
}
