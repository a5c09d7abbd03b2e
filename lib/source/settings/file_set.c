#include "source/settings/file_set.h"

#include "base/glob.h"
#include "base/sort.h"
#include "base/table.h"
#include "os/file.h"

typedef struct {
    Fields *fields;
    Strings found;
    const char *base, *pattern; // of the search under way, which lies below the base
} PatternSearch;

static const char WILDCARDS[] = "*?{[";

static bool is_range(char first, char last) {
    return first <= last && ((first >= '0' && last <= '9') || (first >= 'a' && last <= 'z') ||
                             (first >= 'A' && last <= 'Z'));
}

// Writes each [a-c] as {a,b,c}, which is how glob_match() takes a choice.
static const char *spell_out_ranges(Arena *arena, const char *pattern) {
    Text glob = {.arena = arena};
    while (*pattern) {
        size_t size = *pattern == '[' ? strcspn(pattern + 1, "]/,{}*?!^") : 0;
        if (!size || pattern[size + 1] != ']') {
            text_add_char(&glob, *pattern++);
            continue;
        }
        Slice set = {pattern + 1, size};
        for (char before = '{'; set.size; before = ',') {
            const char *first = set.bytes;
            utf8_next(&set);
            text_addf(&glob, "%c%.*s", before, (int)(set.bytes - first), first);
            if (set.size >= 2 && *set.bytes == '-' && is_range(*first, set.bytes[1])) {
                for (int next = *first + 1; next <= set.bytes[1]; next++) {
                    text_addf(&glob, ",%c", next);
                }
                set = (Slice){set.bytes + 2, set.size - 2};
            }
        }
        text_add_char(&glob, '}');
        pattern += size + 2;
    }
    return glob.bytes;
}

bool file_set_is_pattern(const char *path) {
    return strpbrk(path, WILDCARDS) && !file_exists(path);
}

// `below` is "" or ends with a slash. Hidden files are mostly an editor's or the system's.
static void search_folder(PatternSearch *search, const char *below, uint32_t depth) {
    Arena *arena = search->fields->arena;
    FolderEntries entries = {0};
    folder_list_all(arena, *below ? path_join(arena, search->base, below) : search->base, &entries,
                    search->fields->diags);
    FOR_EACH (entry, entries) {
        if (entry->name[0] == '.') {
            continue;
        }
        const char *name = string_format(arena, "%s%s", below, entry->name);
        const char *path = path_join(arena, search->base, name);
        if (entry->is_folder && depth && !(entry->is_link && depth == NONE)) {
            search_folder(search, string_format(arena, "%s/", name), depth - (depth != NONE));
        } else if (!entry->is_folder && glob_match(search->pattern, slice_of(name)) &&
                   !file_is_same(path, search->fields->map->path)) {
            PUSH(arena, search->found, path);
        }
    }
}

// It starts from the deepest folder that is there, whose own name may hold any character.
static void search_pattern(PatternSearch *search, const char *path) {
    size_t root = path_root_size(path);
    search->base = root ? slice_copy(search->fields->arena, (Slice){path, root}) : ".";
    search->pattern = path + root;
    uint32_t depth = 0;
    for (const char *slash = search->pattern; (slash = strchr(slash, '/')) != NULL; slash++) {
        const char *folder =
            slice_copy(search->fields->arena, (Slice){path, (size_t)(slash - path)});
        depth++;
        if (file_is_folder(folder)) {
            search->base = folder;
            search->pattern = slash + 1;
            depth = 0;
        }
    }
    if (strpbrk(search->pattern, WILDCARDS)) {
        search->pattern = spell_out_ranges(search->fields->arena, search->pattern);
        search_folder(search, "", strstr(search->pattern, "**") ? NONE : depth);
    }
}

static void read_item(PatternSearch *search) {
    Fields *fields = search->fields;
    const char *path = NULL;
    if (json_peek(&fields->json) == JSON_STRING) {
        fields_object(fields, NULL, (Field[]){{fields->name, .path = &path}, {0}});
    } else {
        fields_text(fields, "a path in quotes, or a list of them");
    }
    uint32_t before = search->found.count;
    if (path && file_set_is_pattern(path)) {
        search_pattern(search, path);
    }
    if (path && search->found.count == before) {
        PUSH(fields->arena, search->found, path);
    }
}

static Strings sorted_once(Arena *arena, Strings paths) {
    const uint32_t *order = sort_by_string(arena, paths.items, paths.count);
    Table seen = {.arena = arena};
    Strings sorted = {0};
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[order[i]];
        const char *real = paths.count > 1 ? path_real(arena, path) : NULL;
        if (table_claim(&seen, slice_of(real ? real : path))) {
            PUSH(arena, sorted, path);
        }
    }
    return sorted;
}

Strings file_set_read(Fields *fields) {
    PatternSearch search = {.fields = fields};
    if (json_peek(&fields->json) != JSON_ARRAY) {
        read_item(&search);
        return sorted_once(fields->arena, search.found);
    }
    bool is_empty = true;
    for (json_enter_array(&fields->json); json_next_item(&fields->json); is_empty = false) {
        read_item(&search);
    }
    if (is_empty) {
        diag_error(fields->diags, DIAG_BAD_VALUE, fields->where, "\"%s\" lists no file",
                   fields->name);
        diag_hint(fields->diags, "name at least one, or remove the layer");
    }
    return sorted_once(fields->arena, search.found);
}
