// Reports the overrides that the finished hierarchy does not obey.
#include "compile/hierarchy/hierarchy.h"

void overrides_check(const CompileInput *input, const Overrides *overrides, const MatchedMap *map,
                     Diagnostics *diags) {
    FOR_EACH (override, input->map->overrides) {
        const Record *subject = input_place(input, LEVEL_LOCATION, override->key);
        bool joins = override->type == OVERRIDE_JOIN;
        const Record *goal = (joins ? overrides->joined_to : overrides->moved_to)[subject->index];
        uint32_t holder =
            joins ? matched_at(map, subject->facts.center, LEVEL_LOCATION)
                  : matched_ancestor(map, map->place_of[subject->index], LEVEL_PROVINCE);
        if (!goal || (holder != NONE && holder == map->place_of[goal->index])) {
            continue;
        }
        if (joins ? record_is_retired(subject) : overrides->has_held[subject->index]) {
            override_warn_stale(override, "an edit has parted the two", diags);
        } else {
            diag_error(diags, DIAG_BAD_OVERRIDE, override->where, "%s cannot be %s to %s",
                       override->key, joins ? "joined" : "moved", override->to);
            diag_at(diags, subject->facts.center);
            diag_hint(diags, "the two must %sbe of one kind and lie in one area",
                      joins ? "touch, " : "");
        }
    }
}
