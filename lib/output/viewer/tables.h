// All that the page knows of a build but its pixels, as the JSON that web/script/build.js
// describes.
#pragma once

#include "project/view/snapshot.h"

Slice tables_json(Arena *arena, const Snapshot *snapshot);
