#include "project/view/snapshot.h"

#include "project/files/built_map.h"
#include "project/view/draft.h"

static void copy_places(Arena *arena, MapcLevel level, Snapshot *snapshot) {
    const MapcPack *pack = snapshot->pack;
    for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
        MapcPlace place = mapc_place(pack, level, i);
        MapcPoint center = mapc_center(pack, place);
        PUSH(arena, snapshot->places[level],
             (SnapshotPlace){.key = mapc_key(pack, place),
                             .name = mapc_name(pack, place),
                             .id = mapc_id(pack, place),
                             .color = mapc_color(pack, place),
                             .kind = (Kind)mapc_kind(pack, place),
                             .parent = mapc_index(pack, mapc_parent(pack, place)),
                             .center = {center.x, center.y}});
    }
}

static RunMap copy_owners(Arena *arena, const MapcPack *pack) {
    MapcInfo info = mapc_info(pack);
    RunMap map = runmap_begin(arena, (Canvas){info.width, info.height, info.wrap}, 0, info.height,
                              (uint32_t)info.height);
    uint32_t *row = NEW_RAW(arena, uint32_t, (size_t)info.width);
    for (int32_t y = 0; y < info.height; y++) {
        mapc_decode(pack, (MapcBox){0, y, info.width, 1}, row, (size_t)info.width);
        for (int32_t start = 0, x = 1; x <= info.width; x++) {
            if (x == info.width || row[x] != row[start]) {
                runmap_add(arena, &map, start, x, row[start]);
                start = x;
            }
        }
        runmap_end_row(&map);
    }
    return map;
}

static bool read_pack(Arena *arena, const FileRef *file, Snapshot *snapshot, Diagnostics *diags) {
    snapshot->pack = built_map_pack(arena, file, diags);
    if (!snapshot->pack) {
        return false;
    }
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        copy_places(arena, level, snapshot);
    }
    snapshot->owners = copy_owners(arena, snapshot->pack);
    return true;
}

bool snapshot_read(Arena *arena, const FileRef *build, Snapshot *snapshot, Diagnostics *diags) {
    *snapshot = (Snapshot){.name = build->name};
    if (build->exists && !build->is_folder) {
        uint32_t failures = diags->failures;
        read_pack(arena, build, snapshot, diags);
        if (diags->failures > failures && diag_find(diags, "bad-pack")) {
            diag_hint(diags, "name the output folder of mapc build, or the map.pack in it");
        }
        return diags->failures == failures;
    }
    FileRef pack;
    FileRef hierarchy;
    if (!file_ref_inside(arena, build, "map.pack", &pack, diags) ||
        !file_ref_inside(arena, build, "hierarchy.json", &hierarchy, diags)) {
        return false;
    }
    if (pack.exists) {
        return read_pack(arena, &pack, snapshot, diags);
    }
    if (hierarchy.exists && !build->revision) {
        return draft_read(arena, build, snapshot, diags);
    }
    diag_error(diags, "no-build", (Where){.file = build->name},
               build->exists ? "this folder has no map.pack" : "there is no such folder or pack");
    diag_hint(diags, "run mapc build, and name its output folder");
    return false;
}
