#include "ledger/join.h"

#include "ledger/invariants.h"

static Indexes common_past(Arena *arena, const History *history, const uint32_t *heads) {
    const bool *ours = history_ancestors(arena, history, &heads[SIDE_OURS], 1);
    const bool *theirs = history_ancestors(arena, history, &heads[SIDE_THEIRS], 1);
    Indexes common = {0};
    // The latest first, since a replay takes the canvas of its first head.
    for (uint32_t i = history->revisions.count; i-- > 0;) {
        if (ours[i] && theirs[i]) {
            PUSH(arena, common, i);
        }
    }
    return common;
}

static Frame choose_frame(const Join *join) {
    const Frame *ours = &join->sides[SIDE_OURS]->frame;
    const Frame *theirs = &join->sides[SIDE_THEIRS]->frame;
    if (frame_equal(ours, &join->base->frame)) {
        return *theirs;
    }
    if (!frame_equal(theirs, &join->base->frame) && !frame_equal(ours, theirs)) {
        diag_warning(join->diags, DIAG_TWO_CANVASES, (Where){.file = join->base->history.path},
                     "both sides changed the canvas, ours to %d x %d and theirs to %d x %d; the "
                     "ledger takes ours",
                     ours->canvas.width, ours->canvas.height, theirs->canvas.width,
                     theirs->canvas.height);
        diag_hint(join->diags, "see that the map file's \"bounds\" or \"canvas\" fits the merged "
                               "sources; the next build moves the keys to it");
    }
    return *ours;
}

// Replays the common past, each side and the weave. `own_canvas` says whether it is not ours.
static bool replay_all(Join *join, const History *history, const uint32_t *heads, Indexes common,
                       bool *own_canvas) {
    Ledger **const ledgers[] = {&join->base, &join->sides[SIDE_OURS], &join->sides[SIDE_THEIRS]};
    Replay replays[] = {{.heads = common.items, .head_count = common.count},
                        {.heads = &heads[SIDE_OURS], .head_count = 1},
                        {.heads = &heads[SIDE_THEIRS], .head_count = 1}};
    for (size_t i = 0; i < COUNT_OF(ledgers); i++) {
        *ledgers[i] = ledger_replay(join->arena, history, replays[i], join->diags);
        if (!*ledgers[i]) {
            return false;
        }
    }
    Frame frame = choose_frame(join);
    *own_canvas = !frame_equal(&frame, &join->sides[SIDE_OURS]->frame);
    for (size_t i = 0; i < COUNT_OF(ledgers); i++) {
        replays[i].frame = &frame;
        if (!frame_aligned(&frame, ledger_frame(*ledgers[i]))) {
            *ledgers[i] = ledger_replay(join->arena, history, replays[i], join->diags);
        }
        if (!*ledgers[i]) {
            return false;
        }
    }
    Replay both = {.heads = heads, .head_count = SIDE_COUNT, .frame = &frame};
    join->joined = ledger_replay(join->arena, history, both, join->diags);
    return join->joined != NULL;
}

static Record *version_in(const Ledger *ledger, const Record *record) {
    uint32_t index = ledger_find(ledger, record->level, record->key);
    return index == NONE ? NULL : &ledger->records.items[index];
}

static void gather_versions(Join *join) {
    uint32_t count = join->joined->records.count;
    const Record *woven =
        arena_copy(join->arena, join->joined->records.items, count, sizeof *woven);
    for (const Record *record = woven; record < woven + count; record++) {
        PUSH(join->arena, join->versions,
             (Versions){version_in(join->base, record),
                        {version_in(join->sides[SIDE_OURS], record),
                         version_in(join->sides[SIDE_THEIRS], record)},
                        record});
    }
}

// Whether the side did something that leaves no room for the other's changes: retired the record,
// or learned from an earlier merge that its key belongs to another place.
static bool prevails(const Versions *versions, Side side) {
    const Record *own = versions->sides[side];
    const Record *other = versions->sides[!side];
    if (record_is_retired(own) != record_is_retired(other)) {
        return record_is_retired(own);
    }
    return versions->base && !point_equal(own->birthplace, versions->base->birthplace);
}

// Which of a record's facts come from theirs.
static FactSet taken_from_theirs(const Versions *versions) {
    const Record *ours = versions->sides[SIDE_OURS];
    const Record *theirs = versions->sides[SIDE_THEIRS];
    const Facts *base = versions->base ? &versions->base->facts : &theirs->facts;
    FactSet our_news = facts_differing(base, &ours->facts);
    FactSet taken = facts_differing(base, &theirs->facts) & ~our_news;
    // Measures belong to the center that they were taken at, and a heir to its reason.
    taken &= our_news & FACT(CENTER) ? ~FACTS_MEASURED : ~(FactSet)0;
    taken |= taken & FACT(CENTER) ? FACTS_MEASURED : 0;
    taken &= our_news & FACTS_OF_SHAPE ? ~FACTS_OF_SHAPE : ~(FactSet)0;
    taken |= taken & FACT(HEIR) || (!base->heir && !ours->facts.heir && theirs->facts.heir)
                 ? FACTS_OF_RETIREMENT
                 : 0;
    if (prevails(versions, SIDE_OURS)) {
        return taken & FACTS_FOR_LIFE;
    }
    return prevails(versions, SIDE_THEIRS) ? taken | ~FACTS_FOR_LIFE : taken;
}

