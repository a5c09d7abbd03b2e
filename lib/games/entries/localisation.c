#include "games/entries/localisation.h"

#include "os/file.h"

#define OWN_PREFIX "mapc_"
#define OWN_LANGUAGE "l_english"

// Fields of a key in the baseline.
#define TEXT_FIELD "text"
#define RENAMED_FIELD "renamed"

typedef struct {
    const char *game;
    const char *own; // where the base game has the same keys, only a file in `replace` wins
    const char *folders[2];
} LocalisationLayout;

static const LocalisationLayout LAYOUTS[] = {
    {"hoi4", "localisation/english/replace", {"localisation"}},
    {"eu4", "localisation/replace", {"localisation"}},
    {"imperator", "localization/english/replace", {"localization"}},
    {"eu5", "main_menu/localization/english", {"main_menu/localization", "in_game/localization"}},
    {"ck3", "localization/english", {"localization"}},
};

static const LocalisationLayout *layout_of(const Game *game) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(LAYOUTS) && !string_equal(LAYOUTS[i].game, game->name)) {
        i++;
    }
    return &LAYOUTS[i];
}

static void index_line(Localisation *names, Slice key, LocalisedLine line) {
    uint32_t index = names->lines.count;
    uint32_t first = table_add(&names->by_key, key, index);
    line.next = NONE;
    if (first != index) {
        line.next = names->lines.items[first].next;
        names->lines.items[first].next = index;
    }
    PUSH(names->job->arena, names->lines, line);
}

// A text may hold bare quotes. It ends at the first that only a comment follows, or else the last.
static size_t closing_quote(const char *text, size_t start, size_t end) {
    size_t last = end;
    for (size_t at = start; at < end; at++) {
        if (text[at] == '\\') {
            at++;
        } else if (text[at] == '"') {
            last = at;
            if (text[at + 1 + strspn(text + at + 1, " \t")] == '#') {
                break;
            }
        }
    }
    return last;
}

static void read_file(Localisation *names, GameFile *file) {
    const char *text = file->text.bytes;
    const char *language = NULL;
    file->ascii_is_legacy = false;
    uint32_t number = 1;
    for (size_t at = 0, end; at < file->text.size; at = end + 1) {
        number += at && (text[at - 1] == '\n' || text[at] != '\n');
        end = at + strcspn(text + at, "\r\n");
        at += strspn(text + at, " \t");
        Slice key = {text + at, strcspn(text + at, ":# \t\r\n")};
        size_t colon = at + key.size + strspn(text + at + key.size, " \t");
        if (!key.size || text[colon] != ':') {
            continue;
        }
        size_t quote = colon + 1 + strspn(text + colon + 1, "0123456789 \t");
        if (text[quote] != '"') {
            language = slice_starts_with(key, "l_") ? slice_copy(file->arena, key) : language;
        } else if (language) {
            TextSpan span = {quote + 1, closing_quote(text, quote + 1, end)};
            index_line(names, key,
                       (LocalisedLine){file, language, {at, at + key.size}, span, number, NONE});
        }
    }
}

static void read_files(Localisation *names) {
    const GameExport *job = names->job;
    const LocalisationLayout *layout = layout_of(job->game);
    names->is_read = true;
    names->by_key.arena = job->arena;
    for (size_t i = 0; i < COUNT_OF(layout->folders) && layout->folders[i]; i++) {
        Strings files = mod_list(job->mod, layout->folders[i], ".yml");
        FOR_VALUES (name, files) {
            if (job->came_from_game || !slice_starts_with(slice_of(path_name(name)), OWN_PREFIX)) {
                read_file(names, mod_file(job->mod, name));
            }
        }
    }
}

static uint32_t first_line(Localisation *names, const char *key) {
    if (!names->is_read) {
        read_files(names);
    }
    return key && names->lines.count ? table_get(&names->by_key, slice_of(key)) : NONE;
}

bool localisation_has(Localisation *names, const char *key) {
    return first_line(names, key) != NONE;
}

