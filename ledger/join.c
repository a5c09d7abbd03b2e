#include "ledger/join.h"

// An older mapc cannot read a merge that overrules, so that has to save more than a few lines.
enum { LEAST_LINES_SAVED = 8 };

// How the revisions of a history lie to two of its heads.
typedef struct {
    Indexes common; // the latest first, since a replay takes the canvas of its first head
    uint32_t published[SIDE_COUNT]; // how many that only one side has are in the trunk
    bool theirs_merged;             // only theirs has some merge
} Parting;

static Parting find_parting(Arena *arena, const History *history, const JoinRequest *request) {
    const bool *ours = history_ancestors(arena, history, &request->heads[SIDE_OURS], 1);
    const bool *theirs = history_ancestors(arena, history, &request->heads[SIDE_THEIRS], 1);
    const Ledger *trunk = request->terms->trunk;
    Parting parting = {0};
    for (uint32_t i = history->revisions.count; i-- > 0;) {
        const Revision *revision = &history->revisions.items[i];
        if (ours[i] && theirs[i]) {
            PUSH(arena, parting.common, i);
        } else if (ours[i] || theirs[i]) {
            parting.published[ours[i] ? SIDE_OURS : SIDE_THEIRS] +=
                trunk && history_find(&trunk->history, revision->id) != NONE;
            parting.theirs_merged |= theirs[i] && revision->parent_count > 1;
        }
    }
    return parting;
}

