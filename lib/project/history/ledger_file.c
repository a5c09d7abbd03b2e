#include "project/history/ledger_file.h"

#include "os/file.h"
#include "project/files/file_ref.h"
#include "source/settings/map_file.h"

static const char DEFAULT_MAP[] = "map.json";

const Ledger *ledger_file_read(Arena *arena, const char *name, Diagnostics *diags) {
    MapFile map = map_file_defaults();
    if (!name && file_exists(DEFAULT_MAP) && !map_file_read(arena, DEFAULT_MAP, &map, diags)) {
        return NULL;
    }
    FileRef ref;
    Slice text;
    bool found = file_ref_find(arena, name ? name : map.ledger, &ref, diags) &&
                 file_ref_read(arena, &ref, &text, diags);
    return found ? ledger_read(arena, ref.name, text, diags) : NULL;
}
