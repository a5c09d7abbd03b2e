#include "source/settings/sections.h"

#include "model/place_word.h"
#include "source/text/decode.h"
#include "source/text/names.h"

// Fewer cannot be put together in enough ways.
enum { LEAST_WORDS = 5 };

static void read_importance(Fields *fields) {
    GazetteerSource *names = &fields->map->names;
    if (fields_take_number(fields, &names->least_rank)) {
        names->importance = IMPORTANT_BY_RANK;
    } else if (json_peek(&fields->json) == JSON_BOOL) {
        names->importance = json_bool(&fields->json) ? IMPORTANT_ALL : IMPORTANT_NONE;
    } else {
        names->importance = IMPORTANT_IF_MARKED;
        names->property[PLACE_MARK] =
            fields_text(fields, "a rank, true, false or the name of a property");
        names->is_stated[PLACE_MARK] = true;
    }
}

static SoundSource *last_sound(const Fields *fields) {
    return &fields->map->names.sounds.items[fields->map->names.sounds.count - 1];
}

static void add_word(Fields *fields, Slice text) {
    const char *word = name_clean(fields->arena, text);
    SoundSource *sound = last_sound(fields);
    if (word && word[0] != '#') {
        PUSH(fields->arena, sound->words, word);
    }
}

static void read_word(Fields *fields) {
    const char *text = fields_text(fields, "a name in quotes");
    add_word(fields, slice_of(text ? text : ""));
}

static void read_word_file(Fields *fields, SoundSource *sound) {
    Field list[] = {{"words", .path = &sound->path}, {0}};
    fields_object(fields, NULL, list);
    Slice rest;
    if (sound->path &&
        text_file_read(fields->arena, sound->path, sound->where, &rest, fields->diags)) {
        for (Slice line; slice_next_line(&rest, &line);) {
            add_word(fields, line);
        }
    }
}

static void read_words(Fields *fields) {
    SoundSource *sound = last_sound(fields);
    uint32_t failures = fields->diags->failures;
    if (json_peek(&fields->json) == JSON_STRING) {
        read_word_file(fields, sound);
    } else {
        fields_list(fields, "a list of names in [ ], or a file with one on each line", read_word);
    }
    if (fields->diags->failures == failures && sound->words.count < LEAST_WORDS) {
        diag_error(fields->diags, DIAG_BAD_VALUE, sound->where,
                   "%u name%s too few to take a sound from", sound->words.count,
                   sound->words.count == 1 ? " is" : "s are");
        diag_hint(fields->diags, "give at least %d, and better some dozens", LEAST_WORDS);
    }
}

// `place` is NULL for the whole map.
static void place_sound(Fields *fields, const char *place, SoundSource *sound) {
    if (place) {
        PlaceWord word = place_word_read(place);
        sound->level = word.level;
        sound->key = word.key;
    }
    if (place && (sound->level < LEVEL_AREA || sound->level == LEVEL_COUNT ||
                  !key_is_valid(slice_of(sound->key)))) {
        diag_error(fields->diags, DIAG_BAD_VALUE, sound->where, "\"%s\" cannot have a sound",
                   place);
        diag_hint(fields->diags, "write area/KEY, region/KEY, subcontinent/KEY or continent/KEY");
        return;
    }
    for (const SoundSource *other = fields->map->names.sounds.items; other < sound; other++) {
        if (other->level == sound->level && string_equal(other->key, sound->key)) {
            diag_error(fields->diags, DIAG_REPEATED_FIELD, sound->where,
                       "%s was already given a sound on line %u", place ? place : "the map",
                       other->where.line);
            diag_hint(fields->diags, "keep one of the two");
            return;
        }
    }
}

static void read_sound(Fields *fields) {
    enum { STYLE, WORDS };
    static const char *const STYLES[STYLE_COUNT + 1] = {"english", "norse",   "slavic", "latin",
                                                        "desert",  "eastern", "elvish"};
    PUSH(fields->arena, fields->map->names.sounds, (SoundSource){.where = fields_where(fields)});
    SoundSource *sound = last_sound(fields);
    size_t style = 0;
    const char *place = NULL;
    Field list[] = {{"style", .choice = &style, .words = STYLES},
                    {"words", .read = read_words},
                    {"in", .text = &place, .wanted = "a place, such as \"region/gaul\""},
                    {0}};
    if (fields_object(fields, "a sound in { }", list) &&
        fields_need_one(fields, list[STYLE], list[WORDS], "a sound", sound->where)) {
        sound->style = (NameStyle)style;
        place_sound(fields, place, sound);
    }
}

