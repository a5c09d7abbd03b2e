#include "check/key_words.h"

#include "check/lexing.h"
#include "source/text/names.h"

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"sound", "retired", "ambiguous", "unknown",
                                                  "dormant"};

static uint64_t letters_of(const char *word) {
    uint64_t letters = 0;
    for (; *word; word++) {
        letters |= (uint64_t)1 << ((*word >= '_' ? *word - '_' + 10 : *word - '0') & 63);
    }
    return letters;
}

static bool has_word_for_name(const Record *record) {
    const char *name = record->facts.name;
    return record->level == LEVEL_LOCATION && name && *name && word_end(slice_of(name), 0) &&
           !name[long_word_end(slice_of(name), 0)];
}

// The newest record has an id or a name that several had. A change of key keeps the id, but an
// export then writes the new key in the place of the name.
static void index_locations(KeyWords *words) {
    const Ledger *ledger = words->ledger;
    bool has_phrase = false;
    for (uint32_t i = ledger_record_count(ledger); i--;) {
        const Record *record = ledger_record(ledger, i);
        if (record->level != LEVEL_LOCATION) {
            continue;
        }
        const Record *last = record_rekeyed_to(ledger, record);
        table_add_number(&words->ids, last->facts.id, table_get(&words->all, slice_of(last->key)));
        const char *name = record->facts.name;
        if (has_word_for_name(record) && !record_before_rekey(ledger, record)) {
            words->names_are_words |= string_equal(name, record->key) || strchr(name, '_');
            if (!key_is_valid(slice_of(name))) {
                table_add(&words->names, slice_of(name),
                          table_get(&words->all, slice_of(record->key)));
            }
        }
        has_phrase |= name && strchr(name, ' ') && record->born == ledger_record(ledger, 0)->born;
    }
    words->names_are_words &= !has_phrase;
}

KeyWords key_words_index(Arena *arena, const Ledger *ledger) {
    KeyWords words = {ledger, .all = {.arena = arena}, .notable = {.arena = arena},
                      .ids = {.arena = arena}, .names = {.arena = arena}};
    bool *is_heir = NEW(arena, bool, ledger_record_count(ledger));
    FOR_RECORDS (record, ledger) {
        uint32_t heir = ledger_final_heir(ledger, record->index);
        if (heir != NONE && heir != record->index) {
            is_heir[heir] = true;
        }
    }
    FOR_RECORDS (record, ledger) {
        Slice word = slice_of(record->key);
        uint32_t index = table_add(&words.all, word, words.list.count);
        if (index >= words.list.count) {
            KeyWord key = {record->key, .letters = letters_of(record->key)};
            memset(key.records, 0xff, sizeof key.records);
            index = words.list.count;
            PUSH(arena, words.list, key);
        }
        words.list.items[index].records[record->level] = record->index;
        words.list.items[index].is_heir |= is_heir[record->index];
        if (is_heir[record->index] || !record_is_live(record)) {
            table_add(&words.notable, word, index);
        }
    }
    index_locations(&words);
    return words;
}

const KeyWord *key_words_of_id(const KeyWords *words, uint32_t id) {
    uint32_t index = table_get_number(&words->ids, id);
    return index == NONE ? NULL : &words->list.items[index];
}

const Record *key_use_record(const KeyWords *words, KeyUse use, Level level) {
    bool can_mean = use.key && (use.level == level || use.level == LEVEL_COUNT) &&
                    use.key->records[level] != NONE;
    return can_mean ? ledger_record(words->ledger, use.key->records[level]) : NULL;
}

const char *key_use_heir(const KeyWords *words, KeyUse use) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record && record_is_retired(record)) {
            return record_last_heir(words->ledger, record);
        }
    }
    return NULL;
}

static const Record *location_heir(const KeyWords *words, KeyUse use) {
    const Record *record = key_use_record(words, use, LEVEL_LOCATION);
    return record && record_is_retired(record)
               ? record_or_null(words->ledger, ledger_final_heir(words->ledger, record->index))
               : NULL;
}

uint32_t key_use_heir_id(const KeyWords *words, KeyUse use) {
    const Record *heir = use.id ? location_heir(words, use) : NULL;
    return heir ? game_ids_to_game(use.ids, heir->facts.id) : NONE;
}

