// The games' script: `name = value`, `name = { ... }`, bare words and `#` comments.
#pragma once

#include "source/text/text_edit.h"

typedef struct ScriptEntry ScriptEntry;
typedef VEC(ScriptEntry) Script;

struct ScriptEntry {
    const char *name;  // a bare word is only this. Empty for a block that stands alone
    const char *sign;  // such as "=", or NULL
    const char *value; // or the word before a block, such as RANGE; or NULL
    bool name_quoted, value_quoted, is_block;
    bool is_open; // a block whose } is missing
    Script children;
    Where where;
    TextSpan span, name_span, value_span; // in the text; the last two without quotes
};

static inline bool script_is_bare(const ScriptEntry *entry) {
    return !entry->sign && !entry->is_block;
}

// In any case, as the games read it.
bool script_is_named(const ScriptEntry *entry, const char *name);

// `name = RANGE { first last }`
bool script_is_range(const ScriptEntry *entry);

// `text` is UTF-8. After a fault, the script has what came before it.
bool script_read(Arena *arena, const char *path, Slice text, Script *script, Diagnostics *diags);

// The first entry of that name, in any case, that is no bare word, or NULL.
const ScriptEntry *script_find(Script script, const char *name);

// The children of that entry; none if there is no such block.
Script script_block(Script script, const char *name);

// The value of that entry, or NULL.
const char *script_value(Script script, const char *name);

// Whether the string can stand in a script, or in a cell, as one word and nothing more.
bool script_is_word(const char *string);

// Writes whole lines, indented by `depth` tabs.
void script_write_words(Text *text, Strings words, int depth);
void script_write_list(Text *text, const char *name, Strings words, int depth);
void script_write_list_line(Text *text, const char *name, Strings words); // name = LIST { ... }
void script_open_block(Text *text, const char *name, int depth);
void script_close_block(Text *text, int depth);
