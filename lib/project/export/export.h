// What every export shares: compile the map as the ledger has it, collect files, write them all.
#pragma once

#include "ledger/ledger.h"
#include "model/geography.h"
#include "os/transaction.h"
#include "source/settings/map_file.h"

typedef struct {
    const char *map;
    const char *ledger; // NULL for what the map file says
    const char *folder;
    int threads;
    Rollback *rollback; // or NULL
} ExportOptions;

typedef struct {
    const char *name; // within the folder
    Slice contents;
} ExportFile;

typedef struct {
    Arena *arena;
    ExportOptions options;
    MapFile map;
    Atlas atlas;
    const Geography *geography;
    const Ledger *ledger;
    VEC(ExportFile) files;
    Diagnostics *diags;
} Export;

// Fails if the sources would change the ledger, since no file may show a key that it lacks.
bool export_open(Arena *arena, ExportOptions options, Export *job, Diagnostics *diags);

static inline void export_add(Export *job, const char *name, Slice contents) {
    PUSH(job->arena, job->files, (ExportFile){name, contents});
}

// Writes the files in one transaction, and never over one that the map is made from.
bool export_write(const Export *job);
