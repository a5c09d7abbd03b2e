// The words in the names of files and properties, and in their values.
#pragma once

#include "source/inspect.h"

// Whether the text has one of `words`, which are in lower case and parted by spaces. Case and a
// plural's "s" do not count. A word of the text ends at anything but a letter, and before a capital
// that follows a small letter.
bool has_word(const char *text, const char *words);

// Whether the whole text is one of them, in any case.
bool is_word(const char *text, const char *words);

// The property of text that has one of `titles` as its whole title, in any case. The earlier in
// `titles` the better. NULL if there is none.
const PropertyFacts *property_titled(const GeoJsonFacts *facts, const char *titles);

// The same for a property of numbers.
const PropertyFacts *number_titled(const GeoJsonFacts *facts, const char *titles);
