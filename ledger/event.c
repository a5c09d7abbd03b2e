#include "ledger/event.h"

#include "base/json.h"
#include "base/json_writer.h"

static const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {"new",    "set",      "retire", "quota",
                                                          "canvas", "overrule", "link",   "edit"};

static const char *const OVERRULED = "merges";

// Above any real mass, and small enough for sums and products of a few.
static const int64_t MAX_AMOUNT = 1000000000000000;

static const char *const STEP_NAMES[STEP_COUNT] = {"direct", "placed", "projected"};

static void write_fixed(JsonWriter *json, const char *name, const Fixed *numbers, int count) {
    json_open_array(json, name);
    for (int i = 0; i < count; i++) {
        text_add_fixed(json_begin_value(json, NULL), numbers[i]);
    }
    json_close_array(json);
}

static void write_shares(JsonWriter *json, const char *name, Shares shares) {
    json_open_array(json, name);
    FOR_EACH (share, shares) {
        json_open_array(json, NULL);
        json_put_word(json, NULL, share->key);
        json_put_int(json, NULL, share->pixels);
        if (share->whole) {
            json_put_int(json, NULL, share->whole);
        }
        json_close_array(json);
    }
    json_close_array(json);
}

static void write_outline(JsonWriter *json, const char *name, Slice outline) {
    Text *text = json_begin_value(json, name);
    text_add_char(text, '"');
    text_add_slice(text, outline);
    text_add_char(text, '"');
}

static void write_held(JsonWriter *json, const char *name, const Facts *facts) {
    json_open_array(json, name);
    FOR_EACH (part, facts->held) {
        json_open_array(json, NULL);
        json_put_string(json, NULL, part->source);
        if (!slice_equal(part->outline, facts->outline.text)) {
            write_outline(json, NULL, part->outline);
        }
        json_close_array(json);
    }
    json_close_array(json);
}

static const char *fact_as_string(const Facts *facts, Fact fact) {
    const char *const strings[FACT_COUNT] = {
        [FACT_NAME] = facts->name,         [FACT_PARENT] = facts->parent,
        [FACT_ORIGIN] = facts->origin,     [FACT_REASON] = facts->reason,
        [FACT_HEIR] = facts->heir,         [FACT_TOWN] = facts->town,
        [FACT_TITLE] = facts->title,       [FACT_UNDER] = facts->under,
        [FACT_INVENTED] = facts->invented,
    };
    return strings[fact];
}

static void write_fact(JsonWriter *json, const char *name, const Facts *facts, Fact fact) {
    if (fact == FACT_ID || fact == FACT_BARRIERS) {
        json_put_int(json, name, fact == FACT_ID ? facts->id : facts->barriers);
    } else if (fact == FACT_SIZE || fact == FACT_MASS) {
        json_put_int(json, name, fact == FACT_SIZE ? facts->size : facts->mass);
    } else if (fact == FACT_WEIGHT) {
        json_put_int(json, name, facts->weight);
    } else if (fact == FACT_KIND || fact == FACT_MATCH) {
        json_put_word(json, name,
                      fact == FACT_KIND ? KIND_NAMES[facts->kind] : MATCH_NAMES[facts->match]);
    } else if (fact == FACT_COLOR || (fact == FACT_PAINT && facts->paint)) {
        json_put_color(json, name, fact == FACT_COLOR ? facts->color : facts->paint);
    } else if (fact == FACT_CENTER) {
        json_put_point(json, name, facts->center);
    } else if (fact == FACT_DORMANT || fact == FACT_EDITED) {
        json_put_bool(json, name, fact == FACT_DORMANT ? facts->dormant : facts->edited);
    } else if (fact == FACT_FROM || fact == FACT_TO) {
        write_shares(json, name, fact == FACT_FROM ? facts->from : facts->to);
    } else if (fact == FACT_OUTLINE) {
        write_outline(json, name, facts->outline.text);
    } else if (fact == FACT_HELD) {
        write_held(json, name, facts);
    } else {
        json_put_string(json, name, fact_as_string(facts, fact));
    }
}

const char *fact_text(Arena *arena, const Facts *facts, Fact fact) {
    Text text = {.arena = arena};
    write_fact(&(JsonWriter){.text = &text}, NULL, facts, fact);
    return text.bytes;
}

