// The picture of provinces, which is written only if its pixels are to change.
#include "base/hash.h"
#include "games/read/readers.h"
#include "games/write/steps.h"
#include "games/write/writers.h"
#include "os/file.h"
#include "output/build_files.h"
#include "source/text/names.h"

#define PICTURE "the picture"

// A picture that was imported may have any name.
static const char *picture_name(const GameExport *job) {
    const char *imported =
        job->baseline ? baseline_imported(job->baseline, SAID_BY_MAP, PICTURE, "name") : NULL;
    const char *name = imported ? mod_map_name(job->mod, path_name(imported)) : NULL;
    const char *stated = script_value(job->map_files.items[DEFAULT_MAP_FILE]->script, "provinces");
    return name && (mod_find(job->mod, name) || string_equal(stated, imported))
               ? name
               : mod_stated_name(job->mod, &job->map_files, "provinces", job->game->picture);
}

// With the colors of the game's table, where black is one.
static Atlas atlas_in_game(const GameExport *job) {
    Atlas atlas = job->atlas;
    atlas.places[LEVEL_LOCATION] = NEW(job->arena, AtlasPlace, atlas.counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas.counts[LEVEL_LOCATION]; i++) {
        atlas.places[LEVEL_LOCATION][i].color = export_source(job, job->row_of[i])->color;
    }
    return atlas;
}

static const char *pixels_hash(Arena *arena, const RunMap *colors) {
    uint64_t hash = (uint64_t)colors->canvas.width;
    FOR_EACH (run, colors->runs) {
        hash = hash_number((uint64_t)run->x1 << 32 | run->value, hash);
    }
    return string_format(arena, "%016llx", (unsigned long long)hash);
}

static RunMap colors_of(Arena *arena, const Atlas *atlas) {
    RunMap colors = runmap_begin_like(arena, &atlas->owners, atlas->owners.runs.count);
    for (int32_t y = 0; y < atlas->owners.bottom; y++) {
        FOR_RUNS (run, &atlas->owners, y) {
            runmap_add(arena, &colors, run->x0, run->x1,
                       atlas->places[LEVEL_LOCATION][run->value].color);
        }
        runmap_end_row(&colors);
    }
    return colors;
}

// The first pixel that the mod has neither as the map has it, nor as it was imported.
static const char *first_repainted(const GameExport *job, const RunMap *rows) {
    for (int32_t y = 0; rows->runs.count && y < rows->bottom; y++) {
        FOR_OVERLAPS(overlap, rows, &job->atlas.owners, y) {
            for (int32_t x = overlap.x0;
                 overlap.a->value != job->row_of[overlap.b->value] && x < overlap.x1; x++) {
                if (!job->imported.runs.count ||
                    runmap_at(&job->imported, (Point){x, y}) != overlap.a->value) {
                    return string_format(job->arena, ", first at %d,%d", x, y);
                }
            }
        }
    }
    return "";
}

// Hashes say nothing to a user, so the message of export_is_due() is put in other words.
static bool is_picture_due(GameExport *job, SharedFact fact, const RunMap *rows) {
    bool is_due = export_is_due(job, fact);
    bool is_clash = job->clashes.list.count > 0;
    if (is_clash || job->differences.list.count) {
        job->clashes = job->differences = (Diagnostics){.arena = job->arena};
        diag_add(job->diags, is_clash ? SEVERITY_GATE : SEVERITY_WARNING,
                 is_clash ? DIAG_CHANGED_IN_BOTH : DIAG_CHANGED_IN_MOD, fact.where,
                 "this was repainted in the mod%s, and %s", first_repainted(job, rows),
                 is_clash ? "the map's pixels have changed too, so nothing was written"
                          : "stays so, but the map does not know of it");
        diag_hint(job->diags, "paint the same in the map's own picture and build, or let the map "
                              "win with --force");
    }
    return is_due;
}

static void mark_reshaped(GameExport *job, const RunMap *before) {
    ValuePairs pairs = before->runs.count
                           ? runmap_pairs(job->arena, &job->atlas.owners, before, job->row_of)
                           : (ValuePairs){0};
    FOR_EACH (pair, pairs) {
        job->rows[job->row_of[pair->a]].is_reshaped = true;
        if (pair->b != NONE) {
            job->rows[pair->b].is_reshaped = true;
        }
    }
}

void export_picture(GameExport *job) {
    Arena *arena = job->arena;
    Atlas atlas = atlas_in_game(job);
    RunMap colors = job->colors = colors_of(arena, &atlas);
    const char *hash = pixels_hash(arena, &colors);
    if (job->is_importing) {
        baseline_add(job->baseline, SAID_BY_MAP, PICTURE, "name", path_name(job->destination));
        baseline_add(job->baseline, SAID_BY_MAP, PICTURE, "pixels", hash);
        job->picture_path = job->destination;
        job->picture_stays = true;
        return;
    }
    const char *name = picture_name(job);
    const char *path = mod_find(job->mod, name);
    job->picture_path =
        path ? path : path_join(arena, job->destination, mod_target(job->mod, name));
    // A picture that cannot be read, such as a pointer of Git LFS, is not ours to replace.
    Diagnostics ignored = {.arena = arena};
    bool is_read = path && read_picture_colors(arena, path, &colors, &ignored);
    if (path && !is_read && job->is_in_mod && !job->flags.force) {
        diag_append(job->diags, &ignored);
        return;
    }
    RunMap rows = is_read ? export_rows_of_colors(job, &colors, false) : (RunMap){0};
    SharedFact fact = {PICTURE, "pixels", hash, is_read ? pixels_hash(arena, &colors) : NULL,
                       .where.file = path};
    // Once the map has taken over all that was repainted, the mod's picture has nothing to lose.
    bool is_taken_over = rows.runs.count && job->imported.runs.count &&
                         !string_equal(fact.in_mod, hash) && !*first_repainted(job, &rows);
    if (!job->is_in_mod || !is_read || is_taken_over) {
        fact.in_mod =
            job->baseline ? baseline_imported(job->baseline, SAID_BY_MAP, PICTURE, "pixels") : NULL;
    }
    if (is_picture_due(job, fact, &rows) || !job->is_in_mod || !is_read) {
        job->replaced = rows;
        bool is_bmp = strstr(name_lower(arena, slice_of(path_name(name))), ".bmp") != NULL;
        PUSH(arena, job->files,
             (ExportFile){mod_target(job->mod, name),
                          .contents =
                              is_bmp ? locations_bmp(arena, &atlas)
                                     : file_parts_join(arena, locations_png(arena, &atlas,
                                                                            job->threads, NULL))});
    } else {
        job->picture_stays = true;
        colors.canvas.wrap = job->colors.canvas.wrap;
        job->colors = colors;
    }
    mark_reshaped(job, &job->imported);
    mark_reshaped(job, &job->replaced);
    for (uint32_t row = 0; !job->imported.runs.count && row < job->table.rows.count; row++) {
        job->rows[row].is_reshaped |= job->baseline || !job->is_in_mod;
    }
}
