// Finds the pixel on which a town or pin comes to lie.
#pragma once

#include "compile/pieces/pieces.h"

typedef struct {
    const CompileInput *input;
    const Pieces *pieces;
    Table pins;         // of the map file, by key
    Table namesakes;    // by name: the first of the ledger's locations that has it, or had it last
    uint32_t *next_one; // by record: another of that name, or NONE. NULL until it is needed
} Footing;

Footing footing_create(Arena *arena, const CompileInput *input, const Pieces *pieces);

// The map file's pin with the entry's key, or NULL.
const Pin *footing_pin(const Footing *footing, const GazetteerEntry *entry);

// `record` is the one with its key, or NULL.
Point footing_find(Footing *footing, const GazetteerEntry *entry, const Record *record);

// Whether the entry may not name that piece. A pin lies where it was put, and a hand-painted
// location is called after its town whichever kind an edit gives it.
static inline bool must_leave(const CompileInput *input, const GazetteerEntry *entry,
                              const Piece *piece) {
    return map_has_rules_2(input->map) && piece->kind == KIND_IMPASSABLE && !entry->key &&
           !piece->painted;
}
