// Keys that both sides issued: mostly for the same ground, or from the same name.
#include "ledger/join.h"
#include "ledger/slug.h"

static bool is_twin(const Versions *versions) {
    return !versions->base && versions->sides[SIDE_OURS] && versions->sides[SIDE_THEIRS];
}

// Marks each group to which both sides gave one and the same older member.
static bool *find_shared_members(const Join *join) {
    bool *shares = NEW(join->arena, bool, join->versions.count);
    FOR_EACH (member, join->versions) {
        const Record *ours = member->sides[SIDE_OURS];
        const Record *theirs = member->sides[SIDE_THEIRS];
        if (member->base && theirs && ours->facts.parent &&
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

// What becomes of a place whose key goes to another.
typedef struct {
    bool displaced;
    const char *new_key; // NULL unless it is live
} Displacement;

// A dispute that a pick has settled.
typedef struct {
    uint32_t record;
    Side winner;
} Award;

typedef struct {
    Join *join;
    Displacement *fates[SIDE_COUNT]; // by that side's record
    VEC(Award) awards;
} Awards;

// Gives a live place a key of its own, and returns that.
static const char *rekey(Join *join, Side side, const Record *old) {
    Record *record = arena_copy(join->arena, old, 1, sizeof *old);
    Facts *facts = &record->facts;
    record->key = issue_key(&join->issuer, old->level, old->key, facts->kind, old->birthplace);
    facts->id = issue_id(&join->issuer, old->level);
    facts->color = facts->color ? issue_color(&join->issuer, facts->kind, old->birthplace) : 0;
    // Its name no longer gives its key.
    facts->match = facts->match == MATCH_NAME ? MATCH_CENTER : facts->match;
    // An invented name is the other place's too, so the next build invents another.
    if (facts->invented && string_equal(slug_of(join->arena, facts->invented), old->key)) {
        facts->invented = NULL;
    }
    Versions versions = {0};
    versions.sides[side] = record;
    join_add(join, *record, versions);
    PUSH(join->arena, join->merged->rulings[RULING_REKEYED],
         (Ruling){old->level, old->key, record->key, old->facts, *facts, side});
    return record->key;
}

static void displace(Awards *awards, Side side, const Record *record) {
    awards->fates[side][record->index] =
        (Displacement){true, record_is_live(record) ? rekey(awards->join, side, record) : NULL};
}

static void award(Awards *awards, uint32_t index, Side side) {
    const Record *winner = awards->join->versions.items[index].sides[side];
    const Record *loser = awards->join->versions.items[index].sides[!side];
    // Nothing retired comes back, so the key can then only lead to the winner, as to its heir.
    if (record_is_retired(loser) && !record_is_retired(winner)) {
        displace(awards, side, winner);
    }
    displace(awards, !side, loser);
    PUSH(awards->join->arena, awards->awards, (Award){index, side});
}

// What stands from now on for the place that one side knew by this key. For one that has gone and
// lost its key, that is NULL or, with `or_heir`, what took it over.
static const char *successor(const Awards *awards, Side side, Level level, const char *key,
                             bool or_heir) {
    const Ledger *ledger = awards->join->sides[side];
    const Displacement *fates = awards->fates[side];
    const Record *record = record_find(ledger, level, key);
    while (record && or_heir && fates[record->index].displaced && record_is_retired(record)) {
        record = record_or_null(ledger, record->heir);
    }
    if (!record) {
        return NULL;
    }
    return fates[record->index].displaced ? fates[record->index].new_key : record->key;
}

static Shares redirect_shares(const Awards *awards, Side side, Level level, Shares shares,
                              bool or_heir) {
    VEC(Share) parts = {0};
    bool changed = false;
    FOR_EACH (share, shares) {
        const char *key = successor(awards, side, level, share->key, or_heir);
        changed |= !string_equal(key, share->key);
        if (key) {
            PUSH(awards->join->arena, parts, (Share){key, share->pixels, share->whole});
        }
    }
    return changed ? shares_sum(awards->join->arena, parts.items, parts.count) : shares;
}

static void redirect(const Awards *awards, Side side, Record *record) {
    Facts *facts = &record->facts;
    Level level = record->level;
    const char *parent = successor(awards, side, level + 1, facts->parent, false);
    facts->parent = parent ? parent : facts->parent;
    facts->origin = successor(awards, side, level, facts->origin, false);
    facts->heir = successor(awards, side, level, facts->heir, true);
    facts->from = redirect_shares(awards, side, level, facts->from, false);
    facts->to = redirect_shares(awards, side, level, facts->to, true);
}

// Makes both versions of the key the winner's place. Each side's id and color stay with the key.
static void hand_over(const Awards *awards, Award award) {
    const Versions *versions = &awards->join->versions.items[award.record];
    Record *winner = versions->sides[award.winner];
    Record *loser = versions->sides[!award.winner];
    Displacement fate = awards->fates[award.winner][winner->index];
    if (fate.displaced) {
        winner->facts.reason = "merged";
        winner->facts.heir = fate.new_key;
    }
    facts_copy(&loser->facts, &winner->facts, ~(FACT(ID) | FACT(COLOR)));
    loser->birthplace = winner->birthplace;
}

static void carry_out(const Awards *awards) {
    FOR_EACH (versions, awards->join->versions) {
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (versions->sides[side]) {
                redirect(awards, side, versions->sides[side]);
            }
        }
    }
    FOR_VALUES (award, awards->awards) {
        hand_over(awards, award);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        ledger_find_chain_ends(awards->join->arena, awards->join->sides[side]);
    }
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

bool join_twins(Join *join) {
    Awards awards = {.join = join};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        awards.fates[side] = NEW(join->arena, Displacement, join->sides[side]->records.count);
    }
    const bool *shares = find_shared_members(join);
    uint32_t count = join->versions.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_twin(&join->versions.items[i])) {
            continue;
        }
        const Record *ours = join->versions.items[i].sides[SIDE_OURS];
        const Record *theirs = join->versions.items[i].sides[SIDE_THEIRS];
        Ruling ruling = {ours->level, ours->key, .first = ours->facts, .second = theirs->facts};
        Side side = picked_side(join->terms->picks, ours);
        if (shares[i] || records_coincide(ours, theirs, join->joined->frame.canvas)) {
            PUSH(join->arena, join->merged->rulings[RULING_SHARED], ruling);
        } else if (side == SIDE_COUNT) {
            PUSH(join->arena, join->merged->rulings[RULING_DISPUTED], ruling);
            dispute(join, ours, theirs);
        } else {
            award(&awards, i, side);
        }
    }
    if (awards.awards.count) {
        carry_out(&awards);
    }
    return join->merged->rulings[RULING_DISPUTED].count == 0;
}
