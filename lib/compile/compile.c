#include "compile/compile.h"

#include "compile/catalog.h"
#include "compile/levels/hierarchy.h"
#include "compile/origins.h"
#include "compile/pieces/archipelago.h"
#include "compile/pieces/claims.h"
#include "compile/pieces/slivers.h"
#include "compile/pieces/wastes.h"
#include "compile/seeds/seeding.h"

void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags) {
    Divisions divisions = divisions_gather(arena, surface, false, diags);
    claims_make(arena, ledger, NULL, &divisions, diags);
}

// Keeps the issuer off the colors, ids and keys in a table of painted locations.
static void reserve_painted(Arena *arena, const Surface *surface, Survey *survey) {
    for (uint32_t i = 0; i < surface->rows.count; i++) {
        const SourceRow *row = &surface->rows.items[i];
        if (row->is_location) {
            PUSH(arena, survey->painted_colors, row->color);
            survey->last_painted_id = MAX(survey->last_painted_id, row->id);
        }
        if (row->key[LEVEL_LOCATION]) {
            PUSH(arena, survey->reserved, (Reservation){LEVEL_LOCATION, row->key[LEVEL_LOCATION]});
        }
    }
}

bool compile(Arena *arena, Arena *scratch, const Brief *brief, Compiled *compiled,
             Diagnostics *diags) {
    const Ledger *ledger = brief->ledger;
    uint32_t failures = diags->failures;
    Survey *survey = &compiled->survey;
    *survey =
        (Survey){.frame = ledger->frame, .fates = NEW(arena, Fate, ledger_record_count(ledger))};

    progress_report(brief->progress, "finding pieces", 25);
    Roster roster = roster_match(scratch, brief, survey->fates, diags);
    Divisions divisions = divisions_gather(arena, &roster.surface, true, diags);
    Pieces pieces = pieces_find(scratch, brief, &roster, &divisions);
    wastes_adopt(scratch, &pieces, &divisions);
    const bool *is_home = slivers_find_homes(scratch, brief, &pieces);
    archipelago_gather(scratch, brief, is_home, &pieces);
    Sights sights = sights_place(scratch, brief, &roster, &pieces, diags);
    slivers_promote(scratch, brief, &divisions, is_home, &pieces);
    claims_make(arena, ledger, &pieces, &divisions, diags);
    claims_hold_absent(arena, &pieces, &divisions, survey, diags);
    Overrides overrides = overrides_resolve(arena, brief, diags);
    quotas_check_targets(arena, brief->map, &divisions, diags);
    if (diags->failures > failures) {
        return false;
    }

    progress_report(brief->progress, "growing locations", 30);
    Settlers settlers = {&roster, &overrides, sights};
    const Plot *plots = seeding_run(scratch, brief, &divisions, &pieces, &settlers, survey, diags);
    if (!plots) {
        return false;
    }
    compiled->goals = quotas_compare(arena, brief, &divisions, &pieces, plots);
    progress_report(brief->progress, "joining the pieces", 55);
    Locations locations = locations_assemble(scratch, brief, &divisions, &pieces, plots, survey);
    sights_name(arena, brief, sights, survey);
    origins_estimate(scratch, ledger, &locations, survey);

    progress_report(brief->progress, "building the hierarchy", 65);
    hierarchy_build(arena, brief, &divisions, &overrides, &pieces, &locations, survey, diags);
    overrides_verify(scratch, brief, &overrides, survey, diags);
    progress_report(brief->progress, "issuing keys", 70);
    reserve_painted(arena, &roster.surface, survey);
    survey_issue(arena, ledger, survey);
    roster_check_colors(scratch, &roster, survey, diags);
    compiled->atlas = catalog_survey(arena, survey, locations.neighbors, brief->threads);
    return diags->failures == failures;
}
