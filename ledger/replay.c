// Applies a history's events. The order follows from the graph and not from the file, so two
// ledgers that end in the same revision say the same, however they were merged.
#include "base/sort.h"
#include "ledger/invariants.h"
#include "ledger/state.h"

typedef struct {
    Arena *arena;
    Ledger *ledger;
    const Replay *replay;
    Frame *frames;          // of each revision
    uint32_t *frame_source; // for each revision, the one whose canvas it has
    bool *overrules;        // for each revision, whether it has that event
    uint32_t revision, line;
    bool is_aligned; // the revision's frame and the ledger's measure alike
    bool merging;    // the revision has two parents
    bool amending;   // they are a revision and its parent, as for a cherry-pick
    bool overruled;  // it is a merge, of which only births and retirements count
    bool concurrent; // it was written without knowledge of one that is already applied
} Replayer;

static const FactSet AT_BIRTH = FACT(ID) | FACT(KIND) | FACT(CENTER) | FACT(SIZE);

static void note_issued(Ledger *ledger, const Event *event) {
    ledger->last_id[event->level] = MAX(ledger->last_id[event->level], event->facts.id);
    if (event->stated & FACT(COLOR)) {
        table_add_number(&ledger->colors, event->facts.color, 0);
    }
    if (event->stated & FACT(PAINT)) {
        table_add_number(&ledger->colors, event->facts.paint, 0);
    }
}

// If both branches issued a key, the first birth holds until their merge states another.
static const char *apply_second_birth(const Replayer *replayer, const Event *event,
                                      Record *record) {
    if (replayer->merging && !replayer->overruled && (record->born_twice || replayer->amending)) {
        record->born_twice = true;
        facts_copy(&record->facts, &event->facts, ~FACTS_OF_RETIREMENT);
        record->birthplace = event->facts.center;
        return NULL;
    }
    bool is_excused =
        replayer->concurrent || replayer->amending || (replayer->merging && record->born_twice);
    record->born_twice = true;
    return is_excused ? NULL : "is issued a second time";
}

static const char *apply_new(Replayer *replayer, const Event *event) {
    Ledger *ledger = replayer->ledger;
    FactSet needed = AT_BIRTH | (event->level == LEVEL_LOCATION ? FACT(COLOR) : 0);
    if ((event->stated & needed) != needed || event->stated & FACTS_OF_RETIREMENT) {
        return "is born with the wrong facts";
    }
    uint32_t index =
        table_add(&ledger->by_key[event->level], slice_of(event->key), ledger->records.count);
    if (index < ledger->records.count) {
        return apply_second_birth(replayer, event, &ledger->records.items[index]);
    }
    PUSH(replayer->arena, ledger->records,
         (Record){.index = index,
                  .level = event->level,
                  .key = event->key,
                  .facts = event->facts,
                  .birthplace = event->facts.center,
                  .birth_size = event->facts.size,
                  .born = replayer->revision,
                  .retired = NONE,
                  .line = replayer->line});
    return NULL;
}

static const char *apply_set(const Replayer *replayer, const Event *event, Record *record) {
    if (event->stated & (FACTS_FOR_LIFE | FACTS_OF_RETIREMENT) && !replayer->merging) {
        return "changes what it has for life";
    }
    if (event->stated & FACTS_OF_RETIREMENT && !record_is_retired(record)) {
        return "has a heir, but is not retired";
    }
    if (record_is_retired(record) && !replayer->merging) {
        return replayer->concurrent ? NULL : "changes after it was retired";
    }
    record->reissued |= (event->stated & FACT(ID)) != 0;
    facts_copy(&record->facts, &event->facts, event->stated);
    return NULL;
}

static const char *apply_retire(const Replayer *replayer, const Event *event, Record *record) {
    if ((event->stated | FACT(TO) | FACT(EDITED)) != FACTS_OF_RETIREMENT || !event->facts.reason) {
        return "is retired with the wrong facts";
    }
    if (record_is_retired(record)) {
        return replayer->concurrent ? NULL : "is retired a second time";
    }
    facts_copy(&record->facts, &event->facts, event->stated);
    record->retired = replayer->revision;
    record->retired_line = replayer->line;
    return NULL;
}

