// Carries out the lines of the edits file that the ledger has yet to record, on the map that the
// sources give. It marks what they set, and the earlier stages keep that from the next build on.
#pragma once

#include "compile/keys/keys.h"
#include "compile/locations/locations.h"

typedef struct EditIndex EditIndex;

typedef struct {
    const CompileInput *input;
    const Pieces *pieces;
    const PlacedGazetteer *gazetteer;
    const Claims *claims;
    const EditIndex *index; // or NULL, to have one made
    bool is_shared;         // the map's places belong to other drafts too, and so are copied
} EditSources;

// For one who tries many edits on copies of one map.
const EditIndex *edit_index_make(Arena *arena, EditSources sources, const KeyedMap *keyed);

typedef struct {
    const EditReport *reports; // one for each edit
    HandLinks links;
} EditOutcome;

// Changes `locations` and `keyed` in place, since a copy of the world would cost more than the
// edit. Of the former only the pixels, places, neighbors and transfers stay true. False if an edit
// is refused. Keys, names and the outcome last as long as `arena`.
bool edits_apply(Arena *arena, Arena *scratch, EditSources sources, Locations *locations,
                 KeyedMap *keyed, EditOutcome *outcome, Diagnostics *diags);
