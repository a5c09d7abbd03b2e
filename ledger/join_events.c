// States what a join has decided, wherever replay would come out otherwise.
#include "ledger/join.h"

static bool quotas_equal(const Quota *a, const Quota *b) {
    return a && b ? a->count == b->count && a->scale == b->scale : a == b;
}

static void write_quota(const Join *join, const Ledger *weave, const char *subject, Text *events) {
    const Quota *lead = ledger_quota(join->sides[join->lead], subject);
    const Quota *other = ledger_quota(join->sides[!join->lead], subject);
    const Quota *wanted = quotas_equal(lead, ledger_quota(join->base, subject)) ? other : lead;
    if (wanted && !quotas_equal(wanted, ledger_quota(weave, subject))) {
        event_write(events, &(Event){.type = EVENT_QUOTA, .quota = *wanted});
    }
}

static void write_quotas(const Join *join, const Ledger *weave, Text *events) {
    FOR_EACH (quota, join->sides[SIDE_OURS]->quotas) {
        write_quota(join, weave, quota->subject, events);
    }
    FOR_EACH (quota, join->sides[SIDE_THEIRS]->quotas) {
        if (!ledger_quota(join->sides[SIDE_OURS], quota->subject)) {
            write_quota(join, weave, quota->subject, events);
        }
    }
}

// `played` is what replay has of the record so far, and then has after the event.
static void write_event(const Join *join, Event event, Facts *played, Text *events) {
    facts_copy(played, &event.facts, event.stated);
    if (event.stated & (FACT(OUTLINE) | FACT(HELD))) {
        const Frame *frame = &join->joined->frame;
        event.facts.held =
            held_convert(join->arena, event.facts.held, event.facts.outline.frame, frame);
        event.facts.outline = outline_convert(join->arena, event.facts.outline, frame);
    }
    if (event.stated) {
        event_write(events, &event);
    }
}

static void write_record(const Join *join, const Record *woven, const Record *record,
                         Text *events) {
    Facts played = woven ? woven->facts : (Facts){0};
    Event event = {EVENT_NEW, record->level, record->key, .facts = record->facts};
    if (!woven || !point_equal(woven->birthplace, record->birthplace)) {
        // A second birth leaves nothing of the first.
        facts_copy(&played, &(Facts){0}, ~FACTS_OF_RETIREMENT);
        event.facts.center = record->birthplace;
        event.stated = facts_at_birth(&event.facts);
        write_event(join, event, &played, events);
        event.facts.center = record->facts.center;
    }
    if (record_is_retired(record) && !(woven && record_is_retired(woven))) {
        event.type = EVENT_RETIRE;
        event.stated = facts_at_retirement(&record->facts);
        write_event(join, event, &played, events);
    }
    event.type = EVENT_SET;
    event.stated = facts_differing(&played, &record->facts);
    if (record_is_retired(record)) {
        event.stated &= ~FACTS_OF_SHAPE; // long, and of no more use
    }
    write_event(join, event, &played, events);
}

Slice join_events(const Join *join, Records woven, const Ledger *weave) {
    Text events = {.arena = join->arena};
    write_quotas(join, weave, &events);
    FOR_EACH (record, join->joined->records) {
        write_record(join, record->index < woven.count ? &woven.items[record->index] : NULL, record,
                     &events);
    }
    return text_slice(&events);
}