// The games have no escape in common for their markup, so that is left out.
const char *localisation_plain_text(Arena *arena, const char *text) {
    enum { POUND = 0xa3, CURRENCY = 0xa4, SECTION = 0xa7 };
    enum { NEXT_LINE = 0x85, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };
    Text plain = {.arena = arena};
    for (Slice rest = slice_of(text); rest.size;) {
        uint32_t letter = utf8_next(&rest);
        if (letter == '"') {
            text_add(&plain, "\\\"");
        } else if (letter == '[' || letter == ']') {
            text_add_char(&plain, letter == '[' ? '(' : ')');
        } else if (letter == '\\') {
            text_add_char(&plain, '/');
        } else if (letter < ' ' || letter == NEXT_LINE || letter == LINE_SEPARATOR ||
                   letter == PARAGRAPH_SEPARATOR) {
            text_add_char(&plain, ' ');
        } else if (letter != '$' && letter != '#' && letter != '@' && letter != POUND &&
                   letter != CURRENCY && letter != SECTION) {
            text_add_utf8(&plain, letter);
        }
    }
    return text_slice(&plain).bytes;
}

static void note_text(const Localisation *names, const char *key, const char *text) {
    if (names->job->baseline && *text) {
        baseline_add(names->job->baseline, SAID_BY_EXPORT, key, TEXT_FIELD, text);
    }
}

static void note_line(Localisation *names, const char *key, const char *text, LocalisedLine line) {
    line.key = line.text = (TextSpan){0};
    index_line(names, slice_of(slice_copy(names->job->arena, slice_of(key))), line);
    note_text(names, key, text);
}

// Whether the mod had the key in that language, or has been given it in that file.
static bool is_covered(Localisation *names, const char *key, const LocalisedLine *model) {
    for (uint32_t i = first_line(names, key); i != NONE; i = names->lines.items[i].next) {
        const LocalisedLine *line = &names->lines.items[i];
        if (string_equal(line->language, model->language) &&
            (line->key.end || line->file == model->file)) {
            return true;
        }
    }
    return false;
}

// With no `text`, each line has that of the one before it.
static bool add_beside(Localisation *names, const char *key, const char *text, const char *model) {
    for (uint32_t i = first_line(names, model); i != NONE; i = names->lines.items[i].next) {
        LocalisedLine line = names->lines.items[i];
        if (!line.key.end || is_covered(names, key, &line)) {
            continue;
        }
        GameFile *file = line.file;
        TextSpan whole = game_file_lines(file, line.key);
        const char *own = text ? text : game_file_copy(file, line.text);
        game_file_insert_lines(
            file, whole.end,
            string_format(file->arena, "%s%s%s%s\"\n",
                          game_file_copy(file, (TextSpan){whole.start, line.key.start}), key,
                          game_file_copy(file, (TextSpan){line.key.end, line.text.start}), own));
        note_line(names, key, own, line);
    }
    return localisation_has(names, key);
}

bool localisation_copy(Localisation *names, const char *key, const char *model) {
    return !names->job->is_importing && add_beside(names, key, NULL, model);
}

static GameFile *own_file(const Localisation *names) {
    const GameExport *job = names->job;
    const char *name = string_format(job->arena, "%s/" OWN_PREFIX "%s_" OWN_LANGUAGE ".yml",
                                     layout_of(job->game)->own, names->topic);
    GameFile *file =
        job->came_from_game ? mod_file(job->mod, name) : mod_file_from(job->mod, name, NULL);
    if (!file->text.size) {
        game_file_begin(file, BYTE_ORDER_MARK OWN_LANGUAGE ":\n");
    }
    return file;
}

void localisation_add(Localisation *names, const char *key, const char *text, const char *model) {
    Arena *arena = names->job->arena;
    text = localisation_plain_text(arena, text);
    if (!names->job->is_importing && !add_beside(names, key, text, model)) {
        GameFile *file = own_file(names);
        game_file_append(file, string_format(arena, " %s:0 \"%s\"\n", key, text));
        note_line(names, key, text, (LocalisedLine){file, .language = OWN_LANGUAGE});
    }
}

void localisation_update(Localisation *names, const char *key, const char *subject,
                         const char *text) {
    const GameExport *job = names->job;
    text = localisation_plain_text(job->arena, text);
    for (uint32_t i = job->baseline ? first_line(names, key) : NONE; i != NONE;
         i = names->lines.items[i].next) {
        const LocalisedLine *line = &names->lines.items[i];
        const char *had = game_file_copy(line->file, line->text);
        if (*had && (baseline_was_exported(job->baseline, key, TEXT_FIELD, had) ||
                     baseline_was_exported(job->baseline, subject, TEXT_FIELD, had))) {
            game_file_replace(line->file, line->text, text);
            note_text(names, subject, text);
        }
    }
}

