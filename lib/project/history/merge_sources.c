#include "project/history/merge_sources.h"

#include "ledger/slug.h"
#include "os/file.h"
#include "os/parallel.h"
#include "source/surface_load.h"
#include "source/tables/definitions.h"
#include "source/text/decode.h"

typedef struct {
    Arena *arena;
    const SourceSearch *search;
    Reserved *reserved;
    Table colors; // a line that was changed counts as it was seen first
    Diagnostics ignored;
} SourceReader;

static void add_key(SourceReader *reader, Level level, const char *key) {
    if (key) {
        PUSH(reader->arena, reader->reserved->keys[level],
             slice_copy(reader->arena, slice_of(key)));
    }
}

static void add_row(SourceReader *reader, const SourceRow *row) {
    Arena *arena = reader->arena;
    if (row->is_location && !row->is_feature && table_claim_number(&reader->colors, row->color)) {
        PUSH(arena, reader->reserved->rows,
             (ReservedRow){row->color, row->id, row->key[LEVEL_LOCATION], row->where});
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        add_key(reader, level, row->key[level]);
        if (row->name[level] && reader->search->makes_keys) {
            add_key(reader, level, slug_of(arena, row->name[level]));
        }
    }
}

// `path` is from the top of `commit`, or on disk if that is NULL.
static bool read_text(SourceReader *reader, const FileRef *commit, const char *path, Slice *text) {
    FileRef file = {.name = path, .path = path};
    Slice saved;
    DecodedText decoded;
    if ((commit && !file_ref_beside(reader->arena, commit, path, &file, &reader->ignored)) ||
        !file_ref_read(reader->arena, &file, &saved, &reader->ignored) ||
        !text_decode(reader->arena, saved, &decoded)) {
        return false;
    }
    *text = decoded.text;
    return true;
}

static bool read_map(SourceReader *reader, const FileRef *commit, const char *path, MapFile *map) {
    Slice text;
    return read_text(reader, commit, path, &text) &&
           map_file_parse(reader->arena, path, text, map, &reader->ignored);
}

// Returns whether the map has hand-painted locations.
static bool add_tables_and_settings(SourceReader *reader, const FileRef *commit,
                                    const MapFile *map) {
    bool is_painted = false;
    FOR_EACH (layer, map->layers) {
        Slice text;
        is_painted |= layer->type == LAYER_LOCATIONS || layer_names(layer, LEVEL_LOCATION);
        if (layer->type == LAYER_LOCATIONS && layer->legend &&
            read_text(reader, commit, layer->legend, &text)) {
            Legend table = definitions_parse(reader->arena, reader->arena, layer->legend, text,
                                             &reader->ignored);
            FOR_EACH (row, table.rows) {
                add_row(reader, row);
            }
        }
    }
    if (!reader->reserved->ids.count) {
        reader->reserved->ids = map->reserved_ids;
    }
    FOR_EACH (pin, map->pins) {
        add_key(reader, LEVEL_LOCATION, pin->key);
    }
    FOR_EACH (override, map->overrides) {
        add_key(reader, LEVEL_LOCATION, override->key);
        add_key(reader, override->type == OVERRIDE_MOVE ? LEVEL_PROVINCE : LEVEL_LOCATION,
                override->to);
    }
    FOR_EACH (strait, map->straits) {
        add_key(reader, LEVEL_LOCATION, strait->from);
        add_key(reader, LEVEL_LOCATION, strait->to);
        add_key(reader, LEVEL_LOCATION, strait->through);
    }
    return is_painted;
}

// Names, the gazetteer's pins and colors that no table lists take all the sources to find.
static void add_surface(SourceReader *reader, const MapFile *map) {
    Surface surface = {0};
    surface_load(reader->arena, map, (SurfaceOptions){.threads = parallel_processors()}, &surface,
                 &reader->ignored);
    FOR_EACH (row, surface.rows) {
        add_row(reader, row);
    }
    FOR_EACH (entry, surface.gazetteer) {
        add_key(reader, LEVEL_LOCATION, entry->key);
    }
}