static Frame choose_frame(const Join *join) {
    const Ledger *own = join->sides[SIDE_OURS];
    const Frame *ours = &own->frame;
    const Frame *theirs = &join->sides[SIDE_THEIRS]->frame;
    if (frame_equal(ours, &join->base->frame)) {
        return *theirs;
    }
    if (!frame_equal(theirs, &join->base->frame) && !frame_equal(ours, theirs)) {
        diag_warning(join->diags, DIAG_TWO_CANVASES, (Where){.file = own->history.path},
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
static bool replay_all(Join *join, const History *history, const JoinRequest *request,
                       Indexes common, bool *own_canvas) {
    struct {
        Ledger **ledger;
        const History *history;
        Replay replay;
    } parts[] = {
        {&join->base, history, {.heads = common.items, .head_count = common.count}},
        {&join->sides[SIDE_THEIRS], history, {&request->heads[SIDE_THEIRS], .head_count = 1}},
        {&join->sides[SIDE_OURS], history, {&request->heads[SIDE_OURS], .head_count = 1}},
    };
    if (request->picked) {
        parts[0].history = join->terms->since;
        parts[1].history = request->picked;
        parts[0].replay = parts[1].replay = (Replay){0};
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *parts[i].ledger =
            ledger_replay(join->arena, parts[i].history, parts[i].replay, join->diags);
        if (!*parts[i].ledger) {
            return false;
        }
    }
    // The steps to their canvas would be left behind. The next build finds its own way there.
    Frame frame = request->picked ? join->sides[SIDE_OURS]->frame : choose_frame(join);
    *own_canvas = !frame_equal(&frame, &join->sides[SIDE_OURS]->frame);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        parts[i].replay.frame = &frame;
        if (!frame_equal(&frame, ledger_frame(*parts[i].ledger))) {
            *parts[i].ledger =
                ledger_replay(join->arena, parts[i].history, parts[i].replay, join->diags);
        }
    }
    Replay both = {.heads = request->heads, .head_count = SIDE_COUNT, .frame = &frame};
    join->joined = ledger_replay(join->arena, history, both, join->diags);
    return join->joined != NULL;
}

static Record *version_in(const Ledger *ledger, const Record *record) {
    uint32_t index = ledger_find(ledger, record->level, record->key);
    return index == NONE ? NULL : &ledger->records.items[index];
}

static void gather_versions(Join *join) {
    Records records = join->joined->records;
    join->woven = (Records){arena_copy(join->arena, records.items, records.count, sizeof(Record)),
                            records.count, records.count};
    FOR_EACH (record, records) {
        PUSH(join->arena, join->versions,
             (Versions){.base = version_in(join->base, record),
                        .sides = {version_in(join->sides[SIDE_OURS], record),
                                  version_in(join->sides[SIDE_THEIRS], record)}});
    }
}

void join_add(Join *join, Record record, Versions versions) {
    Ledger *joined = join->joined;
    record.index = joined->records.count;
    table_add(&joined->by_key[record.level], slice_of(record.key), record.index);
    PUSH(join->arena, joined->records, record);
    PUSH(join->arena, join->versions, versions);
}

// A key that the trunk issued by itself, on a branch that neither side has seen, is not this place.
const Record *join_published(const Join *join, const Record *record) {
    const Ledger *trunk = join->terms->trunk;
    const Record *published = trunk ? record_find(trunk, record->level, record->key) : NULL;
    if (!published) {
        return NULL;
    }
    uint64_t birth = trunk->history.revisions.items[published->born].id;
    return history_find(&join->joined->history, birth) == NONE ? NULL : published;
}

static bool decide(Join *join, bool is_pick) {
    join->issuer = issuer_create(join->arena, join->joined);
    issuer_reserve(&join->issuer, &join->terms->reserved);
    gather_versions(join);
    if (is_pick) {
        join_picked_records(join);
    }
    if (!join_twins(join)) {
        return false;
    }
    join_facts(join);
    join_edits(join);
    if (is_pick) {
        join_picked_references(join);
    }
    join_doubles(join);
    join_numbers(join);
    join_heirs(join);
    return true;
}

static uint32_t count_lines(Slice text) {
    uint32_t count = 0;
    for (Slice line; slice_next_line(&text, &line);) {
        count++;
    }
    return count;
}

// Two branches that merge each other again and again each hold to their own ids. To undo the
// other's rulings one by one would take more lines every time, so the merge sets them all aside.
static void overrule_if_shorter(const Join *join, const JoinRequest *request, Text *opening,
                                Slice *events) {
    uint32_t lines = count_lines(*events);
    if (lines <= LEAST_LINES_SAVED) {
        return;
    }
    Replay replay = {request->heads, SIDE_COUNT, .overrules = true, .frame = &join->joined->frame};
    const Ledger *weave = ledger_replay(join->arena, &join->joined->history, replay, join->diags);
    Slice fewer = weave ? join_events(join, weave->records, weave) : *events;
    if (count_lines(fewer) + LEAST_LINES_SAVED < lines) {
        event_write(opening, &(Event){.type = EVENT_OVERRULE});
        *events = fewer;
    }
}

static void refuse_unrelated(const History *history, Diagnostics *diags) {
    diag_error(diags, DIAG_UNRELATED_LEDGERS, (Where){.file = history->path},
               "the two ledgers have no revision in common, so their keys cannot be matched");
    diag_hint(diags, "check the paths; if both branches started a ledger, keep the one whose keys "
                     "are in use, and build");
}

bool join_heads(Arena *arena, const History *history, const JoinRequest *request, Merged *merged,
                Slice *events, Diagnostics *diags) {
    Parting parting = find_parting(arena, history, request);
    if (parting.common.count == 0) {
        refuse_unrelated(history, diags);
        return false;
    }
    Join join = {arena, request->terms, .merged = merged, .diags = diags};
    join.lead =
        parting.published[SIDE_THEIRS] > parting.published[SIDE_OURS] ? SIDE_THEIRS : SIDE_OURS;
    bool own_canvas = false;
    if (!replay_all(&join, history, request, parting.common, &own_canvas) ||
        !decide(&join, request->picked != NULL)) {
        return false;
    }
    Text text = {.arena = arena};
    if (own_canvas) {
        event_write(&text, &(Event){.type = EVENT_CANVAS, .frame = join.joined->frame});
    }
    Slice rest = join_events(&join, join.woven, join.joined);
    if (parting.theirs_merged) {
        overrule_if_shorter(&join, request, &text, &rest);
    }
    text_add_slice(&text, rest);
    if (request->picked) {
        join_picked_edits(&join, &text);
    }
    *events = text_slice(&text);
    return true;
}
