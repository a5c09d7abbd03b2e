#include "compile/names/inventor.h"

#include "compile/names/local_words.h"
#include "compile/names/lookalikes.h"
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
    Table taken;                 // the slugs of all real names, and of all that were ever invented
    Words *lists;                // for each of the map file's sounds. NULL until the first name
    Table sound_of[LEVEL_COUNT]; // by key
    uint32_t usual_sound;        // the one without a key, or NONE
    LocalWords *local;           // or NULL
    Lookalikes lookalikes;
    bool is_in_edit;
    VEC(NearbyName) edit_words; // the slugs that the edit at hand has added to the lookalikes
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

// The slug of its chief word, or NULL.
static const char *lookalike_of(Inventor *inventor, const char *name) {
    const Word *word = name ? word_of_name(inventor->tries, name) : NULL;
    return word ? slug_of(inventor->tries, slice_copy(inventor->tries, word->text)) : NULL;
}

static void add_lookalike(Inventor *inventor, const char *name, Point point) {
    const char *slug = lookalike_of(inventor, name);
    if (slug) {
        lookalikes_add(&inventor->lookalikes, slug, point);
    }
}

static void list_lookalikes(Inventor *inventor) {
    enum { USUAL_COUNT = 4000 };
    const CompileInput *input = inventor->input;
    inventor->lookalikes = lookalikes_create(inventor->arena, input->surface->paint.canvas,
                                             MAX(input->map->counts[KIND_LAND], USUAL_COUNT));
    FOR_EACH (entry, input->surface->gazetteer) {
        add_lookalike(inventor, entry->name, entry->point);
    }
    FOR_RECORDS (record, input->ledger) {
        if (record_is_live_location(record)) {
            add_lookalike(inventor, record->facts.invented, record->facts.center);
        }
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
    inventor->usual_sound = NONE;
    for (uint32_t i = 0; i < names->sounds.count; i++) {
        const SoundSource *sound = &names->sounds.items[i];
        if (sound->key) {
            inventor->sound_of[sound->level].arena = inventor->arena;
            table_add(&inventor->sound_of[sound->level], slice_of(sound->key), i);
        } else {
            inventor->usual_sound = MIN(inventor->usual_sound, i);
        }
        FOR_VALUES (name, sound->words) {
            const Word *word = word_of_name(inventor->arena, name);
            if (word) {
                PUSH(inventor->arena, inventor->lists[i], word);
            }
        }
    }
    inventor->local = local_words_create(inventor->arena, inventor->input->surface);
    take_known_names(inventor);
    list_lookalikes(inventor);
}

Inventor *inventor_copy(Arena *scratch, Inventor *inventor) {
    prepare(inventor);
    Inventor *copy = arena_copy(scratch, inventor, 1, sizeof *inventor);
    copy->arena = scratch;
    copy->tries = arena_child(scratch);
    copy->taken = table_copy(scratch, &inventor->taken);
    copy->lookalikes = lookalikes_copy(scratch, &inventor->lookalikes);
    return copy;
}

void inventor_begin_edit(Inventor *inventor) {
    FOR_EACH (word, inventor->edit_words) {
        lookalikes_remove(&inventor->lookalikes, word->name, word->point);
    }
    inventor->edit_words.count = 0;
    inventor->is_in_edit = true;
}

void inventor_replace_name(Inventor *inventor, NearbyName old, NearbyName now) {
    if (string_equal(old.name, now.name) && point_equal(old.point, now.point)) {
        return;
    }
    prepare(inventor);
    const char *slug = lookalike_of(inventor, old.name);
    if (slug) {
        lookalikes_remove(&inventor->lookalikes, slug, old.point);
    }
    add_lookalike(inventor, now.name, now.point);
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

// The search for one name.
typedef struct {
    Inventor *inventor;
    const Issuer *issuer;
    const NameSite *site;
    Dice dice;
    Rhymes rhymes;
} NameSearch;

// What a word must avoid. Each step gives up one demand.
typedef enum { AVOID_RHYMES, AVOID_LOOKALIKES, AVOID_COPIES } Avoid;

static bool may_use(const NameSearch *search, const char *word, Avoid avoid) {
    const Inventor *inventor = search->inventor;
    const char *slug = slug_of(inventor->tries, word);
    return !(avoid <= AVOID_RHYMES && rhymes_with(&search->rhymes, slug)) &&
           is_free(inventor, search->issuer, search->site, slug) &&
           !(avoid <= AVOID_LOOKALIKES && looks_alike(&inventor->lookalikes, slug)) &&
           word_is_fit(slug);
}

static const char *take_word(NameSearch *search, const char *word) {
    Inventor *inventor = search->inventor;
    const char *name = take_in_form(inventor, search->issuer, search->site, word, &search->dice);
    if (name) {
        NearbyName taken = {slug_of(inventor->arena, word), search->site->center};
        lookalikes_add(&inventor->lookalikes, taken.name, taken.point);
        if (inventor->is_in_edit) {
            PUSH(inventor->arena, inventor->edit_words, taken);
        }
    }
    return name;
}

// A way to look for a word among the splices of a list.
typedef struct {
    Splice splice;
    Avoid avoid;
    int least_score;
    uint32_t tries;
} SpliceRound;

// From the best words to the last that a list can give.
static const SpliceRound ROUNDS[] = {
    {SPLICE_CLOSE, AVOID_RHYMES, FAIR_WORD_SCORE, 100},
    {SPLICE_LOOSE, AVOID_RHYMES, FAIR_WORD_SCORE, 150},
    {SPLICE_LONG, AVOID_RHYMES, FAIR_WORD_SCORE, 150},
    {SPLICE_ANY, AVOID_LOOKALIKES, FAIR_WORD_SCORE, 200},
    {SPLICE_ANY, AVOID_COPIES, 1, 300},
};

// The best of a few that can be used, or NULL.
static const char *choose_splice(NameSearch *search, Words words, SpliceRound round) {
    enum { CHOICES = 4 };
    const char *best = NULL;
    int least = round.least_score;
    for (uint32_t i = 0, found = 0; i < round.tries && found < CHOICES; i++) {
        const char *word =
            words_splice(search->inventor->tries, words, round.splice, &search->dice);
        int score = word ? word_score(words, word) : 0;
        if (score >= least && may_use(search, word, round.avoid)) {
            best = word;
            least = score + 1;
        }
        found += best && word;
    }
    return best;
}

// Two branches cannot see each other's names, so places that come after the first build draw from
// more words, and seldom get the same one.
static bool may_be_on_branch(const Inventor *inventor) {
    return ledger_record_count(inventor->input->ledger) > 0;
}

// NULL once the words have given nearly all that they can.
static const char *try_splices(NameSearch *search, Words words) {
    const char *name = NULL;
    for (size_t i = may_be_on_branch(search->inventor);
         !name && words.count && i < COUNT_OF(ROUNDS); i++) {
        const char *word = choose_splice(search, words, ROUNDS[i]);
        name = word ? take_word(search, word) : NULL;
    }
    return name;
}

// The words grow longer as the short ones run out, so this always ends.
static const char *invent_in_style(NameSearch *search, NameStyle style) {
    enum { ONE_LONGER_IN = 6, SHORT_TRIES = 6, TRIES_PER_SYLLABLE = 40, TRIES_PER_DEMAND = 30 };
    const char *name = NULL;
    for (uint32_t i = may_be_on_branch(search->inventor) ? SHORT_TRIES : 0; !name; i++) {
        uint32_t middles =
            i < SHORT_TRIES ? !dice_roll(&search->dice, ONE_LONGER_IN) : 1 + i / TRIES_PER_SYLLABLE;
        const char *word = style_word(search->inventor->tries, style, middles, &search->dice);
        Avoid avoid = (Avoid)MIN(i / TRIES_PER_DEMAND, AVOID_COPIES);
        name = may_use(search, word, avoid) ? take_word(search, word) : NULL;
    }
    return name;
}

// The map file's sound for the smallest place round the site, or NONE.
static uint32_t find_sound(const Inventor *inventor, const NameSite *site) {
    uint32_t sound = NONE;
    for (Level level = 0; sound == NONE && level < LEVEL_COUNT; level++) {
        const char *key = site->around[level];
        sound = key ? table_get(&inventor->sound_of[level], slice_of(key)) : NONE;
    }
    return sound == NONE ? inventor->usual_sound : sound;
}

static Dice dice_of_site(const Inventor *inventor, const NameSite *site) {
    uint64_t seed = hash_number(site->level, (uint64_t)inventor->input->map->seed);
    return (Dice){.seed = hash_pixel(site->center.x, site->center.y, seed)};
}

const char *invent_name(Inventor *inventor, const Issuer *issuer, const NameSite *site) {
    prepare(inventor);
    const MapFile *map = inventor->input->map;
    NameSearch search = {inventor, issuer, site, dice_of_site(inventor, site),
                         rhymes_near(&inventor->lookalikes, site->center)};
    uint32_t sound = find_sound(inventor, site);
    if (sound != NONE && !map->names.sounds.items[sound].words.count) {
        return invent_in_style(&search, map->names.sounds.items[sound].style);
    }
    const char *name = sound == NONE ? NULL : try_splices(&search, inventor->lists[sound]);
    for (int widely = 0; !name && inventor->local && widely < 2; widely++) {
        name = try_splices(&search, local_words_at(inventor->local, site->center, widely));
    }
    if (name) {
        return name;
    }
    NameStyle style = style_at(ledger_frame(inventor->input->ledger), map->seed, site->center);
    return invent_in_style(&search, style);
}

const char *invent_name_after(Inventor *inventor, const Issuer *issuer, const NameSite *site,
                              const char *namesake) {
    prepare(inventor);
    Dice dice = dice_of_site(inventor, site);
    return take_in_form(inventor, issuer, site, namesake, &dice);
}
