// The keys that a studio retired before it came to mapc.
#include "project/import/steps.h"

#include "base/sort.h"
#include "ledger/invariants.h"
#include "source/tables/sheet.h"
#include "source/text/decode.h"

enum { COLUMN_LEVEL, COLUMN_KEY, COLUMN_ID, COLUMN_HEIR, COLUMN_KIND, COLUMN_COUNT };

static const ColumnTitle COLUMN_TITLES[] = {
    {"level", COLUMN_LEVEL}, {"key", COLUMN_KEY},   {"id", COLUMN_ID},
    {"heir", COLUMN_HEIR},   {"kind", COLUMN_KIND},
};

static Where where_of(const Ledger *retired, const Record *record) {
    return (Where){ledger_path(retired), record->line, 0};
}

static Level read_level(Arena *arena, Slice cell, Where where, Diagnostics *diags) {
    Level level = cell.size ? level_from_name(slice_of(name_lower(arena, cell))) : LEVEL_LOCATION;
    if (level == LEVEL_COUNT) {
        diag_error(diags, DIAG_BAD_LEVEL, where, "\"%s\" is not a level", slice_copy(arena, cell));
        diag_hint(diags, "write location, province, area, region, subcontinent or continent");
    }
    return level;
}

typedef struct {
    Records records;
    Table keys[LEVEL_COUNT], ids;
} RetiredRows;

static void add_record(RetiredRows *rows, Slice *cells, Where where, Diagnostics *diags) {
    Arena *arena = rows->ids.arena;
    const char *slash = memchr(cells[COLUMN_KEY].bytes, '/', cells[COLUMN_KEY].size);
    if (slash) {
        cells[COLUMN_LEVEL] =
            (Slice){cells[COLUMN_KEY].bytes, (size_t)(slash - cells[COLUMN_KEY].bytes)};
        cells[COLUMN_KEY] =
            (Slice){slash + 1, cells[COLUMN_KEY].size - cells[COLUMN_LEVEL].size - 1};
    }
    uint32_t failures = diags->failures;
    Record record = {.level = read_level(arena, cells[COLUMN_LEVEL], where, diags),
                     .parent = NONE,
                     .heir = NONE,
                     .line = where.line};
    record.key = name_as_key(arena, cells[COLUMN_KEY], "key", where, diags);
    record.facts.heir = name_as_key(arena, cells[COLUMN_HEIR], "heir", where, diags);
    record.facts.kind =
        cells[COLUMN_KIND].size ? name_as_kind(arena, cells[COLUMN_KIND], where, diags) : KIND_LAND;
    record.facts.id = cells[COLUMN_ID].size ? cell_as_whole(cells[COLUMN_ID], INT32_MAX / 2) : 0;
    uint32_t index = rows->records.count;
    if (diags->failures > failures) {
        return;
    }
    if (!record.key || record.facts.id == NONE) {
        diag_error(diags, DIAG_BAD_RETIRED, where, "this row has %s",
                   record.key ? "an id that is no whole number" : "no key");
        diag_hint(diags, "write level,key,id,heir; the last two may be left out");
    } else if (table_add(&rows->keys[record.level], slice_of(record.key), index) != index ||
               (record.facts.id &&
                table_add_number(&rows->ids, (uint64_t)record.level << 32 | record.facts.id,
                                 index) != index)) {
        diag_error(diags, DIAG_BAD_RETIRED, where,
                   "the key or the id of the %s %s is on an earlier row too",
                   LEVEL_NAMES[record.level], record.key);
        diag_hint(diags, "keep one of the two");
    }
    if (record.key) {
        PUSH(arena, rows->records, record);
    }
}

// With no header, a row is level,key,id,heir, or starts at the key.
static void read_headless(Arena *arena, RetiredRows *rows, const char *path, Slice text,
                          Diagnostics *diags) {
    const char *separator = strpbrk(text.bytes, ",;\t");
    CsvReader csv = {
        .arena = arena, .rest = text, .separator = (char)(separator ? *separator : ',')};
    while (csv_next(&csv)) {
        if (csv_cell(&csv, 0).size && csv_cell(&csv, 0).bytes[0] == '#') {
            continue;
        }
        bool has_level =
            csv.cells.count > 1 &&
            level_from_name(slice_of(name_lower(arena, csv_cell(&csv, 0)))) != LEVEL_COUNT;
        Slice cells[COLUMN_COUNT];
        for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
            cells[i] = csv_cell(&csv, i - !has_level);
        }
        add_record(rows, cells, (Where){path, csv.line, 0}, diags);
    }
}

const Ledger *retired_read(Arena *arena, const char *path, Canvas canvas, Diagnostics *diags) {
    Diagnostics found = {.arena = arena};
    RetiredRows rows = {.ids = {.arena = arena}};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        rows.keys[level].arena = arena;
    }
    Sheet sheet;
    Slice text;
    if (!sheet_open(arena, path, (Where){0},
                    (SheetForm){COLUMN_TITLES, COUNT_OF(COLUMN_TITLES), COLUMN_KEY}, &sheet,
                    diags)) {
        return NULL;
    }
    if (!sheet_has(&sheet, COLUMN_KEY) && text_file_read(arena, path, (Where){0}, &text, &found)) {
        read_headless(arena, &rows, path, slice_of(slice_copy(arena, text)), &found);
    }
    for (sheet.diags = &found; sheet_has(&sheet, COLUMN_KEY) && sheet_next(&sheet);) {
        Slice cells[COLUMN_COUNT];
        for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
            cells[i] = sheet_cell(&sheet, i);
        }
        add_record(&rows, cells, sheet_where(&sheet), &found);
    }
    const Ledger *ledger = ledger_of_records(arena, path, canvas, rows.records);
    for (uint32_t i = 0; !found.failures && i < rows.records.count; i++) {
        Record *record = &rows.records.items[i];
        record->heir = ledger_find(ledger, record->level, record->facts.heir);
    }
    Indexes circles = ledger_heir_circles(arena, ledger);
    FOR_VALUES (circle, circles) {
        const Record *record = ledger_record(ledger, circle);
        diag_error(&found, DIAG_BAD_HEIR, where_of(ledger, record),
                   "the heirs of %s lead back to it", record->key);
        diag_hint(&found, "end the chain at a live key, or leave its last heir blank");
    }
    diag_append_capped(&found, path, "faults", diags);
    return diags->failures ? NULL : ledger;
}

