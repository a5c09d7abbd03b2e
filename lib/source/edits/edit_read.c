#include "source/edits/edit_read.h"

#include "base/limits.h"
#include "model/place_word.h"
#include "os/path.h"
#include "source/edits/edit_shapes.h"
#include "source/edits/stroke_file.h"
#include "source/text/names.h"

typedef struct {
    const char *name, *usage;
    // A letter for each operand: Place, Name, Key, File, Level, kInd, Type, Column or Value. One
    // before a '+' may be repeated.
    const char *operands;
    const char *options; // the first letter of each
} VerbForm;

static const VerbForm FORMS[VERB_COUNT] = {
    [VERB_RENAME] = {"rename", "PLACE NAME", "PN", ""},
    [VERB_REKEY] = {"rekey", "PLACE KEY", "PK", ""},
    [VERB_SPLIT] = {"split", "LOCATION [--line X,Y X,Y...] [--key KEY] [--name NAME]", "P", "lkn"},
    [VERB_JOIN] = {"join", "PLACE... INTO", "P+P", ""},
    [VERB_GIVE] = {"give", "LOCATION --polygon X,Y X,Y X,Y..., or --line X,Y... --width N", "P",
                   "plw"},
    [VERB_PAINT] = {"paint", "PICTURE", "F", ""},
    [VERB_MOVE] = {"move", "PLACE... PARENT", "P+P", ""},
    [VERB_GROUP] = {"group", "LEVEL NAME PLACE... [--key KEY]", "LNP+", "k"},
    [VERB_KIND] = {"kind", "PLACE... KIND", "P+I", ""},
    [VERB_LINK] = {"link", "LOCATION LOCATION TYPE", "PPT", ""},
    [VERB_SET] = {"set", "COLUMN VALUE PLACE...", "CVP+", ""},
};

static const char *const OPTION_NAMES[] = {"line", "polygon", "width", "key", "name"};

enum { WIDEST_BRUSH = 1000 };

const char *verb_name(Verb verb) {
    return FORMS[verb].name;
}

Verb edit_verb(Arena *arena, EditWords words) {
    const char *name = words.count ? name_lower(arena, slice_of(words.items[0].text)) : NULL;
    Verb verb = 0;
    while (verb < VERB_COUNT && !string_equal(name, FORMS[verb].name)) {
        verb++;
    }
    return verb;
}

const Record *record_of_place_word(const Ledger *ledger, Level level, const char *word) {
    PlaceWord place = place_word_read(word);
    return !place.has_level || place.level == level ? record_find(ledger, level, place.key) : NULL;
}

typedef struct {
    Arena *arena;
    EditContext context;
    const VerbForm *form;
    Edit *edit;
    Points points;
    bool is_polygon;
    Diagnostics *diags;
} EditReader;

#define reject(reader, ...) \
    diag_error((reader)->diags, DIAG_BAD_EDIT, (reader)->context.where, __VA_ARGS__)

static void hint_usage(const EditReader *reader) {
    diag_hint(reader->diags, "write: %s %s%s", reader->form->name, reader->form->usage,
              strstr(reader->form->usage, "NAME") ? ", with quotes round a name of several words"
                                                  : "");
}

// The index of one of `known`, or `count` after an error.
static size_t read_choice(const EditReader *reader, const char *word, const char *what,
                          const char *const *known, size_t count) {
    size_t index = slice_index(slice_of(name_lower(reader->arena, slice_of(word))), known, count);
    if (index == count) {
        Text list = {.arena = reader->arena};
        for (size_t i = 0; i < count; i++) {
            text_addf(&list, "%s%s", !i ? "write " : i + 1 < count ? ", " : " or ", known[i]);
        }
        reject(reader, "\"%s\" is no %s", word, what);
        diag_suggest(reader->diags, string_nearest(word, known, count), list.bytes);
    }
    return index;
}

static bool check_length(const EditReader *reader, const char *word) {
    if (strlen(word) > MAX_NAME_BYTES) {
        diag_error(reader->diags, DIAG_NAME_TOO_LONG, reader->context.where,
                   "a word here has %zu bytes, and the limit is %d", strlen(word), MAX_NAME_BYTES);
        diag_hint(reader->diags, "shorten it");
    }
    return strlen(word) <= MAX_NAME_BYTES;
}

