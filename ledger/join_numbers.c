// Ids count up, so two branches that both add a place issue the same one. Colors seldom clash.
#include "ledger/join.h"

static uint32_t *number_of(Facts *facts, Fact fact) {
    return fact == FACT_ID ? &facts->id : &facts->color;
}

static bool claim(Table *taken, Level level, uint32_t number, uint32_t record) {
    return table_add_number(taken, (uint64_t)level << 32 | number, record) == record;
}

// The better claim comes first.
typedef enum { CLAIM_AS_OURS, CLAIM_AS_THEIRS, CLAIM_WHAT_IS_LEFT, CLAIM_COUNT } Claim;

static void settle(Join *join, Fact fact) {
    Table taken = {.arena = join->arena};
    bool *settled = NEW(join->arena, bool, join->versions.count);
    for (Claim turn = 0; turn < CLAIM_COUNT; turn++) {
        for (uint32_t i = 0; i < join->versions.count; i++) {
            Record *record = &join->joined->records.items[i];
            Record *ours = join->versions.items[i].sides[SIDE_OURS];
            uint32_t *number = number_of(&record->facts, fact);
            uint32_t our_number = ours ? *number_of(&ours->facts, fact) : 0;
            if (settled[i] || *number == 0 || (turn == CLAIM_AS_OURS && *number != our_number)) {
                continue;
            }
            if (turn < CLAIM_WHAT_IS_LEFT) {
                settled[i] = claim(&taken, record->level, *number, i);
            } else if (ours && claim(&taken, record->level, our_number, i)) {
                *number = our_number;
            } else {
                *number = fact == FACT_ID
                              ? issue_id(&join->issuer, record->level)
                              : issue_color(&join->issuer, record->facts.kind, record->birthplace);
            }
        }
    }
}

void join_numbers(Join *join) {
    settle(join, FACT_ID);
    settle(join, FACT_COLOR);
    for (uint32_t i = 0; i < join->versions.count; i++) {
        const Record *record = &join->joined->records.items[i];
        const Record *theirs = join->versions.items[i].sides[SIDE_THEIRS];
        if (theirs && facts_differing(&theirs->facts, &record->facts) & (FACT(ID) | FACT(COLOR))) {
            PUSH(join->arena, join->merged->rulings[RULING_REISSUED],
                 (Ruling){record->level, record->key, .first = theirs->facts,
                          .second = record->facts});
        }
    }
}