static void read_sounds(Fields *fields) {
    fields_list(fields, "a list of sounds in [ ]", read_sound);
}

static void read_forms_of_kind(Fields *fields) {
    Strings *forms = &fields->map->names.forms[kind_from_name(slice_of(fields->name))];
    bool entered = fields_enter(fields, JSON_ARRAY, "a list such as [\"* Wastes\"]");
    while (entered && json_next_item(&fields->json)) {
        Where where = fields_where(fields);
        const char *text = fields_text(fields, "texts such as \"* Wastes\"");
        const char *form = text ? name_clean(fields->arena, slice_of(text)) : NULL;
        if (form && strchr(form, '*') && strchr(form, '*') == strrchr(form, '*')) {
            PUSH(fields->arena, *forms, form);
        } else if (text) {
            diag_error(fields->diags, DIAG_BAD_VALUE, where, "the form \"%s\" needs one *", text);
            diag_hint(fields->diags, "put it where the invented word goes, as in \"* Wastes\"");
        }
    }
}

static void read_forms(Fields *fields) {
    Field list[KIND_COUNT + 1] = {0};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        list[kind] = (Field){KIND_NAMES[kind], .read = read_forms_of_kind};
    }
    fields_object(fields, "lists by kind in { }", list);
}

void section_names(Fields *fields) {
    enum { GEOJSON = PLACE_PROPERTY_COUNT, CSV, INVERT, INVENT, SOUNDS, FORMS };
    GazetteerSource *names = &fields->map->names;
    *names = (GazetteerSource){.where = fields->where, .property = {"name", "rank", "key"}};
    Field list[] = {
        {"name", .text = &names->property[PLACE_NAME], .wanted = "the name of a property"},
        PROPERTY_FIELD("rank", &names->property[PLACE_RANK]),
        PROPERTY_FIELD("key", &names->property[PLACE_KEY]),
        {"important", .read = read_importance},
        {"geojson", .path = &names->path},
        {"csv", .path = &names->path},
        {"invert", .flag = &names->invert},
        {"invent", .flag = &names->invent},
        {"sounds", .read = read_sounds},
        {"forms", .read = read_forms},
        {0}};
    // A bare path goes to the first field of a list.
    bool is_bare = json_peek(&fields->json) != JSON_OBJECT;
    if (!fields_object(fields, NULL, is_bare ? &list[GEOJSON] : list)) {
        names->is_table = names->path && !source_is_geojson(names->path);
        return;
    }
    for (size_t i = 0; i < PLACE_MARK; i++) {
        names->is_stated[i] = list[i].where.line != 0;
    }
    names->is_table = list[CSV].where.line != 0;
    bool describes_file = list[GEOJSON].where.line || list[INVERT].where.line;
    for (size_t i = 0; i < PLACE_PROPERTY_COUNT; i++) {
        describes_file |= list[i].where.line != 0;
    }
    bool shapes_names = list[SOUNDS].where.line || list[FORMS].where.line;
    if (shapes_names) {
        fields_need(fields, list[INVENT], "\"names\" with \"sounds\" or \"forms\"", names->where);
    }
    if (describes_file || !(shapes_names || list[INVENT].where.line)) {
        fields_need_one(fields, list[GEOJSON], list[CSV], "\"names\"", names->where);
    }
}

static void read_pin(Fields *fields) {
    enum { KEY, NAME, AT, COORDINATES, KIND };
    Pin pin = {.where = fields_where(fields)};
    Field list[] = {{"key", .key = &pin.key},
                    {"name", .nullable = &pin.name, .wanted = "a name in quotes, or null"},
                    {"at", .pair = pin.at, .wanted = "[x, y]"},
                    {"coordinates", .pair = pin.at, .wanted = "[longitude, latitude]"},
                    {"kind", .kind = &pin.kind},
                    {0}};
    if (!fields_object(fields, "a pin in { }", list)) {
        return;
    }
    pin.name = pin.name ? name_clean(fields->arena, slice_of(pin.name)) : NULL;
    pin.has_kind = list[KIND].where.line != 0;
    pin.in_pixels = list[AT].where.line != 0;
    fields_need(fields, list[KEY], "a pin", pin.where);
    if (fields_need_one(fields, list[AT], list[COORDINATES], "a pin", pin.where)) {
        PUSH(fields->arena, fields->map->pins, pin);
    }
}

void section_pins(Fields *fields) {
    fields_list(fields, "a list of pins in [ ]", read_pin);
}
