// Small hand-written ledgers in the scratch folder, for the commands to read.
#pragma once

#include "ledger/ledger_fixture.h"
#include "team.h"

// A location of ten pixels in Kent. `center` is as JSON has it.
#define PLACE(key, id, color, center)                                                             \
    "'new':'location','key':'" key "','id':" #id ",'kind':'land','parent':'kent','color':'" color \
    "','center':" center ",'size':10\n"

// Writes `text` with one more revision to a file, and returns that.
static inline Slice write_revision(const char *name, Slice text, const char *events) {
    Slice longer = ledger_fixture_add(text, events);
    test_write(name, longer);
    return longer;
}

static inline Slice write_first(const char *name) {
    return write_revision(name, ledger_fixture_empty(), FIRST_EVENTS);
}

#define mapc_json(status, ...) team_json(test_mapc(status, __VA_ARGS__, "--json").out)
