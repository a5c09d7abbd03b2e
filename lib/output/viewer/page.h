// Fills in web/page.html.
#pragma once

#include "project/view/snapshot.h"

// `older` may be NULL. The page shows each of `notices` as text.
Slice page_html(Arena *arena, const Snapshot *newer, const Snapshot *older, Strings notices);
