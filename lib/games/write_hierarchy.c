#include "base/sort.h"
#include "games/read_hierarchy.h"
#include "games/writers.h"

// The hierarchy as the game is to have it. A place that holds no location is left out.
typedef struct {
    Release *release;
    uint32_t *parents[LEVEL_COUNT]; // by place; NONE where the game lists it nowhere
    Buckets children[LEVEL_COUNT];  // by place, from LEVEL_PROVINCE up
} Tree;

// Puts what an import had to part back where the game had it.
static void restore_mixtures(Tree *tree) {
    const Release *release = tree->release;
    for (uint32_t i = 0; i < release->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t row = release->row_of[i];
        uint32_t province =
            release_find(release, LEVEL_PROVINCE, release_kept(release, row, KEPT_PROVINCE));
        uint32_t area = release_find(release, LEVEL_AREA, release_kept(release, row, KEPT_AREA));
        if (province != NONE) {
            tree->parents[LEVEL_LOCATION][i] = province;
        } else if (area != NONE) {
            tree->parents[LEVEL_PROVINCE][tree->parents[LEVEL_LOCATION][i]] = area;
        }
    }
}

static Tree tree_of(Release *release) {
    const Atlas *atlas = &release->atlas;
    Tree tree = {.release = release};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        tree.parents[level] = NEW(release->arena, uint32_t, atlas->counts[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            tree.parents[level][i] = atlas->places[level][i].parent;
        }
    }
    restore_mixtures(&tree);
    return tree;
}

static void gather_children(Tree *tree) {
    const Atlas *atlas = &tree->release->atlas;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        uint32_t count = atlas->counts[level - 1];
        for (uint32_t i = 0; level > LEVEL_PROVINCE && i < count; i++) {
            if (!bucket_size(tree->children[level - 1], i)) {
                tree->parents[level - 1][i] = NONE;
            }
        }
        tree->children[level] = sort_into_buckets(tree->release->arena, tree->parents[level - 1],
                                                  count, atlas->counts[level]);
    }
}

// The words of a place's children.
static Strings words_in(const Tree *tree, Level level, uint32_t place) {
    const Release *release = tree->release;
    Buckets children = tree->children[level];
    Strings words = {0};
    for (uint32_t i = children.first[place]; i < children.first[place + 1]; i++) {
        PUSH(release->arena, words, release->words[level - 1][children.items[i]]);
    }
    return words;
}

// For each area, the ids of its locations, rising.
static Strings *ids_by_area(const Tree *tree) {
    const Release *release = tree->release;
    Strings *ids = NEW(release->arena, Strings, release->atlas.counts[LEVEL_AREA]);
    for (uint32_t i = 0; i < release->order.count; i++) {
        const Slot *slot = &release->slots[release->order.items[i]];
        uint32_t province =
            slot->location == NONE ? NONE : tree->parents[LEVEL_LOCATION][slot->location];
        if (province != NONE) {
            PUSH(release->arena, ids[tree->parents[LEVEL_PROVINCE][province]], slot->word);
        }
    }
    return ids;
}

static void write_nested(const Tree *tree, Text *text, Level level, uint32_t place) {
    int depth = LEVEL_CONTINENT - (int)level;
    Buckets children = tree->children[level];
    if (!bucket_size(children, place)) {
        return;
    }
    script_open_block(text, tree->release->words[level][place], depth);
    if (level == LEVEL_PROVINCE) {
        script_write_words(text, words_in(tree, level, place), depth + 1);
    }
    for (uint32_t i = children.first[place];
         level > LEVEL_PROVINCE && i < children.first[place + 1]; i++) {
        write_nested(tree, text, level - 1, children.items[i]);
    }
    script_close_block(text, depth);
}

static void write_eu5(Release *release) {
    Tree tree = tree_of(release);
    gather_children(&tree);
    Text text = release_begin_script(release);
    Level top = release->atlas.counts[LEVEL_CONTINENT] ? LEVEL_CONTINENT : LEVEL_SUBCONTINENT;
    if (top != LEVEL_CONTINENT) {
        script_open_block(&text, NO_CONTINENT, 0);
    }
    for (uint32_t i = 0; i < release->atlas.counts[top]; i++) {
        write_nested(&tree, &text, top, i);
    }
    if (top != LEVEL_CONTINENT) {
        script_close_block(&text, 0);
    }
    release_add(release, SIDE_FORMS[SIDE_SETUP].name, &text);
}

// In EU4 a lake or a wasteland is in no area, and an area may be in no region. What we made up for
// them stays out of the files.
static void leave_out_made_up(Tree *tree) {
    const Release *release = tree->release;
    for (uint32_t i = 0; i < release->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t area = tree->parents[LEVEL_PROVINCE][tree->parents[LEVEL_LOCATION][i]];
        if (release_is_native(release, release->row_of[i]) &&
            release_is_made_up(release, LEVEL_AREA, area)) {
            tree->parents[LEVEL_LOCATION][i] = NONE;
        }
    }
    for (Level level = LEVEL_AREA; release->came_from_game && level < LEVEL_SUBCONTINENT; level++) {
        for (uint32_t i = 0; i < release->atlas.counts[level]; i++) {
            if (!release_is_made_up(release, level, i) &&
                release_is_made_up(release, level + 1, tree->parents[level][i])) {
                tree->parents[level][i] = NONE;
            }
        }
    }
}

