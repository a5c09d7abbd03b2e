#include "ledger/ledger_fixture.h"

SUITE(event);

static Slice line_of(const Event *event) {
    Text line = {.arena = test_arena()};
    text_add(&line, "{\"rev\":\"01234567\"");
    event_write(&line, event);
    cr_assert_eq(strchr(line.bytes, '\n'), line.bytes + line.size - 1, "%s", line.bytes);
    return text_slice(&line);
}

static Event round_trip(const Event *event) {
    Event back;
    Slice line = line_of(event);
    const char *fault = event_read(test_arena(), line, &back);
    cr_assert_null(fault, "%s: %s", fault, line.bytes);
    cr_assert_eq(back.type, event->type);
    return back;
}

static const Share TAKEN[] = {{"a", UINT32_MAX, UINT32_MAX}, {"b_2", 1, 7}};
static const Share GIVEN[] = {{"a", 9, 0}, {"0", 1, 0}};

static Facts random_facts(uint64_t *seed) {
    static const char *const NAMES[] = {NULL, "", "Şərur 東京 🗺", "\"},\n{\\", " \t\r\x01 "};
    static const char *const KEYS[] = {NULL, "a", "entre_rios_4k2x", "0"};
    Facts facts;
    facts.id = 1 + test_random(seed, INT32_MAX);
    facts.kind = test_random(seed, KIND_COUNT);
    facts.match = test_random(seed, MATCH_COUNT);
    facts.name = NAMES[test_random(seed, COUNT_OF(NAMES))];
    facts.parent = KEYS[test_random(seed, COUNT_OF(KEYS))];
    facts.color = 1 + test_random(seed, 0xffffff);
    facts.paint = 1 + test_random(seed, 0xffffff);
    facts.center.x = (int32_t)test_random(seed, 70000) - 2000;
    facts.center.y = (int32_t)test_random(seed, 70000) - 2000;
    facts.size = 1 + (int64_t)test_random(seed, UINT32_MAX);
    facts.mass = 255 * (int64_t)test_random(seed, UINT32_MAX);
    facts.weight = test_random(seed, 256);
    facts.dormant = test_random(seed, 2);
    facts.origin = KEYS[test_random(seed, COUNT_OF(KEYS))];
    facts.reason = NAMES[test_random(seed, COUNT_OF(NAMES))];
    facts.heir = KEYS[test_random(seed, COUNT_OF(KEYS))];
    facts.town = NAMES[test_random(seed, COUNT_OF(NAMES))];
    facts.from = (Shares){TAKEN, test_random(seed, COUNT_OF(TAKEN) + 1)};
    facts.to = (Shares){GIVEN, test_random(seed, COUNT_OF(GIVEN) + 1)};
    facts.barriers = test_random(seed, UINT32_MAX);
    facts.outline = (Outline){slice_of(test_random(seed, 2) ? "3,4,2Y(-1,9) 20,0,1" : ""), NULL};
    facts.title = facts.town;
    facts.under = facts.name;
    facts.invented = facts.reason;
    facts.edited = test_random(seed, 2);
    const HeldPart parts[] = {{"land kent", slice_of("1,1,1")}, {"sea", facts.outline.text}};
    facts.held =
        (HeldParts){arena_copy(test_arena(), parts, 2, sizeof *parts), test_random(seed, 3)};
    return facts;
}

Test(event, any_set_of_facts_comes_back) {
    for (uint64_t trial = 0, seed = 1; trial < 1000; trial++) {
        Event event = {.key = "dover", .facts = random_facts(&seed)};
        event.type = test_random(&seed, EVENT_RETIRE + 1);
        event.level = test_random(&seed, LEVEL_COUNT);
        event.stated = test_random(&seed, 1U << FACT_COUNT) & ~FACT(HELD);
        event.stated |= event.stated & FACT(OUTLINE) && event.facts.held.count ? FACT(HELD) : 0;
        Event back = round_trip(&event);
        cr_assert(back.level == event.level && back.stated == event.stated);
        cr_assert_str_eq(back.key, event.key);
        Facts expected = {0};
        facts_copy(&expected, &event.facts, event.stated);
        cr_assert_eq(facts_differing(&back.facts, &expected), 0, "%s", line_of(&event).bytes);
    }
}

Test(event, each_fact_is_copied_and_compared_alone) {
    const Facts full = {1,
                        KIND_SEA,
                        MATCH_STEM,
                        "n",
                        "p",
                        2,
                        8,
                        {3, 4},
                        5,
                        6,
                        7,
                        true,
                        "o",
                        "r",
                        "h",
                        "t",
                        {TAKEN, 1},
                        {GIVEN, 1},
                        9,
                        {slice_of("0,0,1"), NULL},
                        "T",
                        "area/u",
                        {&(HeldPart){"sea", slice_of("0,0,1")}, 1},
                        true,
                        "i"};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        Facts one = {0};
        facts_copy(&one, &full, 1U << fact);
        cr_expect_eq(facts_differing(&one, &(Facts){0}), 1U << fact, "%s", FACT_NAMES[fact]);
        cr_expect_not(fact_in(facts_differing(&one, &full), fact), "%s", FACT_NAMES[fact]);
    }
}

Test(event, a_quota_comes_back) {
    Quota quota = {"area/kent", UINT32_MAX, 255LL * MAX_CANVAS_SIDE * MAX_CANVAS_SIDE * 1000};
    Quota back = round_trip(&(Event){.type = EVENT_QUOTA, .quota = quota}).quota;
    cr_expect_str_eq(back.subject, quota.subject);
    cr_expect(back.count == quota.count && back.scale == quota.scale);
}

