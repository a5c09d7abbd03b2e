#include "check/game.h"

#include "ledger/ledger_fixture.h"

#define AREA(key, id) GROUP("area", key, id, "britain")
#define GONE(key, heir) RETIRE("location", key, heir)

void game_write_ledger(void) {
    static const char *const LOCATIONS[] = {"paris", "ulm",    "nice",  "split", "lyon",
                                            "metz",  "berlin", "baden", "1066",  "atlantis"};
    Text born = {.arena = test_arena()};
    text_add(&born, AREA("berlin", 2) AREA("baden", 3) AREA("wessex", 4) AREA("mercia", 5));
    for (unsigned i = 0; i < COUNT_OF(LOCATIONS); i++) {
        text_addf(&born,
                  "'new':'location','key':'%s','id':%u,'kind':'land','parent':'kent',"
                  "'color':'#%06x','center':[10,20],'size':10\n",
                  LOCATIONS[i], 10 + i, 10 + i);
    }
    static const char *const REVISIONS[] = {
        GONE("lyon", "'nice'"),
        GONE("nice", "'dover'") GONE("split", "'dover'") GONE("metz", "'paris'"),
        GONE("berlin", "'deal'") GONE("baden", "'deal'") GONE("1066", "'deal'"),
        GONE("atlantis", "null") SET("area", "mercia", "'dormant':true"),
        RETIRE("area", "baden", "'england'") RETIRE("area", "wessex", "'england'"),
    };
    Slice text = ledger_fixture_add(ledger_fixture_first(), born.bytes);
    for (size_t i = 0; i < COUNT_OF(REVISIONS); i++) {
        text = ledger_fixture_add(text, REVISIONS[i]);
    }
    test_write(LEDGER_PATH, text);
}

const char *game_read(const char *name) {
    return test_read(test_path(name)).bytes;
}

const char *places_in(Outcome outcome) {
    Text places = {.arena = test_arena()};
    for (Slice rest = slice_of(outcome.out), line; slice_next_line(&rest, &line);) {
        text_addf(&places, "%s%.*s", places.size ? " " : "", (int)strcspn(line.bytes, " ") - 1,
                  line.bytes);
    }
    return text_slice(&places).bytes;
}
