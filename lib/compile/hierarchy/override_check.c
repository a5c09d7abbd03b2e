// Reports the overrides that the finished hierarchy does not obey.
#include "compile/hierarchy/hierarchy.h"

typedef struct {
    const Overrides *overrides;
    bool *has_held; // by record: it once lay in the province that it is to be moved to
} MoveHistory;

static void note_parent(void *context, const Effect *effect) {
    const MoveHistory *history = context;
    const Record *goal = history->overrides->moved_to[effect->record];
    history->has_held[effect->record] |=
        goal && string_equal(effect->after->facts.parent, goal->key);
}

void overrides_check(Arena *arena, const CompileInput *input, const Overrides *overrides,
                     const MatchedMap *map, Diagnostics *diags) {
    MoveHistory history = {overrides, NULL}; // found when first needed, since it replays the ledger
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
        if (!joins && !history.has_held) {
            history.has_held = NEW(arena, bool, ledger_record_count(input->ledger));
            ledger_observe(arena, input->ledger, note_parent, &history);
        }
        if (joins ? record_is_retired(subject) : history.has_held[subject->index]) {
            override_warn_stale(override, "an edit has parted the two", diags);
        } else {
            diag_error(diags, DIAG_BAD_OVERRIDE, override->where, "%s cannot be %s to %s",
                       override->key, joins ? "joined" : "moved", override->to);
            diag_hint(diags, "the two must %sbe of one kind and lie in one area",
                      joins ? "touch, " : "");
        }
    }
}
