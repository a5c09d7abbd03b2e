// Fills in web/page.html.
#pragma once

#include "output/packing/unpack.h"

// `older` may be NULL. The page shows each of `notices` as text.
Slice page_html(Arena *arena, const StoredMap *newer, const StoredMap *older, Strings notices);

// The same page with no map in it. It may ask the server that it came from, and no other.
Slice page_html_served(Arena *arena);
