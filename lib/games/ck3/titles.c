// Landed titles, on the way in.
#include "games/ck3/titles.h"

#include "games/read/english.h"
#include "ledger/slug.h"

#define TIER_LETTERS "bcdkeh"

Level title_level(const ScriptEntry *block, Level outer) {
    const char *name = block->name;
    const char *letter = *name && name[1] == '_' ? strchr(TIER_LETTERS, *name) : NULL;
    return letter ? (Level)(letter - TIER_LETTERS) : outer;
}

// What a barony gives as its province, which may be an @constant. Or NULL.
static const char *province_word(const NestedBlock *title) {
    const char *word =
        title->level == LEVEL_LOCATION ? script_value(title->entry->children, "province") : NULL;
    const char *value = word && *word == '@' ? script_value(title->file->script, word) : NULL;
    return value ? value : word;
}

// A further block of a barony need not repeat its province.
uint32_t *title_rows(const GameTable *table, NestedBlocks titles) {
    uint32_t *rows = arena_nones(table->arena, titles.count);
    Table by_name = {.arena = table->arena};
    for (uint32_t i = 0; i < titles.count; i++) {
        const char *word = province_word(&titles.items[i]);
        rows[i] = word ? game_table_find(table, word) : NONE;
        if (rows[i] != NONE) {
            table_add(&by_name, slice_of(titles.items[i].entry->name), rows[i]);
        }
    }
    for (uint32_t i = 0; i < titles.count; i++) {
        if (titles.items[i].level == LEVEL_LOCATION && !province_word(&titles.items[i])) {
            rows[i] = table_get(&by_name, slice_of(titles.items[i].entry->name));
        }
    }
    return rows;
}

typedef struct {
    uint32_t first; // the title's first block. The rest is set only there
    uint32_t liege; // the first block of the title that it is in, or NONE
    uint32_t row;   // of a barony, once it has one
    const char *key, *name;
} ImportedTitle;

typedef struct {
    GameTable *table;
    NestedBlocks blocks;
    ImportedTitle *titles; // by block
    Table by_name;
    Diagnostics *diags;
} TitleImport;

static const char *name_of(const TitleImport *import, uint32_t title) {
    return import->blocks.items[title].entry->name;
}

static void report_misplaced(const TitleImport *import, const NestedBlock *block) {
    FOR_EACH (child, block->entry->children) {
        Level level = child->is_block ? title_level(child, LEVEL_COUNT) : LEVEL_COUNT;
        if (level >= block->level && level < LEVEL_COUNT) {
            diag_warning(import->diags, DIAG_NOT_UNDERSTOOD, child->where,
                         "%s cannot stand in %s, so it is left out with all that it holds",
                         child->name, block->entry->name);
            diag_hint(import->diags, "nest e_, k_, d_, c_ and b_ in this order, and see that each "
                                     "{ has its }");
        }
    }
}

// The game would not find them either.
static void report_strangers(const TitleImport *import, Script script) {
    FOR_EACH (entry, script) {
        bool holds_titles = false;
        FOR_EACH (child, entry->children) {
            holds_titles |= child->is_block && title_level(child, LEVEL_COUNT) < LEVEL_COUNT;
        }
        if (title_level(entry, LEVEL_COUNT) == LEVEL_COUNT &&
            (holds_titles || script_find(entry->children, "province"))) {
            diag_warning(import->diags, DIAG_NOT_UNDERSTOOD, entry->where,
                         "%s is no title's key, so it is left out with all that it holds",
                         entry->name);
            diag_hint(import->diags, "begin it with e_, k_, d_, c_ or b_");
        }
    }
}

static void link_title(TitleImport *import, uint32_t index) {
    const NestedBlock *block = &import->blocks.items[index];
    uint32_t first = table_add(&import->by_name, slice_of(block->entry->name), index);
    import->titles[index] = (ImportedTitle){first, .liege = NONE, .row = NONE};
    ImportedTitle *title = &import->titles[first];
    uint32_t liege = block->parent == NONE ? NONE : import->titles[block->parent].first;
    if (title->liege == NONE) {
        title->liege = liege;
    } else if (liege != NONE && liege != title->liege) {
        diag_warning(import->diags, DIAG_LISTED_TWICE, block->entry->where,
                     "%s is in %s and in %s, and stays in the first", block->entry->name,
                     name_of(import, title->liege), name_of(import, liege));
    }
    report_misplaced(import, block);
    report_strangers(import, block->entry->children);
}

