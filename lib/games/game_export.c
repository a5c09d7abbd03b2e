#include "games/game_export.h"

#include "base/sort.h"
#include "games/painting.h"
#include "ledger/slug.h"

enum { MAX_PLACEHOLDERS = 500000 };

uint32_t release_find(const Release *release, Level level, const char *key) {
    uint32_t low = 0;
    for (uint32_t high = key ? release->atlas.counts[level] : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(release->atlas.places[level][middle].key, key);
        if (order == 0) {
            return middle;
        }
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    return NONE;
}

static const Facts *facts_of(const Release *release, Level level, uint32_t place) {
    const Ledger *ledger = release->ledger;
    return &ledger_record(ledger,
                          ledger_find(ledger, level, release->atlas.places[level][place].key))
                ->facts;
}

bool release_is_made_up(const Release *release, Level level, uint32_t place) {
    const Facts *facts = facts_of(release, level, place);
    return !facts->name && facts->match != MATCH_NAME;
}

bool release_is_native(const Release *release, uint32_t row) {
    return release->came_from_game && !release_row(release, release->slots[row].model)->unlisted;
}

const char *release_kept(const Release *release, uint32_t row, KeptColumn column) {
    return release->came_from_game
               ? release->listing.rows.items[release->slots[row].model].kept[column]
               : NULL;
}

const char *release_live_word(const Release *release, uint32_t row) {
    uint32_t record = row == NONE ? NONE : release->slots[row].record;
    uint32_t heir = record == NONE ? NONE : ledger_final_heir(release->ledger, record);
    uint32_t location = heir == NONE ? NONE
                                     : release_find(release, LEVEL_LOCATION,
                                                    ledger_record(release->ledger, heir)->key);
    return location == NONE ? NULL : release_word_of(release, location);
}

Text release_begin_script(const Release *release) {
    Text text = {.arena = release->arena};
    text_add(&text, release->game == GAME_EU5 ? "\xef\xbb\xbf" : "");
    return text;
}

static uint32_t add_row(Release *release, uint32_t id) {
    Listed row = listed_at((Where){0});
    row.source.unlisted = true;
    row.source.id = id;
    PUSH(release->arena, release->listing.rows, row);
    return release->listing.rows.count - 1;
}

// Gives each record of a location a row, with the ledger's facts. Returns the rows by record.
static uint32_t *seat_records(Release *release) {
    Listing *listing = &release->listing;
    const Ledger *ledger = release->ledger;
    Table by_color = {.arena = release->arena};
    listing_index(listing);
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const SourceRow *row = &listing->rows.items[i].source;
        if (!row->id && !row->key[LEVEL_LOCATION]) {
            table_add_number(&by_color, row->color, i);
        }
    }
    uint32_t *row_of = arena_nones(release->arena, ledger_record_count(ledger));
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        if (record->level != LEVEL_LOCATION) {
            continue;
        }
        uint32_t at = table_get(&listing->by_word, slice_of(record->key));
        if (at == NONE ||
            !string_equal(release_row(release, at)->key[LEVEL_LOCATION], record->key)) {
            at = table_get_number(&listing->by_id, record->facts.id);
        }
        if (at == NONE && record_is_live(record)) {
            at = table_get_number(&by_color, facts_shown_color(&record->facts));
        }
        const char *held = at == NONE ? NULL : release_row(release, at)->key[LEVEL_LOCATION];
        row_of[i] =
            at == NONE || (held && !string_equal(held, record->key)) ? add_row(release, 0) : at;
        SourceRow *row = &listing->rows.items[row_of[i]].source;
        row->id = record->facts.id;
        row->key[LEVEL_LOCATION] = record->key;
        row->kind = record->facts.kind;
        row->color = facts_shown_color(&record->facts);
    }
    return row_of;
}

static bool fill_gaps(Release *release) {
    Listing *listing = &release->listing;
    listing_index(listing);
    uint32_t live = release->atlas.counts[LEVEL_LOCATION];
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        release->last_id = MAX(release->last_id, listing->rows.items[i].source.id);
    }
    if (release->renumber || release->game == GAME_EU5) {
        return true;
    }
    release->placeholders = release->last_id - live;
    if (release->placeholders > MAX_PLACEHOLDERS) {
        diag_error(release->diags, "too-many-gaps", (Where){.file = release->map->path},
                   "the highest id is %u, so %u rows would be placeholders", release->last_id,
                   release->placeholders);
        diag_hint(release->diags, "close the gaps with --renumber");
        return false;
    }
    for (uint32_t id = 1; id <= release->last_id; id++) {
        if (table_get_number(&listing->by_id, id) == NONE) {
            add_row(release, id);
        }
    }
    return true;
}

