#include "source/edits/edit_read.h"

#include "base/limits.h"
#include "os/path.h"
#include "source/edits/edit_shapes.h"
#include "source/edits/stroke_file.h"
#include "source/text/names.h"

typedef struct {
    const char *name, *usage;
    // A letter for each operand: Place, Name, Key, File, Level, kInd or Type. With a '+', the last
    // may be repeated.
    const char *operands;
    const char *shape; // the option that takes points, or NULL
    bool takes_key, takes_name;
} VerbForm;

static const VerbForm FORMS[VERB_COUNT] = {
    [VERB_RENAME] = {"rename", "PLACE NAME", .operands = "PN"},
    [VERB_REKEY] = {"rekey", "PLACE KEY", .operands = "PK"},
    [VERB_SPLIT] = {"split", "LOCATION [--line X,Y X,Y...] [--key KEY] [--name NAME]", "P", "line",
                    true, true},
    [VERB_JOIN] = {"join", "PLACE INTO", .operands = "PP"},
    [VERB_GIVE] = {"give", "LOCATION --polygon X,Y X,Y X,Y...", "P", .shape = "polygon"},
    [VERB_PAINT] = {"paint", "PICTURE", .operands = "F"},
    [VERB_MOVE] = {"move", "PLACE PARENT", .operands = "PP"},
    [VERB_GROUP] = {"group", "LEVEL NAME PLACE... [--key KEY]", "LNP+", .takes_key = true},
    [VERB_KIND] = {"kind", "PLACE KIND", .operands = "PI"},
    [VERB_LINK] = {"link", "LOCATION LOCATION TYPE", .operands = "PPT"},
};

const char *verb_name(Verb verb) {
    return FORMS[verb].name;
}

typedef struct {
    Arena *arena;
    EditContext context;
    const VerbForm *form;
    Edit *edit;
    Points points;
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
    case 'F':
        edit->file = path_join(reader->arena, reader->context.folder, word);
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

// Returns how many words it took.
static uint32_t read_option(EditReader *reader, const EditWord *words, uint32_t count) {
    const VerbForm *form = reader->form;
    const char *name = words->text;
    uint32_t values = 0;
    while (values + 1 < count && !words[values + 1].is_option) {
        values++;
    }
    bool is_key = form->takes_key && !reader->edit->key && string_equal(name, "key");
    bool is_name = form->takes_name && !reader->edit->name && string_equal(name, "name");
    bool is_shape = !reader->points.count && string_equal(name, form->shape);
    if (!values || !(is_key || is_name || is_shape)) {
        reject(reader,
               is_key || is_name || is_shape ? "--%s needs a value" : "--%s has no place here",
               name);
        hint_usage(reader);
        return count;
    }
    for (uint32_t i = 1; is_shape && i <= values; i++) {
        read_point(reader, words[i].text);
    }
    if (!is_shape && check_length(reader, words[1].text)) {
        (is_key ? read_key : read_name)(reader, words[1].text);
    }
    return is_shape ? values + 1 : 2;
}

static void read_arguments(EditReader *reader, EditWords words) {
    const VerbForm *form = reader->form;
    const char *next = form->operands;
    uint32_t failures = reader->diags->failures;
    for (uint32_t i = 1; i < words.count && reader->diags->failures == failures;) {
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
    uint32_t least = reader->edit->verb == VERB_GIVE ? 3 : reader->points.count ? 2 : 0;
    if (reader->diags->failures > failures) {
        return;
    }
    if (*next && *next != '+') {
        reject(reader, "%s lacks a word", form->name);
        hint_usage(reader);
    } else if (reader->points.count < least) {
        reject(reader, "%s needs --%s with at least %u points", form->name, form->shape, least);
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
    if (reader.points.count) {
        edit->shape = (edit->verb == VERB_GIVE ? shape_of_polygon : shape_of_line)(
            arena, context.canvas, reader.points);
    }
    return !edit->file ||
           shape_of_picture(arena, edit->file, context.where, context.canvas, &edit->shape, diags);
}
