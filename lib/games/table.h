// Tables with a header: a studio's own, OpenGS's, and the one that an import writes.
#pragma once

#include "games/listing.h"

// Adds the rows to `listing`, whose game says whether it is OpenGS's.
bool table_file_read(Listing *listing, const char *path, Diagnostics *diags);

// The definitions of a "locations" layer. Columns that no row fills are left out.
Slice table_file_text(const Listing *listing);
