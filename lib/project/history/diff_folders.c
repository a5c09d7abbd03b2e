// The part of diff.h that compares output folders.
//
// The atlases say which keys are live, the packs what became of the others, and only a ledger why
// they retired, and how one canvas lies on another.
#include "project/history/diff.h"

#include "os/file.h"
#include "project/files/stored_map.h"
#include "project/history/ledger_file.h"

typedef struct {
    Arena *arena;
    StoredMap older, newer;
    const Ledger *ledger; // empty if none is at hand
    Diff *diff;

    // What a ledger would hold of each map. The newer one's live places come first, in its order.
    Records before, after;
    uint32_t level_start[LEVEL_COUNT]; // in `after`
} FolderPair;

// No saves are made on a draft, and none have to load on one.
static bool refuses_saves(const FolderPair *pair) {
    return stored_map_is_issued(&pair->newer) && !stored_map_follows(&pair->newer, &pair->older);
}

// Keys can be compared without pixels, which a folder with no pack may lack.
static bool read_folder(Arena *arena, const FileRef *folder, StoredMap *map, Diagnostics *diags) {
    Diagnostics ignored = {.arena = arena};
    return stored_map_read(arena, folder, true, map, &ignored) ||
           stored_map_read(arena, folder, false, map, diags);
}

static bool read_folders(FolderPair *pair, Diagnostics *diags) {
    Arena *arena = pair->arena;
    Diff *diff = pair->diff;
    if (!read_folder(arena, &diff->older, &pair->older, diags) ||
        !read_folder(arena, &diff->newer, &pair->newer, diags)) {
        return false;
    }
    if (!refuses_saves(pair)) {
        return true;
    }
    FileRef fork;
    uint32_t revisions = mapc_info(pair->older.pack).revision_number;
    if (!file_ref_at_fork(arena, &diff->older, &diff->newer, &fork, diags) ||
        (fork.exists && !string_equal(fork.commit, diff->older.commit) &&
         !read_folder(arena, &fork, &pair->older, diags))) {
        return false;
    }
    if (pair->older.pack) {
        diff->behind = revisions - MIN(mapc_info(pair->older.pack).revision_number, revisions);
    }
    return true;
}

static bool ledger_fits(const StoredMap *map, const Ledger *ledger) {
    return stored_map_is_issued(map) &&
           history_find(ledger_history(ledger), mapc_info(map->pack).revision) != NONE;
}

// Without a name, tries where a map with the default paths has it.
static bool find_ledger(FolderPair *pair, const char *name, Diagnostics *diags) {
    Arena *arena = pair->arena;
    const FileRef *newer = &pair->diff->newer;
    pair->ledger = name ? ledger_file_read(arena, name, diags) : ledger_empty(arena, "");
    if (!pair->ledger) {
        return false;
    }
    if (name && stored_map_is_issued(&pair->newer) && !ledger_fits(&pair->newer, pair->ledger)) {
        diag_error(diags, DIAG_WRONG_LEDGER, (Where){.file = name},
                   "this ledger lacks the revision that %s was built at", newer->name);
        diag_hint(diags, "name the ledger of that build, or none");
        return false;
    }
    const char *const guesses[] = {path_join(arena, newer->path, "../keys.jsonl"), NULL};
    for (size_t i = 0; !name && !newer->revision && i < COUNT_OF(guesses); i++) {
        Diagnostics ignored = {.arena = arena};
        const Ledger *ledger = ledger_file_read(arena, guesses[i], &ignored);
        if (ledger && ledger_fits(&pair->newer, ledger)) {
            pair->ledger = ledger;
            break;
        }
    }
    return true;
}

static Record record_of_place(const Atlas *atlas, Level level, uint32_t index) {
    const AtlasPlace *place = &atlas->places[level][index];
    const char *parent = place->parent == NONE ? NULL : atlas->places[level + 1][place->parent].key;
    Facts facts = {.id = place->id,
                   .name = place->name,
                   .kind = place->kind,
                   .parent = parent,
                   .color = place->color,
                   .center = place->center,
                   .size = place->pixels};
    return (Record){level,          place->key,   facts,          place->center,
                    .parent = NONE, .heir = NONE, .retired = NONE};
}

