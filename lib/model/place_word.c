#include "model/place_word.h"

PlaceWord place_word_read(const char *word) {
    const char *slash = strchr(word, '/');
    if (!slash) {
        return (PlaceWord){false, LEVEL_COUNT, word};
    }
    return (PlaceWord){true, level_from_name((Slice){word, (size_t)(slash - word)}), slash + 1};
}
