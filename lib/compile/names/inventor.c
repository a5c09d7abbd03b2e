#include "compile/names/inventor.h"

#include "compile/names/local_words.h"
#include "compile/names/styles.h"
#include "ledger/slug.h"

enum { MOST_FORMS = 7 };

static const char *const FORMS[FORM_COUNT][MOST_FORMS] = {
    [FORM_PLAIN] = {"*"},
    [FORM_MOUNTAINS] = {"* Peaks", "* Range", "* Heights", "* Mountains", "* Ridge", "* Massif"},
    [FORM_LAKE] = {"Lake *"},
    [FORM_PART_OF_LAKE] = {"* Bay", "* Shore", "* Reach"},
    [FORM_LAKES] = {"* Lakes"},
    [FORM_BAY] = {"* Bay", "Gulf of *", "Bay of *", "* Sound"},
    [FORM_COAST] = {"* Coast", "* Shoals", "* Roads", "* Waters", "Coast of *"},
    [FORM_OPEN_SEA] = {"* Deep", "* Basin", "* Bank", "* Rise", "* Trough", "* Reach"},
    [FORM_WATERS] = {"* Waters"},
    [FORM_SEA] = {"* Sea", "Sea of *"},
    [FORM_OCEAN] = {"* Ocean"},
    [FORM_AROUND_WATER] = {"Greater *"},
    [FORM_BASIN] = {"* Basin"},
};

struct Inventor {
    Arena *arena;
    Arena *tries; // emptied for each name
    const CompileInput *input;
    Table taken;       // the slugs of all real names, and of all that were ever invented
    Words *lists;      // for each of the map file's sounds. NULL until the first name
    LocalWords *local; // or NULL
};

Inventor *inventor_create(Arena *scratch, const CompileInput *input) {
    Inventor *inventor = NEW(scratch, Inventor, 1);
    *inventor = (Inventor){scratch, .input = input, .taken.arena = scratch};
    return inventor;
}

// `seen` spares the work for a name that many rows have.
static void take_name(Inventor *inventor, Table *seen, const char *name) {
    if (name && table_claim(seen, slice_of(name))) {
        table_claim(&inventor->taken, slice_of(slug_of(inventor->arena, name)));
    }
}

static void take_known_names(Inventor *inventor) {
    const Surface *surface = inventor->input->surface;
    Table seen = {.arena = inventor->tries};
    FOR_EACH (row, surface->rows) {
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            take_name(inventor, &seen, row->name[level]);
            take_name(inventor, &seen, row->key[level]);
        }
    }
    FOR_EACH (entry, surface->gazetteer) {
        take_name(inventor, &seen, entry->name);
        take_name(inventor, &seen, entry->key);
    }
    FOR_VALUES (name, surface->towns_off_map) {
        take_name(inventor, &seen, name);
    }
    FOR_EACH (sound, inventor->input->map->names.sounds) {
        FOR_VALUES (word, sound->words) {
            take_name(inventor, &seen, word);
        }
    }
    FOR_RECORDS (record, inventor->input->ledger) {
        take_name(inventor, &seen, record->facts.invented);
    }
}

static void prepare(Inventor *inventor) {
    if (inventor->lists) {
        arena_reset(inventor->tries);
        return;
    }
    const GazetteerSource *names = &inventor->input->map->names;
    inventor->tries = arena_child(inventor->arena);
    inventor->lists = NEW(inventor->arena, Words, names->sounds.count);
    for (uint32_t i = 0; i < names->sounds.count; i++) {
        FOR_VALUES (name, names->sounds.items[i].words) {
            const Word *word = word_of_name(inventor->arena, name);
            if (word) {
                PUSH(inventor->arena, inventor->lists[i], word);
            }
        }
    }
    inventor->local = local_words_create(inventor->arena, inventor->input->surface);
    take_known_names(inventor);
}

static bool is_free(const Inventor *inventor, const Issuer *issuer, const NameSite *site,
                    const char *slug) {
    return table_get(&inventor->taken, slice_of(slug)) == NONE &&
           (string_equal(slug, site->own_key) || key_is_free(issuer, site->level, slug));
}

// The word in one of the site's forms, or NULL if that name is not free.
static const char *take_in_form(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                                const char *word, Dice *dice) {
    Strings given = inventor->input->map->names.forms[site->kind];
    const char *const *forms = given.count ? given.items : FORMS[site->form];
    uint32_t count = given.count;
    while (!given.count && forms[count]) {
        count++;
    }
    const char *form = forms[dice_roll(dice, MAX(count, 1))];
    size_t star = strcspn(form, "*");
    const Slice parts[] = {{form, star}, slice_of(word), slice_of(form + star + 1)};
    Slice name = slices_join(inventor->tries, parts, COUNT_OF(parts));
    const char *slug = slug_of(inventor->tries, name.bytes);
    if (!is_free(inventor, issuer, site, slug)) {
        return NULL;
    }
    table_claim(&inventor->taken, slice_of(slice_copy(inventor->arena, slice_of(slug))));
    return slice_copy(issuer->arena, name);
}

