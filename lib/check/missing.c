#include "check/missing.h"

#include "base/sort.h"
#include "os/path.h"

enum { USUAL_PERCENT = 90, MOST_FILES_NAMED = 8 };

// The files in which a location has one entry of a sort: a single file, or all that define it.
typedef struct {
    uint32_t first; // of its entries
    bool has_many_files;
    uint32_t counts[KIND_COUNT]; // of the old locations in it
} CoveringFile;

typedef struct {
    uint32_t cover;
    const CheckedFile *file;
    const Mention *mention;
} CoverEntry;

typedef struct {
    Arena *arena;
    const Check *check;
    VEC(CoveringFile) covers;
    Table by_name;
    VEC(CoverEntry) entries;
    Indexes records; // by entry
    Table pairs;     // of a cover and a record
    Buckets by_record;
    Indexes usual[KIND_COUNT]; // covers
} EntryCoverage;

static bool is_new(const Ledger *ledger, const Record *record) {
    return record_before_rekeys(ledger, record)->born != ledger_record(ledger, 0)->born;
}

static uint64_t pair_of(uint32_t cover, const Record *record) {
    return (uint64_t)cover << 32 | record->index;
}

static uint32_t cover_of(EntryCoverage *all, const CheckedFile *file, const PatternMatch *match) {
    const char *defines = match->pattern->defines;
    const char *name = defines
                           ? string_format(all->arena, "%s %s", defines, file->scan.mod)
                           : string_format(all->arena, "%u %s", match->rule, file->path.absolute);
    uint32_t index = table_add(&all->by_name, slice_of(name), all->covers.count);
    if (index == all->covers.count) {
        PUSH(all->arena, all->covers, (CoveringFile){.first = all->entries.count});
    } else {
        CoveringFile *cover = &all->covers.items[index];
        cover->has_many_files |= all->entries.items[cover->first].file != file;
    }
    return index;
}

static void add_entries(EntryCoverage *all, const CheckedFile *file) {
    const KeyWords *words = &all->check->words;
    const KeyPattern *last = NULL;
    uint32_t cover = NONE;
    FOR_EACH (mention, file->scan.mentions) {
        const KeyPattern *pattern = mention->match.pattern;
        const Record *record = key_use_record(words, mention->use, LEVEL_LOCATION);
        // Beside a file that was named there may be another with the new entry.
        if (!pattern || !pattern->covers || !record || !record_is_live(record) ||
            (pattern->defines && file->path.is_named)) {
            continue;
        }
        cover = pattern == last ? cover : cover_of(all, file, &mention->match);
        last = pattern;
        if (table_claim_number(&all->pairs, pair_of(cover, record))) {
            all->covers.items[cover].counts[record->facts.kind] += !is_new(words->ledger, record);
            PUSH(all->arena, all->entries, (CoverEntry){cover, file, mention});
            PUSH(all->arena, all->records, record->index);
        }
    }
}

static void find_usual_covers(EntryCoverage *all) {
    const Ledger *ledger = all->check->words.ledger;
    uint64_t old[KIND_COUNT] = {0};
    FOR_RECORDS (record, ledger) {
        old[record->facts.kind] += record_is_live_location(record) && !is_new(ledger, record);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (uint32_t i = 0; old[kind] && i < all->covers.count; i++) {
            if (100 * (uint64_t)all->covers.items[i].counts[kind] >= USUAL_PERCENT * old[kind]) {
                PUSH(all->arena, all->usual[kind], i);
            }
        }
    }
}

static uint32_t id_in_game(const Record *record, KeyUse beside) {
    return record && beside.id ? game_ids_to_game(beside.ids, record->facts.id) : NONE;
}

static const char *word_of(Arena *arena, const Record *record, uint32_t id) {
    return id == NONE ? record->key : string_format(arena, "%u", id);
}

