#include "base/glob.h"

static Slice after(Slice text, size_t count) {
    return (Slice){text.bytes + count, text.size - count};
}

static bool match_from(const char *glob, const char *resume, Slice text);

static bool match_stars(const char *glob, const char *resume, Slice text) {
    size_t stars = strspn(glob, "*");
    if (stars > 1 && glob[stars] == '/' && match_from(glob + stars + 1, resume, text)) {
        return true;
    }
    for (size_t taken = 0; !match_from(glob + stars, resume, after(text, taken)); taken++) {
        if (taken == text.size || (stars == 1 && text.bytes[taken] == '/')) {
            return false;
        }
    }
    return true;
}

static bool match_choices(const char *open, const char *close, Slice text) {
    for (const char *at = open; at < close; at += 1 + strcspn(at + 1, ",}")) {
        if (match_from(at + 1, close + 1, text)) {
            return true;
        }
    }
    return false;
}

// Inside a choice, `resume` is where the glob goes on after it.
static bool match_from(const char *glob, const char *resume, Slice text) {
    for (; *glob; glob++) {
        if (resume && (*glob == ',' || *glob == '}')) {
            return match_from(resume, NULL, text);
        }
        if (*glob == '*') {
            return match_stars(glob, resume, text);
        }
        const char *close = *glob == '{' && !resume ? strchr(glob, '}') : NULL;
        if (close) {
            return match_choices(glob, close, text);
        }
        if (!text.size || (*glob == '?' ? *text.bytes == '/' : *glob != *text.bytes)) {
            return false;
        }
        if (*glob == '?') {
            utf8_next(&text);
        } else {
            text = after(text, 1);
        }
    }
    return text.size == 0;
}

bool glob_match(const char *glob, Slice text) {
    return match_from(glob, NULL, text);
}
