#include "compile/names/words.h"

#include "ledger/slug.h"

enum { MAX_LETTERS = 24, SHORTEST_NEW = 5, LONGEST_NEW = 11, LONGEST_START = 6, LONGEST_END = 7 };

typedef struct {
    uint8_t offset;
    char sound; // the last letter of its spelling, so that "я" counts as a vowel
} Letter;

static bool is_vowel(char sound) {
    return sound == 'a' || sound == 'e' || sound == 'i' || sound == 'o' || sound == 'u' ||
           sound == 'y';
}

// Cuts the next run of letters off `rest`. Returns how many it has, or 0 if it is of no use.
static uint32_t read_letters(Slice *rest, Word *word, Letter letters[MAX_LETTERS]) {
    *word = (Word){.text.bytes = rest->bytes, .is_latin = true};
    uint32_t count = 0;
    bool is_usable = true;
    for (uint32_t previous = 0; rest->size;) {
        Slice encoded = *rest;
        uint32_t code_point = utf8_next(rest);
        encoded.size -= rest->size;
        Slice spelling = slug_spelling(code_point, encoded);
        bool is_mark = !spelling.size && code_point >= 0x300 && code_point < 0x500 && count;
        if (!is_mark && (!spelling.size || spelling.bytes[0] < 'a')) {
            break;
        }
        // A capital within a word, as in "McAllen", would look wrong in any other.
        is_usable &=
            !(code_point >= 'A' && code_point <= 'Z' && previous >= 'a' && previous <= 'z');
        is_usable &= count < MAX_LETTERS && word->text.size < UINT8_MAX;
        if (is_usable && !is_mark) {
            letters[count++] =
                (Letter){(uint8_t)word->text.size, spelling.bytes[spelling.size - 1]};
            word->is_latin &= code_point < 0x370 || (code_point >= 0x1e00 && code_point < 0x1f00);
        }
        word->text.size += encoded.size;
        previous = code_point;
    }
    word->letters = is_usable ? (uint8_t)count : 0;
    return word->letters;
}

static void find_cuts(Word *word, Letter *letters) {
    uint32_t first_vowel = NONE;
    uint32_t last_vowel = 0;
    for (uint32_t i = 0; i < word->letters; i++) {
        // Before a vowel, a y is a consonant.
        if (letters[i].sound == 'y' && i + 1 < word->letters && is_vowel(letters[i + 1].sound)) {
            letters[i].sound = 'Y';
        }
        if (is_vowel(letters[i].sound)) {
            first_vowel = MIN(first_vowel, i);
            last_vowel = i;
        }
    }
    for (uint32_t i = 2; i <= last_vowel && i + 2 <= word->letters; i++) {
        if (i > first_vowel && is_vowel(letters[i - 1].sound) != is_vowel(letters[i].sound) &&
            word->cut_count < MAX_WORD_CUTS) {
            word->cuts[word->cut_count++] =
                (WordCut){letters[i].offset, (uint8_t)i, letters[i - 1].sound, letters[i].sound};
        }
    }
}

const Word *word_of_name(Arena *arena, const char *name) {
    Word longest = {0};
    for (Slice rest = slice_of(name); rest.size;) {
        Word word;
        Letter letters[MAX_LETTERS] = {0};
        if (read_letters(&rest, &word, letters) > longest.letters) {
            find_cuts(&word, letters);
            longest = word;
        }
    }
    return longest.cut_count ? arena_copy(arena, &longest, 1, sizeof longest) : NULL;
}

typedef struct {
    const Word *word;
    WordCut cut;
} CutWord;

static CutWord pick(Words words, Dice *dice) {
    uint32_t one = dice_roll(dice, words.count);
    uint32_t other = dice_roll(dice, 2 * words.count);
    const Word *word = words.items[MIN(one, other)];
    return (CutWord){word, word->cuts[dice_roll(dice, word->cut_count)]};
}

