// The hierarchies say which keys are live, the packs what became of the others, and only a ledger
// why they retired.
#include "project/history/diff_folders.h"

#include "os/file.h"
#include "project/files/built_map.h"
#include "project/history/ledger_file.h"

typedef struct {
    Arena *arena;
    BuiltMap older, newer;
    Ledger ledger; // empty if none is at hand
    Diff *diff;
} Folders;

static bool follows(const BuiltMap *newer, const BuiltMap *older) {
    return !newer->pack || !older->pack ||
           mapc_lineage(newer->pack, mapc_info(older->pack).revision, NULL) !=
               MAPC_REVISION_UNKNOWN;
}

static bool read_folders(Folders *folders, Diagnostics *diags) {
    Arena *arena = folders->arena;
    Diff *diff = folders->diff;
    if (!built_map_read(arena, &diff->older, &folders->older, diags) ||
        !built_map_read(arena, &diff->newer, &folders->newer, diags)) {
        return false;
    }
    if (follows(&folders->newer, &folders->older)) {
        return true;
    }
    FileRef fork;
    uint32_t revisions = mapc_info(folders->older.pack).revision_number;
    if (!file_ref_at_fork(arena, &diff->older, &diff->newer, &fork, diags) ||
        (fork.exists && !string_equal(fork.commit, diff->older.commit) &&
         !built_map_read(arena, &fork, &folders->older, diags))) {
        return false;
    }
    if (folders->older.pack) {
        diff->behind = revisions - MIN(mapc_info(folders->older.pack).revision_number, revisions);
    }
    return true;
}

static bool ledger_fits(const Folders *folders, const Ledger *ledger) {
    const MapcPack *pack = folders->newer.pack;
    return pack && history_find(&ledger->history, mapc_info(pack).revision) != NONE;
}

// Without a name, tries where a map with the default paths has it.
static bool find_ledger(Folders *folders, const char *name, Diagnostics *diags) {
    Arena *arena = folders->arena;
    const FileRef *newer = &folders->diff->newer;
    folders->ledger = ledger_empty(arena, "");
    if (name && !ledger_file_read(arena, name, &folders->ledger, diags)) {
        return false;
    }
    if (name && folders->newer.pack && !ledger_fits(folders, &folders->ledger)) {
        diag_error(diags, "wrong-ledger", (Where){.file = name},
                   "this ledger lacks the revision that %s was built at", newer->name);
        diag_hint(diags, "name the ledger of that build, or none");
        return false;
    }
    const char *const guesses[] = {path_join(arena, newer->path, "../keys.jsonl"), NULL};
    for (size_t i = 0; !name && !newer->revision && i < COUNT_OF(guesses); i++) {
        Diagnostics ignored = {.arena = arena};
        Ledger ledger;
        if (ledger_file_read(arena, guesses[i], &ledger, &ignored) &&
            ledger_fits(folders, &ledger)) {
            folders->ledger = ledger;
            break;
        }
    }
    return true;
}

static const Record *record_in(const Ledger *ledger, const Record *record) {
    uint32_t index = ledger_find(ledger, record->level, record->key);
    return index == NONE ? NULL : &ledger->records.items[index];
}

static MapcResolved resolve(const BuiltMap *map, const Record *record) {
    return map->pack ? mapc_resolve(map->pack, (MapcLevel)record->level, record->key)
                     : (MapcResolved){MAPC_KEY_UNKNOWN, {0}};
}

static void add_breach(const Folders *folders, BreachType type, const Record *record,
                       const char *detail) {
    PUSH(folders->arena, folders->diff->breaches,
         (Breach){type, record->level, record->key, detail, 0});
}

// A place that only the newer map has.
static void note_arrival(Folders *folders, Record *record) {
    const MapcPack *pack = folders->newer.pack;
    MapcKeyStatus was = resolve(&folders->older, record).status;
    record->facts.origin = pack ? mapc_origin(pack, (MapcLevel)record->level, record->key) : NULL;
    if (was == MAPC_KEY_RETIRED) {
        add_breach(folders, BREACH_REVIVED, record, "it was retired, and is live again");
    } else if (was == MAPC_KEY_DORMANT) {
        Record asleep = *record;
        asleep.facts.dormant = true;
        built_map_add(folders->arena, &folders->older, asleep, (Strings){0});
    }
}

