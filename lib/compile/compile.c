#include "compile/compile.h"

#include "compile/atlas/atlas_build.h"
#include "compile/hierarchy/hierarchy.h"
#include "compile/invariants.h"
#include "compile/keys/outline_facts.h"

void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags) {
    PaintedMatch rows = painted_match_none(arena, surface, ledger);
    Divisions divisions = divisions_gather(arena, &rows, NULL, diags);
    claims_check(arena, ledger, &divisions, diags);
}

bool compile(Arena *arena, Arena *scratch, const CompileInput *input, Compiled *compiled,
             Diagnostics *diags) {
    uint32_t failures = diags->failures;

    progress_report(input->progress, "finding pieces", 25);
    const PaintedMatch painted = painted_match(scratch, input, diags);
    const Divisions divisions = divisions_gather(arena, &painted, &input->surface->paint, diags);
    const Pieces pieces = pieces_find(scratch, input, &painted, &divisions);
    assert_pieces(&pieces);
    const PlacedGazetteer gazetteer = gazetteer_place(scratch, input, &pieces, diags);
    const Slivers slivers = slivers_find(scratch, input, &divisions, &pieces, &gazetteer);
    const Claims claims = claims_make(arena, input->ledger, &divisions, &pieces, &slivers, diags);
    const Overrides overrides = overrides_resolve(arena, input, diags);
    quotas_check_targets(arena, input->map, &divisions, diags);
    if (diags->failures > failures) {
        return false;
    }

    progress_report(input->progress, "growing locations", 30);
    const FixedSeeds fixed = {&painted, &gazetteer, &overrides};
    const KeptGround kept = kept_ground_find(scratch, input, &pieces, &slivers, fixed);
    const Seeding seeding =
        seeds_grow(scratch, input, &divisions, &pieces, &slivers, fixed, kept, diags);
    if (!seeding.pieces) {
        return false;
    }
    assert_seeding(&pieces, &seeding);

    progress_report(input->progress, "joining the pieces", 55);
    const Locations locations =
        locations_assemble(scratch, input, &divisions, &pieces, &slivers, &gazetteer, &seeding);

    progress_report(input->progress, "building the hierarchy", 65);
    const MatchedMap map =
        hierarchy_build(scratch, input, &divisions, &claims, &overrides, &locations, diags);
    assert_matched(&map);
    overrides_check(arena, input, &overrides, &map, diags);

    progress_report(input->progress, "issuing keys", 70);
    const KeyedMap keyed = keys_issue(arena, scratch, input, &painted, &claims, &map, diags);
    const Fate *fates = fates_decide(
        scratch, input,
        (FateEvidence){&painted, &pieces, &slivers, &claims, &overrides, seeding.planted, &map});
    const Shares *shares = outline_facts_add(scratch, input, &locations, &keyed);
    *compiled = (Compiled){{input->ledger, keyed, fates, seeding.quotas, shares},
                           atlas_build(arena, &keyed, locations.neighbors, input->threads),
                           quotas_compare(arena, input->map, &divisions, &pieces, seeding.pieces)};
    assert_update(&compiled->update);
    return diags->failures == failures;
}