// Whether what comes before the one cut may go on with what comes after the other.
static bool may_join(CutWord head, CutWord tail, bool closely) {
    // A vowel keeps the consonant before it, so that the last syllable stays whole.
    bool meets = head.cut.before == tail.cut.before ||
                 (is_vowel(head.cut.before) && head.cut.after == tail.cut.after);
    return head.word != tail.word && head.word->is_latin == tail.word->is_latin &&
           is_vowel(head.cut.before) == is_vowel(tail.cut.before) && (meets || !closely);
}

// "Marcelona" would read as a misprint.
static bool is_near_copy(Slice made, Slice real) {
    size_t most = MIN(made.size, real.size);
    size_t start = 0;
    size_t end = 0;
    while (start < most && made.bytes[start] == real.bytes[start]) {
        start++;
    }
    while (start + end < most &&
           made.bytes[made.size - 1 - end] == real.bytes[real.size - 1 - end]) {
        end++;
    }
    return start + end == made.size || real.size - start - end < (real.size > 5 ? 3 : 2);
}

// A part from within a word, to follow `joint`, which then is its end. Empty if the try fails.
static Slice pick_middle(Words words, Dice *dice, CutWord *joint, int *letters) {
    CutWord from = pick(words, dice);
    WordCut to = from.word->cuts[dice_roll(dice, from.word->cut_count)];
    if (to.offset <= from.cut.offset || !may_join(*joint, from, false)) {
        return slice_of("");
    }
    *joint = (CutWord){from.word, to};
    *letters += to.letters - from.cut.letters;
    return slice_from((Slice){from.word->text.bytes, to.offset}, from.cut.offset);
}

const char *words_splice(Arena *arena, Words words, Splice splice, Dice *dice) {
    enum { MIDDLE_TRIES = 8 };
    CutWord head = pick(words, dice);
    CutWord tail = pick(words, dice);
    int end = tail.word->letters - tail.cut.letters;
    if (head.cut.letters > LONGEST_START || end > LONGEST_END) {
        return NULL;
    }
    Slice parts[] = {{head.word->text.bytes, head.cut.offset},
                     {"", 0},
                     {"", 0},
                     slice_from(tail.word->text, tail.cut.offset)};
    CutWord joint = head;
    int letters = head.cut.letters + end;
    uint32_t middles = splice == SPLICE_ANY ? dice_roll(dice, 3) : splice == SPLICE_LONG;
    for (uint32_t i = 0, found = 0; i < MIDDLE_TRIES * middles && found < middles; i++) {
        parts[1 + found] = pick_middle(words, dice, &joint, &letters);
        found += parts[1 + found].size > 0;
    }
    bool closely = splice == SPLICE_CLOSE || (splice != SPLICE_ANY && !is_vowel(tail.cut.before));
    if (letters < SHORTEST_NEW || letters > LONGEST_NEW || !may_join(joint, tail, closely)) {
        return NULL;
    }
    Slice made = slices_join(arena, parts, COUNT_OF(parts));
    return is_near_copy(made, head.word->text) || is_near_copy(made, tail.word->text) ? NULL
                                                                                      : made.bytes;
}

static bool ends_alike(Slice a, Slice b, size_t size) {
    return a.size >= size && b.size >= size &&
           memcmp(a.bytes + a.size - size, b.bytes + b.size - size, size) == 0;
}

// An ending that several names have, as "-burg" or "-ovo", is one that the language builds names
// with. One that is a whole town's name is not. A short word is often a plain one, or reads as a
// scrap.
int word_score(Words words, const char *made) {
    enum { ENDING = 3, MOST_COMPARED = 100, FAIR_SIZE = 6, GOOD_SIZE = 7 };
    Slice word = slice_of(made);
    int alike = 0;
    int much_alike = 0;
    for (uint32_t i = 0; i < MIN(words.count, MOST_COMPARED); i++) {
        Slice real = words.items[i]->text;
        if (!ends_alike(word, real, ENDING)) {
            continue;
        }
        if (real.size >= FAIR_SIZE && word.size > real.size &&
            ends_alike(word, real, real.size - 1)) {
            return 0;
        }
        alike++;
        much_alike += ends_alike(word, real, ENDING + 1);
    }
    return 1 + (alike > 1) + (much_alike > 1) + (word.size >= FAIR_SIZE) +
           2 * (word.size >= GOOD_SIZE);
}

