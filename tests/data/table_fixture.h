// A table and a ledger that are written by hand, for `mapc data` to hold against each other.
#pragma once

#include "ledger/ledger_fixture.h"
#include "support/program.h"

// A location that is born of `origin`. `from` is as the ledger has it, with ' for ".
#define CHILD(key, id, origin, from)                                     \
    BORN("location", key, id, ",'parent':'kent','color':'#0000" #id "'", \
         ",'origin':'" origin "','from':[" from "]")
#define GONE(key, reason, heir, to) \
    "'retire':'location','key':'" key "','reason':'" reason "','heir':'" heir "','to':[" to "]\n"

#define PEOPLE "'people': {'type': 'integer', 'carry': 'share'}"
#define CULTURE "'culture': {'type': 'text', 'carry': 'copy'}"

// Writes a map file with that list as "data", with ' for ".
void declare_data(const char *tables);

// The same for the one table t.csv, of locations.
void declare_columns(const char *columns);

// Writes the ledger: dover and deal in Kent, and then these revisions. They end with NULL.
Slice write_ledger(const char *const *revisions);
#define ledger_of(...) write_ledger((const char *[]){__VA_ARGS__, NULL})

// Writes t.csv, fixes it, and returns it. Checks that a second fix changes nothing.
const char *fixed(int status, const char *table);

const char *contents_of(const char *name);