// Notes that the place lacks an entry like this one, unless it has one.
static void expect_entry(Arena *arena, EntryCoverage *all, MissingPlace *place,
                         const CoverEntry *model, bool in_any_file) {
    const KeyWords *words = &all->check->words;
    const Record *record = place->record;
    KeyUse use = model->mention->use;
    if (!table_claim_number(&all->pairs, pair_of(model->cover, record))) {
        return;
    }
    place->id = id_in_game(record, use);
    place->origin_id = id_in_game(place->origin, use);
    use.word = word_of(all->arena, record, place->id);
    use.key = key_words_get(words, &words->all, slice_of(record->key));
    const char *path = model->file->path.shown;
    path = in_any_file || model->mention->match.in_name ? path_folder(arena, path) : path;
    bool is_told = scan_rules_waive(&all->check->rules, words, &model->file->path, use);
    FOR_VALUES (file, place->files) {
        is_told |= string_equal(file, path);
    }
    if (!is_told) {
        PUSH(arena, place->files, path);
    }
}

static void expect_as_origins(Arena *arena, EntryCoverage *all, MissingPlace *place,
                              bool *has_old) {
    const Ledger *ledger = all->check->words.ledger;
    const Record *at = place->record;
    // The count bounds the walk, should a ledger's origins run in a circle.
    for (uint32_t steps = 0; at && !*has_old && steps < ledger_record_count(ledger); steps++) {
        at = record_find(ledger, LEVEL_LOCATION, at->facts.origin);
        const Record *origin =
            at ? record_or_null(ledger, ledger_final_heir(ledger, at->index)) : NULL;
        if (!origin || origin == place->record || origin->facts.kind != place->record->facts.kind) {
            continue;
        }
        *has_old = !is_new(ledger, origin);
        place->origin = place->origin ? place->origin : origin;
        const uint32_t *entries = all->by_record.items + all->by_record.first[origin->index];
        for (uint32_t i = 0; i < bucket_size(all->by_record, origin->index); i++) {
            expect_entry(arena, all, place, &all->entries.items[entries[i]], false);
        }
    }
}

static MissingPlace missing_of(Arena *arena, EntryCoverage *all, const Record *record) {
    MissingPlace place = {.record = record};
    bool has_old_origin = false;
    expect_as_origins(arena, all, &place, &has_old_origin);
    Indexes usual = has_old_origin ? (Indexes){0} : all->usual[record->facts.kind];
    FOR_VALUES (index, usual) {
        const CoveringFile *cover = &all->covers.items[index];
        expect_entry(arena, all, &place, &all->entries.items[cover->first], cover->has_many_files);
    }
    return place;
}

MissingPlaces missing_places(Arena *arena, const Check *check) {
    const Ledger *ledger = check->words.ledger;
    Arena *scratch = arena_child(arena);
    EntryCoverage all = {scratch, check, .by_name.arena = scratch, .pairs.arena = scratch};
    for (uint32_t i = 0; i < check->file_count; i++) {
        add_entries(&all, &check->files[i]);
    }
    all.by_record = sort_into_buckets(scratch, all.records.items, all.records.count,
                                      ledger_record_count(ledger));
    find_usual_covers(&all);
    MissingPlaces places = {0};
    FOR_RECORDS (record, ledger) {
        MissingPlace place = record_is_live_location(record) && is_new(ledger, record)
                                 ? missing_of(arena, &all, record)
                                 : (MissingPlace){0};
        if (place.files.count) {
            PUSH(arena, places, place);
        }
    }
    arena_destroy(scratch);
    return places;
}

static void report_place(const MissingPlace *place, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Text text = {.arena = arena};
    text_addf(&text, "%s, ", word_of(arena, place->record, place->id));
    if (place->origin) {
        text_addf(&text, "split from %s", word_of(arena, place->origin, place->origin_id));
    } else {
        text_add(&text, "which is new");
    }
    text_add(&text, ", is missing from these files");
    for (uint32_t i = 0; i < MIN(place->files.count, MOST_FILES_NAMED); i++) {
        text_addf(&text, "%c %s", i ? ',' : ':', place->files.items[i]);
    }
    if (place->files.count > MOST_FILES_NAMED) {
        text_addf(&text, " and %u more", place->files.count - MOST_FILES_NAMED);
    }
    diag_warning(diags, DIAG_MISSING_ENTRY, (Where){0}, "%s", text.bytes);
}

void missing_report(MissingPlaces places, Diagnostics *diags) {
    FOR_EACH (place, places) {
        report_place(place, diags);
        if (place == places.items) {
            diag_hint(diags, "add the entries there, or waive the location");
        }
    }
}
