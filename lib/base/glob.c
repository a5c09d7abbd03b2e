// Keeps every position in the text that the glob so far can end at, so nothing is tried twice.
#include "base/glob.h"

typedef struct {
    Slice text;
    bool ends[LONGEST_GLOBBED + 1];
} GlobMatch;

static void pass_stars(GlobMatch *match, bool cross_slashes) {
    for (size_t at = 0; at < match->text.size; at++) {
        if (match->ends[at] && (cross_slashes || match->text.bytes[at] != '/')) {
            match->ends[at + 1] = true;
        }
    }
}

static void pass_character(GlobMatch *match, char wanted) {
    match->ends[match->text.size] = false;
    for (size_t at = match->text.size; at-- > 0;) {
        Slice rest = {match->text.bytes + at, match->text.size - at};
        if (match->ends[at] && wanted == '?' && *rest.bytes != '/') {
            utf8_next(&rest);
            match->ends[match->text.size - rest.size] = true;
        } else if (match->ends[at] && wanted == *rest.bytes) {
            match->ends[at + 1] = true;
        }
        match->ends[at] = false;
    }
}

// Any number of whole folders.
static void pass_folders(GlobMatch *match) {
    bool started = false;
    for (size_t at = 0; at < match->text.size; at++) {
        started = started || match->ends[at];
        match->ends[at + 1] |= started && match->text.bytes[at] == '/';
    }
}

// Takes one character or row of stars off the glob.
static const char *pass_wildcard(GlobMatch *match, const char *glob) {
    size_t stars = strspn(glob, "*");
    if (stars > 1 && glob[stars] == '/') {
        pass_folders(match);
        return glob + stars + 1;
    }
    if (stars) {
        pass_stars(match, stars > 1);
        return glob + stars;
    }
    pass_character(match, *glob);
    return glob + 1;
}

static const char *pass_choices(GlobMatch *match, const char *glob) {
    const GlobMatch before = *match;
    memset(match->ends, 0, match->text.size + 1);
    while (*glob != '}') {
        GlobMatch choice = before;
        for (glob++; *glob != ',' && *glob != '}';) {
            glob = pass_wildcard(&choice, glob);
        }
        for (size_t at = 0; at <= match->text.size; at++) {
            match->ends[at] |= choice.ends[at];
        }
    }
    return glob + 1;
}

bool glob_match(const char *glob, Slice text) {
    if (text.size > LONGEST_GLOBBED) {
        return false;
    }
    GlobMatch match;
    match.text = text;
    memset(match.ends, 0, text.size + 1);
    match.ends[0] = true;
    while (*glob && memchr(match.ends, true, text.size + 1)) {
        bool opens = *glob == '{' && strchr(glob, '}');
        glob = opens ? pass_choices(&match, glob) : pass_wildcard(&match, glob);
    }
    return match.ends[text.size];
}