static bool may_use(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                    const char *word) {
    const char *slug = slug_of(inventor->tries, word);
    return is_free(inventor, issuer, site, slug) && word_is_fit(slug);
}

// The best of a few that can be used, or NULL. Only the last kind of splice settles for a weak one.
static const char *choose_splice(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                                 Words words, Splice splice, Dice *dice) {
    enum { CHOICES = 4, TRIES = 100, LAST_TRIES = 300 };
    const char *best = NULL;
    int best_score = splice == SPLICE_ANY ? 0 : WEAK_WORD_SCORE;
    uint32_t tries = splice == SPLICE_ANY ? LAST_TRIES : TRIES;
    for (uint32_t i = 0, found = 0; i < tries && found < CHOICES; i++) {
        const char *word = words_splice(inventor->tries, words, splice, dice);
        int score = word ? word_score(words, word) : 0;
        if (score > best_score && may_use(inventor, issuer, site, word)) {
            best = word;
            best_score = score;
        }
        found += best && word;
    }
    return best;
}

// NULL once the words have given nearly all that they can.
static const char *try_splices(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                               Words words, Dice *dice) {
    const char *name = NULL;
    for (Splice splice = 0; !name && words.count && splice < SPLICE_COUNT; splice++) {
        const char *word = choose_splice(inventor, issuer, site, words, splice, dice);
        name = word ? take_in_form(inventor, issuer, site, word, dice) : NULL;
    }
    return name;
}

// The words grow longer as the short ones run out, so this always ends.
static const char *invent_in_style(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                                   NameStyle style, Dice *dice) {
    enum { ONE_LONGER_IN = 6, SHORT_TRIES = 4, TRIES_PER_SYLLABLE = 40 };
    const char *name = NULL;
    for (uint32_t i = 0; !name; i++) {
        uint32_t middles =
            i < SHORT_TRIES ? !dice_roll(dice, ONE_LONGER_IN) : 1 + i / TRIES_PER_SYLLABLE;
        const char *word = style_word(inventor->tries, style, middles, dice);
        name = may_use(inventor, issuer, site, word)
                   ? take_in_form(inventor, issuer, site, word, dice)
                   : NULL;
    }
    return name;
}

// The map file's sound for the smallest place round the site, or NONE.
static uint32_t find_sound(const GazetteerSource *names, const NameSite *site) {
    uint32_t best = NONE;
    Level lowest = LEVEL_COUNT;
    for (uint32_t i = 0; i < names->sounds.count; i++) {
        const SoundSource *sound = &names->sounds.items[i];
        if (!sound->key && best == NONE) {
            best = i;
        } else if (sound->key && sound->level < lowest &&
                   string_equal(sound->key, site->around[sound->level])) {
            best = i;
            lowest = sound->level;
        }
    }
    return best;
}

static Dice dice_of_site(const Inventor *inventor, const NameSite *site) {
    uint64_t seed = hash_number(site->level, (uint64_t)inventor->input->map->seed);
    return (Dice){.seed = hash_pixel(site->center.x, site->center.y, seed)};
}

const char *invent_name(Inventor *inventor, const Issuer *issuer, const NameSite *site) {
    prepare(inventor);
    const MapFile *map = inventor->input->map;
    Dice dice = dice_of_site(inventor, site);
    uint32_t sound = find_sound(&map->names, site);
    if (sound != NONE && !map->names.sounds.items[sound].words.count) {
        return invent_in_style(inventor, issuer, site, map->names.sounds.items[sound].style, &dice);
    }
    const char *name =
        sound == NONE ? NULL : try_splices(inventor, issuer, site, inventor->lists[sound], &dice);
    for (int widely = 0; !name && inventor->local && widely < 2; widely++) {
        name = try_splices(inventor, issuer, site,
                           local_words_at(inventor->local, site->center, widely), &dice);
    }
    if (name) {
        return name;
    }
    NameStyle style = style_at(ledger_frame(inventor->input->ledger), map->seed, site->center);
    return invent_in_style(inventor, issuer, site, style, &dice);
}

const char *invent_name_after(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                              const char *namesake) {
    prepare(inventor);
    Dice dice = dice_of_site(inventor, site);
    return take_in_form(inventor, issuer, site, namesake, &dice);
}
