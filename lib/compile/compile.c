#include "compile/compile.h"

#include "compile/atlas/atlas_build.h"
#include "compile/divisions/unpainted_features.h"
#include "compile/edits/edits.h"
#include "compile/hierarchy/hierarchy.h"
#include "compile/invariants.h"
#include "compile/keys/outline_facts.h"
#include "compile/keys/shown_names.h"
#include "compile/lagoons/lagoons.h"

void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags) {
    PaintedMatch rows = painted_match_none(arena, surface, ledger);
    Divisions divisions = divisions_gather(arena, &rows, NULL, diags);
    claims_check(arena, ledger, &divisions, diags);
}

static bool changes_locations(const Ledger *ledger, const MatchedMap *map) {
    uint32_t kept = 0;
    FOR_RECORDS (record, ledger) {
        if (record_is_live_location(record) && map->place_of[record->index] == NONE) {
            return true;
        }
        kept += record_is_live_location(record);
    }
    return kept != map->counts[LEVEL_LOCATION];
}

bool compile(Arena *arena, Arena *scratch, const CompileInput *input, Compiled *compiled,
             Diagnostics *diags) {
    uint32_t failures = diags->failures;
    input = lagoons_keep(scratch, input);

    progress_report(input->progress, "finding pieces", 25);
    const PaintedMatch painted = painted_match(scratch, input, diags);
    Divisions divisions = divisions_gather(arena, &painted, &input->surface->paint, diags);
    const SmallAreas small = small_areas_join(scratch, input, &painted, &divisions);
    const Pieces pieces = pieces_find(scratch, input, &painted, &divisions);
    assert_pieces(&pieces);
    const Overrides overrides = overrides_resolve(arena, input, diags);
    const HeldGround held = held_ground_find(scratch, input, &pieces, &overrides, diags);
    const PlacedGazetteer gazetteer = gazetteer_place(scratch, input, &pieces, &held, diags);
    const Slivers slivers =
        slivers_find(scratch, input, &divisions, &pieces, &held, &gazetteer, small.scraps);
    const Claims claims = claims_make(arena, input, &divisions, &small, &pieces, &slivers, diags);
    unpainted_features_warn(scratch, input, &divisions, diags);
    targets_check(scratch, input, &divisions, &pieces, diags);
    if (diags->failures > failures) {
        return false;
    }

    progress_report(input->progress, "growing locations", 30);
    const FixedSeeds fixed = {&painted, &gazetteer, &overrides, &held};
    const KeptGround kept = kept_ground_find(scratch, input, &pieces, &slivers, fixed);
    const Seeding seeding =
        seeds_grow(scratch, input, &divisions, &pieces, &slivers, fixed, kept, diags);
    if (!seeding.pieces) {
        return false;
    }
    assert_seeding(&pieces, &seeding);

    progress_report(input->progress, "joining the pieces", 55);
    Locations locations =
        locations_assemble(scratch, input, &divisions, &pieces, &slivers, fixed, &seeding);

    progress_report(input->progress, "building the hierarchy", 65);
    const MatchedMap map = hierarchy_build(scratch, input, &divisions, &pieces, &claims, &overrides,
                                           &locations, diags);
    overrides_check(input, &overrides, &map, diags);

    progress_report(input->progress, "issuing keys", 70);
    KeyedMap keyed = keys_issue(arena, scratch, input, &painted, &claims, &map, diags);
    bool has_source_changes = input->edits.count && changes_locations(input->ledger, &map);
    EditOutcome edited = {0};
    if (diags->failures > failures ||
        !edits_apply(arena, scratch, (EditSources){input, &pieces, &gazetteer, &claims}, &locations,
                     &keyed, &edited, diags)) {
        return false;
    }
    assert_matched(&keyed.map);
    shown_names_add(scratch, input, &keyed);
    const Fate *fates = fates_decide(
        scratch, input,
        (FateEvidence){&painted, &pieces, &slivers, &claims, &overrides, seeding.planted, &keyed});
    const Shares *shares = outline_facts_add(scratch, input, &locations, &keyed);
    const Atlas atlas = atlas_build(arena, &keyed, locations.neighbors, input->threads);
    Quotas quotas = seeding.quotas;
    FOR_VALUES (quota, small.quotas) {
        PUSH(scratch, quotas, quota);
    }
    *compiled = (Compiled){{input->ledger, keyed, fates, quotas, shares, edited.links},
                           atlas,
                           quotas_goals(arena, input, &divisions, &pieces, &atlas),
                           has_source_changes,
                           edited.reports};
    assert_update(&compiled->update);
    return diags->failures == failures;
}
