#include "source/settings/sections.h"

#include "model/place_word.h"
#include "source/text/names.h"

// The line on which `thing` was given before, or 0. Its bytes are not copied.
static uint32_t given_before(Fields *fields, const char *thing, Where where) {
    uint32_t count = fields->lines.count;
    uint32_t line = table_add(&fields->lines, slice_of(thing), where.line);
    return fields->lines.count == count ? line : 0;
}

static void add_target(Fields *fields, const char *place, Target target, MapFile *map) {
    PlaceWord word = place_word_read(place);
    if (word.level < LEVEL_AREA || word.level > LEVEL_SUBCONTINENT ||
        !key_is_valid(slice_of(word.key))) {
        diag_error(fields->diags, DIAG_BAD_TARGET, target.where, "\"%s\" cannot have a target",
                   place);
        diag_hint(fields->diags, "write area/KEY, region/KEY or subcontinent/KEY, such as "
                                 "\"region/new_zealand\"");
        return;
    }
    target.level = word.level;
    target.key = word.key;
    uint32_t line = given_before(fields, place, target.where);
    if (line) {
        diag_error(fields->diags, DIAG_REPEATED_FIELD, target.where,
                   "\"%s\" was already given on line %u", place, line);
        diag_hint(fields->diags, "keep one of the two");
        return;
    }
    PUSH(fields->arena, map->targets, target);
}

void section_targets(Fields *fields) {
    if (!fields_enter(fields, JSON_OBJECT, "counts by place, such as {\"area/crete\": 12}")) {
        return;
    }
    for (Slice place; json_next_field(&fields->json, &place);) {
        Target target = {.where = {fields->map->path, fields->json.line, 0}};
        fields->name = slice_copy(fields->arena, place);
        fields_count(fields, 1, &target.count);
        add_target(fields, fields->name, target, fields->map);
    }
}

static void read_override(Fields *fields) {
    enum { MOVE, JOIN, TO };
    Override override = {.where = fields_where(fields)};
    Field list[] = {{"move", .key = &override.key},
                    {"join", .key = &override.key},
                    {"to", .key = &override.to},
                    {0}};
    if (!fields_object(fields, "an override in { }", list)) {
        return;
    }
    override.type = list[JOIN].where.line ? OVERRIDE_JOIN : OVERRIDE_MOVE;
    if (!list[TO].where.line || !list[MOVE].where.line == !list[JOIN].where.line) {
        diag_error(fields->diags, DIAG_BAD_OVERRIDE, override.where,
                   "an override needs \"to\", and either \"move\" or \"join\"");
        diag_hint(fields->diags, "write {\"move\": LOCATION, \"to\": PROVINCE} or "
                                 "{\"join\": LOCATION, \"to\": LOCATION}");
    } else if (override.key && override.to) {
        PUSH(fields->arena, fields->map->overrides, override);
    }
}

void section_overrides(Fields *fields) {
    fields_list(fields, "a list of overrides in [ ]", read_override);
}

static void read_strait_pair(Fields *fields, StraitRule *rule) {
    uint32_t count = 0;
    for (json_enter_array(&fields->json); json_next_item(&fields->json); count++) {
        *(count ? &rule->to : &rule->from) = fields_key(fields);
    }
    if (count != 2) {
        diag_error(fields->diags, DIAG_BAD_STRAIT, rule->where,
                   "a strait joins two locations, not %u", count);
        diag_hint(fields->diags,
                  "write [KEY, KEY], or {\"from\": KEY, \"to\": KEY, \"through\": KEY}");
    }
}

static void add_strait(Fields *fields, StraitRule rule, MapFile *map) {
    if (string_equal(rule.from, rule.to)) {
        diag_error(fields->diags, DIAG_BAD_STRAIT, rule.where, "this strait joins %s to itself",
                   rule.from);
        diag_hint(fields->diags, "name the location on the other shore");
        return;
    }
    bool is_in_order = name_compare(rule.from, rule.to) < 0;
    const char *ends = string_format(fields->arena, "%s %s", is_in_order ? rule.from : rule.to,
                                     is_in_order ? rule.to : rule.from);
    uint32_t line = given_before(fields, ends, rule.where);
    if (line) {
        diag_error(fields->diags, DIAG_REPEATED_STRAIT, rule.where,
                   "the strait between %s and %s is already on line %u", rule.from, rule.to, line);
        diag_hint(fields->diags, "keep one of the two");
        return;
    }
    PUSH(fields->arena, map->straits, rule);
}