static void blend(const Versions *versions, Record *record) {
    const Record *ours = versions->sides[SIDE_OURS];
    const Record *theirs = versions->sides[SIDE_THEIRS];
    const Record *leader = ours ? ours : theirs;
    record->facts = leader->facts;
    if (ours && theirs) {
        facts_copy(&record->facts, &theirs->facts, taken_from_theirs(versions));
        leader = !prevails(versions, SIDE_OURS) && prevails(versions, SIDE_THEIRS) ? theirs : ours;
    }
    record->birthplace = leader->birthplace;
}

// The live record that is likeliest to get a retired one's ground, or NULL.
static const char *nearest_live_key(const Ledger *ledger, const Record *retired) {
    const char *best = NULL;
    int64_t best2 = heir_reach(retired) * heir_reach(retired) + 1;
    FOR_EACH (record, ledger->records) {
        int64_t distance2 =
            canvas_distance2(ledger->frame.canvas, retired->facts.center, record->facts.center);
        if (record->level == retired->level && record_is_live(record) && distance2 < best2 &&
            kinds_alike(record->facts.kind, retired->facts.kind)) {
            best = record->key;
            best2 = distance2;
        }
    }
    return best;
}

static void break_circles(Join *join) {
    Indexes circles = ledger_heir_circles(join->arena, join->joined);
    FOR_VALUES (circle, circles) {
        Record *record = &join->joined->records.items[circle];
        record->facts.heir = nearest_live_key(join->joined, record);
        PUSH(join->arena, join->merged->rulings[RULING_HEIR],
             (Ruling){record->level, record->key, .other = record->facts.heir});
    }
}

static bool quotas_equal(const Quota *a, const Quota *b) {
    return a && b ? a->count == b->count && a->scale == b->scale : a == b;
}

static void write_quotas(const Join *join, Text *events) {
    FOR_EACH (woven, join->joined->quotas) {
        const Quota *ours = ledger_quota(join->sides[SIDE_OURS], woven->subject);
        const Quota *theirs = ledger_quota(join->sides[SIDE_THEIRS], woven->subject);
        const Quota *wanted =
            quotas_equal(ours, ledger_quota(join->base, woven->subject)) ? theirs : ours;
        if (wanted && !quotas_equal(wanted, woven)) {
            event_write(events, &(Event){.type = EVENT_QUOTA, .quota = *wanted});
        }
    }
}

static void write_record(const Join *join, const Record *woven, const Record *record,
                         Text *events) {
    Event event = {EVENT_NEW, record->level, record->key, .facts = record->facts};
    Facts played = woven ? woven->facts : (Facts){0};
    if (!woven || !point_equal(woven->birthplace, record->birthplace)) {
        event.facts.center = record->birthplace;
        event.facts.outline = (Outline){0}; // it follows, on the merge's own canvas
        event.stated = facts_at_birth(&event.facts);
        event_write(events, &event);
        facts_copy(&played, &event.facts, ~FACTS_OF_RETIREMENT);
    }
    event.type = EVENT_SET;
    event.facts = record->facts;
    event.stated = facts_differing(&played, &record->facts);
    if (event.stated & FACT(OUTLINE)) {
        event.facts.outline =
            outline_convert(join->arena, record->facts.outline, &join->joined->frame);
    }
    if (event.stated) {
        event_write(events, &event);
    }
}

static void refuse_unrelated(const History *history, Diagnostics *diags) {
    diag_error(diags, DIAG_UNRELATED_LEDGERS, (Where){.file = history->path},
               "the two ledgers have no revision in common, so their keys cannot be matched");
    diag_hint(diags, "check the paths; if both branches started a ledger, keep the one whose keys "
                     "are in use, and build");
}

bool join_heads(Arena *arena, const History *history, const uint32_t heads[SIDE_COUNT], Picks picks,
                Merged *merged, Slice *events, Diagnostics *diags) {
    Indexes common = common_past(arena, history, heads);
    if (common.count == 0) {
        refuse_unrelated(history, diags);
        return false;
    }
    Join join = {arena, .merged = merged, .diags = diags};
    bool own_canvas = false;
    if (!replay_all(&join, history, heads, common, &own_canvas)) {
        return false;
    }
    join.issuer = issuer_create(arena, join.joined);
    gather_versions(&join);
    if (!join_twins(&join, picks)) {
        return false;
    }
    for (uint32_t i = 0; i < join.versions.count; i++) {
        blend(&join.versions.items[i], &join.joined->records.items[i]);
    }
    join_numbers(&join);
    if (!ledger_link(arena, join.joined, diags)) {
        return false;
    }
    break_circles(&join);
    Text text = {.arena = arena};
    if (own_canvas) {
        event_write(&text, &(Event){.type = EVENT_CANVAS, .frame = join.joined->frame});
    }
    write_quotas(&join, &text);
    for (uint32_t i = 0; i < join.versions.count; i++) {
        write_record(&join, join.versions.items[i].woven, &join.joined->records.items[i], &text);
    }
    *events = text_slice(&text);
    return true;
}
