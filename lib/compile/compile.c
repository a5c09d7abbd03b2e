#include "compile/compile.h"

#include "compile/catalog.h"
#include "compile/claims.h"
#include "compile/hierarchy.h"
#include "compile/origins.h"
#include "compile/seeding.h"
#include "compile/slivers.h"

void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags) {
    Divisions divisions = divisions_gather(arena, surface, false, diags);
    claims_make(arena, ledger, NULL, &divisions, diags);
}

bool compile(Arena *arena, const Brief *brief, Compiled *compiled, Diagnostics *diags) {
    const Ledger *ledger = brief->ledger;
    uint32_t failures = diags->failures;
    Survey *survey = &compiled->survey;
    *survey = (Survey){.frame = ledger->frame, .fates = NEW(arena, Fate, ledger->records.count)};

    progress_report(brief->progress, "finding pieces", 25);
    Divisions divisions = divisions_gather(arena, brief->surface, true, diags);
    Pieces pieces = pieces_find(arena, brief, &divisions);
    slivers_promote(arena, ledger, &divisions, &pieces);
    claims_make(arena, ledger, &pieces, &divisions, diags);
    claims_hold_absent(arena, &pieces, &divisions, survey, diags);
    Overrides overrides = overrides_resolve(arena, brief, diags);
    quotas_check_targets(arena, brief->map, &divisions, diags);
    if (diags->failures > failures) {
        return false;
    }

    progress_report(brief->progress, "growing locations", 30);
    const Plot *plots = seeding_run(arena, brief, &divisions, &pieces, &overrides, survey, diags);
    compiled->goals = quotas_compare(arena, brief, &divisions, &pieces, plots);
    Locations locations = locations_assemble(arena, brief, &divisions, &pieces, plots, survey);
    origins_estimate(arena, ledger, &locations, survey);

    progress_report(brief->progress, "building the hierarchy", 65);
    hierarchy_build(arena, brief, &divisions, &overrides, &pieces, &locations, survey, diags);
    overrides_verify(brief, &overrides, survey, diags);
    survey_issue(arena, ledger, survey);
    compiled->atlas = catalog_survey(arena, survey, locations.neighbors);
    return diags->failures == failures;
}