static void read_name(const EditReader *reader, const char *word) {
    bool is_text = utf8_valid(slice_of(word));
    reader->edit->name = is_text ? name_clean(reader->arena, slice_of(word)) : NULL;
    if (!reader->edit->name) {
        reject(reader, "the name is %s", is_text ? "empty" : "not in UTF-8");
        diag_hint(reader->diags, "%s",
                  is_text ? "write one" : "type the line into the edits file instead");
    }
}

static void read_key(const EditReader *reader, const char *word) {
    reader->edit->key = word;
    if (!key_is_valid(slice_of(word))) {
        diag_error(reader->diags, DIAG_BAD_KEY, reader->context.where, "\"%s\" is no key", word);
        diag_hint(reader->diags, "a key has only a to z, digits and _");
    }
}

static void read_place(const EditReader *reader, const char *word) {
    const char *slash = strchr(word, '/');
    if (slash) {
        const char *level = slice_copy(reader->arena, (Slice){word, (size_t)(slash - word)});
        size_t index = read_choice(reader, level, "level", LEVEL_NAMES, LEVEL_COUNT);
        word = index < LEVEL_COUNT ? string_format(reader->arena, "%s%s", LEVEL_NAMES[index], slash)
                                   : word;
    }
    PUSH(reader->arena, reader->edit->places, word);
}

static void read_operand(const EditReader *reader, char letter, const char *word) {
    Edit *edit = reader->edit;
    switch (letter) {
    case 'P':
        read_place(reader, word);
        break;
    case 'N':
        read_name(reader, word);
        break;
    case 'K':
        read_key(reader, word);
        break;
    case 'C':
        edit->column = word;
        break;
    case 'V':
        edit->value = word;
        break;
    case 'F':
        edit->file = path_join(reader->arena, reader->context.folder,
                               path_with_slashes(reader->arena, word));
        break;
    case 'L':
        edit->level =
            (Level)read_choice(reader, word, "level of groups", LEVEL_NAMES + 1, LEVEL_COUNT - 1) +
            1;
        break;
    case 'I':
        edit->kind =
            name_as_kind(reader->arena, slice_of(word), reader->context.where, reader->diags);
        break;
    default:
        edit->link = (HandLinkType)read_choice(reader, word, "type of link", HAND_LINK_NAMES,
                                               HAND_LINK_TYPE_COUNT);
    }
}

static bool read_coordinate(const char **at, int32_t *number) {
    bool is_negative = **at == '-';
    const char *first = *at += is_negative;
    for (*number = 0; **at >= '0' && **at <= '9' && *number <= 2 * MAX_CANVAS_SIDE; ++*at) {
        *number = 10 * *number + (**at - '0');
    }
    bool is_near = *number <= 2 * MAX_CANVAS_SIDE;
    *number = is_negative ? -*number : *number;
    return *at > first && is_near;
}

static void read_point(EditReader *reader, const char *word) {
    Point point;
    const char *at = word;
    if (read_coordinate(&at, &point.x) && *at++ == ',' && read_coordinate(&at, &point.y) && !*at) {
        PUSH(reader->arena, reader->points, point);
    } else {
        reject(reader, "\"%s\" is no point on or near the map", word);
        diag_hint(reader->diags,
                  "write X,Y in whole pixels of locations.png, with no blank, such as 120,45");
    }
}

static void read_width(const EditReader *reader, const char *word) {
    int32_t *width = &reader->edit->width;
    const char *at = word;
    if (!read_coordinate(&at, width) || *at || *width < 1 || *width > WIDEST_BRUSH) {
        reject(reader, "\"%s\" is no width of a brush", word);
        diag_hint(reader->diags, "write a whole number of pixels, from 1 to %d", WIDEST_BRUSH);
    }
}

