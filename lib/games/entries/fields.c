#include "games/entries/fields.h"

#include "base/glob.h"
#include "games/common/script_edit.h"
#include "games/entries/localisation.h"

typedef struct {
    const NewRows *added;
    uint32_t row;
    const FieldRule *rules;
    GameFile *file;
} EntryCopy;

bool field_matches(Arena *arena, const char *glob, const char *word) {
    return word && glob_match(glob, slice_of(name_lower(arena, slice_of(word))));
}

static bool applies(const EntryCopy *copy, const FieldRule *rule) {
    return !rule->when || rule->when(copy->added, copy->row);
}

static const FieldRule *rule_for(const EntryCopy *copy, const ScriptEntry *field) {
    Arena *arena = copy->file->arena;
    for (const FieldRule *rule = copy->rules; rule->name; rule++) {
        if (field->sign && field_matches(arena, rule->name, field->name) &&
            (!rule->having || field_matches(arena, rule->having, field->value)) &&
            applies(copy, rule)) {
            return rule;
        }
    }
    return NULL;
}

static void set_own_name(const EntryCopy *copy, const ScriptEntry *field) {
    const char *name = row_own_name(copy->added->job, copy->row);
    if (!name) {
        return;
    }
    // A script's strings have no way to hold a quote.
    char *unquoted = slice_copy(copy->file->arena, slice_of(name));
    for (char *at = unquoted; (at = strchr(at, '"'));) {
        *at = '\'';
    }
    const char *plain = localisation_plain_text(copy->file->arena, unquoted);
    script_set_value(copy->file, field,
                     field->value_quoted ? plain
                                         : string_format(copy->file->arena, "\"%s\"", plain));
}

static void adapt_script(const EntryCopy *copy, Script script) {
    FOR_EACH (field, script) {
        const FieldRule *rule = rule_for(copy, field);
        if (rule && rule->action == FIELD_DROP) {
            script_remove(copy->file, field);
        } else if (field->is_block) {
            adapt_script(copy, field->children);
        } else if (rule && field->value && rule->action == FIELD_SET) {
            script_set_value(copy->file, field, rule->value);
        } else if (rule && field->value && rule->action == FIELD_NAME) {
            set_own_name(copy, field);
        }
    }
}

void fields_adapt(const NewRows *added, uint32_t row, const FieldRule *rules, GameFile *file) {
    adapt_script(&(EntryCopy){added, row, rules, file}, file->script);
}

static void ensure_fields(const EntryCopy *copy, const ScriptEntry *block) {
    for (const FieldRule *rule = copy->rules; rule->name; rule++) {
        if (rule->action == FIELD_ENSURE && applies(copy, rule) &&
            !script_find(block->children, rule->name)) {
            const char *field =
                string_format(copy->file->arena, "%s = %s", rule->name, rule->value);
            script_add_words(copy->file, block, (Strings){&field, 1, 1});
        }
    }
}

// A comment after the opening brace says which place the entry is of.
static void drop_heading(GameFile *file, const ScriptEntry *block) {
    const char *text = file->text.bytes;
    size_t start = block->name_span.end + strcspn(text + block->name_span.end, "{") + 1;
    size_t mark = start + strspn(text + start, " \t");
    if (text[mark] == '#') {
        game_file_replace(file, (TextSpan){start, mark + strcspn(text + mark, "\n")}, "");
    }
}

const char *fields_copy(const NewRows *added, uint32_t row, const FieldRule *rules,
                        const GameFile *file, const ScriptEntry *entry) {
    const char *lines = script_copy(file, entry, added->job->rows[row].word);
    GameFile own = {file->arena, file->name, file->path, .is_parsed = true};
    if (!entry->is_block || !game_file_set(&own, slice_of(lines)) || !own.script.count) {
        return lines;
    }
    const ScriptEntry *block = &own.script.items[0];
    drop_heading(&own, block);
    if (rules) {
        EntryCopy copy = {added, row, rules, &own};
        adapt_script(&copy, block->children);
        ensure_fields(&copy, block);
    }
    game_file_apply(&own);
    return own.text.bytes;
}
