// Foretells the next build from one that has changed the ledger. The map will be the same, but the
// stages that come before the edits will then see the new ledger, and may warn of other things.
#include "project/build/idle_build.h"

#include "base/table.h"

typedef enum { WARNING_STAYS, WARNING_GOES, WARNING_IN_DOUBT } Outlook;

static bool has_edits(const FinishedBuild *build) {
    return build->result->edits.events.size > 0;
}

// The sources will be read as they were, but no line of the edits file will be due.
static Outlook outlook_of_reading(const FinishedBuild *build, const Diagnostic *warning) {
    if (warning->id == DIAG_DOUBTFUL_EDIT) {
        return WARNING_GOES;
    }
    bool is_of_edits = string_equal(warning->where.file, build->loaded->map.edits);
    return is_of_edits && has_edits(build) ? WARNING_IN_DOUBT : WARNING_STAYS;
}

// Whether it is new, or differs in any way.
static bool has_changed(const FinishedBuild *build, const Record *record) {
    const Record *old = record_twin(build->loaded->ledger, record);
    return !old || facts_differing(&old->facts, &record->facts);
}

// Ground that is held is no sliver, so an edit that covers a tiny water takes it off their count.
// A row that has the center of an older location is none of those.
static bool may_hold_tiny_water(Arena *arena, const FinishedBuild *build) {
    const Surface *surface = &build->loaded->surface;
    const Atlas *atlas = &build->result->atlas;
    const Ledger *ledger = build->result->changes.ledger;
    bool *is_newly_held = NEW(arena, bool, atlas->counts[LEVEL_LOCATION]);
    bool *has_location = NEW(arena, bool, surface->rows.count);
    FOR_RECORDS (record, ledger) {
        if (!record_is_live_location(record)) {
            continue;
        }
        const Record *old = record_twin(build->loaded->ledger, record);
        if (old && point_equal(old->facts.center, record->facts.center)) {
            has_location[paint_row(runmap_at(&surface->paint, record->facts.center))] = true;
        }
        if (record->facts.held.count && has_changed(build, record)) {
            is_newly_held[atlas_find(atlas, LEVEL_LOCATION, record->key)] = true;
        }
    }
    for (int32_t y = 0; y < atlas->owners.bottom; y++) {
        FOR_OVERLAPS(at, &atlas->owners, &surface->paint, y) {
            if (is_newly_held[at.a->value] && !kind_is_ground(paint_kind(at.b->value)) &&
                !has_location[paint_row(at.b->value)]) {
                return true;
            }
        }
    }
    return false;
}

static Outlook outlook_of_compiling(Arena *arena, const FinishedBuild *build, DiagId id) {
    switch (id) {
    // These are found on the finished map, with the new ledger.
    case DIAG_BAD_DATA:
    case DIAG_CUT_OFF_SEA:
    case DIAG_OUTSIZED_LOCATION:
    case DIAG_SCATTERED_AREA:
    case DIAG_STALE_DATA:
    case DIAG_STALE_LINK:
    case DIAG_STALE_STRAIT:
    case DIAG_STRAY_PART:
    case DIAG_UNREACHABLE_LAND:
    // These tell of what got no record.
    case DIAG_LANDMARK_AT_SEA:
    case DIAG_TOWN_ON_IMPASSABLE:
    case DIAG_UNPAINTED_AREA:
        return WARNING_STAYS;
    case DIAG_TINY_WATER:
        return has_edits(build) && may_hold_tiny_water(arena, build) ? WARNING_IN_DOUBT
                                                                     : WARNING_STAYS;
    case DIAG_NOTHING_MATCHES: // an edit may have issued the key
        return has_edits(build) ? WARNING_IN_DOUBT : WARNING_STAYS;
    // These tell of a change that the ledger records.
    case DIAG_CANVAS_CHANGED:
    case DIAG_COUNT_TOO_HIGH:
    case DIAG_COUNT_TOO_LOW:
    case DIAG_PROJECTION_CHANGED:
    case DIAG_PROVINCES_KEPT:
    case DIAG_SOFT_EDGES:
    case DIAG_STALE_EDIT:
        return WARNING_GOES;
    default:
        return WARNING_IN_DOUBT;
    }
}