void retired_check(const Ledger *retired, const GameTable *table, Diagnostics *diags) {
    Arena *arena = table->arena;
    Diagnostics found = {.arena = arena};
    Table ids = {.arena = arena};
    bool *told = NEW(arena, bool, ledger_record_count(retired));
    FOR_RECORDS (record, retired) {
        if (record->level == LEVEL_LOCATION && record->facts.id) {
            table_add_number(&ids, record->facts.id, record->index);
        }
    }
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const SourceRow *row = &table->rows.items[i].source;
        for (Level level = 0; level < LEVEL_COUNT && (level || table->rows.items[i].pixels);
             level++) {
            uint32_t at = ledger_find(retired, level, row->key[level]);
            bool by_id = at == NONE && level == LEVEL_LOCATION;
            at = by_id ? table_get_number(&ids, row->id) : at;
            if (at != NONE && !told[at]) {
                told[at] = true;
                diag_error(
                    &found, DIAG_RETIRED_NAME, row->where,
                    "the %s %s is on the map, but its %s is retired (%s)", LEVEL_NAMES[level],
                    row->key[level], by_id ? "id" : "key",
                    where_from(arena, row->where, where_of(retired, ledger_record(retired, at))));
                diag_hint(
                    &found,
                    "a key or an id is issued once: change it here, or take it off that list");
            }
        }
    }
    diag_append_capped(&found, ledger_path(retired), "retired keys in use", diags);
}

typedef struct {
    const Ledger *retired;
    const KeyedMap *keyed;
    Issuer issuer;
    Table live[LEVEL_COUNT];     // places by key
    const uint32_t *last_listed; // by record: the last of its chain of heirs that is in the list
} FirstRevision;

static const uint32_t *find_last_listed(Arena *arena, const Ledger *retired) {
    uint32_t *lasts = sets_create(arena, ledger_record_count(retired));
    FOR_RECORDS (record, retired) {
        lasts[record->index] = record->heir == NONE ? record->index : record->heir;
    }
    FOR_RECORDS (record, retired) {
        lasts[record->index] = sets_find(lasts, record->index);
    }
    return lasts;
}

// Nobody knows where it lay, so it is given the center and the parent of its last heir, or of the
// first place on its level.
static void write_retirement(FirstRevision *first, const Record *record, Text *events,
                             Diagnostics *diags) {
    const Record *last = ledger_record(first->retired, first->last_listed[record->index]);
    Level level = record->level;
    uint32_t heir =
        last->facts.heir ? table_get(&first->live[level], slice_of(last->facts.heir)) : NONE;
    if (last == record && last->facts.heir && heir == NONE) {
        diag_error(diags, DIAG_BAD_HEIR, where_of(first->retired, record),
                   "the heir %s is no %s on the map or in this list", last->facts.heir,
                   LEVEL_NAMES[level]);
        diag_hint(diags, "correct it, or leave it blank");
    }
    Event event = {EVENT_NEW, level, record->key,
                   .facts = {.id = record->facts.id, .kind = record->facts.kind, .size = 1}};
    if (first->keyed->map.counts[level]) {
        const Facts *model = &first->keyed->places[level][heir == NONE ? 0 : heir].facts;
        event.facts.parent = model->parent;
        event.facts.center = model->center;
        event.facts.kind = heir == NONE ? event.facts.kind : model->kind;
    }
    event.facts.id = event.facts.id ? event.facts.id : issue_id(&first->issuer, level);
    if (level == LEVEL_LOCATION) {
        event.facts.color =
            issue_color(&first->issuer, event.facts.kind, (Point){(int32_t)record->line, -1});
    }
    event.stated = facts_at_birth(&event.facts);
    event_write(events, &event);
    Facts end = {.reason = record->facts.heir ? "merged" : "gone", .heir = record->facts.heir};
    event_write(events, &(Event){EVENT_RETIRE, level, record->key, FACT(REASON) | FACT(HEIR),
                                 .facts = end});
}

bool retired_first_ledger(Arena *arena, const LedgerUpdate *update, Slice *text,
                          Diagnostics *diags) {
    const Ledger *retired = update->ledger;
    FirstRevision first = {retired, &update->keyed, .issuer = update->keyed.issuer,
                           .last_listed = find_last_listed(arena, retired)};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        first.live[level].arena = arena;
        for (uint32_t i = 0; i < update->keyed.map.counts[level]; i++) {
            table_add(&first.live[level], slice_of(update->keyed.places[level][i].key), i);
        }
    }
    Text events = {.arena = arena};
    Diagnostics found = {.arena = arena};
    text_add_slice(&events, ledger_update_events(arena, update, true));
    FOR_RECORDS (record, retired) {
        write_retirement(&first, record, &events, &found);
    }
    diag_append_capped(&found, ledger_path(retired), "unknown heirs", diags);
    *text = history_append(arena, ledger_history(retired), NULL, 0, text_slice(&events));
    // Reading it back proves that it is sound.
    return !diags->failures && ledger_read(arena, ledger_path(retired), *text, diags);
}
