// The texts that a game shows for its keys, in the mod's .yml files. Those are read at the first
// call that needs them. Apply no edits to the mod between the calls.
#pragma once

#include "games/write/game_export.h"

// ` key:0 "text"`
typedef struct {
    GameFile *file;
    const char *language; // as "l_english"
    TextSpan key, text;   // the latter within its quotes. Both are empty in a line that is added
    uint32_t number;      // of the line in its file
    uint32_t next;        // another line with this key, or NONE
} LocalisedLine;

// Start one as `(Localisation){job, .topic = "states"}`. The topic names the file for texts that
// have no other place. A generated map writes that file anew, so give each topic one of these.
typedef struct {
    GameExport *job;
    const char *topic;
    bool is_read;
    VEC(LocalisedLine) lines;
    Table by_key;
} Localisation;

bool localisation_has(Localisation *names, const char *key);

// The line of the English text that the mod has for `key`. No file if it has none.
Where localisation_where(Localisation *names, const char *key);

// Gives `key` the text of `model`, on the line after it, in each file that has that. A language
// in which the mod has `key` stays as it is. False if the mod has neither key.
bool localisation_copy(Localisation *names, const char *key, const char *model);

// The same with a text of its own, which may be anything. If the mod lacks `model`, or that is
// NULL, the line goes in the topic's file, in English.
void localisation_add(Localisation *names, const char *key, const char *text, const char *model);

// A name as it may stand between quotes, without what the games read as markup.
const char *localisation_plain_text(Arena *arena, const char *text);

// Replaces the texts of `key` that an earlier export wrote. Those of the modder stay. The
// `subject` is the key as it was before any renumbering.
void localisation_update(Localisation *names, const char *key, const char *subject,
                         const char *text);

// For a place that the mod may have had at the import, with the name that the map has for it, or
// NULL. Call it at the import too. Once the name changes, it replaces the English text and those
// that are the same, as export_is_due() allows. For another key, this is localisation_update().
void localisation_follow_as(Localisation *names, const char *key, const char *subject,
                            const char *name);

static inline void localisation_follow(Localisation *names, const char *key, const char *name) {
    localisation_follow_as(names, key, key, name);
}

// What to show for a place: its name or, if it has none, its key in words.
const char *localisation_title(const GameExport *job, Level level, uint32_t place);