static MapcResolved resolve_in(const StoredMap *map, const Record *record) {
    return map->pack ? mapc_resolve(map->pack, (MapcLevel)record->level, record->key)
                     : (MapcResolved){MAPC_KEY_UNKNOWN, {0}};
}

static void add_key_breach(const FolderPair *pair, BreachType type, const Record *record,
                           const char *detail) {
    PUSH(pair->arena, pair->diff->breaches, (Breach){type, record->level, record->key, detail, 0});
}

// A place that only the newer map has.
static void add_new_place(FolderPair *pair, Record record) {
    const MapcPack *pack = pair->newer.pack;
    MapcKeyStatus was = resolve_in(&pair->older, &record).status;
    record.facts.origin = pack ? mapc_origin(pack, (MapcLevel)record.level, record.key) : NULL;
    PUSH(pair->arena, pair->after, record);
    if (was == MAPC_KEY_RETIRED && stored_map_is_issued(&pair->older)) {
        add_key_breach(pair, BREACH_REVIVED, &record, "it was retired, and is live again");
    } else if (was == MAPC_KEY_DORMANT) {
        record.facts.dormant = true;
        PUSH(pair->arena, pair->before, record);
    }
}

// A place that only the older map has.
static void add_former_place(FolderPair *pair, Record record) {
    MapcResolved now = resolve_in(&pair->newer, &record);
    const Record *known = record_find(pair->ledger, record.level, record.key);
    PUSH(pair->arena, pair->before, record);
    bool is_older_draft = pair->older.pack && mapc_is_draft(pair->older.pack);
    if (now.status == MAPC_KEY_UNKNOWN && stored_map_is_issued(&pair->newer) && !is_older_draft) {
        add_key_breach(pair, BREACH_LOST, &record, "it was live, and the new map never had it");
        return;
    }
    record.facts.dormant = now.status == MAPC_KEY_DORMANT;
    record.facts.reason = known ? known->facts.reason : NULL;
    record.retired = record.facts.dormant ? NONE : 0;
    if (now.place.handle) {
        record.heir = pair->level_start[record.level] + mapc_index(pair->newer.pack, now.place);
    }
    PUSH(pair->arena, pair->after, record);
}

// A place that both have. Centers on two canvases cannot be compared.
static void add_kept_place(FolderPair *pair, Record old, Record now) {
    Canvas before = pair->older.atlas.owners.canvas;
    Canvas after = pair->newer.atlas.owners.canvas;
    const Record *known = record_find(pair->ledger, now.level, now.key);
    if (before.width != after.width || before.height != after.height) {
        old.facts.center = now.facts.center;
    }
    if (known && point_equal(known->facts.center, now.facts.center)) {
        now.birthplace = known->birthplace;
        now.facts.match = known->facts.match;
        now.facts.size = known->facts.size;
    }
    PUSH(pair->arena, pair->before, old);
    PUSH(pair->arena, pair->after, now);
}

// A pack tells only its canvas's size. One that was shifted shows in that most centers moved.
static bool have_one_canvas(const Atlas *older, const Atlas *newer) {
    uint32_t kept = 0;
    uint32_t moved = 0;
    for (uint32_t i = 0; i < older->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *old = &older->places[LEVEL_LOCATION][i];
        uint32_t now = atlas_find(newer, LEVEL_LOCATION, old->key);
        kept += now != NONE;
        moved +=
            now != NONE && !point_equal(old->center, newer->places[LEVEL_LOCATION][now].center);
    }
    return older->owners.canvas.width == newer->owners.canvas.width &&
           older->owners.canvas.height == newer->owners.canvas.height && 2 * moved <= kept;
}

// The frame that a map was built in, or NULL if the ledger does not tell.
static const Frame *frame_of(const FolderPair *pair, const StoredMap *map) {
    if (!ledger_fits(map, pair->ledger)) {
        return NULL;
    }
    const History *history = ledger_history(pair->ledger);
    uint32_t revision = history_find(history, mapc_info(map->pack).revision);
    Diagnostics ignored = {.arena = pair->arena};
    const Ledger *then =
        ledger_replay(pair->arena, history, (Replay){&revision, .head_count = 1}, &ignored);
    const Frame *frame = then ? ledger_frame(then) : NULL;
    Canvas canvas = map->atlas.owners.canvas;
    return frame && frame->canvas.width == canvas.width && frame->canvas.height == canvas.height
               ? frame
               : NULL;
}