static const char *apply_to_record(Replayer *replayer, Event *event) {
    Ledger *ledger = replayer->ledger;
    const Frame *frame = &replayer->frames[replayer->revision];
    if (!replayer->is_aligned) {
        event->facts.center = frame_convert_point(frame, &ledger->frame, event->facts.center);
        const Record *known = record_find(ledger, event->level, event->key);
        const Point *at =
            known && !(event->stated & FACT(CENTER)) ? &known->facts.center : &event->facts.center;
        event->facts.size = frame_convert_area(frame, &ledger->frame, event->facts.size, at);
        event->facts.mass = frame_convert_area(frame, &ledger->frame, event->facts.mass, at);
    }
    if (event->stated & FACT(OUTLINE)) {
        if (event->level != LEVEL_LOCATION ||
            !outline_is_sound(event->facts.outline.text, frame->canvas)) {
            return "has an outline that is no shape on the canvas";
        }
        event->facts.outline.frame = &replayer->frames[replayer->frame_source[replayer->revision]];
        event->stated |= FACT(HELD);
        ledger->has_outlines = true;
    }
    if (!held_is_sound(event->facts.held, event->facts.outline)) {
        return "has held ground without an outline, or off the canvas";
    }
    note_issued(ledger, event);
    if (event->type == EVENT_NEW) {
        return apply_new(replayer, event);
    }
    uint32_t index = ledger_find(ledger, event->level, event->key);
    if (index == NONE) {
        return "was never issued";
    }
    Record *record = &ledger->records.items[index];
    return event->type == EVENT_SET ? apply_set(replayer, event, record)
                                    : apply_retire(replayer, event, record);
}

static const char *apply_observed(Replayer *replayer, Event *event) {
    const Ledger *ledger = replayer->ledger;
    uint32_t index = ledger_find(ledger, event->level, event->key);
    Record before = index == NONE ? (Record){0} : ledger->records.items[index];
    const char *fault = apply_to_record(replayer, event);
    if (!fault) {
        uint32_t record = index == NONE ? ledger->records.count - 1 : index;
        replayer->replay->observe(replayer->replay->context,
                                  &(Effect){replayer->revision, replayer->line, record, event,
                                            index == NONE ? NULL : &before,
                                            &ledger->records.items[record]});
    }
    return fault;
}

static void apply_quota(Replayer *replayer, Quota quota) {
    Ledger *ledger = replayer->ledger;
    quota.scale = frame_convert_area(&replayer->frames[replayer->revision], &ledger->frame,
                                     quota.scale, NULL);
    uint32_t index = table_add(&ledger->quota_of, slice_of(quota.subject), ledger->quotas.count);
    if (index < ledger->quotas.count) {
        ledger->quotas.items[index] = quota;
    } else {
        PUSH(replayer->arena, ledger->quotas, quota);
    }
}

static const char *apply_revision(Replayer *replayer, const Revision *revision) {
    Slice rest = revision->events;
    Slice line;
    replayer->line = revision->line;
    replayer->is_aligned =
        frame_aligned(&replayer->frames[replayer->revision], &replayer->ledger->frame);
    for (uint32_t i = 0; history_next_line(&rest, &line, &replayer->line); i++) {
        Event event;
        const char *fault = event_read(replayer->arena, line, &event);
        if (fault) {
            return fault;
        }
        if (event.type == EVENT_CANVAS) {
            if (i > 0) {
                return "the canvas changes in the middle of a revision";
            }
        } else if (event.type == EVENT_OVERRULE) {
            if (!replayer->merging || !replayer->overrules[replayer->revision]) {
                return "only a merge can overrule, and only before its other events";
            }
        } else if (event.type == EVENT_LINK) {
            PUSH(replayer->arena, replayer->ledger->links, event.link);
        } else if (event.type == EVENT_EDIT) {
            event.edit.revision = replayer->revision;
            PUSH(replayer->arena, replayer->ledger->edits, event.edit);
        } else if (replayer->overruled && (event.type == EVENT_SET || event.type == EVENT_QUOTA)) {
            note_issued(replayer->ledger, &event);
        } else if (event.type == EVENT_QUOTA) {
            apply_quota(replayer, event.quota);
        } else {
            fault =
                (replayer->replay->observe ? apply_observed : apply_to_record)(replayer, &event);
        }
        if (fault) {
            return string_format(replayer->arena, "the %s %s %s", LEVEL_NAMES[event.level],
                                 event.key, fault);
        }
    }
    return NULL;
}

// A merge that states its second parent's canvas takes it over, with the steps that led there.
static const char *link_frame(Replayer *replayer, const Revision *revision, Frame *frame) {
    if (frame->step == STEP_DIRECT) {
        return NULL;
    }
    if (revision->parent_count == 0) {
        return "the first canvas takes a step from none";
    }
    const Frame *last = &replayer->frames[revision->parents[revision->parent_count - 1]];
    if (revision->parent_count > 1 && frame_reads_alike(frame, last)) {
        *frame = *last;
        return NULL;
    }
    return frame_follow(frame, &replayer->frames[revision->parents[0]]);
}