const char *key_use_heir_word(Arena *arena, const KeyWords *words, KeyUse use) {
    if (use.id) {
        uint32_t id = key_use_heir_id(words, use);
        return id == NONE ? NULL : string_format(arena, "%u", id);
    }
    const Record *heir = use.by_name ? location_heir(words, use) : NULL;
    const KeyWord *named = heir && has_word_for_name(heir)
                               ? key_words_get(words, &words->names, slice_of(heir->facts.name))
                               : NULL;
    return named && named->records[LEVEL_LOCATION] == heir->index ? heir->facts.name
                                                                  : key_use_heir(words, use);
}

const char *key_use_heir_title(Arena *arena, const KeyWords *words, KeyUse use) {
    const char *key = key_use_heir(words, use);
    const char *word = key_use_heir_word(arena, words, use);
    return word && use.id ? string_format(arena, "%s (%s)", word, key) : word ? word : key;
}

static bool may_be_number(KeyUse use) {
    return !use.in_pattern && is_number(slice_of(use.word));
}

Verdict key_use_verdict(const KeyWords *words, KeyUse use) {
    bool retired = false;
    bool live = false;
    bool dormant = false;
    bool heirs_differ = false;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record && record_is_retired(record)) {
            heirs_differ |= retired && !string_equal(record_last_heir(words->ledger, record),
                                                     key_use_heir(words, use));
            retired = true;
        } else if (record) {
            live |= record_is_live(record);
            dormant |= !record_is_live(record);
        }
    }
    if (retired) {
        return live || dormant || heirs_differ || may_be_number(use) ? VERDICT_AMBIGUOUS
                                                                     : VERDICT_RETIRED;
    }
    if (live || dormant) {
        return live ? VERDICT_SOUND : VERDICT_DORMANT;
    }
    return use.in_pattern ? VERDICT_UNKNOWN : VERDICT_SOUND;
}

static bool is_in_use(const KeyWords *words, KeyUse use) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record && !record_is_retired(record)) {
            return true;
        }
    }
    return false;
}

// Keys with other letters or another length are ruled out before any distance is measured.
const char *key_use_suggestion(Arena *arena, const KeyWords *words, KeyUse use) {
    enum { MOST_OTHER_LETTERS = 3, MOST_OTHER_LENGTH = 2 };
    const char *word = name_lower(arena, slice_of(use.word));
    uint64_t letters = letters_of(word);
    size_t size = strlen(word);
    Strings near = {0};
    for (uint32_t i = 0; i < words->list.count; i++) {
        use.key = &words->list.items[i];
        if (__builtin_popcountll(letters ^ use.key->letters) <= MOST_OTHER_LETTERS &&
            strlen(use.key->word) <= size + MOST_OTHER_LENGTH &&
            size <= strlen(use.key->word) + MOST_OTHER_LENGTH && is_in_use(words, use)) {
            PUSH(arena, near, use.key->word);
        }
    }
    return string_nearest(word, near.items, near.count);
}

static void add_state(Text *text, const KeyWords *words, KeyUse use, const Record *record) {
    use.level = record->level;
    const char *heir = key_use_heir_title(text->arena, words, use);
    text_addf(text, "a %s %s", record_status(record), LEVEL_NAMES[record->level]);
    if (record_is_retired(record)) {
        text_addf(text, " with %s%s", heir ? "the heir " : "no heir", heir ? heir : "");
    }
}

const char *key_use_describe(Arena *arena, const KeyWords *words, KeyUse use,
                             const char *suggestion) {
    Text text = {.arena = arena};
    Verdict verdict = key_use_verdict(words, use);
    const char *joint = verdict == VERDICT_AMBIGUOUS ? " is ambiguous: " : " is ";
    text_add(&text, use.word);
    if (verdict == VERDICT_UNKNOWN) {
        text_addf(&text, " is an unknown %s",
                  use.level == LEVEL_COUNT ? "key" : LEVEL_NAMES[use.level]);
        use.level = LEVEL_COUNT;
        joint = ", but ";
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record) {
            text_add(&text, joint);
            add_state(&text, words, use, record);
            joint = verdict == VERDICT_AMBIGUOUS ? ", or " : ", and ";
        }
    }
    if (verdict == VERDICT_AMBIGUOUS && may_be_number(use)) {
        text_add(&text, ", or a number");
    } else if (verdict == VERDICT_DORMANT) {
        text_add(&text, ": it covers no pixel, so the outputs lack it");
    } else if (suggestion) {
        text_addf(&text, "; did you mean %s?", suggestion);
    }
    return text.bytes;
}