// A text may be that of another key, as "$c_ash$". NULL if it has any other markup.
static const char *shown_name(Arena *arena, const EnglishTexts *english, const char *key) {
    const char *text = english_text(english, key);
    size_t size = text ? strlen(text) : 0;
    if (size > 2 && *text == '$' && text[size - 1] == '$') {
        text = english_text(english, slice_copy(arena, (Slice){text + 1, size - 2}));
    }
    return text && !strpbrk(text, "$[#\\") ? name_clean(arena, slice_of(text)) : NULL;
}

// A title such as c_St-Denis gets its slug. If that is another's, it goes by its name.
static void name_title(TitleImport *import, const EnglishTexts *english, uint32_t index) {
    Arena *arena = import->table->arena;
    ImportedTitle *title = &import->titles[index];
    const char *own = name_of(import, index);
    const char *key = key_is_valid(slice_of(own)) ? own : slug_of(arena, own);
    title->key = table_add(&import->by_name, slice_of(key), index) == index ? key : NULL;
    title->name = title->key ? shown_name(arena, english, own) : NULL;
    if (!title->name && import->blocks.items[index].level > LEVEL_LOCATION) {
        title->name = name_clean(arena, slice_of(own));
    }
}

static void give_row(const TitleImport *import, uint32_t barony, uint32_t index) {
    SourceRow *row = &import->table->rows.items[index].source;
    ImportedTitle *own = &import->titles[barony];
    own->row = index;
    // An export writes a location's key in definition.csv, and puts the prefix before it here.
    if (own->key && string_equal(own->key + strlen("b_"), row->name[LEVEL_LOCATION])) {
        own->key = row->name[LEVEL_LOCATION];
    }
    for (uint32_t at = barony; at != NONE; at = import->titles[at].liege) {
        Level level = import->blocks.items[at].level;
        const ImportedTitle *title = &import->titles[at];
        row->key[level] = title->key;
        row->name[level] = title->name ? title->name : row->name[level];
    }
}

static void read_barony(const TitleImport *import, uint32_t index, uint32_t row,
                        uint32_t *holders) {
    const NestedBlock *block = &import->blocks.items[index];
    const char *word = province_word(block);
    uint32_t first = import->titles[index].first;
    if (!word || (row != NONE && holders[row] == first)) {
        return;
    }
    if (row == NONE) {
        diag_warning(import->diags, DIAG_UNKNOWN_MEMBER, block->entry->where,
                     "%s has the province %s, which the definitions lack", block->entry->name,
                     word);
    } else if (holders[row] != NONE) {
        diag_warning(import->diags, DIAG_LISTED_TWICE, block->entry->where,
                     "%s is the province of %s and of %s, and stays with the first", word,
                     name_of(import, holders[row]), block->entry->name);
    } else if (import->titles[first].row != NONE) {
        diag_warning(import->diags, DIAG_LISTED_TWICE, block->entry->where,
                     "%s is given a second province, %s, and keeps the first", block->entry->name,
                     word);
    } else {
        holders[row] = first;
        give_row(import, first, row);
    }
}

void ck3_read_titles(GameTable *table, GameFiles *files, Diagnostics *diags) {
    (void)files;
    Arena *arena = table->arena;
    GameFileList scripts = mod_scripts(table->mod, TITLES_FOLDER);
    NestedBlocks blocks = nested_blocks(arena, scripts, title_level);
    TitleImport import = {table, blocks, NEW(arena, ImportedTitle, blocks.count),
                          .by_name.arena = arena, .diags = diags};
    FOR_VALUES (file, scripts) {
        file->is_kept = true;
        report_strangers(&import, file->script);
    }
    if (!blocks.count) {
        return;
    }
    for (uint32_t i = 0; i < blocks.count; i++) {
        link_title(&import, i);
    }
    EnglishTexts english = english_read(table->mod, "localization");
    for (uint32_t i = 0; i < blocks.count; i++) {
        if (import.titles[i].first == i) {
            name_title(&import, &english, i);
        }
    }
    const uint32_t *rows = title_rows(table, blocks);
    uint32_t *holders = arena_nones(arena, table->rows.count);
    for (uint32_t i = 0; i < blocks.count; i++) {
        read_barony(&import, i, rows[i], holders);
    }
}
