// Makes up names that no source, town or earlier key has.
#pragma once

#include "compile/input/input.h"
#include "ledger/issue.h"

// What a name is to read like.
typedef enum {
    FORM_PLAIN,
    FORM_MOUNTAINS,
    FORM_LAKE,
    FORM_PART_OF_LAKE,
    FORM_LAKES,
    FORM_BAY,
    FORM_COAST,
    FORM_OPEN_SEA,
    FORM_WATERS,
    FORM_SEA,
    FORM_OCEAN,
    FORM_AROUND_WATER, // these two are for a group that is called after a sea or lake in it
    FORM_BASIN,
    FORM_COUNT,
} NameForm;

typedef struct {
    Level level;
    Kind kind;
    Point center;
    NameForm form;
    const char *own_key;             // or NULL
    const char *around[LEVEL_COUNT]; // the keys of the places whose sound it takes, where known
} NameSite;

typedef struct Inventor Inventor;

// It does no work until it is asked for a name.
Inventor *inventor_create(Arena *scratch, const CompileInput *input);

// One that invents what `inventor` would, and leaves it as it is. That must outlast the copy.
Inventor *inventor_copy(Arena *scratch, Inventor *inventor);

typedef struct {
    const char *name; // or NULL
    Point point;
} NearbyName;

// New names avoid the look of those that locations have. These two keep that list as the next build
// would read it from the ledger, so that an edit invents the same alone as among others.
void inventor_begin_edit(Inventor *inventor);
void inventor_replace_name(Inventor *inventor, NearbyName old, NearbyName now);

// The name lasts as long as the issuer's keys. Its slug is free on the site's level, or is the
// site's own key, and is left for the caller to take.
const char *invent_name(Inventor *inventor, const Issuer *issuer, const NameSite *site);

// The same from another place's name, such as "Gulf of Varna". NULL if no such name is free.
const char *invent_name_after(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                              const char *namesake);