// A count that is not recorded is planned again, and may be missed.
static bool are_goals_recorded(const BuildResult *result) {
    bool are_recorded = true;
    FOR_EACH (goal, result->goals) {
        const Quota *quota = ledger_quota(result->changes.ledger, goal->subject);
        are_recorded &= quota && quota->count == goal->wanted;
    }
    return are_recorded;
}

// It lies in its own location, and no edit has brought that into another area.
static bool is_pin_at_home(const FinishedBuild *build, const GazetteerEntry *pin) {
    const Ledger *before = build->loaded->ledger;
    const Ledger *after = build->result->changes.ledger;
    const Atlas *atlas = &build->result->atlas;
    const Record *record = record_rekeyed_to(after, record_find(after, LEVEL_LOCATION, pin->key));
    const char *owner = atlas->places[LEVEL_LOCATION][runmap_at(&atlas->owners, pin->point)].key;
    if (!record || !string_equal(record->key, owner)) {
        return false;
    }
    const Record *old = record_rekeyed_to(before, record_find(before, LEVEL_LOCATION, pin->key));
    return !has_edits(build) ||
           (old && string_equal(record_ancestor(before, old, LEVEL_AREA)->facts.name,
                                record_ancestor(after, record, LEVEL_AREA)->facts.name));
}

// A pin is judged by its record. An important town that stands on no land goes to the location of
// its name, which an edit may have changed.
static bool is_gazetteer_settled(Arena *arena, const FinishedBuild *build) {
    const Surface *surface = &build->loaded->surface;
    Table landless = {.arena = arena};
    FOR_EACH (entry, surface->gazetteer) {
        if (entry->key && !is_pin_at_home(build, entry)) {
            return false;
        }
        if (has_edits(build) && entry->important && entry->name &&
            paint_kind(runmap_at(&surface->paint, entry->point)) != KIND_LAND) {
            table_claim(&landless, slice_of(entry->name));
        }
    }
    FOR_RECORDS (record, build->result->changes.ledger) {
        if (landless.count && record->level == LEVEL_LOCATION && record->facts.name &&
            table_get(&landless, slice_of(record->facts.name)) != NONE &&
            has_changed(build, record)) {
            return false;
        }
    }
    return true;
}

static bool foretell_warnings(Arena *arena, const FinishedBuild *build, Diagnostics *next) {
    // Any change may make an override stale, and the place of a `set` line depends on what is due.
    if (build->loaded->map.overrides.count || build->result->edits.sets_values ||
        !are_goals_recorded(build->result) || !is_gazetteer_settled(arena, build)) {
        return false;
    }
    for (uint32_t i = 0; i < build->diags->list.count; i++) {
        const Diagnostic *warning = &build->diags->list.items[i];
        Outlook outlook = i < build->load_warnings
                              ? outlook_of_reading(build, warning)
                              : outlook_of_compiling(arena, build, warning->id);
        if (outlook == WARNING_IN_DOUBT) {
            return false;
        }
        if (outlook == WARNING_STAYS) {
            PUSH(arena, next->list, *warning);
        }
    }
    return true;
}

bool idle_build_after(Arena *arena, const FinishedBuild *build, IdleBuild *idle) {
    const BuildResult *result = build->result;
    *idle = (IdleBuild){.result = {.goals = result->goals, .revision = result->revision},
                        .diags = {.arena = arena}};
    idle->result.changes.knows_shapes = result->changes.knows_shapes;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        idle->result.changes.levels[level].live = result->changes.levels[level].live;
    }
    if (result->changes_ledger || build->options->edit.count || build->options->redraw.count) {
        return foretell_warnings(arena, build, &idle->diags);
    }
    idle->result.edits.list = result->edits.list;
    idle->diags.list = build->diags->list;
    return true;
}