// Of "add" and of "remove".
static void read_strait_list(Fields *fields) {
    const char *name = fields->name;
    bool entered = fields_enter(fields, JSON_ARRAY, "a list of straits in [ ]");
    while (entered && json_next_item(&fields->json)) {
        uint32_t failures = fields->diags->failures;
        StraitRule rule = {.removed = string_equal(name, "remove"), .where = fields_where(fields)};
        Field list[] = {{"from", .key = &rule.from},
                        {"to", .key = &rule.to},
                        {"through", .key = &rule.through},
                        {0}};
        fields->name = name;
        if (json_peek(&fields->json) == JSON_ARRAY) {
            read_strait_pair(fields, &rule);
        } else if (fields_object(fields, "pairs of keys, such as [[\"a\", \"b\"]]", list)) {
            fields_need(fields, list[0], "a strait", rule.where);
            fields_need(fields, list[1], "a strait", rule.where);
        }
        if (fields->diags->failures == failures) {
            add_strait(fields, rule, fields->map);
        }
    }
}

void section_straits(Fields *fields) {
    Field list[] = {{"reach", .number = &fields->map->strait_reach, .most = MAX_REACH},
                    {"add", .read = read_strait_list},
                    {"remove", .read = read_strait_list},
                    {0}};
    fields_object(fields, "\"reach\", \"add\" and \"remove\" in { }", list);
}

static void read_allowance(Fields *fields) {
    Allowance allowed = {.where = fields_where(fields)};
    const char *name = NULL;
    const char *place = NULL;
    Field list[] = {{"warning", .text = &name, .wanted = "the name of a warning"},
                    {"key", .text = &place, .wanted = "a key in quotes"},
                    {0}};
    if (fields_object(fields, NULL, list)) {
        fields_need(fields, list[0], "an entry of \"allow\"", allowed.where);
    }
    if (!name) {
        return;
    }
    if (place) {
        // Other fields take LEVEL/KEY. A warning is of one level, so that adds nothing here.
        PlaceWord word = place_word_read(place);
        allowed.key =
            name_as_key(fields->arena, slice_of(word.level == LEVEL_COUNT ? place : word.key),
                        "key", list[1].where, fields->diags);
    }
    const char *names[DIAG_COUNT];
    for (DiagId id = 0; id < DIAG_COUNT; id++) {
        names[id] = diag_name(id);
    }
    allowed.warning = (DiagId)slice_index(slice_of(name), names, DIAG_COUNT);
    if (allowed.warning == DIAG_COUNT) {
        diag_error(fields->diags, DIAG_BAD_VALUE, allowed.where, "there is no warning \"%s\"",
                   name);
        diag_suggest(fields->diags, string_nearest(name, names, DIAG_COUNT),
                     "a warning's name stands in [ ] at the end of its first line");
        return;
    }
    PUSH(fields->arena, fields->map->allowed, allowed);
}

void section_allow(Fields *fields) {
    fields_list(fields, "a list of warnings in [ ]", read_allowance);
}

static void read_reserved_range(Fields *fields) {
    IdRanges *ranges = &fields->map->reserved_ids;
    Where where = fields_where(fields);
    double ends[2];
    if (!fields_numbers(fields, 2, "[first, last]", ends)) {
        return;
    }
    uint32_t least = ranges->count ? ranges->items[ranges->count - 1].last + 1 : 1;
    if (!all_within(ends, 2, least, MAX_RESERVED_ID) || ends[0] > ends[1] ||
        ends[0] != (uint32_t)ends[0] || ends[1] != (uint32_t)ends[1]) {
        diag_error(fields->diags, DIAG_BAD_VALUE, where,
                   "this range takes whole numbers from %u to %d, the lower first", least,
                   MAX_RESERVED_ID);
        diag_hint(fields->diags, "list the ranges in rising order, such as [[40, 49], [60, 60]]");
        return;
    }
    PUSH(fields->arena, *ranges, (IdRange){(uint32_t)ends[0], (uint32_t)ends[1]});
}

void section_reserved_ids(Fields *fields) {
    fields_list(fields, "a list of [first, last] in [ ]", read_reserved_range);
}