const char *facts_describe(Arena *arena, const Facts *before, const Facts *after, FactSet which) {
    Text text = {.arena = arena};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (fact == FACT_OUTLINE && fact_in(which, fact)) {
            text_addf(&text, "%s%s outline", text.size ? ", " : "", before ? "another" : "an");
        } else if (fact == FACT_HELD && fact_in(which, fact)) {
            text_addf(&text, "%sground %s by hand", text.size ? ", " : "",
                      after->held.count ? "set" : "no longer set");
        } else if (fact_in(which, fact)) {
            text_addf(&text, "%s%s %s%s%s", text.size ? ", " : "", FACT_NAMES[fact],
                      before ? fact_text(arena, before, fact) : "", before ? " -> " : "",
                      fact_text(arena, after, fact));
        }
    }
    return text_slice(&text).bytes;
}

static void write_frame(JsonWriter *json, const char *name, const Frame *frame) {
    json_put_point(json, name, (Point){frame->canvas.width, frame->canvas.height});
    json_put_bool(json, "wrap", frame->canvas.wrap);
    write_fixed(json, "first", frame->origin, 4);
    if (frame->has_bounds) {
        write_fixed(json, "bounds", frame->bounds, 4);
    }
    if (frame->projection != PROJECTION_EQUIRECTANGULAR) {
        json_put_string(json, "projection", PROJECTION_NAMES[frame->projection]);
    }
    if (frame->step != STEP_DIRECT) {
        json_put_string(json, "step", STEP_NAMES[frame->step]);
    }
    if (frame->turn[0] != frame->turn[1]) {
        write_fixed(json, "turn", frame->turn, 2);
    }
}

void event_write(Text *text, const Event *event) {
    JsonWriter json = {text, .needs_comma = true};
    const char *type = EVENT_NAMES[event->type];
    if (event->type == EVENT_CANVAS) {
        write_frame(&json, type, &event->frame);
    } else if (event->type == EVENT_OVERRULE) {
        json_put_string(&json, type, OVERRULED);
    } else if (event->type == EVENT_QUOTA) {
        json_put_string(&json, type, event->quota.subject);
        json_put_int(&json, "count", event->quota.count);
        json_put_int(&json, "scale", event->quota.scale);
    } else if (event->type == EVENT_LINK) {
        json_put_string(&json, type, HAND_LINK_NAMES[event->link.type]);
        json_put_string(&json, "from", event->link.from);
        json_put_string(&json, "to", event->link.to);
    } else if (event->type == EVENT_EDIT) {
        json_put_string(&json, type, event->edit.words);
        json_put_int(&json, "repeat", event->edit.repeat);
    } else {
        json_put_word(&json, type, LEVEL_NAMES[event->level]);
        json_put_string(&json, "key", event->key);
        // Held ground is measured as the outline is, so the two are only ever stated together.
        FactSet stated = event->stated & ~FACT(HELD);
        if (event->stated & (FACT(OUTLINE) | FACT(HELD))) {
            stated |= FACT(OUTLINE) | (event->facts.held.count ? FACT(HELD) : 0);
        }
        for (Fact fact = 0; fact < FACT_COUNT; fact++) {
            if (fact_in(stated, fact)) {
                write_fact(&json, FACT_NAMES[fact], &event->facts, fact);
            }
        }
    }
    json_close_object(&json);
    text_add_char(text, '\n');
}

static int64_t read_within(JsonReader *json, int64_t least, int64_t most) {
    int64_t number = json_integer(json);
    if (number < least || number > most) {
        json_fail(json, "a number is out of range");
        return least;
    }
    return number;
}

static size_t read_word(JsonReader *json, const char *const *words, size_t count) {
    size_t word = slice_index(json_string(json), words, count);
    if (word == count) {
        json_fail(json, "it has a word" EVENT_NOT_KNOWN);
        return 0;
    }
    return word;
}

static const char *read_text(JsonReader *json) {
    return json_null(json) ? NULL : slice_copy(json->arena, json_string(json));
}

static const char *read_key(JsonReader *json) {
    if (json_null(json)) {
        return NULL;
    }
    Slice key = json_string(json);
    if (!key_is_valid(key)) {
        json_fail(json, "a key has other characters than a-z, 0-9 and _");
    }
    return slice_copy(json->arena, key);
}

static uint32_t read_color(JsonReader *json) {
    Slice text = json_string(json);
    uint64_t color = 0;
    if (text.size != 7 || text.bytes[0] != '#' ||
        !slice_as_hex((Slice){text.bytes + 1, 6}, &color) || color == 0) {
        json_fail(json, "a color is black, or not #rrggbb");
    }
    return (uint32_t)color;
}

static void expect_item(JsonReader *json, bool expected) {
    if (json_next_item(json) != expected) {
        json_fail(json, "a list has the wrong length");
    }
}