// A revision has its first parent's canvas, unless it opens with one of its own. Whether it
// overrules comes next.
static const char *read_openings(Replayer *replayer, const History *history) {
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        Slice rest = revision->events;
        Slice line;
        Event event = {0};
        replayer->line = revision->line;
        const char *fault = history_next_line(&rest, &line, &replayer->line)
                                ? event_read(replayer->arena, line, &event)
                                : NULL;
        if (fault || (event.type != EVENT_CANVAS && revision->parent_count == 0)) {
            return fault ? fault : "the first revision has no canvas";
        }
        bool own = event.type == EVENT_CANVAS;
        replayer->frames[i] = own ? event.frame : replayer->frames[revision->parents[0]];
        replayer->frame_source[i] = own ? i : replayer->frame_source[revision->parents[0]];
        if (own) {
            fault = link_frame(replayer, revision, &replayer->frames[i]);
            PUSH(replayer->arena, replayer->ledger->frames, &replayer->frames[i]);
        }
        if (fault) {
            return fault;
        }
        if (own && revision->parent_count > 1 && history_next_line(&rest, &line, &replayer->line)) {
            event_read(replayer->arena, line, &event); // a fault shows when it is played
        }
        replayer->overrules[i] = event.type == EVENT_OVERRULE;
    }
    return NULL;
}

static uint32_t *order_of_play(Arena *arena, const History *history) {
    uint32_t count = history->revisions.count;
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = history->revisions.items[i].id;
    }
    uint32_t *by_id = sort_by_key(arena, keys, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        keys[by_id[rank]] = (uint64_t)history->revisions.items[by_id[rank]].depth << 32 | rank;
    }
    return sort_by_key(arena, keys, count);
}

// The revisions that the heads reach without passing to the second parent of one that overrules.
static const bool *find_upheld(const Replayer *replayer, const History *history, Replay replay) {
    uint32_t count = history->revisions.count;
    bool *is_head = NEW(replayer->arena, bool, count);
    bool *reached = NEW(replayer->arena, bool, count);
    bool *upheld = NEW(replayer->arena, bool, count);
    for (uint32_t i = 0; i < replay.head_count; i++) {
        is_head[replay.heads[i]] = true;
    }
    for (uint32_t i = count; i-- > 0;) {
        const Revision *revision = &history->revisions.items[i];
        // A head that another one follows stands as that one left it.
        upheld[i] |= is_head[i] && !reached[i] && (!replay.overrules || i == replay.heads[0]);
        for (uint32_t p = 0; p < revision->parent_count; p++) {
            reached[revision->parents[p]] |= reached[i] || is_head[i];
            upheld[revision->parents[p]] |= upheld[i] && (p == 0 || !replayer->overrules[i]);
        }
    }
    return upheld;
}

static bool is_first_parent(const History *history, uint32_t parent, uint32_t child) {
    const Revision *revision = &history->revisions.items[child];
    return revision->parent_count && revision->parents[0] == parent;
}

static const char *play(Replayer *replayer, const History *history, Replay replay) {
    const bool *included =
        history_ancestors(replayer->arena, history, replay.heads, replay.head_count);
    const bool *upheld = find_upheld(replayer, history, replay);
    const uint32_t *order = order_of_play(replayer->arena, history);
    bool *followed = NEW(replayer->arena, bool, history->revisions.count);
    uint32_t open_ends = 0;
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[order[i]];
        if (!included[order[i]]) {
            continue;
        }
        for (uint32_t p = 0; p < revision->parent_count; p++) {
            open_ends -= !followed[revision->parents[p]];
            followed[revision->parents[p]] = true;
        }
        replayer->revision = order[i];
        replayer->merging = revision->parent_count > 1;
        replayer->amending = replayer->merging &&
                             is_first_parent(history, revision->parents[1], revision->parents[0]);
        replayer->overruled = replayer->merging && !upheld[order[i]];
        replayer->concurrent = open_ends++ > 0;
        fault = apply_revision(replayer, revision);
    }
    return fault;
}

// The line gave its revision's id, so an unknown word in it is neither a slip nor a bad disk.
static void refuse(Where where, const char *fault, Diagnostics *diags) {
    if (strstr(fault, EVENT_NOT_KNOWN)) {
        diag_error(diags, DIAG_NEWER_LEDGER, where, "a newer mapc wrote this line: %s", fault);
        diag_hint(diags, "update mapc");
    } else {
        history_damage(diags, where, fault);
    }
}