// Lays both maps on the newer one's canvas. Returns why that cannot be done, or NULL.
static const char *align_maps(const FolderPair *pair, const Ledger *before, MapPair *maps) {
    const Atlas *older = &pair->older.atlas;
    *maps = (MapPair){older->owners, pair->newer.atlas.owners, false};
    if (!maps->before.runs.count || !maps->after.runs.count) {
        return "a folder has neither map.pack nor, on disk, its locations.png";
    }
    if (!have_one_canvas(older, &pair->newer.atlas)) {
        const Frame *from = frame_of(pair, &pair->older);
        const Frame *to = frame_of(pair, &pair->newer);
        if (!from || !to) {
            return "the canvas has changed, and no ledger tells how";
        }
        maps->reframed = !frame_equal(from, to);
        if (maps->reframed) {
            maps->before = frame_convert_map(pair->arena, from, to, &older->owners);
        }
    }
    uint32_t *records = NEW_RAW(pair->arena, uint32_t, older->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < older->counts[LEVEL_LOCATION]; i++) {
        records[i] = ledger_find(before, LEVEL_LOCATION, older->places[LEVEL_LOCATION][i].key);
    }
    FOR_EACH (run, maps->before.runs) {
        run->value = run->value == NONE ? NONE : records[run->value];
    }
    return NULL;
}

static void list_places(FolderPair *pair) {
    const Atlas *older = &pair->older.atlas;
    const Atlas *newer = &pair->newer.atlas;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        pair->level_start[level] = pair->after.count;
        for (uint32_t i = 0; i < newer->counts[level]; i++) {
            Record record = record_of_place(newer, level, i);
            uint32_t old = atlas_find(older, level, record.key);
            if (old == NONE) {
                add_new_place(pair, record);
            } else {
                add_kept_place(pair, record_of_place(older, level, old), record);
            }
        }
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < older->counts[level]; i++) {
            if (atlas_find(newer, level, older->places[level][i].key) == NONE) {
                add_former_place(pair, record_of_place(older, level, i));
            }
        }
    }
}

static Changes compare_places(FolderPair *pair, Diagnostics *diags) {
    list_places(pair);
    const Ledger *before = ledger_of_records(pair->arena, pair->older.name,
                                             pair->older.atlas.owners.canvas, pair->before);
    const Ledger *after = ledger_of_records(pair->arena, pair->newer.name,
                                            pair->newer.atlas.owners.canvas, pair->after);
    MapPair maps;
    const char *obstacle = align_maps(pair, before, &maps);
    if (obstacle) {
        diag_warning(diags, DIAG_SHAPES_UNKNOWN, (Where){.file = pair->newer.name},
                     "shares and reshaped locations are not known: %s", obstacle);
        diag_hint(diags, "compare two whole output folders, and name their ledger with --ledger");
    }
    return changes_between_maps(pair->arena, before, after, obstacle ? NULL : &maps);
}

bool diff_folders(Arena *arena, const char *ledger, Diff *diff, Diagnostics *diags) {
    FolderPair pair = {arena, .diff = diff};
    if (!read_folders(&pair, diags) || !find_ledger(&pair, ledger, diags)) {
        return false;
    }
    diff->compared = true;
    diff->connections = connections_compare(arena, &pair.older, &pair.newer);
    diff->changes = compare_places(&pair, diags);
    if (!pair.newer.pack) {
        diag_warning(diags, DIAG_NO_PACK, (Where){.file = diff->newer.name},
                     "it has no map.pack, so heirs and origins are not known, and a dormant key "
                     "counts as retired");
    }
    if (diff->breaches.count || refuses_saves(&pair)) {
        diag_gate(diags, DIAG_HISTORY_LOST, (Where){.file = diff->newer.name},
                  "its ledger does not follow from that of %s, whose saves it would refuse",
                  pair.older.name);
        diag_hint(diags, "name the older folder first; mapc diff on the two ledgers tells more");
    }
    return true;
}