// A place that only the older map has.
static void note_departure(Folders *folders, Record record) {
    BuiltMap *newer = &folders->newer;
    MapcResolved now = resolve(newer, &record);
    const Record *known = record_in(&folders->ledger, &record);
    if (newer->pack && now.status == MAPC_KEY_UNKNOWN) {
        add_breach(folders, BREACH_LOST, &record, "it was live, and the new map never had it");
        return;
    }
    record.facts.dormant = now.status == MAPC_KEY_DORMANT;
    record.facts.reason = known ? known->facts.reason : NULL;
    record.retired = record.facts.dormant ? NONE : 0;
    if (now.status == MAPC_KEY_RETIRED) {
        record.heir = ledger_find(&newer->ledger, record.level, mapc_key(newer->pack, now.place));
    }
    built_map_add(folders->arena, newer, record, (Strings){0});
}

// A place that both have. Centers on two canvases cannot be compared.
static void note_stay(const Folders *folders, Record *old, Record *now) {
    Canvas before = folders->older.ledger.frame.canvas;
    Canvas after = folders->newer.ledger.frame.canvas;
    const Record *known = record_in(&folders->ledger, now);
    if (before.width != after.width || before.height != after.height) {
        old->facts.center = now->facts.center;
    }
    if (known && point_equal(known->facts.center, now->facts.center)) {
        now->birthplace = known->birthplace;
        now->facts.match = known->facts.match;
        now->facts.size = known->facts.size;
    }
}

static void match_places(Folders *folders) {
    Ledger *older = &folders->older.ledger;
    Ledger *newer = &folders->newer.ledger;
    uint32_t old_count = older->records.count;
    for (uint32_t i = 0; i < newer->records.count; i++) {
        Record *record = &newer->records.items[i];
        uint32_t old = ledger_find(older, record->level, record->key);
        if (old == NONE) {
            note_arrival(folders, record);
        } else {
            note_stay(folders, &older->records.items[old], record);
        }
    }
    for (uint32_t i = 0; i < old_count; i++) {
        if (!record_in(newer, &older->records.items[i])) {
            note_departure(folders, older->records.items[i]);
        }
    }
}

static bool has_string(Strings strings, const char *string) {
    for (uint32_t i = 0; i < strings.count; i++) {
        if (strcmp(strings.items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

// The pairs that touch in `map` and not in `other`, in the hierarchy's order.
static KeyPairs find_parted(Arena *arena, const BuiltMap *map, const BuiltMap *other) {
    KeyPairs pairs = {0};
    for (uint32_t i = 0; i < map->ledger.records.count; i++) {
        const Record *record = &map->ledger.records.items[i];
        Strings neighbors = map->neighbors.items[i];
        uint32_t twin = ledger_find(&other->ledger, record->level, record->key);
        for (uint32_t n = 0; twin != NONE && n < neighbors.count; n++) {
            const char *key = neighbors.items[n];
            if (strcmp(record->key, key) < 0 && !has_string(other->neighbors.items[twin], key) &&
                ledger_find(&other->ledger, record->level, key) != NONE) {
                PUSH(arena, pairs, (KeyPair){record->key, key});
            }
        }
    }
    return pairs;
}

bool diff_folders(Arena *arena, const char *ledger, Diff *diff, Diagnostics *diags) {
    Folders *folders = NEW(arena, Folders, 1);
    *folders = (Folders){arena, .diff = diff};
    if (!read_folders(folders, diags) || !find_ledger(folders, ledger, diags)) {
        return false;
    }
    diff->compared = diff->has_neighbors = true;
    diff->lost_neighbors = find_parted(arena, &folders->older, &folders->newer);
    diff->gained_neighbors = find_parted(arena, &folders->newer, &folders->older);
    match_places(folders);
    diff->changes = changes_between(arena, &folders->older.ledger, &folders->newer.ledger);
    if (!folders->newer.pack) {
        diag_warning(diags, "no-pack", (Where){.file = diff->newer.name},
                     "it has no map.pack, so heirs and origins are not known, and a dormant key "
                     "counts as retired");
    }
    if (diff->breaches.count || !follows(&folders->newer, &folders->older)) {
        diag_gate(diags, "history-lost", (Where){.file = diff->newer.name},
                  "its ledger does not follow from that of %s, whose saves it would refuse",
                  folders->older.ledger.history.path);
        diag_hint(diags, "name the older folder first; mapc diff on the two ledgers tells more");
    }
    return true;
}
