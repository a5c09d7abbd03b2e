// The rows of an export: which location each stands for, with its id and its word.
#include "games/write/steps.h"

#include "base/sort.h"
#include "games/write/renumbering.h"
#include "ledger/slug.h"

// Far more provinces than any game takes: such a gap comes from a stray id.
enum { MAX_PLACEHOLDERS = 500000 };

static const Facts *facts_of(const GameExport *job, Level level, uint32_t place) {
    uint32_t record = ledger_find(job->ledger, level, job->atlas.places[level][place].key);
    return &ledger_record(job->ledger, record)->facts;
}

bool export_is_made_up(const GameExport *job, Level level, uint32_t place) {
    const Facts *facts = facts_of(job, level, place);
    return !facts_own_name(facts) && facts->match != MATCH_NAME;
}

const char *export_kept(const GameExport *job, uint32_t row, KeptColumn column) {
    return job->came_from_game ? job->table.rows.items[job->rows[row].model].kept[column] : NULL;
}

const char *export_terrain(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    const Geography *geography = job->geography;
    const char *name = job->table.rows.items[exported->model].kept[KEPT_TERRAIN];
    if (!name && exported->location != NONE) {
        uint32_t terrain = geography->facts[LEVEL_LOCATION][exported->location].terrain;
        name = terrain == NONE ? NULL : geography->terrain_names.items[terrain];
    }
    if (!name || (job->came_from_game && script_is_word(name))) {
        return name;
    }
    return slug_of(job->arena, name);
}

uint32_t export_continent(const GameExport *job, uint32_t row) {
    uint32_t place = job->rows[row].location;
    for (Level level = LEVEL_LOCATION; place != NONE && level < LEVEL_CONTINENT; level++) {
        place = job->atlas.places[level][place].parent;
    }
    return place;
}

uint32_t export_live_location(const GameExport *job, uint32_t row) {
    uint32_t record = row == NONE ? NONE : job->rows[row].record;
    uint32_t heir = record == NONE ? NONE : ledger_final_heir(job->ledger, record);
    const char *key = heir == NONE ? NULL : ledger_record(job->ledger, heir)->key;
    return key ? atlas_find(&job->atlas, LEVEL_LOCATION, key) : NONE;
}

const char *export_live_word(const GameExport *job, uint32_t row) {
    uint32_t location = export_live_location(job, row);
    return location == NONE ? NULL : export_word_of(job, location);
}

static bool needs_placeholders(const GameExport *job) {
    return job->game->refers_to_locations != BY_NAME;
}

static uint32_t add_unlisted_row(GameExport *job, uint32_t id) {
    GameRow row = game_row_at((Where){0});
    row.source.unlisted = true;
    row.source.id = id;
    PUSH(job->arena, job->table.rows, row);
    return job->table.rows.count - 1;
}

static void take_facts(const GameExport *job, GameRow *row, const Record *record) {
    Kind kind = record->facts.kind;
    // The game's terrains of a lake and of a sea differ.
    if (row->source.kind != kind && !kind_is_ground(kind)) {
        row->kept[KEPT_TERRAIN] = NULL;
    }
    row->source.id = record->facts.id;
    row->source.key[LEVEL_LOCATION] = record->key;
    row->source.kind = kind;
    // The outputs show black in another color, but the game that it came from wants it back.
    bool is_black =
        job->came_from_game && !row->source.unlisted && !row->source.color && !record->facts.paint;
    row->source.color = is_black ? 0 : facts_shown_color(&record->facts);
}

