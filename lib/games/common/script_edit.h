// Edits to a script in a mod's file, in the layout that the file has there.
#pragma once

#include "games/common/game_file.h"

static inline void script_remove(GameFile *file, const ScriptEntry *entry) {
    game_file_remove(file, entry->span);
}

// Both keep the quotes, if there are any.
static inline void script_set_name(GameFile *file, const ScriptEntry *entry, const char *name) {
    game_file_replace(file, entry->name_span, name);
}

static inline void script_set_value(GameFile *file, const ScriptEntry *entry, const char *value) {
    game_file_replace(file, entry->value_span, value);
}

// Adds members at the end of a block. Any of its others may be removed at the same time.
void script_add_words(GameFile *file, const ScriptEntry *block, Strings words);

// Adds whole lines at the end of a block or, with NULL, of the file. They are given its indent.
void script_add_lines(GameFile *file, const ScriptEntry *block, const char *lines);

// The same, after an entry.
void script_add_after(GameFile *file, const ScriptEntry *entry, const char *lines);

// The entry as whole lines for those two, with its comments and without its indent. With a `name`,
// under that name.
const char *script_copy(const GameFile *file, const ScriptEntry *entry, const char *name);

// Whether its } starts a line, so that lines can be added again and again before they are applied.
bool script_has_closing_line(const GameFile *file, const ScriptEntry *block);