static Ledger *finish(const Replayer *replayer, const Ledger *copied, const char *fault,
                      Diagnostics *diags) {
    Ledger *ledger = replayer->ledger;
    if (fault) {
        refuse((Where){ledger->history.path, replayer->line, 0}, fault, diags);
        return NULL;
    }
    if (!ledger_link(replayer->arena, ledger, copied, diags)) {
        return NULL;
    }
    if (replayer->replay->head_count > 1) {
        return ledger;
    }
    if (!ledger_check(replayer->arena, ledger, copied, replayer->merging, diags)) {
        return NULL;
    }
    ledger_find_chain_ends(replayer->arena, ledger);
    return ledger;
}

Ledger *ledger_replay(Arena *arena, const History *history, Replay replay, Diagnostics *diags) {
    Ledger *ledger = ledger_empty(arena, history->path);
    ledger->history = *history;
    if (history->revisions.count == 0) {
        ledger->frame = replay.frame ? *replay.frame : ledger->frame;
        return ledger;
    }
    if (replay.head_count == 0) {
        replay.heads = history->heads.items;
        replay.head_count = history->heads.count;
    }
    // Most keys are born in the first revision. Regrowing costs more than pages that stay unused.
    uint32_t births = history->revisions.items[0].event_count;
    ledger->records.capacity = births / 4 * 5;
    ledger->records.items = NEW_RAW(arena, Record, ledger->records.capacity);
    ledger->by_key[LEVEL_LOCATION] = table_with_room(arena, births);
    ledger->colors = table_with_room(arena, births);
    Replayer replayer = {arena,
                         ledger,
                         &replay,
                         .frames = NEW(arena, Frame, history->revisions.count),
                         .frame_source = NEW(arena, uint32_t, history->revisions.count),
                         .overrules = NEW(arena, bool, history->revisions.count)};
    const char *fault = read_openings(&replayer, history);
    if (!fault) {
        ledger->last_frame = replayer.frames[replay.heads[0]];
        ledger->frame = replay.frame ? *replay.frame : ledger->last_frame;
        ledger->frame_revision = replayer.frame_source[replay.heads[0]];
        fault = play(&replayer, history, replay);
    }
    return finish(&replayer, NULL, fault, diags);
}

static Ledger *copy_ledger(Arena *arena, const Ledger *before, uint32_t births) {
    Ledger *ledger = arena_copy(arena, before, 1, sizeof *before);
    ledger->records.capacity = before->records.count + births;
    ledger->records.items = NEW_RAW(arena, Record, ledger->records.capacity);
    memcpy(ledger->records.items, before->records.items, before->records.count * sizeof(Record));
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        ledger->by_key[level] = table_copy(arena, &before->by_key[level]);
    }
    ledger->colors = table_copy(arena, &before->colors);
    ledger->quota_of = table_copy(arena, &before->quota_of);
    ledger->quotas.items =
        arena_copy(arena, before->quotas.items, before->quotas.count, sizeof(Quota));
    // A list that is full is copied when it grows.
    ledger->quotas.capacity = ledger->quotas.count;
    ledger->links.capacity = ledger->links.count;
    ledger->edits.capacity = ledger->edits.count;
    return ledger;
}

static bool opens_with_canvas(Arena *arena, const Revision *revision) {
    Slice rest = revision->events;
    Slice line;
    Event event;
    return slice_next_line(&rest, &line) && !event_read(arena, line, &event) &&
           event.type == EVENT_CANVAS;
}

Ledger *ledger_append(Arena *arena, const Ledger *before, Slice events, Diagnostics *diags) {
    const History *old = &before->history;
    Slice text = history_append(arena, old, old->heads.items, old->heads.count, events);
    History history;
    if (!history_read(arena, old->path, text, &history, diags)) {
        return NULL;
    }
    uint32_t revision = old->revisions.count;
    const Revision *added = &history.revisions.items[revision];
    if (added->parent_count != 1 || opens_with_canvas(arena, added)) {
        return ledger_replay(arena, &history, (Replay){0}, diags);
    }
    Replayer replayer = {arena,
                         copy_ledger(arena, before, added->event_count),
                         &(Replay){0},
                         .frames = NEW(arena, Frame, revision + 1),
                         .frame_source = NEW(arena, uint32_t, revision + 1),
                         .revision = revision};
    replayer.ledger->history = history;
    replayer.frames[revision] = before->last_frame;
    replayer.frame_source[revision] = revision;
    return finish(&replayer, before, apply_revision(&replayer, added), diags);
}
