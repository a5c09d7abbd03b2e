#include "project/view/draft.h"

#include "project/files/built_map.h"
#include "source/pictures/picture.h"

typedef struct {
    Arena *arena;
    Table locations; // by color
    RunMap owners;
    bool has_stray;
    Point stray; // the first pixel whose color is no location's
} Tracing;

static bool refuse(Diagnostics *diags, const char *file, const char *fault) {
    diag_error(diags, "bad-draft", (Where){.file = file}, "%s", fault);
    diag_hint(diags, "run mapc build to write the folder again");
    return false;
}

static bool copy_places(Arena *arena, const Ledger *ledger, Snapshot *snapshot,
                        Diagnostics *diags) {
    uint32_t *indexes = NEW_RAW(arena, uint32_t, ledger->records.count);
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        const Record *record = &ledger->records.items[i];
        const Facts *facts = &record->facts;
        indexes[i] = snapshot->places[record->level].count;
        PUSH(arena, snapshot->places[record->level],
             (SnapshotPlace){record->key, facts->name ? facts->name : "", facts->id, facts->color,
                             facts->kind, NONE, facts->center});
    }
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        const Record *record = &ledger->records.items[i];
        Level above = record->level + 1;
        uint32_t parent = ledger_find(ledger, above, record->facts.parent);
        if (parent != NONE) {
            snapshot->places[record->level].items[indexes[i]].parent = indexes[parent];
        } else if (above < LEVEL_COUNT && snapshot->places[above].count) {
            return refuse(diags, path_join(arena, snapshot->name, "hierarchy.json"),
                          string_format(arena, "the parent of the %s %s is not listed",
                                        LEVEL_NAMES[record->level], record->key));
        }
    }
    return true;
}

static void trace_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    Tracing *tracing = context;
    for (const Run *run = runs; run < runs + count; run++) {
        uint32_t location = table_get_number(&tracing->locations, run->value & PIXEL_RGB);
        if (location == NONE && !tracing->has_stray) {
            tracing->has_stray = true;
            tracing->stray = (Point){run->x0, y};
        }
        runmap_add(tracing->arena, &tracing->owners, run->x0, run->x1, location);
    }
    runmap_end_row(&tracing->owners);
}

static bool trace_owners(Arena *arena, const char *path, Canvas canvas, Snapshot *snapshot,
                         Diagnostics *diags) {
    Picture picture;
    if (!picture_open(arena, path, (Where){0}, &picture, diags)) {
        return false;
    }
    if (picture.width != canvas.width || picture.height != canvas.height) {
        return refuse(diags, path, "its size is not the one in hierarchy.json");
    }
    Tracing tracing = {arena,
                       {.arena = arena},
                       .owners =
                           runmap_begin(arena, canvas, 0, canvas.height, (uint32_t)canvas.height)};
    for (uint32_t i = 0; i < snapshot->places[LEVEL_LOCATION].count; i++) {
        table_add_number(&tracing.locations, snapshot->places[LEVEL_LOCATION].items[i].color, i);
    }
    if (!picture_decode(arena, &picture, trace_row, &tracing, diags)) {
        return false;
    }
    if (tracing.has_stray) {
        return refuse(diags, path,
                      string_format(arena, "no location in hierarchy.json has the color at %d,%d",
                                    tracing.stray.x, tracing.stray.y));
    }
    snapshot->owners = tracing.owners;
    return true;
}

bool draft_read(Arena *arena, const FileRef *folder, Snapshot *snapshot, Diagnostics *diags) {
    BuiltMap map;
    return built_map_read(arena, folder, &map, diags) &&
           copy_places(arena, &map.ledger, snapshot, diags) &&
           trace_owners(arena, path_join(arena, folder->path, "locations.png"),
                        map.ledger.frame.canvas, snapshot, diags);
}