// The one that the game shows, or NULL.
static const LocalisedLine *english_line(Localisation *names, const char *key) {
    const LocalisedLine *shown = NULL;
    for (uint32_t i = first_line(names, key); i != NONE; i = names->lines.items[i].next) {
        const LocalisedLine *line = &names->lines.items[i];
        if (line->key.end && string_equal(line->language, OWN_LANGUAGE) &&
            (!shown || strstr(line->file->name, "/replace/"))) {
            shown = line;
        }
    }
    return shown;
}

// With no `text`, the lines go.
static void replace_texts(Localisation *names, const char *key, const char *old, const char *text) {
    for (uint32_t i = first_line(names, key); i != NONE; i = names->lines.items[i].next) {
        const LocalisedLine *line = &names->lines.items[i];
        if (line->key.end && string_equal(game_file_copy(line->file, line->text), old)) {
            game_file_replace(line->file,
                              text ? line->text : game_file_lines(line->file, line->key),
                              text ? text : "");
        }
    }
}

static Where where_of(const LocalisedLine *line) {
    return (Where){line->file->path, line->number, 0};
}

Where localisation_where(Localisation *names, const char *key) {
    const LocalisedLine *line = english_line(names, key);
    return line ? where_of(line) : (Where){0};
}

// When the map has its name of the import again, the mod gets its text of that day.
static void follow_name(Localisation *names, const char *key, const char *subject, const char *name,
                        bool is_back) {
    GameExport *job = names->job;
    const LocalisedLine *line = english_line(names, key);
    const char *in_mod = line ? game_file_copy(line->file, line->text) : NULL;
    const char *text = name ? localisation_plain_text(job->arena, name) : NULL;
    const char *imported = baseline_imported(job->baseline, SAID_BY_MOD, subject, TEXT_FIELD);
    if (is_back) {
        if (line && baseline_was_exported(job->baseline, subject, TEXT_FIELD, in_mod)) {
            replace_texts(names, key, in_mod, imported);
        }
    } else if (!line && name) {
        localisation_add(names, key, name, NULL);
        note_text(names, subject, text);
    } else if (name && export_is_due(job, (SharedFact){subject, TEXT_FIELD, text, in_mod,
                                                       where_of(line), key})) {
        replace_texts(names, key, in_mod, text);
    }
}

void localisation_follow_as(Localisation *names, const char *key, const char *subject,
                            const char *name) {
    GameExport *job = names->job;
    Baseline *baseline = job->baseline;
    if (!baseline) {
        return;
    }
    const char *text = name ? localisation_plain_text(job->arena, name) : NULL;
    text = text && *text ? text : NULL;
    if (job->is_importing) {
        const LocalisedLine *line = english_line(names, key);
        const char *in_mod = line ? game_file_copy(line->file, line->text) : NULL;
        export_is_due(job, (SharedFact){subject, TEXT_FIELD, text, .in_mod = in_mod});
        return;
    }
    const char *had = baseline_imported(baseline, SAID_BY_MAP, subject, TEXT_FIELD);
    if (!had && !baseline_imported(baseline, SAID_BY_MOD, subject, TEXT_FIELD)) {
        if (name) {
            localisation_update(names, key, subject, name);
        }
    } else if (!string_equal(text, had)) {
        baseline_add(baseline, SAID_BY_EXPORT, subject, RENAMED_FIELD, "yes");
        follow_name(names, key, subject, name, false);
    } else if (baseline_was_exported(baseline, subject, RENAMED_FIELD, "yes")) {
        follow_name(names, key, subject, name, true);
    }
}

const char *localisation_title(const GameExport *job, Level level, uint32_t place) {
    const AtlasPlace *found = &job->atlas.places[level][place];
    if (found->name && *found->name) {
        return found->name;
    }
    char *words = slice_copy(job->arena, slice_of(found->key));
    for (char *at = words; *at; at++) {
        if (*at == '_') {
            *at = ' ';
        } else if (*at >= 'a' && *at <= 'z' && (at == words || at[-1] == ' ')) {
            *at -= 'a' - 'A';
        }
    }
    return words;
}