// Whether the verb takes that option, and has not had it yet.
static bool is_open_option(const EditReader *reader, const char *name) {
    const Edit *edit = reader->edit;
    size_t index = slice_index(slice_of(name), OPTION_NAMES, COUNT_OF(OPTION_NAMES));
    const bool is_given[COUNT_OF(OPTION_NAMES)] = {reader->points.count, reader->points.count,
                                                   edit->width, edit->key, edit->name};
    return index < COUNT_OF(OPTION_NAMES) && strchr(reader->form->options, *name) &&
           !is_given[index];
}

// Returns how many words it took.
static uint32_t read_option(EditReader *reader, const EditWord *words, uint32_t count) {
    const char *name = words->text;
    uint32_t values = 0;
    while (values + 1 < count && !words[values + 1].is_option) {
        values++;
    }
    bool is_open = is_open_option(reader, name);
    if (!values || !is_open) {
        reject(reader, is_open ? "--%s needs a value" : "--%s has no place here", name);
        hint_usage(reader);
        return count;
    }
    if (*name == 'l' || *name == 'p') {
        reader->is_polygon = *name == 'p';
        for (uint32_t i = 1; i <= values; i++) {
            read_point(reader, words[i].text);
        }
        return values + 1;
    }
    if (check_length(reader, words[1].text)) {
        (*name == 'k' ? read_key : *name == 'n' ? read_name : read_width)(reader, words[1].text);
    }
    return 2;
}

// What is wrong with the points, or NULL.
static const char *shape_fault(const EditReader *reader) {
    uint32_t points = reader->points.count;
    bool has_width = reader->edit->width;
    if (reader->edit->verb != VERB_GIVE) {
        return points == 1 ? "needs --line with at least 2 points" : NULL;
    }
    if (points && !reader->is_polygon) {
        return has_width ? NULL : "needs --width with --line";
    }
    return has_width    ? "takes --width only with --line"
           : points < 3 ? "needs --polygon with at least 3 points"
                        : NULL;
}

static void read_arguments(EditReader *reader, EditWords words) {
    const VerbForm *form = reader->form;
    const char *next = form->operands;
    uint32_t failures = reader->diags->failures;
    for (uint32_t i = 1; i < words.count && reader->diags->failures == failures;) {
        // A repeated operand leaves a word for each that follows it.
        next += *next == '+' && words.count - i <= strlen(next + 1);
        if (words.items[i].is_option) {
            i += read_option(reader, words.items + i, words.count - i);
        } else if (!*next) {
            reject(reader, "\"%s\" is one word too many for %s", words.items[i].text, form->name);
            hint_usage(reader);
        } else if (*next == 'F' || check_length(reader, words.items[i].text)) {
            read_operand(reader, next[-(*next == '+')], words.items[i++].text);
            next += *next != '+';
        }
    }
    const char *fault = next[*next == '+'] ? "lacks a word" : shape_fault(reader);
    if (fault && reader->diags->failures == failures) {
        reject(reader, "%s %s", form->name, fault);
        hint_usage(reader);
    }
}

bool edit_read(Arena *arena, EditWords words, EditContext context, Edit *edit, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    EditReader reader = {arena, context, .edit = edit, .diags = diags};
    const char *verbs[VERB_COUNT];
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        verbs[verb] = FORMS[verb].name;
    }
    *edit = (Edit){(Verb)read_choice(&reader, words.items[0].text, "verb", verbs, VERB_COUNT),
                   .where = context.where};
    if (edit->verb < VERB_COUNT) {
        reader.form = &FORMS[edit->verb];
        read_arguments(&reader, words);
    }
    if (diags->failures > failures) {
        return false;
    }
    if (edit->file && stroke_file_is_one(edit->file)) {
        return stroke_file_read(arena, edit->file, context.where, context.canvas, &edit->stroke,
                                diags);
    }
    edit->has_shape = edit->file || reader.points.count;
    if (edit->width) {
        edit->shape = shape_of_brush(arena, context.canvas, reader.points, edit->width);
    } else if (reader.points.count) {
        edit->shape = (reader.is_polygon ? shape_of_polygon : shape_of_line)(arena, context.canvas,
                                                                             reader.points);
    }
    return !edit->file ||
           shape_of_picture(arena, edit->file, context.where, context.canvas, &edit->shape, diags);
}
