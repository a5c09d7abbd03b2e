#include "project/history/ledger_file.h"

#include "base/file.h"
#include "project/history/git.h"
#include "source/map_file.h"

static const char DEFAULT_MAP[] = "map.json";

bool ledger_file_read(Arena *arena, const char *name, Ledger *ledger, Diagnostics *diags) {
    MapFile map = map_file_defaults();
    if (!name && file_exists(DEFAULT_MAP) && !map_file_read(arena, DEFAULT_MAP, &map, diags)) {
        return false;
    }
    Edition edition;
    Slice text;
    return edition_find(arena, name ? name : map.ledger, &edition, diags) &&
           edition_read(arena, &edition, &text, diags) &&
           ledger_read(arena, edition.name, text, ledger, diags);
}
