// What has become of each row since the import.
#include "games/common/mod_folders.h"
#include "games/read/readers.h"
#include "games/write/location_search.h"
#include "games/write/steps.h"
#include "os/file.h"

// The field of the baseline that has the color in which a location was painted, and a mark before
// it for padding.
#define PAINTED "painted"
enum { PADDING_MARK = '?' };

void export_rows_record(GameExport *job, Indexes padding) {
    FOR_VALUES (id, padding) {
        job->rows[table_get_number(&job->table.by_id, id)].is_padding = true;
    }
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        const ExportRow *exported = &job->rows[row];
        const char *color =
            string_format(job->arena, "%c%06x", PADDING_MARK, export_source(job, row)->color);
        if (exported->location != NONE) {
            baseline_add(job->baseline, SAID_BY_MAP, exported->subject, PAINTED,
                         color + !exported->is_padding);
        } else if (exported->record != NONE) {
            baseline_add(job->baseline, SAID_BY_MAP, exported->subject, PAINTED, "-");
        }
    }
}

static const char *painted_at_import(const GameExport *job, uint32_t row) {
    return job->baseline
               ? baseline_imported(job->baseline, SAID_BY_MAP, job->rows[row].subject, PAINTED)
               : NULL;
}

RunMap export_rows_of_colors(const GameExport *job, const RunMap *colors, bool as_imported) {
    Canvas canvas = job->atlas.owners.canvas;
    if (colors->canvas.width != canvas.width || colors->canvas.height != canvas.height) {
        return (RunMap){0};
    }
    Table by_color = {.arena = job->arena};
    for (uint32_t row = 0; !as_imported && row < job->table.rows.count; row++) {
        if (job->rows[row].record != NONE) {
            table_add_number(&by_color, export_source(job, row)->color, row);
        }
    }
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        const char *painted = painted_at_import(job, row);
        uint64_t color;
        if (painted && slice_as_hex(slice_of(painted + (*painted == PADDING_MARK)), &color)) {
            table_add_number(&by_color, color, row);
        }
    }
    RunMap rows = runmap_copy(job->arena, colors);
    rows.canvas = canvas;
    FOR_EACH (run, rows.runs) {
        run->value = table_get_number(&by_color, run->value);
    }
    return rows;
}

static void mark_rows(GameExport *job) {
    const Ledger *ledger = job->ledger;
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        ExportRow *exported = &job->rows[row];
        const Record *record = record_or_null(ledger, exported->record);
        const char *painted = painted_at_import(job, row);
        exported->origin = NONE;
        if (!record) {
            continue;
        }
        const Record *first = record_before_rekeys(ledger, record);
        bool is_old = job->baseline
                          ? painted != NULL
                          : job->came_from_game && first->born == ledger_record(ledger, 0)->born;
        exported->is_new = exported->location != NONE && !is_old;
        exported->is_gone = exported->location == NONE && !string_equal(painted, "-");
        exported->is_rekeyed = first != record;
        exported->is_padding = painted && *painted == PADDING_MARK;
    }
}

typedef struct {
    const GameExport *job;
    Kind kind;
} OriginQuery;

static bool can_be_origin(const void *context, uint32_t location) {
    const OriginQuery *search = context;
    const GameExport *job = search->job;
    const ExportRow *exported = &job->rows[job->row_of[location]];
    return !exported->is_new && !exported->is_padding &&
           job->atlas.places[LEVEL_LOCATION][location].kind == search->kind;
}

static uint32_t location_split(const OriginQuery *search, const Record *record) {
    const GameExport *job = search->job;
    // The count bounds the walk, should a ledger's origins run in a circle.
    for (uint32_t steps = 0; record && steps < ledger_record_count(job->ledger); steps++) {
        record = record_find(job->ledger, LEVEL_LOCATION, record->facts.origin);
        const Record *heir =
            record ? record_or_null(job->ledger, ledger_final_heir(job->ledger, record->index))
                   : NULL;
        uint32_t location = heir ? atlas_find(&job->atlas, LEVEL_LOCATION, heir->key) : NONE;
        if (location != NONE && can_be_origin(search, location)) {
            return location;
        }
    }
    return NONE;
}

static void find_origins(GameExport *job) {
    const AtlasPlace *places = job->atlas.places[LEVEL_LOCATION];
    bool has_older[KIND_COUNT] = {0};
    LocationSearch nearby[KIND_COUNT] = {0};
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        has_older[places[i].kind] |= can_be_origin(&(OriginQuery){job, places[i].kind}, i);
    }
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        ExportRow *exported = &job->rows[job->row_of[i]];
        OriginQuery search = {job, places[i].kind};
        if (exported->is_new && has_older[search.kind]) {
            uint32_t origin = location_split(&search, ledger_record(job->ledger, exported->record));
            exported->is_split = origin != NONE;
            exported->origin =
                job->row_of[exported->is_split
                                ? origin
                                : location_search(&nearby[search.kind], job, places[i].center,
                                                  can_be_origin, &search)];
        }
    }
}

bool export_rows_compare(GameExport *job) {
    mark_rows(job);
    find_origins(job);
    if (job->is_importing) {
        job->imported = runmap_copy(job->arena, &job->atlas.owners);
        FOR_EACH (run, job->imported.runs) {
            run->value = job->row_of[run->value];
        }
    } else if (job->baseline) {
        RunMap colors;
        if (!read_picture_colors(job->arena, path_join(job->arena, job->kept_folder, KEPT_PICTURE),
                                 &colors, job->diags)) {
            diag_hint(job->diags, "mapc import kept this picture; restore it from git");
            return false;
        }
        job->imported = export_rows_of_colors(job, &colors, true);
    }
    return true;
}

bool export_lay_in(const GameExport *job, uint32_t row, Point point) {
    return !job->imported.runs.count || runmap_at(&job->imported, point) == row ||
           (job->replaced.runs.count && runmap_at(&job->replaced, point) == row);
}
