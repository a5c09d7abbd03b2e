#include "check/fix.h"

#include "base/hash.h"
#include "check/definition_scope.h"
#include "os/file.h"

// The first two different words that would define one key in one scope.
typedef struct {
    const char *word;
    Where where, other;
} KeyDefinition;

typedef struct {
    Arena *arena;
    const KeyWords *words;
    VEC(KeyDefinition) definitions;
    Table index;
} Definitions;

// NULL unless --fix would rewrite it, duplicates aside.
static const char *heir_of(const KeyWords *words, const Mention *mention) {
    bool is_due = mention->verdict == VERDICT_RETIRED && !mention->waived;
    return is_due ? key_use_heir(words, mention->use) : NULL;
}

static KeyDefinition *definition_of(Definitions *all, const CheckedFile *file,
                                    const Mention *mention) {
    const char *heir = heir_of(all->words, mention);
    const char *path = file->path.absolute;
    const char *owner = mention->scope == SCOPE_FOLDER ? path_folder(all->arena, path) : path;
    const char *name = string_format(all->arena, "%s %u %s", heir ? heir : mention->use.word,
                                     mention->scope, owner);
    uint32_t index = table_add(&all->index, slice_of(name), all->definitions.count);
    if (index >= all->definitions.count) {
        index = all->definitions.count;
        PUSH(all->arena, all->definitions,
             (KeyDefinition){.word = mention->use.word, .where = mention_where(file, mention)});
    }
    return &all->definitions.items[index];
}

static void note_definitions(Definitions *all, const CheckedFile *file) {
    FOR_EACH (mention, file->scan.mentions) {
        KeyDefinition *definition =
            mention->scope == NONE ? NULL : definition_of(all, file, mention);
        if (definition && !definition->other.file &&
            !string_equal(definition->word, mention->use.word)) {
            definition->other = mention_where(file, mention);
        }
    }
}

static void choose_remedy(Definitions *all, Finding *finding) {
    const Mention *mention = finding->mention;
    if (mention->verdict != VERDICT_RETIRED) {
        finding->remedy = mention->verdict == VERDICT_AMBIGUOUS ? REMEDY_AMBIGUOUS : REMEDY_NONE;
        return;
    }
    finding->remedy = heir_of(all->words, mention) ? REMEDY_REWRITE : REMEDY_NO_HEIR;
    if (finding->remedy == REMEDY_REWRITE && mention->scope != NONE) {
        const KeyDefinition *definition = definition_of(all, finding->file, mention);
        if (definition->other.file) {
            finding->remedy = REMEDY_DUPLICATE;
            finding->rival = string_equal(definition->word, mention->use.word) ? definition->other
                                                                               : definition->where;
        }
    }
}

void fix_plan(Arena *arena, Check *check) {
    Arena *scratch = arena_child(arena);
    Definitions all = {scratch, &check->words, .index = {.arena = scratch}};
    for (uint32_t i = 0; i < check->file_count; i++) {
        note_definitions(&all, &check->files[i]);
    }
    FOR_EACH (finding, check->findings) {
        choose_remedy(&all, finding);
    }
    arena_destroy(scratch);
}

// Replaces an ASCII word.
typedef struct {
    size_t offset, size; // in the UTF-8 text
    const char *word;
} Replacement;

typedef struct {
    const CheckedFile *file;
    VEC(Replacement) replacements;
} Rewrite;

typedef VEC(Rewrite) Rewrites;

static Rewrites gather_rewrites(Arena *arena, const Check *check) {
    Rewrites rewrites = {0};
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        if (finding->remedy != REMEDY_REWRITE) {
            continue;
        }
        if (!rewrites.count || rewrites.items[rewrites.count - 1].file != finding->file) {
            PUSH(arena, rewrites, (Rewrite){.file = finding->file});
        }
        PUSH(arena, rewrites.items[rewrites.count - 1].replacements,
             (Replacement){mention->offset, strlen(mention->use.word),
                           heir_of(&check->words, mention)});
    }
    return rewrites;
}

// Passes the saved bytes up to and over the next ASCII character.
static size_t pass_ascii(const DecodedText *file, size_t at) {
    for (bool is_ascii = false; !is_ascii; at += file->encoding.unit) {
        is_ascii = true;
        for (size_t i = 0; i < file->encoding.unit; i++) {
            is_ascii &= (uint8_t)file->saved.bytes[at + i] < (i == file->encoding.low ? 0x80 : 1);
        }
    }
    return at;
}

// The file's new bytes: those that were saved, but for the words. The saved bytes and the text have
// the same ASCII characters, whatever became of the others, so counting these finds each word.
static Slice edit_saved(Arena *arena, const DecodedText *file, const Rewrite *rewrite) {
    Text bytes = {.arena = arena};
    size_t unit = file->encoding.unit;
    size_t copied = 0;
    size_t offset = 0;
    FOR_EACH (replacement, rewrite->replacements) {
        size_t at = copied;
        for (; offset < replacement->offset + replacement->size; offset++) {
            at = (uint8_t)file->text.bytes[offset] < 0x80 ? pass_ascii(file, at) : at;
        }
        text_add_slice(&bytes,
                       (Slice){file->saved.bytes + copied, at - replacement->size * unit - copied});
        for (const char *letter = replacement->word; *letter; letter++) {
            char encoded[4] = {0};
            encoded[file->encoding.low] = *letter;
            text_add_slice(&bytes, (Slice){encoded, unit});
        }
        copied = at;
    }
    text_add_slice(&bytes, slice_from(file->saved, copied));
    return text_slice(&bytes);
}

static bool stage(Arena *scratch, const Rewrite *rewrite, Transaction *transaction,
                  Diagnostics *diags) {
    const char *path = rewrite->file->path.shown;
    Slice saved;
    DecodedText text;
    if (!file_read(scratch, path, (Where){0}, &saved, diags)) {
        return false;
    }
    if (hash_slice(saved, 0) != rewrite->file->hash || !text_decode(scratch, saved, &text)) {
        diag_system(diags, DIAG_FILE_CHANGED, (Where){.file = path},
                    "this file changed while it was being checked, so nothing was rewritten");
        diag_hint(diags, "run again");
        return false;
    }
    Slice edited = edit_saved(scratch, &text, rewrite);
    return transaction_stage(transaction, path, &edited, 1);
}

bool fix_apply(Arena *arena, const Check *check, Rollback *rollback, Diagnostics *diags) {
    Arena *scope = arena_child(arena);
    Rewrites rewrites = gather_rewrites(scope, check);
    // A transaction holds each of its files open until the commit.
    uint32_t allowed = file_allow_open(rewrites.count);
    bool sound = allowed == rewrites.count;
    if (!sound) {
        diag_system(diags, DIAG_TOO_MANY_FILES, (Where){0},
                    "%u files need rewriting, but the system lets only %u be held open at once",
                    rewrites.count, allowed);
        diag_hint(diags, "fix a few folders at a time, or raise the limit that ulimit -Hn shows");
    }
    Transaction *transaction = transaction_begin(scope, rollback, diags);
    Arena *scratch = arena_child(scope);
    for (uint32_t i = 0; sound && i < rewrites.count; i++) {
        sound = stage(scratch, &rewrites.items[i], transaction, diags);
        arena_reset(scratch);
    }
    sound = sound && transaction_commit(transaction);
    arena_destroy(scope);
    return sound;
}
