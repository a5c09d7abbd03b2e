// Keys that both sides issued: mostly for the same ground, or from the same name.
#include "ledger/join.h"

static bool is_twin(const Versions *versions) {
    return !versions->base && versions->sides[SIDE_OURS] && versions->sides[SIDE_THEIRS];
}

// Marks each group to which both sides gave one and the same older member.
static bool *find_shared_members(const Join *join) {
    bool *shares = NEW(join->arena, bool, join->versions.count);
    FOR_EACH (member, join->versions) {
        const Record *ours = member->sides[SIDE_OURS];
        const Record *theirs = member->sides[SIDE_THEIRS];
        if (member->base && ours->facts.parent &&
            string_equal(ours->facts.parent, theirs->facts.parent)) {
            shares[ledger_find(join->joined, ours->level + 1, ours->facts.parent)] = true;
        }
    }
    return shares;
}

// SIDE_COUNT if none was picked.
static Side picked_side(Picks picks, const Record *record) {
    Side side = SIDE_COUNT;
    FOR_EACH (pick, picks) {
        if (pick->level == record->level && string_equal(pick->key, record->key)) {
            return pick->side;
        }
        side = pick->key ? side : pick->side;
    }
    return side;
}

// Turns what one side says of `old` to the record that stands for that place from now on.
static void redirect(Ledger *side, const Record *old, const char *successor) {
    bool lives_on = record_is_live(old);
    FOR_EACH (record, side->records) {
        Facts *facts = &record->facts;
        if (record->level == old->level && string_equal(facts->heir, old->key)) {
            facts->heir = successor;
        }
        if (record->level == old->level && string_equal(facts->origin, old->key)) {
            facts->origin = lives_on ? successor : NULL;
        }
        if (lives_on && record->level + 1 == old->level && string_equal(facts->parent, old->key)) {
            facts->parent = successor;
        }
    }
}

// Gives a live place a key of its own, and returns that.
static const char *rekey(Join *join, Side side, const Record *old) {
    Arena *arena = join->arena;
    Record *record = arena_copy(arena, old, 1, sizeof *old);
    Facts *facts = &record->facts;
    record->key = issue_key(&join->issuer, old->level, old->key, facts->kind, old->birthplace);
    facts->id = issue_id(&join->issuer, old->level);
    facts->color = facts->color ? issue_color(&join->issuer, facts->kind, old->birthplace) : 0;
    // Its name no longer gives its key.
    facts->match = facts->match == MATCH_NAME ? MATCH_CENTER : facts->match;
    record->index = join->joined->records.count;
    Versions versions = {0};
    versions.sides[side] = record;
    PUSH(arena, join->versions, versions);
    table_add(&join->joined->by_key[old->level], slice_of(record->key),
              join->joined->records.count);
    PUSH(arena, join->joined->records, *record);
    PUSH(arena, join->merged->rulings[RULING_REKEYED],
         (Ruling){old->level, old->key, record->key, old->facts, *facts, side});
    return record->key;
}

static void award(Join *join, uint32_t index, Side side) {
    Record *winner = join->versions.items[index].sides[side];
    Record *loser = join->versions.items[index].sides[!side];
    if (record_is_retired(loser) && !record_is_retired(winner)) {
        // Nothing retired comes back, so the key can only lead to the winner, as to its heir.
        const char *heir = record_is_live(winner) ? rekey(join, side, winner) : NULL;
        redirect(join->sides[side], winner, heir);
        winner->facts.reason = "merged";
        winner->facts.heir = heir;
    }
    redirect(join->sides[!side], loser,
             record_is_live(loser) ? rekey(join, !side, loser) : loser->facts.heir);
    Record *ours = side == SIDE_OURS ? winner : loser;
    Record *kept = arena_copy(join->arena, winner, 1, sizeof *winner);
    facts_copy(&kept->facts, &ours->facts, FACT(ID) | FACT(COLOR));
    *winner = *loser = *kept;
}

static void dispute(Join *join, const Record *ours, const Record *theirs) {
    const char *level = LEVEL_NAMES[ours->level];
    diag_gate(join->diags, DIAG_DISPUTED_KEY, (Where){.file = join->joined->history.path},
              "both sides issued the %s key %s: ours for %s at %d,%d, and theirs for %s at %d,%d",
              level, ours->key, KIND_NAMES[ours->facts.kind], ours->facts.center.x,
              ours->facts.center.y, KIND_NAMES[theirs->facts.kind], theirs->facts.center.x,
              theirs->facts.center.y);
    diag_hint(join->diags,
              "say which place keeps it, with --pick %s/%s=ours or =theirs; the other gets a new "
              "key",
              level, ours->key);
}

bool join_twins(Join *join, Picks picks) {
    const bool *shares = find_shared_members(join);
    uint32_t count = join->versions.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_twin(&join->versions.items[i])) {
            continue;
        }
        const Record *ours = join->versions.items[i].sides[SIDE_OURS];
        const Record *theirs = join->versions.items[i].sides[SIDE_THEIRS];
        Ruling ruling = {ours->level, ours->key, .first = ours->facts, .second = theirs->facts};
        Side side = picked_side(picks, ours);
        if (shares[i] || records_coincide(ours, theirs, join->joined->frame.canvas)) {
            PUSH(join->arena, join->merged->rulings[RULING_SHARED], ruling);
        } else if (side == SIDE_COUNT) {
            PUSH(join->arena, join->merged->rulings[RULING_DISPUTED], ruling);
            dispute(join, ours, theirs);
        } else {
            award(join, i, side);
        }
    }
    return join->merged->rulings[RULING_DISPUTED].count == 0;
}