// Gives each location a row, with the ledger's facts. Returns the rows by record: all the keys of
// one place have the same.
static uint32_t *match_records(GameExport *job) {
    GameTable *table = &job->table;
    const Ledger *ledger = job->ledger;
    Table by_color = {.arena = job->arena};
    uint32_t *row_of = arena_nones(job->arena, ledger_record_count(ledger));
    game_table_index(table);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const SourceRow *row = &table->rows.items[i].source;
        const Record *named = record_rekeyed_to(
            ledger, record_find(ledger, LEVEL_LOCATION, row->key[LEVEL_LOCATION]));
        if (named && row_of[named->index] == NONE) {
            row_of[named->index] = i;
        } else if (!row->id && !row->key[LEVEL_LOCATION]) {
            table_add_number(&by_color, row->color, i);
        }
    }
    FOR_RECORDS (record, ledger) {
        if (record->level != LEVEL_LOCATION || record_rekeyed_to(ledger, record) != record) {
            continue;
        }
        if (row_of[record->index] == NONE) {
            uint32_t at = table_get_number(&table->by_id, record->facts.id);
            if (at == NONE && record_is_live(record)) {
                at = table_get_number(&by_color, facts_shown_color(&record->facts));
            }
            bool is_free = at != NONE && !export_source(job, at)->key[LEVEL_LOCATION];
            row_of[record->index] = is_free ? at : add_unlisted_row(job, 0);
        }
        take_facts(job, &table->rows.items[row_of[record->index]], record);
    }
    FOR_RECORDS (record, ledger) {
        row_of[record->index] = row_of[record_rekeyed_to(ledger, record)->index];
    }
    return row_of;
}

// An id that the game keeps for itself needs no row.
static uint32_t count_placeholders(const GameExport *job) {
    IdRanges reserved = job->map->reserved_ids;
    uint32_t count = job->last_id;
    FOR_EACH (range, reserved) {
        count -=
            range->first <= job->last_id ? MIN(range->last, job->last_id) + 1 - range->first : 0;
    }
    FOR_RECORDS (record, job->ledger) {
        count -= record_is_live_location(record) &&
                 !id_ranges_have(reserved, game_ids_to_game(job->ids, record->facts.id));
    }
    return count;
}

static bool fill_gaps(GameExport *job) {
    GameTable *table = &job->table;
    game_table_index(table);
    FOR_EACH (row, table->rows) {
        job->last_id = MAX(job->last_id, row->source.id);
    }
    if (job->flags.renumber) {
        job->last_id = job->atlas.counts[LEVEL_LOCATION];
    }
    if (job->flags.renumber || !needs_placeholders(job)) {
        return true;
    }
    job->placeholders = count_placeholders(job);
    if (job->placeholders > MAX_PLACEHOLDERS) {
        diag_error(job->diags, DIAG_TOO_MANY_GAPS, (Where){.file = job->map->path},
                   "the highest id is %u, so %u rows would be placeholders", job->last_id,
                   job->placeholders);
        diag_hint(job->diags, "close the gaps with --renumber");
        return false;
    }
    for (uint32_t id = export_next_id(job, 0); id <= job->last_id; id = export_next_id(job, id)) {
        if (table_get_number(&table->by_id, id) == NONE) {
            table_add_number(&table->by_id, id, add_unlisted_row(job, id));
        }
    }
    return true;
}

// The files that an import kept still have the keys of that day.
static void index_former_keys(GameExport *job, const uint32_t *row_of) {
    FOR_RECORDS (record, job->ledger) {
        if (record->level == LEVEL_LOCATION && record_is_rekeyed(record)) {
            table_add(&job->table.by_word, slice_of(record->key), row_of[record->index]);
        }
    }
}

static uint32_t model_of(const GameExport *job, const uint32_t *row_of, uint32_t record) {
    const Ledger *ledger = job->ledger;
    Kind kind = ledger_record(ledger, record)->facts.kind;
    // The count bounds the walk, should a ledger's origins run in a circle.
    for (uint32_t at = record, steps = 0; at != NONE && steps < ledger_record_count(ledger);
         steps++) {
        const SourceRow *row = export_source(job, row_of[at]);
        if (!row->unlisted && row->kind == kind) {
            return row_of[at];
        }
        // An origin of its kind has made the rest of this walk.
        const ExportRow *origin = &job->rows[row_of[at]];
        if (at != record && origin->record == at && row->kind == kind) {
            return origin->model == row_of[at] ? row_of[record] : origin->model;
        }
        at = ledger_find(ledger, LEVEL_LOCATION, ledger_record(ledger, at)->facts.origin);
    }
    return row_of[record];
}

