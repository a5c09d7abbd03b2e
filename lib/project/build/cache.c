// The file's first line has two hashes: of the sources, and of all the rest, its own second line
// included. So a build after a change stops at the first, and hashes no ledger and no output.
#include "project/build/cache.h"

#include "base/hash.h"
#include "os/file.h"
#include "os/parallel.h"
#include "os/quiet_file.h"
#include "project/build/idle_build.h"
#include "project/build/steps.h"

#include <inttypes.h>
#include <stdio.h>

enum { HASH_DIGITS = 16, HEADING_SIZE = 2 * (HASH_DIGITS + 1), MAX_CACHE_BYTES = 16 << 20 };

typedef struct {
    const char *path;
    uint64_t hash;
    bool is_absent, is_known;
} HashedFile;

typedef VEC(HashedFile) HashedFiles;

struct BuildCache {
    Arena *arena;
    const BuildOptions *options;
    bool is_usable;
    MapFile map;
    const char *ledger, *output, *path;
    uint64_t stamp;      // of the sources, before they were hashed
    HashedFiles sources; // the edits file is the last
    uint32_t load_warnings;
    Slice body; // to be written, or empty
};

static void hash_file(void *context, Task task) {
    HashedFile *file = (HashedFile *)context + task.index;
    bool is_read = file_hash(task.scratch, file->path, &file->hash);
    file->is_absent = !is_read && !file_exists(file->path);
    file->is_known = is_read || file->is_absent;
}

// False if one is there, but cannot be read or is no regular file.
static bool hash_files(const BuildCache *cache, Strings paths, HashedFiles *files) {
    *files = (HashedFiles){0};
    FOR_VALUES (path, paths) {
        PUSH(cache->arena, *files, (HashedFile){.path = path});
    }
    Arena *scratch = arena_child(cache->arena);
    parallel_for(scratch, cache->options->threads, files->count, hash_file, files->items);
    arena_destroy(scratch);
    bool are_known = true;
    FOR_EACH (file, *files) {
        are_known &= file->is_known;
    }
    return are_known;
}

// Paint files are not among them: only a build that changes the ledger reads one.
static Strings source_paths(Arena *arena, const MapFile *map) {
    Strings paths = map_file_sources(arena, map);
    PUSH(arena, paths, map->edits);
    return paths;
}

static uint64_t hash_sources(const BuildCache *cache, HashedFiles sources) {
    uint64_t hash = hash_slice(slice_of(cache->options->cache.program), 0);
    FOR_EACH (file, sources) {
        hash = hash_slice(slice_of(path_name(file->path)), hash + file->is_absent);
        hash = hash_number(file->hash, hash);
    }
    return hash;
}

// Warnings name files as the command did.
static uint64_t hash_spellings(const BuildCache *cache, HashedFiles sources) {
    uint64_t hash = hash_slice(slice_of(cache->ledger), 0);
    FOR_EACH (file, sources) {
        hash = hash_slice(slice_of(file->path), hash);
    }
    return hash;
}

static uint64_t hash_rest(Slice body, uint64_t ledger, const uint64_t *outputs) {
    uint64_t hash = hash_slice(body, ledger);
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        hash = hash_number(outputs[output], hash);
    }
    return hash;
}

BuildCache *cache_open(Arena *arena, const BuildOptions *options) {
    BuildCache *cache = NEW(arena, BuildCache, 1);
    *cache = (BuildCache){arena, .options = options};
    bool has_use = options->cache.program && (options->cache.may_answer || !options->dry_run) &&
                   !options->draft && !options->mark_faults && !options->upgrade;
    if (!has_use || file_regular_size(options->map) < 0) {
        return cache;
    }
    progress_report(options->progress, "comparing with the cache", 0);
    if (!map_file_read(arena, options->map, &cache->map, &(Diagnostics){.arena = arena})) {
        return cache;
    }
    cache->ledger = options->ledger ? options->ledger : cache->map.ledger;
    cache->output = options->output ? options->output : cache->map.output;
    cache->path = path_join(arena, cache->output, CACHE_NAME);
    Strings paths = source_paths(arena, &cache->map);
    cache->stamp = files_stamp(paths);
    cache->is_usable = hash_files(cache, paths, &cache->sources);
    return cache;
}

static bool is_hash(Slice text, size_t start, uint64_t wanted) {
    uint64_t hash = 0;
    return slice_as_hex((Slice){text.bytes + start, HASH_DIGITS}, &hash) && hash == wanted;
}

static Strings output_paths(const BuildCache *cache) {
    Strings paths = {0};
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        PUSH(cache->arena, paths, path_join(cache->arena, cache->output, OUTPUT_NAMES[output]));
    }
    return paths;
}

