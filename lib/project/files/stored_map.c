#include "project/files/stored_map.h"

#include "base/table.h"
#include "project/files/hierarchy_read.h"
#include "project/files/ledger_map.h"
#include "project/files/output_files.h"
#include "source/pictures/picture.h"

static void close_pack(void *pack) {
    mapc_close(pack);
}

static void hint_at_build(Diagnostics *diags) {
    diag_hint(diags, "name the output folder of mapc build, the map.pack in it, or a ledger");
}

static bool read_file_of_map(Arena *arena, const FileRef *build, const FileRef *file,
                             bool wants_pixels, StoredMap *map, Diagnostics *diags) {
    Slice bytes;
    MapcError error;
    if (!file_ref_read(arena, file, &bytes, diags)) {
        return false;
    }
    if (file == build && slice_starts_with(slice_without_bom(bytes), "{")) {
        const Ledger *ledger = ledger_read(arena, file->name, bytes, diags);
        if (!ledger && diag_find(diags, DIAG_NOT_A_LEDGER)) {
            hint_at_build(diags); // it is likely the map file
        }
        return ledger && stored_map_of_ledger(arena, file->name, ledger, map, diags);
    }
    MapcPack *pack = mapc_open_memory(bytes.bytes, bytes.size, NULL, &error);
    if (pack) {
        arena_defer(arena, close_pack, pack);
        *map = unpack(arena, build->name, pack, wants_pixels);
    } else if (error.status == MAPC_ERROR_MEMORY) {
        arena_fail(arena);
    } else {
        diag_error(diags, DIAG_BAD_PACK, (Where){.file = file->name}, "%s", error.message);
        if (file == build) {
            hint_at_build(diags);
        }
    }
    return pack != NULL;
}

typedef struct {
    Arena *arena;
    Table by_color;
    RunMap *owners;
    const char *fault;
} OwnerReader;

static void read_owner_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    OwnerReader *reader = context;
    for (const Run *run = runs; run < runs + count; run++) {
        uint32_t location = table_get_number(&reader->by_color, run->value & PIXEL_RGB);
        if (location == NONE && !reader->fault) {
            reader->fault = string_format(
                reader->arena, "no location in hierarchy.json has the color at %d,%d", run->x0, y);
        }
        runmap_add(reader->arena, reader->owners, run->x0, run->x1, location);
    }
    runmap_end_row(reader->owners);
}

static bool read_owners(Arena *arena, const char *path, Atlas *atlas, Diagnostics *diags) {
    Canvas canvas = atlas->owners.canvas;
    Picture picture;
    if (!picture_open(arena, path, (Where){0}, &picture, diags)) {
        return false;
    }
    if (picture.width != canvas.width || picture.height != canvas.height) {
        return report_mismatch(diags, path, "its size is not the one in hierarchy.json");
    }
    atlas->owners = runmap_begin(arena, canvas, 0, canvas.height, (uint32_t)canvas.height);
    OwnerReader reader = {arena, {.arena = arena}, .owners = &atlas->owners};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        table_add_number(&reader.by_color, atlas->places[LEVEL_LOCATION][i].color, i);
    }
    return picture_decode(arena, &picture, read_owner_row, &reader, diags) &&
           (!reader.fault || report_mismatch(diags, path, reader.fault));
}

bool stored_map_read(Arena *arena, const FileRef *build, bool wants_pixels, StoredMap *map,
                     Diagnostics *diags) {
    if (build->exists && !build->is_folder) {
        return read_file_of_map(arena, build, build, wants_pixels, map, diags);
    }
    FileRef pack;
    FileRef hierarchy;
    if (!file_ref_inside(arena, build, OUTPUT_NAMES[OUTPUT_PACK], &pack, diags) ||
        !file_ref_inside(arena, build, OUTPUT_NAMES[OUTPUT_HIERARCHY], &hierarchy, diags)) {
        return false;
    }
    if (pack.exists) {
        return read_file_of_map(arena, build, &pack, wants_pixels, map, diags);
    }
    // Pictures are read from disk only.
    if (wants_pixels && (!hierarchy.exists || build->revision)) {
        diag_error(diags, DIAG_NO_BUILD, (Where){.file = build->name},
                   build->exists ? "this folder has no map.pack"
                                 : "there is no such folder, pack or ledger");
        diag_hint(diags, "run mapc build, and name its output folder");
        return false;
    }
    *map = (StoredMap){.name = build->name};
    return hierarchy_read(arena, &hierarchy, map, diags) &&
           (!wants_pixels ||
            read_owners(arena, path_join(arena, build->path, OUTPUT_NAMES[OUTPUT_LOCATIONS]),
                        &map->atlas, diags));
}
