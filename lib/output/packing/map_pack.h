// map.pack: all that an engine needs, for the loader in lib/pack.
#pragma once

#include "base/file_parts.h"
#include "ledger/ledger.h"
#include "model/geography.h"

// `ledger` is the one that the build leads to: its live records are the places of the atlas. Some
// of the parts lie in the atlas and the geography.
FileParts map_pack(Arena *arena, const Atlas *atlas, const Geography *geography,
                   const Ledger *ledger, bool is_draft, int threads);