// The second line, if it is whole and was written for the files that are there.
static bool read_body(const BuildCache *cache, Slice *body) {
    int64_t size = file_regular_size(cache->path);
    Slice text;
    if (size < 0 || size > MAX_CACHE_BYTES ||
        !file_read(cache->arena, cache->path, (Where){0}, &text,
                   &(Diagnostics){.arena = cache->arena}) ||
        text.size < HEADING_SIZE || !is_hash(text, 0, hash_sources(cache, cache->sources))) {
        return false;
    }
    *body = slice_from(text, HEADING_SIZE);
    Strings paths = output_paths(cache);
    PUSH(cache->arena, paths, cache->ledger);
    HashedFiles files;
    if (!hash_files(cache, paths, &files)) {
        return false;
    }
    uint64_t outputs[OUTPUT_COUNT];
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        outputs[output] = files.items[output].hash;
    }
    return is_hash(text, HASH_DIGITS + 1,
                   hash_rest(*body, files.items[OUTPUT_COUNT].hash, outputs));
}

// Takes the locks and stages the outputs as a build would, but empty, and commits nothing. That
// meets whatever would stop the build, and clears away what a killed one has left.
static bool rehearse(const BuildCache *cache, bool would_write) {
    const BuildOptions *options = cache->options;
    Arena *scope = arena_child(cache->arena);
    Diagnostics found = {.arena = scope};
    Transaction *transaction = transaction_begin(scope, options->rollback, &found);
    bool is_clear =
        map_file_check_case(scope, &cache->map, options->ledger, &found) && !found.list.count &&
        (options->dry_run || options->locked || transaction_lock(transaction, cache->ledger));
    Strings paths = output_paths(cache);
    FOR_VALUES (path, paths) {
        is_clear = is_clear && !map_file_is_input(scope, &cache->map, cache->ledger, path) &&
                   (!would_write ||
                    (transaction_stage(transaction, path, NULL, 0) && !file_is_held(path)));
    }
    arena_destroy(scope);
    return is_clear;
}

bool cache_answer(const BuildCache *cache, BuildResult *result, Diagnostics *diags) {
    const BuildOptions *options = cache->options;
    Slice body;
    IdleBuild idle;
    if (!cache->is_usable || !options->cache.may_answer || options->edit.count ||
        options->redraw.count || options->protect.count || !read_body(cache, &body) ||
        !idle_build_read(cache->arena, body, &idle) ||
        (idle.diags.list.count && idle.spellings != hash_spellings(cache, cache->sources))) {
        return false;
    }
    // No key retires, so no other gate can act.
    if (options->strict) {
        warnings_gate(&cache->map, &idle.diags);
    }
    idle.result.written = !options->dry_run && !idle.diags.failures;
    if (!rehearse(cache, idle.result.written)) {
        return false;
    }
    progress_report(options->progress, "reporting from the cache", 100);
    diag_append(diags, &idle.diags);
    *result = idle.result;
    result->ledger = cache->ledger;
    result->output = cache->output;
    return true;
}

// The sources were read between two hashes. Where those agree, the stamps still tell of a file that
// was saved and then put back.
void cache_note_loaded(BuildCache *cache, const LoadedBuild *loaded, Diagnostics *diags) {
    cache->is_usable &= !cache->options->dry_run;
    if (!cache->is_usable) {
        return;
    }
    warnings_drop_allowed(&loaded->map, diags);
    cache->load_warnings = diags->list.count;
    Strings paths = source_paths(cache->arena, &loaded->map);
    HashedFiles again;
    cache->is_usable = hash_files(cache, paths, &again) && files_stamp(paths) == cache->stamp &&
                       hash_sources(cache, again) == hash_sources(cache, cache->sources) &&
                       string_equal(loaded->output, cache->output) &&
                       string_equal(ledger_path(loaded->ledger), cache->ledger) &&
                       !diag_find(diags, DIAG_WRONG_CASE) &&
                       !map_file_is_input(cache->arena, &loaded->map, cache->ledger, cache->path);
}

void cache_note_compiled(BuildCache *cache, const LoadedBuild *loaded, const BuildResult *result,
                         Diagnostics *diags) {
    if (!cache->is_usable) {
        return;
    }
    warnings_drop_allowed(&loaded->map, diags);
    IdleBuild idle;
    FinishedBuild build = {cache->options, loaded, result, diags, cache->load_warnings};
    if (!idle_build_after(cache->arena, &build, &idle)) {
        return;
    }
    HashedFile *edits = &cache->sources.items[cache->sources.count - 1];
    FOR_EACH (file, result->edits.files) {
        if (string_equal(file->path, edits->path)) {
            *edits = (HashedFile){edits->path, .hash = file_hash_of_parts(&file->contents, 1)};
        }
    }
    idle.spellings = idle.diags.list.count ? hash_spellings(cache, cache->sources) : 0;
    cache->body = idle_build_write(cache->arena, &idle);
}

// It allocates nothing, since the build has succeeded and nothing may fail it.
void cache_write(const BuildCache *cache, const BuildResult *result) {
    if (!cache->body.size || cache->body.size > MAX_CACHE_BYTES - HEADING_SIZE) {
        return;
    }
    uint64_t ledger = file_hash_of_parts(&ledger_history(result->changes.ledger)->text, 1);
    char heading[HEADING_SIZE + 1];
    snprintf(heading, sizeof heading, "%016" PRIx64 " %016" PRIx64 "\n",
             hash_sources(cache, cache->sources),
             hash_rest(cache->body, ledger, result->output_hashes));
    file_write_unsynced(cache->path, (const Slice[]){{heading, HEADING_SIZE}, cache->body}, 2);
}
