#include "project/protect.h"

void gate_protect(const Changes *changes, const MapFile *map, Strings paths, int threads,
                  Diagnostics *diags) {
    (void)changes, (void)map, (void)threads;
    if (paths.count) {
        diag_error(diags, "bad-usage", (Where){0}, "--protect cannot read game files yet");
    }
}