static Point read_pair(JsonReader *json, int32_t least, int32_t most) {
    Point pair;
    json_enter_array(json);
    expect_item(json, true);
    pair.x = (int32_t)read_within(json, least, most);
    expect_item(json, true);
    pair.y = (int32_t)read_within(json, least, most);
    expect_item(json, false);
    return pair;
}

static void read_fixed(JsonReader *json, Fixed *numbers, int count) {
    json_enter_array(json);
    for (int i = 0; i < count; i++) {
        expect_item(json, true);
        numbers[i] = fixed_from(json_number(json));
    }
    expect_item(json, false);
}

static Shares read_shares(JsonReader *json, bool with_wholes) {
    VEC(Share) shares = {0};
    for (json_enter_array(json); json_next_item(json);) {
        json_enter_array(json);
        expect_item(json, true);
        Share share = {.key = read_key(json)};
        if (!share.key) {
            json_fail(json, "a share has no key");
        }
        expect_item(json, true);
        share.pixels = read_within(json, 1, UINT32_MAX);
        if (with_wholes) {
            expect_item(json, true);
            share.whole = read_within(json, share.pixels, UINT32_MAX);
        }
        expect_item(json, false);
        PUSH(json->arena, shares, share);
    }
    return (Shares){shares.items, shares.count};
}

// A part without an outline of its own is the whole.
static HeldParts read_held(JsonReader *json, Slice whole) {
    VEC(HeldPart) parts = {0};
    for (json_enter_array(json); json_next_item(json);) {
        json_enter_array(json);
        expect_item(json, true);
        HeldPart part = {slice_copy(json->arena, json_string(json)), whole};
        if (json_next_item(json)) {
            part.outline = json_string(json);
            expect_item(json, false);
        }
        PUSH(json->arena, parts, part);
    }
    return (HeldParts){parts.items, parts.count};
}

static void read_fact(JsonReader *json, Fact fact, Facts *facts) {
    switch (fact) {
    case FACT_ID:
        facts->id = (uint32_t)read_within(json, 1, INT32_MAX);
        break;
    case FACT_KIND:
        facts->kind = (Kind)read_word(json, KIND_NAMES, KIND_COUNT);
        break;
    case FACT_MATCH:
        facts->match = (Match)read_word(json, MATCH_NAMES, MATCH_COUNT);
        break;
    case FACT_NAME:
        facts->name = read_text(json);
        break;
    case FACT_PARENT:
        facts->parent = read_key(json);
        break;
    case FACT_PAINT:
        facts->paint = json_null(json) ? 0 : read_color(json);
        break;
    case FACT_COLOR:
        facts->color = read_color(json);
        break;
    case FACT_CENTER:
        facts->center = read_pair(json, -16 * MAX_CANVAS_SIDE, 16 * MAX_CANVAS_SIDE);
        break;
    case FACT_SIZE:
        facts->size = read_within(json, 1, MAX_AMOUNT);
        break;
    case FACT_MASS:
        facts->mass = read_within(json, 0, MAX_AMOUNT);
        break;
    case FACT_WEIGHT:
        facts->weight = (uint32_t)read_within(json, 0, UINT8_MAX);
        break;
    case FACT_DORMANT:
        facts->dormant = json_bool(json);
        break;
    case FACT_ORIGIN:
        facts->origin = read_key(json);
        break;
    case FACT_REASON:
        facts->reason = read_text(json);
        break;
    case FACT_HEIR:
        facts->heir = read_key(json);
        break;
    case FACT_TOWN:
        facts->town = read_text(json);
        break;
    case FACT_FROM:
        facts->from = read_shares(json, true);
        break;
    case FACT_TO:
        facts->to = read_shares(json, false);
        break;
    case FACT_BARRIERS:
        facts->barriers = (uint32_t)read_within(json, 0, UINT32_MAX);
        break;
    case FACT_OUTLINE:
        facts->outline.text = json_string(json);
        break;
    case FACT_TITLE:
        facts->title = read_text(json);
        break;
    case FACT_UNDER:
        facts->under = read_text(json);
        break;
    case FACT_HELD:
        facts->held = read_held(json, facts->outline.text);
        break;
    case FACT_EDITED:
        facts->edited = json_bool(json);
        break;
    case FACT_INVENTED:
        facts->invented = read_text(json);
        break;
    case FACT_COUNT:
        json_fail(json, "it has a field" EVENT_NOT_KNOWN);
    }
}

static void expect_field(JsonReader *json, const char *expected) {
    Slice name;
    if (!json_next_field(json, &name) || !slice_is(name, expected)) {
        json_fail(json, "a field is missing or out of order");
    }
}

