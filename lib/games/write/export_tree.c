#include "base/sort.h"
#include "games/read/parents.h"
#include "games/write/writers.h"

// The hierarchy as the game is to have it. A place that holds no location is left out.
typedef struct {
    GameExport *job;
    uint32_t *parents[LEVEL_COUNT]; // by place; NONE where the game lists it nowhere
    Buckets children[LEVEL_COUNT];  // by place, from LEVEL_PROVINCE up
} ExportTree;

// Puts what an import had to part back where the game had it.
static void restore_mixtures(ExportTree *tree) {
    const GameExport *job = tree->job;
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t row = job->row_of[i];
        uint32_t province =
            export_find_place(job, LEVEL_PROVINCE, export_kept(job, row, KEPT_PROVINCE));
        uint32_t area = export_find_place(job, LEVEL_AREA, export_kept(job, row, KEPT_AREA));
        if (province != NONE) {
            tree->parents[LEVEL_LOCATION][i] = province;
        } else if (area != NONE) {
            tree->parents[LEVEL_PROVINCE][tree->parents[LEVEL_LOCATION][i]] = area;
        }
    }
}

static ExportTree tree_of(GameExport *job) {
    const Atlas *atlas = &job->atlas;
    ExportTree tree = {.job = job};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        tree.parents[level] = NEW(job->arena, uint32_t, atlas->counts[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            tree.parents[level][i] = atlas->places[level][i].parent;
        }
    }
    restore_mixtures(&tree);
    return tree;
}

static void gather_children(ExportTree *tree) {
    const Atlas *atlas = &tree->job->atlas;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        uint32_t count = atlas->counts[level - 1];
        for (uint32_t i = 0; level > LEVEL_PROVINCE && i < count; i++) {
            if (!bucket_size(tree->children[level - 1], i)) {
                tree->parents[level - 1][i] = NONE;
            }
        }
        tree->children[level] = sort_into_buckets(tree->job->arena, tree->parents[level - 1], count,
                                                  atlas->counts[level]);
    }
}

// The words of a place's children.
static Strings words_in(const ExportTree *tree, Level level, uint32_t place) {
    const GameExport *job = tree->job;
    Buckets children = tree->children[level];
    Strings words = {0};
    for (uint32_t i = children.first[place]; i < children.first[place + 1]; i++) {
        PUSH(job->arena, words, job->words[level - 1][children.items[i]]);
    }
    return words;
}

// For each area, the ids of its locations, rising.
static Strings *ids_by_area(const ExportTree *tree) {
    const GameExport *job = tree->job;
    Strings *ids = NEW(job->arena, Strings, job->atlas.counts[LEVEL_AREA]);
    for (uint32_t i = 0; i < job->order.count; i++) {
        const ExportRow *exported = &job->rows[job->order.items[i]];
        uint32_t province =
            exported->location == NONE ? NONE : tree->parents[LEVEL_LOCATION][exported->location];
        if (province != NONE) {
            PUSH(job->arena, ids[tree->parents[LEVEL_PROVINCE][province]], exported->word);
        }
    }
    return ids;
}

static void write_nested(const ExportTree *tree, Text *text, Level level, uint32_t place) {
    int depth = LEVEL_CONTINENT - (int)level;
    Buckets children = tree->children[level];
    if (!bucket_size(children, place)) {
        return;
    }
    script_open_block(text, tree->job->words[level][place], depth);
    if (level == LEVEL_PROVINCE) {
        script_write_words(text, words_in(tree, level, place), depth + 1);
    }
    for (uint32_t i = children.first[place];
         level > LEVEL_PROVINCE && i < children.first[place + 1]; i++) {
        write_nested(tree, text, level - 1, children.items[i]);
    }
    script_close_block(text, depth);
}

static void write_eu5(GameExport *job) {
    ExportTree tree = tree_of(job);
    gather_children(&tree);
    Text text = export_begin_script(job);
    Level top = job->atlas.counts[LEVEL_CONTINENT] ? LEVEL_CONTINENT : LEVEL_SUBCONTINENT;
    if (top != LEVEL_CONTINENT) {
        script_open_block(&text, NO_CONTINENT, 0);
    }
    for (uint32_t i = 0; i < job->atlas.counts[top]; i++) {
        write_nested(&tree, &text, top, i);
    }
    if (top != LEVEL_CONTINENT) {
        script_close_block(&text, 0);
    }
    export_add_text(job, SIDE_FORMS[SIDE_SETUP].name, &text);
}