// Such as an area's color, or a region's monsoon.
static void write_kept_extras(Text *text, const ScriptEntry *kept) {
    Script children = kept ? kept->children : (Script){0};
    FOR_ENTRIES (child, children) {
        if (script_is_bare(child) ? string_equal(child->name, "restrict_charter")
                                  : !string_equal(child->name, "areas")) {
            script_write(text, child, 1);
        }
    }
}

// A game's scripts may still name a block that holds nothing on the map, so it is kept, empty.
static void write_leftovers(const Release *release, Text *text, Side side, Table *written) {
    Script kept = release->kept.files[side].script;
    FOR_ENTRIES (entry, kept) {
        if (!script_is_word(entry->name) || table_get(written, slice_of(entry->name)) != NONE) {
            continue;
        }
        table_add(written, slice_of(entry->name), 0);
        if (!entry->is_block) {
            script_write(text, entry, 0);
        } else if (side == SIDE_CONTINENTS && is_false_continent(entry->name)) {
            write_kept_list(release, text, kept, entry->name);
        } else {
            script_open_block(text, entry->name, 0);
            write_kept_extras(text, entry);
            script_close_block(text, 0);
        }
    }
}

static void write_eu4_level(const Tree *tree, Level level, Side side) {
    Release *release = tree->release;
    Text text = release_begin_script(release);
    Table written = {.arena = release->arena};
    const Strings *ids = level == LEVEL_AREA ? ids_by_area(tree) : NULL;
    for (uint32_t i = 0; i < release->atlas.counts[level]; i++) {
        const char *name = release->words[level][i];
        Strings words = ids ? ids[i] : words_in(tree, level, i);
        if (!words.count) {
            continue;
        }
        table_add(&written, slice_of(name), 0);
        script_open_block(&text, name, 0);
        if (level == LEVEL_REGION) {
            script_open_block(&text, "areas", 1);
            script_write_words(&text, words, 2);
            script_close_block(&text, 1);
        }
        write_kept_extras(&text, script_find(release->kept.files[side].script, name));
        script_write_words(&text, level == LEVEL_REGION ? (Strings){0} : words, 1);
        script_close_block(&text, 0);
    }
    write_leftovers(release, &text, side, &written);
    release_add(release, SIDE_FORMS[side].name, &text);
}

// NULL for none.
static const char *eu4_continent(const Release *release, uint32_t row) {
    const char *kept = release_kept(release, row, KEPT_CONTINENT);
    if (kept) {
        return script_is_word(kept) ? kept : NULL;
    }
    uint32_t place = release->slots[row].location;
    if (place == NONE) {
        const char *named =
            release->came_from_game ? release_row(release, row)->name[LEVEL_CONTINENT] : NULL;
        return script_is_word(named) ? named : NULL;
    }
    if (!release->atlas.counts[LEVEL_CONTINENT]) {
        return kind_is_ground(release_row(release, row)->kind) ? NO_CONTINENT : NULL;
    }
    for (Level level = LEVEL_LOCATION; level < LEVEL_CONTINENT; level++) {
        place = release->atlas.places[level][place].parent;
    }
    bool left_out =
        release_is_native(release, row) && release_is_made_up(release, LEVEL_CONTINENT, place);
    return left_out ? NULL : release->words[LEVEL_CONTINENT][place];
}

static void write_eu4_continents(Release *release) {
    Table written = {.arena = release->arena};
    Strings names = {0};
    Strings *members = NEW(release->arena, Strings, release->order.count);
    for (uint32_t i = 0; i < release->order.count; i++) {
        const char *name = eu4_continent(release, release->order.items[i]);
        if (!name) {
            continue;
        }
        uint32_t at = table_add(&written, slice_of(name), names.count);
        if (at == names.count) {
            PUSH(release->arena, names, name);
        }
        PUSH(release->arena, members[at], release->slots[release->order.items[i]].word);
    }
    Text text = release_begin_script(release);
    for (uint32_t i = 0; i < names.count; i++) {
        script_open_block(&text, names.items[i], 0);
        script_write_words(&text, members[i], 1);
        script_close_block(&text, 0);
    }
    write_leftovers(release, &text, SIDE_CONTINENTS, &written);
    release_add(release, SIDE_FORMS[SIDE_CONTINENTS].name, &text);
}

void write_hierarchy(Release *release) {
    if (release->game == GAME_EU5) {
        write_eu5(release);
    } else if (release->game == GAME_EU4) {
        Tree tree = tree_of(release);
        leave_out_made_up(&tree);
        gather_children(&tree);
        write_eu4_level(&tree, LEVEL_AREA, SIDE_AREAS);
        write_eu4_level(&tree, LEVEL_REGION, SIDE_REGIONS);
        write_eu4_level(&tree, LEVEL_SUBCONTINENT, SIDE_SUPERREGIONS);
        write_eu4_continents(release);
    }
}
