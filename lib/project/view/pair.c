// How two builds stand to each other, and what a reviewer must know of that.
#include "project/view/steps.h"

#include "project/files/ledger_map.h"

bool view_rewind_to_fork(Arena *arena, const StoredMap *newer, ViewedBuild *older,
                         Diagnostics *diags) {
    StoredMap *map = &older->map;
    if (!map->ledger || !older->ref.commit || stored_map_follows(newer, map)) {
        return true;
    }
    const History *history = ledger_history(map->ledger);
    Indexes shared = {0}; // the latest first, since a replay takes its canvas from that
    for (uint32_t i = history->revisions.count; i-- > 0;) {
        if (stored_map_has_revision(newer, history->revisions.items[i].id)) {
            PUSH(arena, shared, i);
        }
    }
    if (!shared.count) {
        return true;
    }
    const Ledger *past =
        ledger_replay(arena, history, (Replay){shared.items, .head_count = shared.count}, diags);
    if (!past || !stored_map_of_ledger(arena, map->name, past, map, diags)) {
        return false;
    }
    map->revision = (StoredRevision){shared.count, history->revisions.items[shared.items[0]].id};
    older->ahead = history->revisions.count - shared.count;
    return true;
}

static void warn_of_lineage(const StoredMap *newer, const StoredMap *older, Diagnostics *diags) {
    Where where = {.file = newer->name};
    if (!stored_map_knows(newer).heirs) {
        diag_warning(diags, DIAG_NO_PACK, where,
                     "it has no map.pack, so heirs and origins are not known, and a dormant "
                     "key counts as retired");
    } else if (stored_map_follows(newer, older)) {
        return;
    } else if (stored_map_is_issued(newer) && stored_map_follows(older, newer)) {
        diag_warning(diags, DIAG_BUILDS_REVERSED, where,
                     "this build is older than %s, so the change is shown backwards, with no heirs",
                     older->name);
        diag_hint(diags, "name the older build after --against");
    } else {
        diag_warning(diags, DIAG_BUILDS_UNRELATED, where,
                     "its ledger does not follow from that of %s, so one key may mean two places, "
                     "and heirs may be missing",
                     older->name);
        diag_hint(diags, "build both with one ledger, or merge the two branches first");
    }
}

static void warn_of_canvas(const StoredMap *newer, const StoredMap *older, Diagnostics *diags) {
    Canvas now = newer->atlas.owners.canvas;
    Canvas was = older->atlas.owners.canvas;
    if (now.width != was.width || now.height != was.height) {
        diag_warning(diags, DIAG_CANVASES_DIFFER, (Where){.file = newer->name},
                     "the canvas went from %d x %d to %d x %d, so keys are compared, but outlines "
                     "are not",
                     was.width, was.height, now.width, now.height);
    }
}

static void warn_of_merge(const StoredMap *map, Diagnostics *diags) {
    if (map->gap_pixels) {
        diag_warning(diags, DIAG_SHAPES_UNKNOWN, (Where){.file = map->name},
                     "a merge left %lld pixel%s in no outline, so a neighbor is shown there",
                     (long long)map->gap_pixels, plural((uint64_t)map->gap_pixels));
        diag_hint(diags, "the next mapc build settles them");
    }
    if (map->parentless) {
        diag_warning(
            diags, DIAG_SHAPES_UNKNOWN, (Where){.file = map->name},
            "a merge left %u place%s with no parent, so a heir or a neighbor is shown as that",
            map->parentless, plural(map->parentless));
        diag_hint(diags, "the next mapc build settles them");
    }
}

void view_warn(const ViewedBuild *newer, const ViewedBuild *older, Diagnostics *diags) {
    warn_of_merge(&newer->map, diags);
    if (!older) {
        return;
    }
    warn_of_merge(&older->map, diags);
    warn_of_lineage(&newer->map, &older->map, diags);
    warn_of_canvas(&newer->map, &older->map, diags);
    if (older->ahead) {
        diag_warning(diags, DIAG_BUILDS_UNRELATED, (Where){.file = newer->map.name},
                     "it lacks %u revision%s of %s, so the change is shown from the last that "
                     "both have",
                     older->ahead, plural(older->ahead), older->map.name);
    }
}

Strings view_notices(Arena *arena, const ViewedBuild *newer, const ViewedBuild *older) {
    Strings notices = {0};
    Diagnostics warnings = {.arena = arena};
    view_warn(newer, older, &warnings);
    FOR_EACH (warning, warnings.list) {
        PUSH(arena, notices,
             string_format(arena, "%s: %s.", warning->where.file, warning->message));
    }
    if (newer->map.ledger || (older && older->map.ledger)) {
        PUSH(arena, notices,
             string_format(arena,
                           "Terrain, ports, data and warnings are not %s, as a ledger has none. "
                           "Of straits and rivers it has only those that were set by hand.",
                           older ? "compared" : "shown"));
    }
    return notices;
}
