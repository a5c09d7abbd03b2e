// Reads a ledger as it comes and with its hashes mended, then reports on it, merges it with the
// frozen sample's, compares the two, and builds the sample's map on it.
#include "build_harness.h"
#include "ledger/audit.h"
#include "ledger/changes.h"
#include "ledger/life.h"
#include "ledger/lines.h"
#include "ledger/merge.h"
#include "ledger/totals.h"
#include "os/file.h"

static const char MAP[] = "{\"wrap\": true, \"locations\": {\"land\": 9, \"sea\": 4}, \"layers\": "
                          "[{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}]}";

// Cuts off the lines up to the next that is no event, and returns them without their tags.
static Slice take_events(Arena *arena, Slice *rest) {
    Text events = {.arena = arena};
    uint32_t number = 0;
    for (Slice ahead = *rest, line;
         history_next_line(&ahead, &line, &number) && line_is_event(line); *rest = ahead) {
        text_add_slice(&events, (Slice){line.bytes + TAG_SIZE, line.size - TAG_SIZE});
        text_add_char(&events, '\n');
    }
    return text_slice(&events);
}

// Appends each revision anew. Parents are found by the ids that the input gave them.
static Slice mend(Arena *arena, Slice rest) {
    History history = history_empty(arena, "mended");
    Diagnostics ignored = {.arena = arena};
    Table by_old_id = {.arena = arena};
    uint32_t number = 0;
    for (Slice line; history_next_line(&rest, &line, &number);) {
        Heading heading;
        if (heading_read(arena, line, &heading)) {
            continue;
        }
        Indexes parents = {0};
        for (uint32_t i = 0; i < heading.parent_count; i++) {
            uint32_t parent = table_get_number(&by_old_id, heading.parents[i]);
            if (parent != NONE) {
                PUSH(arena, parents, parent);
            }
        }
        table_add_number(&by_old_id, heading.id, history.revisions.count);
        Slice text = history_append(arena, &history, parents.items, parents.count,
                                    take_events(arena, &rest));
        if (!history_read(arena, "mended", text, &history, &ignored)) {
            return text;
        }
    }
    return history.text;
}

static void merge(Arena *arena, const History *ours, const History *theirs, bool picks_side) {
    Diagnostics diags = {.arena = arena};
    Picks picks = {0};
    if (picks_side) {
        PUSH(arena, picks, (Pick){.level = LEVEL_COUNT, .side = SIDE_THEIRS});
    }
    Merged merged;
    bool joined = merge_histories(arena, ours, theirs, picks, &merged, &diags);
    fuzz_require_verdict(joined, &diags);
    if (joined) {
        Ledger again;
        REQUIRE(ledger_read(arena, "merged", merged.text, &again, &diags));
        REQUIRE(!history_unshared(arena, ours, &again.history).count);
        REQUIRE(!history_unshared(arena, theirs, &again.history).count);
    }
}

static void use(Arena *arena, const Ledger *ledger, const Ledger *sample) {
    Diagnostics diags = {.arena = arena};
    totals_of(arena, ledger);
    totals_within(arena, ledger, LEVEL_REGION);
    if (ledger->records.count) {
        life_of(arena, ledger, (uint32_t)(ledger->history.text.size % ledger->records.count));
    }
    Ledger alike;
    if (ledger_replay(arena, &ledger->history, (Replay){.frame = &sample->frame}, &alike, &diags)) {
        audit_ledger(arena, sample, &alike);
    }
    Ledger empty = ledger_empty(arena, "empty");
    changes_between(arena, &empty, ledger);
    if (fuzz_build(arena, slice_of(MAP), ledger->history.text)) {
        fuzz_require_settled(arena);
    }
}

void fuzz_one(Arena *arena, Slice input) {
    Diagnostics diags = {.arena = arena};
    Slice text;
    Ledger sample;
    REQUIRE(file_read(arena, SAMPLE "/keys.jsonl", (Where){0}, &text, &diags) &&
            ledger_read(arena, "sample", text, &sample, &diags));
    History history;
    fuzz_require_verdict(merge_read(arena, "input", input, &history, &diags), &diags);
    audit_text(arena, &sample, input);

    diags = (Diagnostics){.arena = arena};
    text = mend(arena, input);
    Ledger ledger;
    bool is_sound = ledger_read(arena, "mended", text, &ledger, &diags);
    fuzz_require_verdict(is_sound, &diags);
    if (is_sound) {
        use(arena, &ledger, &sample);
    }
    if ((is_sound || diag_find(&diags, "unmerged-ledger")) &&
        merge_read(arena, "mended", text, &history, &diags)) {
        merge(arena, &sample.history, &history, input.size % 2);
    }
}