static void expect_end(JsonReader *json) {
    Slice name;
    if (json_next_field(json, &name)) {
        json_fail(json, "it has a field" EVENT_NOT_KNOWN);
    }
}

static void read_record(JsonReader *json, Event *event) {
    event->level = (Level)read_word(json, LEVEL_NAMES, LEVEL_COUNT);
    expect_field(json, "key");
    event->key = read_key(json);
    if (!event->key) {
        json_fail(json, "it has no key");
    }
    Fact fact = 0;
    for (Slice name; json_next_field(json, &name); fact++) {
        // Facts stand in their order, so the search goes on from the last one.
        fact += (Fact)slice_index(name, FACT_NAMES + fact, FACT_COUNT - fact);
        read_fact(json, fact, &event->facts);
        event->stated |= (FactSet)1 << fact;
    }
}

static void read_quota(JsonReader *json, Quota *quota) {
    quota->subject = slice_copy(json->arena, json_string(json));
    expect_field(json, "count");
    quota->count = (uint32_t)read_within(json, 0, UINT32_MAX);
    expect_field(json, "scale");
    quota->scale = read_within(json, 0, 2 * MAX_AMOUNT);
    expect_end(json);
}

static void read_link(JsonReader *json, HandLink *link) {
    link->type = (HandLinkType)read_word(json, HAND_LINK_NAMES, HAND_LINK_TYPE_COUNT);
    expect_field(json, "from");
    link->from = read_key(json);
    expect_field(json, "to");
    link->to = read_key(json);
    if (!link->from || !link->to) {
        json_fail(json, "a link has no key");
    }
    expect_end(json);
}

static void read_edit(JsonReader *json, AppliedEdit *edit) {
    edit->words = slice_copy(json->arena, json_string(json));
    expect_field(json, "repeat");
    edit->repeat = (uint32_t)read_within(json, 0, INT32_MAX);
    expect_end(json);
}

static void read_frame(JsonReader *json, Frame *frame) {
    Point size = read_pair(json, 1, MAX_CANVAS_SIDE);
    expect_field(json, "wrap");
    frame->canvas = (Canvas){size.x, size.y, json_bool(json)};
    expect_field(json, "first");
    read_fixed(json, frame->origin, 4);
    if (frame->origin[0] >= frame->origin[2] || frame->origin[1] >= frame->origin[3]) {
        json_fail(json, "the first canvas has no extent");
    }
    for (Slice name; json_next_field(json, &name);) {
        if (slice_is(name, "bounds")) {
            read_fixed(json, frame->bounds, 4);
            frame->has_bounds = true;
        } else if (slice_is(name, "projection") && frame->has_bounds) {
            frame->projection =
                (Projection)slice_index(json_string(json), PROJECTION_NAMES, PROJECTION_COUNT);
        } else if (slice_is(name, "step")) {
            frame->step = (FrameStep)slice_index(json_string(json), STEP_NAMES, STEP_COUNT);
        } else if (slice_is(name, "turn") && frame->step != STEP_DIRECT) {
            read_fixed(json, frame->turn, 2);
        } else {
            json_fail(json, "it has a field" EVENT_NOT_KNOWN);
        }
    }
    if (frame->projection == PROJECTION_COUNT) {
        json_fail(json, "it has a projection" EVENT_NOT_KNOWN);
    } else if (frame->step == STEP_COUNT) {
        json_fail(json, "it has a step" EVENT_NOT_KNOWN);
    } else if (frame->turn[0] > frame->turn[1]) {
        json_fail(json, "its turn ends before it starts");
    }
}

const char *event_read(Arena *arena, Slice line, Event *event) {
    JsonReader json = json_reader(arena, line);
    *event = (Event){0};
    json_enter_object(&json);
    expect_field(&json, "rev");
    json_string(&json);
    Slice name = {"", 0};
    json_next_field(&json, &name);
    event->type = (EventType)slice_index(name, EVENT_NAMES, EVENT_TYPE_COUNT);
    if (event->type == EVENT_TYPE_COUNT) {
        json_fail(&json, "it is an event" EVENT_NOT_KNOWN);
    } else if (event->type == EVENT_CANVAS) {
        read_frame(&json, &event->frame);
    } else if (event->type == EVENT_OVERRULE) {
        read_word(&json, &OVERRULED, 1);
        expect_end(&json);
    } else if (event->type == EVENT_LINK) {
        read_link(&json, &event->link);
    } else if (event->type == EVENT_EDIT) {
        read_edit(&json, &event->edit);
    } else if (event->type == EVENT_QUOTA) {
        read_quota(&json, &event->quota);
    } else {
        read_record(&json, event);
    }
    json_finish(&json);
    return json.fault;
}