// In EU4 a lake or a wasteland is in no area, and an area may be in no region. What we made up for
// them stays out of the files.
static void leave_out_made_up(ExportTree *tree) {
    const GameExport *job = tree->job;
    for (uint32_t i = 0; i < job->atlas.counts[LEVEL_LOCATION]; i++) {
        uint32_t area = tree->parents[LEVEL_PROVINCE][tree->parents[LEVEL_LOCATION][i]];
        if (export_is_native(job, job->row_of[i]) && export_is_made_up(job, LEVEL_AREA, area)) {
            tree->parents[LEVEL_LOCATION][i] = NONE;
        }
    }
    for (Level level = LEVEL_AREA; job->came_from_game && level < LEVEL_SUBCONTINENT; level++) {
        for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
            if (!export_is_made_up(job, level, i) &&
                export_is_made_up(job, level + 1, tree->parents[level][i])) {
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
static void write_leftovers(const GameExport *job, Text *text, Side side, Table *written) {
    Script kept = job->kept.files[side].script;
    FOR_ENTRIES (entry, kept) {
        if (!script_is_word(entry->name) || table_get(written, slice_of(entry->name)) != NONE) {
            continue;
        }
        table_add(written, slice_of(entry->name), 0);
        if (!entry->is_block) {
            script_write(text, entry, 0);
        } else if (side == SIDE_CONTINENTS && is_false_continent(entry->name)) {
            write_kept_list(job, text, kept, entry->name);
        } else {
            script_open_block(text, entry->name, 0);
            write_kept_extras(text, entry);
            script_close_block(text, 0);
        }
    }
}

static void write_eu4_level(const ExportTree *tree, Level level, Side side) {
    GameExport *job = tree->job;
    Text text = export_begin_script(job);
    Table written = {.arena = job->arena};
    const Strings *ids = level == LEVEL_AREA ? ids_by_area(tree) : NULL;
    for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
        const char *name = job->words[level][i];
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
        write_kept_extras(&text, script_find(job->kept.files[side].script, name));
        script_write_words(&text, level == LEVEL_REGION ? (Strings){0} : words, 1);
        script_close_block(&text, 0);
    }
    write_leftovers(job, &text, side, &written);
    export_add_text(job, SIDE_FORMS[side].name, &text);
}

// NULL for none.
static const char *eu4_continent(const GameExport *job, uint32_t row) {
    const char *kept = export_kept(job, row, KEPT_CONTINENT);
    if (kept) {
        return script_is_word(kept) ? kept : NULL;
    }
    uint32_t place = job->rows[row].location;
    if (place == NONE) {
        const char *named =
            job->came_from_game ? export_source(job, row)->name[LEVEL_CONTINENT] : NULL;
        return script_is_word(named) ? named : NULL;
    }
    if (!job->atlas.counts[LEVEL_CONTINENT]) {
        return kind_is_ground(export_source(job, row)->kind) ? NO_CONTINENT : NULL;
    }
    for (Level level = LEVEL_LOCATION; level < LEVEL_CONTINENT; level++) {
        place = job->atlas.places[level][place].parent;
    }
    bool left_out = export_is_native(job, row) && export_is_made_up(job, LEVEL_CONTINENT, place);
    return left_out ? NULL : job->words[LEVEL_CONTINENT][place];
}

static void write_eu4_continents(GameExport *job) {
    Table written = {.arena = job->arena};
    Strings names = {0};
    Strings *members = NEW(job->arena, Strings, job->order.count);
    for (uint32_t i = 0; i < job->order.count; i++) {
        const char *name = eu4_continent(job, job->order.items[i]);
        if (!name) {
            continue;
        }
        uint32_t at = table_add(&written, slice_of(name), names.count);
        if (at == names.count) {
            PUSH(job->arena, names, name);
        }
        PUSH(job->arena, members[at], job->rows[job->order.items[i]].word);
    }
    Text text = export_begin_script(job);
    for (uint32_t i = 0; i < names.count; i++) {
        script_open_block(&text, names.items[i], 0);
        script_write_words(&text, members[i], 1);
        script_close_block(&text, 0);
    }
    write_leftovers(job, &text, SIDE_CONTINENTS, &written);
    export_add_text(job, SIDE_FORMS[SIDE_CONTINENTS].name, &text);
}

void write_hierarchy(GameExport *job) {
    if (job->game == GAME_EU5) {
        write_eu5(job);
    } else if (job->game == GAME_EU4) {
        ExportTree tree = tree_of(job);
        leave_out_made_up(&tree);
        gather_children(&tree);
        write_eu4_level(&tree, LEVEL_AREA, SIDE_AREAS);
        write_eu4_level(&tree, LEVEL_REGION, SIDE_REGIONS);
        write_eu4_level(&tree, LEVEL_SUBCONTINENT, SIDE_SUPERREGIONS);
        write_eu4_continents(job);
    }
}
