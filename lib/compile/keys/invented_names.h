// Gives each nameless place a name of its own: a real one that it can be called after, or else an
// invented one.
#pragma once

#include "compile/keys/keys.h"

// Sets `town` or `invented` for every place that has no name. A place keeps the one that it has,
// unless that is no longer real, or a real one has come. So a second call changes only what edits
// have changed in between.
void invented_names_settle(Arena *arena, const CompileInput *input, KeyedMap *keyed);

// Names a place that an edit makes, and returns its key. A group has a `member`, and a location
// NULL. The site's form is set here.
const char *invented_names_add(KeyedMap *keyed, NameSite site, const Facts *member, Facts *facts);

// Warns of a sound in the map file for a place that does not exist.
void invented_names_check(const CompileInput *input, const KeyedMap *keyed, Diagnostics *diags);