// From the top of the repository, or NULL.
static const char *path_in_git(const SourceReader *reader, const char *path) {
    const Repository *repository = &reader->search->checkout->head.repository;
    return repository->store
               ? file_ref_path_in(reader->arena, repository, &(FileRef){.name = path, .path = path})
               : NULL;
}

// One that is in conflict is judged by what was checked out.
static bool names_the_ledger(SourceReader *reader, const char *path) {
    const Checkout *checkout = reader->search->checkout;
    MapFile map;
    if (read_map(reader, NULL, path, &map)) {
        return file_is_same(map.ledger, checkout->ledger);
    }
    const char *inside = checkout->head.commit ? path_in_git(reader, path) : NULL;
    return inside && read_map(reader, &checkout->head, inside, &map) &&
           file_is_same(path_join(reader->arena, checkout->head.repository.top, map.ledger),
                        checkout->ledger);
}

// The JSON files beside the ledger and in the working folder, and in git all that have layers.
static Strings list_candidates(SourceReader *reader) {
    Arena *arena = reader->arena;
    const Checkout *checkout = reader->search->checkout;
    const char *const folders[] = {path_folder(arena, checkout->ledger), "."};
    Strings paths = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        FolderEntries entries = {0};
        folder_list(arena, folders[i], &entries, &reader->ignored);
        FOR_EACH (entry, entries) {
            const char *path = path_join(arena, folders[i], entry->name);
            // One of over a megabyte is GeoJSON.
            if (!entry->is_folder && string_equal(strrchr(entry->name, '.'), ".json") &&
                !file_peek(arena, path, 1 << 17).size) {
                PUSH(arena, paths, path);
            }
        }
    }
    const Repository *repository = &checkout->head.repository;
    ProcessResult found;
    if (repository->top && git_run(arena, repository,
                                   GIT_WORDS("--no-literal-pathspecs", "grep", "-lzF", "--no-color",
                                             "-e", "\"layers\"", "--", "*.json"),
                                   &found, &reader->ignored)) {
        for (const char *entry; git_next_entry(&found.out, &entry);) {
            PUSH(arena, paths, path_join(arena, repository->top, entry));
        }
    }
    return paths;
}

// Failing one that names the ledger, map.json may be built with --ledger.
static const char *find_map(SourceReader *reader) {
    Arena *arena = reader->arena;
    const char *beside =
        path_join(arena, path_folder(arena, reader->search->checkout->ledger), "map.json");
    if (names_the_ledger(reader, beside)) {
        return beside;
    }
    Strings candidates = list_candidates(reader);
    FOR_VALUES (path, candidates) {
        if (names_the_ledger(reader, path)) {
            return path;
        }
    }
    return file_exists(beside) ? beside : file_exists("map.json") ? "map.json" : NULL;
}

// Messages name a file as the designer would.
static const char *from_working_folder(Arena *arena, const char *path) {
    const char *here = path_real(arena, ".");
    const char *below = here ? path_below(here, path) : NULL;
    return below ? below : path;
}

bool merge_sources_read(Arena *arena, SourceSearch search, Reserved *reserved, Diagnostics *diags) {
    SourceReader reader = {arena, &search, reserved, {.arena = arena}, {.arena = arena}};
    MapFile map;
    if (search.map && !map_file_read(arena, search.map, &map, diags)) {
        return false;
    }
    const char *path = search.map ? search.map : find_map(&reader);
    if (!path) {
        return true;
    }
    if (read_map(&reader, NULL, from_working_folder(arena, path), &map) &&
        (add_tables_and_settings(&reader, NULL, &map) || search.makes_keys)) {
        add_surface(&reader, &map);
    }
    const char *inside = path_in_git(&reader, path);
    FOR_EACH (commit, search.commits) {
        if (inside && read_map(&reader, commit, inside, &map)) {
            add_tables_and_settings(&reader, commit, &map);
        }
    }
    return true;
}
