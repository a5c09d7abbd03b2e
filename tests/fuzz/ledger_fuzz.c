// Reads a ledger as it comes and with its hashes repaired, then reports on it, merges it with the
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
static Slice repair(Arena *arena, Slice rest) {
    History history = history_empty(arena, "repaired");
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
        if (!history_read(arena, "repaired", text, &history, &ignored)) {
            return text;
        }
    }
    return history.text;
}

static void merge(Arena *arena, const History *ours, const History *theirs, bool picks_side) {
    Diagnostics diags = {.arena = arena};
    MergeTerms terms = {0};
    if (picks_side) {
        PUSH(arena, terms.picks, (Pick){.level = LEVEL_COUNT, .side = SIDE_THEIRS});
    }
    Merged merged;
    bool joined = merge_histories(arena, ours, theirs, &terms, &merged, &diags);
    fuzz_require_verdict(joined, &diags);
    if (joined) {
        const Ledger *again = ledger_read(arena, "merged", merged.text, &diags);
        REQUIRE(again);
        REQUIRE(!history_unshared(arena, ours, ledger_history(again)).count);
        REQUIRE(!history_unshared(arena, theirs, ledger_history(again)).count);
    }
}

static void use(Arena *arena, const Ledger *ledger, const Ledger *sample) {
    Diagnostics diags = {.arena = arena};
    totals_of(arena, ledger);
    totals_within(arena, ledger, LEVEL_REGION);
    if (ledger_record_count(ledger)) {
        life_of(arena, ledger,
                (uint32_t)(ledger_history(ledger)->text.size % ledger_record_count(ledger)));
    }
    const Ledger *alike = ledger_replay(arena, ledger_history(ledger),
                                        (Replay){.frame = ledger_frame(sample)}, &diags);
    if (alike) {
        audit_ledger(arena, sample, alike);
    }
    changes_between(arena, ledger_empty(arena, "empty"), ledger);
    if (fuzz_build(arena, slice_of(MAP), ledger_history(ledger)->text)) {
        fuzz_require_settled(arena);
    }
}

void fuzz_one(Arena *arena, Slice input) {
    Diagnostics diags = {.arena = arena};
    Slice text;
    REQUIRE(file_read(arena, SAMPLE "/keys.jsonl", (Where){0}, &text, &diags));
    const Ledger *sample = ledger_read(arena, "sample", text, &diags);
    REQUIRE(sample);
    History history;
    fuzz_require_verdict(merge_read(arena, "input", input, &history, &diags), &diags);
    audit_text(arena, sample, input);

    diags = (Diagnostics){.arena = arena};
    text = repair(arena, input);
    const Ledger *ledger = ledger_read(arena, "repaired", text, &diags);
    fuzz_require_verdict(ledger != NULL, &diags);
    if (ledger) {
        use(arena, ledger, sample);
    }
    if ((ledger || diag_find(&diags, DIAG_UNMERGED_LEDGER)) &&
        merge_read(arena, "repaired", text, &history, &diags)) {
        merge(arena, ledger_history(sample), &history, input.size % 2);
    }
}
