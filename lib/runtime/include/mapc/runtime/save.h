// Saves. They hold keys and names, so they outlast edits to the map and to the schema.
#ifndef MAPC_RUNTIME_SAVE_H
#define MAPC_RUNTIME_SAVE_H

#include "mapc/runtime/file.h"
#include "mapc/runtime/state.h"

MAPC_BEGIN_DECLS

// What loading had to do. All of the counts are 0 on the map that the save was made on.
typedef struct MapcLoadReport {
    uint32_t version;  // of the schema that wrote the save
    uint32_t retired;  // saved locations that are gone
    uint32_t added;    // locations that the save did not know
    uint32_t moved;    // location cells that now name an heir
    uint32_t stranded; // location cells that are now none, for want of an heir
} MapcLoadReport;

// Whether a save could go there, so that a game can say no before it is played.
bool mapc_can_save(const char *path, MapcFault *fault);

// False for a draft's pack, on which mapc_save(), mapc_save_bytes() and mapc_replay_begin() fail.
bool mapc_can_save_on(const MapcPack *pack, MapcFault *fault);

// Replaces an older save, but no other kind of file.
bool mapc_save(const MapcState *state, const char *path, MapcFault *fault);
bool mapc_save_bytes(const MapcState *state, MapcBytes *bytes, MapcFault *fault);

// A new state, or NULL. A column that the save lacks is zero, and one that the schema lacks is
// dropped. Location cells are sound, and labels end; what numbers mean is for the game to check.
// `report` may be NULL.
MapcState *mapc_load(const char *path, const MapcPack *pack, const MapcSchema *schema,
                     MapcLoadReport *report, MapcFault *fault);

// `name` stands for the file in messages.
MapcState *mapc_load_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                           const MapcSchema *schema, MapcLoadReport *report, MapcFault *fault);

// The name of the first column that held values in the save and is not in the schema, or "".
const char *mapc_load_dropped(const MapcState *state);

// A copy of a state in another schema, as a save and a load would make it, but on a draft too.
// `name` stands for the new schema in messages. NULL on failure.
MapcState *mapc_state_convert(const MapcState *state, const char *name, const MapcSchema *schema,
                              MapcFault *fault);

// What loading could not place of a column with MAPC_CARRY_SHARE: what locations without a heir
// had, and what cells got beyond their type's range. The cells and this add up to the saved total.
// 0 for any other column, and for a state that was not loaded.
int64_t mapc_load_leftover(const MapcState *state, uint32_t column);

MAPC_END_DECLS

#endif