static bool is_offensive(const char *slug) {
    static const char *const ANYWHERE[] = {
        "anal",   "anus",   "arse",  "bitch", "boob", "chink", "clit", "cock",    "coon",
        "crap",   "cunt",   "dick",  "dildo", "dyke", "fag",   "fart", "fuc",     "fuk",
        "gook",   "hitler", "homo",  "jizz",  "kike", "kunt",  "nazi", "neger",   "negro",
        "niga",   "niger",  "nigg",  "penis", "piss", "poop",  "porn", "puss",    "rape",
        "rectum", "retard", "scrot", "semen", "sex",  "shit",  "slut", "sperm",   "spic",
        "tits",   "turd",   "twat",  "vagin", "wank", "whore", "butt", "bastard", "pedo",
    };
    static const char *const AT_THE_START[] = {"ass", "cum", "jap", "paki", "poo", "tit", "wop"};
    bool found = false;
    for (const char *at = slug; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(ANYWHERE); i++) {
            found |= ANYWHERE[i][0] == *at && strncmp(at, ANYWHERE[i], strlen(ANYWHERE[i])) == 0;
        }
    }
    for (size_t i = 0; i < COUNT_OF(AT_THE_START); i++) {
        found |= slice_starts_with(slice_of(slug), AT_THE_START[i]);
    }
    return found;
}

// Those that the built-in styles can give, and that splices of English and French names often do.
static bool is_plain_word(const char *slug) {
    static const char *const PLAIN[] = {
        "abash",   "abut",    "albino", "alias",   "alien",   "alley",  "amid",   "aquaria",
        "arena",   "arias",   "barge",  "barges",  "barley",  "barman", "basing", "bordello",
        "bridge",  "burden",  "callow", "carton",  "casino",  "castle", "chance", "colder",
        "cover",   "galore",  "garden", "granola", "harden",  "hello",  "hollow", "kinder",
        "large",   "malice",  "media",  "mellow",  "mending", "milder", "nose",   "novella",
        "novice",  "oranges", "pester", "piston",  "police",  "prison", "redden", "sallow",
        "sandal",  "shaman",  "touchy", "vaping",  "viziers", "wallow", "wanton", "warden",
        "warhead",
    };
    return slice_index(slice_of(slug), PLAIN, COUNT_OF(PLAIN)) < COUNT_OF(PLAIN);
}

// Three of one letter, two where that jars, or a syllable twice over.
static bool stutters_at(const char *at, size_t left) {
    return (at[0] == at[1] && (at[0] == 'w' || at[0] == 'h')) ||
           (left >= 3 && at[0] == at[1] && at[0] == at[2]) ||
           (left >= 4 && memcmp(at, at + 2, 2) == 0) || (left >= 6 && memcmp(at, at + 3, 3) == 0);
}

bool word_is_fit(const char *slug) {
    size_t size = strlen(slug);
    uint32_t run = 0;
    for (size_t i = 0; i < size; i++) {
        bool goes_on = i && is_vowel(slug[i]) == is_vowel(slug[i - 1]);
        // One h is free, since after a consonant it mostly spells one sound with that.
        run = !goes_on ? 1 : run + (strchr(slug, 'h') != slug + i);
        if (run > 3 || stutters_at(slug + i, size - i)) {
            return false;
        }
    }
    return !is_offensive(slug) && !is_plain_word(slug);
}