static uint32_t model_of(const Release *release, const uint32_t *row_of, uint32_t record) {
    const Ledger *ledger = release->ledger;
    Kind kind = ledger_record(ledger, record)->facts.kind;
    // The count bounds the walk, should a ledger's origins run in a circle.
    for (uint32_t at = record, steps = 0; at != NONE && steps < ledger_record_count(ledger);
         steps++) {
        const SourceRow *row = release_row(release, row_of[at]);
        if (!row->unlisted && row->kind == kind) {
            return row_of[at];
        }
        at = ledger_find(ledger, LEVEL_LOCATION, ledger_record(ledger, at)->facts.origin);
    }
    return row_of[record];
}

static void fill_slots(Release *release, const uint32_t *row_of) {
    const Listing *listing = &release->listing;
    release->slots = NEW(release->arena, Slot, listing->rows.count);
    release->row_of = NEW(release->arena, uint32_t, release->atlas.counts[LEVEL_LOCATION]);
    Table ids = {.arena = release->arena};
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        release->slots[i] = (Slot){NONE, NONE, .model = i};
    }
    for (uint32_t i = 0; i < ledger_record_count(release->ledger); i++) {
        if (row_of[i] != NONE) {
            const Record *record = ledger_record(release->ledger, i);
            uint32_t location = release_find(release, LEVEL_LOCATION, record->key);
            release->slots[row_of[i]] =
                (Slot){i, location, model_of(release, row_of, i), .id = record->facts.id};
            table_add_number(&ids, record->facts.id, row_of[i]);
            if (location != NONE) {
                release->row_of[location] = row_of[i];
            }
        }
    }
    VEC(uint64_t) keys = {0};
    Indexes rows = {0};
    bool has_placeholders = !release->renumber && release->game != GAME_EU5;
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        uint32_t id = release_row(release, i)->id;
        bool is_shown = release->slots[i].location != NONE ||
                        (has_placeholders && id && table_add_number(&ids, id, i) == i);
        release->slots[i].id = is_shown ? id : 0;
        if (is_shown) {
            PUSH(release->arena, keys, id);
            PUSH(release->arena, rows, i);
        }
    }
    const uint32_t *order = sort_by_key(release->arena, keys.items, keys.count);
    for (uint32_t i = 0; i < rows.count; i++) {
        PUSH(release->arena, release->order, rows.items[order[i]]);
    }
}

// Only the ids above the number of locations have to change, so only they do.
static void close_gaps(Release *release) {
    uint32_t count = release->last_id = release->order.count;
    uint32_t *holders = arena_nones(release->arena, count);
    uint32_t gap = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = release->order.items[i];
        Slot *slot = &release->slots[row];
        if (slot->id > count) {
            while (holders[gap] != NONE) {
                gap++;
            }
            PUSH(release->arena, release->renumberings,
                 (Renumbering){release_row(release, row)->key[LEVEL_LOCATION], slot->id, gap + 1});
            slot->id = gap + 1;
        }
        holders[slot->id - 1] = row;
    }
    release->order = (Indexes){holders, count, count};
}

// A placeholder's old color may have been painted on another place since.
static void color_placeholders(Release *release) {
    Table taken = {.arena = release->arena};
    Indexes needy = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < release->order.count; i++) {
            uint32_t row = release->order.items[i];
            uint32_t color = release_row(release, row)->color;
            if ((release->slots[row].location == NONE) == pass &&
                (!color || table_add_number(&taken, color, row) != row)) {
                PUSH(release->arena, needy, row);
            }
        }
    }
    for (uint32_t i = 0; i < needy.count; i++) {
        SourceRow *row = &release->listing.rows.items[needy.items[i]].source;
        row->color = painting_spare_color(&taken, row->id);
    }
}

// A name such as St_Denis, which the game had but which is no key, goes back as it came.
static void name_places(Release *release, Level level) {
    Table used = {.arena = release->arena};
    release->words[level] = NEW(release->arena, const char *, release->atlas.counts[level]);
    for (uint32_t i = 0; i < release->atlas.counts[level]; i++) {
        const char *key = release->atlas.places[level][i].key;
        const char *name = release->came_from_game ? facts_of(release, level, i)->name : NULL;
        const char *slug = name && script_is_word(name) && !key_is_valid(slice_of(name))
                               ? slug_of(release->arena, name)
                               : NULL;
        bool goes_back = slug && strncmp(key, slug, strlen(slug)) == 0 &&
                         table_add(&used, slice_of(name), i) == i;
        release->words[level][i] = goes_back ? name : key;
    }
}

bool release_prepare(Release *release) {
    const uint32_t *row_of = seat_records(release);
    if (!fill_gaps(release)) {
        return false;
    }
    fill_slots(release, row_of);
    if (release->renumber) {
        close_gaps(release);
    }
    color_placeholders(release);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        name_places(release, level);
    }
    for (uint32_t i = 0; i < release->order.count; i++) {
        Slot *slot = &release->slots[release->order.items[i]];
        slot->word = release->game == GAME_EU5 ? release->words[LEVEL_LOCATION][slot->location]
                                               : string_format(release->arena, "%u", slot->id);
    }
    return true;
}