Test(event, a_link_of_each_type_comes_back) {
    for (HandLinkType type = 0; type < HAND_LINK_TYPE_COUNT; type++) {
        HandLink back = round_trip(&(Event){EVENT_LINK, .link = {"dover", "calais", type}}).link;
        cr_expect(back.type == type && string_equal(back.from, "dover") &&
                  string_equal(back.to, "calais"));
    }
}

Test(event, an_edit_comes_back_with_its_words_and_its_repeat) {
    for (uint32_t repeat = 0; repeat < 2; repeat++) {
        AppliedEdit edit = {"rename dover \"Şərur \\\"東京\\\"\"", .repeat = repeat};
        AppliedEdit back = round_trip(&(Event){EVENT_EDIT, .edit = edit}).edit;
        cr_expect(back.repeat == repeat && string_equal(back.words, edit.words));
    }
}

// Of one to fifteen digits.
static Fixed random_fixed(uint64_t *seed) {
    Fixed number = 0;
    for (uint32_t digits = 1 + test_random(seed, 15); digits; digits--) {
        number = 10 * number + test_random(seed, 10);
    }
    return number;
}

Test(event, a_canvas_comes_back_to_the_last_millionth) {
    for (uint64_t trial = 0, seed = 2; trial < 2000; trial++) {
        Frame frame = {{1 + (int32_t)test_random(&seed, MAX_CANVAS_SIDE), 1, trial % 2},
                       .has_bounds = trial % 3};
        for (int i = 0; i < 4; i++) {
            frame.origin[i] = i < 2 ? -random_fixed(&seed) : 1 + random_fixed(&seed) / 2;
            frame.bounds[i] = (i % 2 ? -1 : 1) * random_fixed(&seed);
        }
        Event event = {.type = EVENT_CANVAS, .frame = frame};
        Event back = round_trip(&event);
        cr_assert(frame_equal(&back.frame, &frame), "%s", line_of(&event).bytes);
    }
}

Test(event, a_bad_line_says_what_is_wrong) {
    static const char *const CASES[][2] = {
        {"'vanish':'area'", "an event that this version"},
        {"'set':'county','key':'a'", "a word that this version"},
        {"'set':'area','id':1", "missing or out of order"},
        {"'set':'area','key':null", "no key"},
        {"'set':'area','key':'Kent'", "other characters"},
        {"'set':'area','key':'a','parent':''", "other characters"},
        {"'set':'area','key':'a','owner':'b'", "a field that this version"},
        {"'set':'area','key':'a','heir':null,'heir':null", "a field that this version"},
        {"'set':'area','key':'a','id':0", "out of range"},
        {"'set':'area','key':'a','size':0", "out of range"},
        {"'set':'area','key':'a','weight':256", "out of range"},
        {"'set':'area','key':'a','color':'#000000'", "black"},
        {"'set':'area','key':'a','color':'#12345g'", "#rrggbb"},
        {"'set':'area','key':'a','center':[1]", "wrong length"},
        {"'set':'area','key':'a','center':[1,2,3]", "wrong length"},
        {"'set':'area','key':'a','center':[1.5,2]", "whole number"},
        {"'quota':'land','count':-1,'scale':1", "out of range"},
        {"'quota':'land','count':1,'scale':1,'more':1", "a field that this version"},
        {"'link':'tunnel','from':'a','to':'b'", "a word that this version"},
        {"'link':'closed','from':'a','to':null", "no key"},
        {"'link':'closed','to':'a','from':'b'", "missing or out of order"},
        {"'canvas':[0,1],'wrap':true,'first':[0,0,1,1]", "out of range"},
        {"'canvas':[1,1],'wrap':true,'first':[0,0,0,1]", "no extent"},
        {"'canvas':[1,1],'wrap':true,'first':[0,0,1,1],'tilt':[0,0,1,1]", "a field that this"},
        {"'set':'area','key':'a'}{", "more text"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Event event;
        const char *line = string_format(test_arena(), "{'rev':'01234567',%s}", CASES[i][0]);
        const char *fault = event_read(test_arena(), slice_of(with_double_quotes(line)), &event);
        cr_expect(fault && strstr(fault, CASES[i][1]), "%s: %s", line, fault ? fault : "accepted");
    }
}

Test(event, a_line_cut_at_any_length_is_refused) {
    uint64_t seed = 3;
    Event event = {.key = "a", .stated = (1U << FACT_COUNT) - 1, .facts = random_facts(&seed)};
    Slice line = line_of(&event);
    for (size_t size = 0; size + 1 < line.size; size++) {
        Slice cut = {arena_copy(test_arena(), line.bytes, size, 1), size};
        cr_assert_not_null(event_read(test_arena(), cut, &event), "%zu bytes", size);
    }
}

Test(event, a_canvas_keeps_its_projection) {
    for (Projection projection = 0; projection < PROJECTION_COUNT; projection++) {
        Event event = {EVENT_CANVAS, .frame = frame_first((Canvas){100, 50, false})};
        event.frame.has_bounds = true;
        event.frame.bounds[2] = event.frame.bounds[3] = 1;
        event.frame.projection = projection;
        cr_expect_eq(round_trip(&event).frame.projection, projection);
    }
}