static void fill_export_rows(GameExport *job, const uint32_t *row_of) {
    const GameTable *table = &job->table;
    job->rows = NEW(job->arena, ExportRow, table->rows.count);
    job->row_of = NEW(job->arena, uint32_t, job->atlas.counts[LEVEL_LOCATION]);
    Table ids = {.arena = job->arena};
    for (uint32_t i = 0; i < table->rows.count; i++) {
        job->rows[i] = (ExportRow){NONE, NONE, .model = i};
    }
    for (uint32_t i = 0; i < ledger_record_count(job->ledger); i++) {
        const Record *record = ledger_record(job->ledger, i);
        if (row_of[i] != NONE && record_rekeyed_to(job->ledger, record) == record) {
            uint32_t location = atlas_find(&job->atlas, LEVEL_LOCATION, record->key);
            job->rows[row_of[i]] = (ExportRow){i, location, .model = model_of(job, row_of, i)};
            table_add_number(&ids, export_source(job, row_of[i])->id, row_of[i]);
            if (location != NONE) {
                job->row_of[location] = row_of[i];
            }
        }
    }
    uint64_t *shown_ids = NEW(job->arena, uint64_t, table->rows.count);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        uint32_t id = export_source(job, i)->id;
        bool is_shown = job->rows[i].location != NONE ||
                        (needs_placeholders(job) && id && table_add_number(&ids, id, i) == i);
        job->rows[i].id = is_shown ? id : 0;
        const Record *record = record_or_null(job->ledger, job->rows[i].record);
        job->rows[i].subject = string_format(
            job->arena, "%u", record ? record->facts.id : game_ids_to_ledger(job->ids, id));
        shown_ids[i] = is_shown ? id : UINT64_MAX;
        job->order.count += is_shown;
    }
    job->order.items = sort_by_key(job->arena, shown_ids, table->rows.count);
}

// A placeholder's old color may have been painted on another place since.
static void color_placeholders(GameExport *job) {
    Table taken = {.arena = job->arena};
    Indexes needy = {0};
    for (int pass = 0; pass < 2; pass++) {
        FOR_VALUES (row, job->order) {
            uint32_t color = export_source(job, row)->color;
            if ((job->rows[row].location == NONE) == pass &&
                ((!color && pass) || table_add_number(&taken, color, row) != row)) {
                PUSH(job->arena, needy, row);
            }
        }
    }
    FOR_VALUES (index, needy) {
        SourceRow *row = &job->table.rows.items[index].source;
        row->color = spare_color(&taken, row->id);
    }
}

// A name such as St_Denis, which the game had but which is no key, goes back as it came, unless
// the place was given another key.
static void name_places(GameExport *job, Level level) {
    Table used = {.arena = job->arena};
    job->words[level] = NEW(job->arena, const char *, job->atlas.counts[level]);
    for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
        const char *key = job->atlas.places[level][i].key;
        const Facts *facts = facts_of(job, level, i);
        const Record *origin = record_find(job->ledger, level, facts->origin);
        bool was_rekeyed =
            origin && record_is_rekeyed(origin) && string_equal(origin->facts.heir, key);
        const char *name = job->came_from_game && !was_rekeyed ? facts->name : NULL;
        const char *slug = name && script_is_word(name) && !key_is_valid(slice_of(name))
                               ? slug_of(job->arena, name)
                               : NULL;
        bool goes_back = slug && strncmp(key, slug, strlen(slug)) == 0 &&
                         table_add(&used, slice_of(name), i) == i;
        job->words[level][i] = goes_back ? name : key;
    }
}

bool export_rows_prepare(GameExport *job) {
    const uint32_t *row_of = match_records(job);
    if (!export_take_ids_of_mod(job) || !fill_gaps(job)) {
        return false;
    }
    index_former_keys(job, row_of);
    fill_export_rows(job, row_of);
    if (job->flags.renumber && !needs_placeholders(job)) {
        export_renumber_names(job);
    }
    color_placeholders(job);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        name_places(job, level);
    }
    FOR_VALUES (row, job->order) {
        ExportRow *exported = &job->rows[row];
        exported->word = job->game->refers_to_locations == BY_NAME
                             ? job->words[LEVEL_LOCATION][exported->location]
                             : string_format(job->arena, "%u", exported->id);
    }
    return true;
}
