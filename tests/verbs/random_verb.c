#include "random_verb.h"

#include "edits/soundness.h"

typedef struct {
    const Atlas *atlas;
    uint64_t state;
    uint32_t number; // for keys and names that no other verb has
    RandomVerb *verb;
    Text line;
    Point at; // near which it chooses its places
} VerbMaker;

static int32_t roll(VerbMaker *maker, int32_t limit) {
    return (int32_t)test_random(&maker->state, (uint32_t)limit);
}

const AtlasPlace *place_of_pixel(const Atlas *atlas, Level level, uint32_t pixel) {
    Point point = {(int32_t)(pixel % MAP_WIDTH), (int32_t)(pixel / MAP_WIDTH)};
    uint32_t place = runmap_at(&atlas->owners, point);
    for (Level below = 0; below < level; below++) {
        place = atlas->places[below][place].parent;
    }
    return &atlas->places[level][place];
}

static uint32_t pixel_near(VerbMaker *maker, int32_t reach) {
    int32_t x = (maker->at.x + roll(maker, 2 * reach + 1) - reach + MAP_WIDTH) % MAP_WIDTH;
    int32_t y = maker->at.y + roll(maker, 2 * reach + 1) - reach;
    return (uint32_t)(MIN(MAX(y, 0), MAP_HEIGHT - 1) * MAP_WIDTH + x);
}

static const char *code_of(Level level, const char *key) {
    return string_format(test_arena(), "%s/%s", LEVEL_NAMES[level], key);
}

static const AtlasPlace *add_place(VerbMaker *maker, Level level, int32_t reach) {
    const AtlasPlace *place = place_of_pixel(maker->atlas, level, pixel_near(maker, reach));
    text_addf(&maker->line, " %s", code_of(level, place->key));
    PUSH(test_arena(), maker->verb->named, code_of(level, place->key));
    return place;
}

// Half of the lines name more places than they have to.
static void add_more_places(VerbMaker *maker, Level level, int32_t reach) {
    for (int32_t count = roll(maker, 2) ? 1 + roll(maker, 4) : 0; count; count--) {
        add_place(maker, level, reach);
    }
}

// The lower, the likelier.
static Level any_level(VerbMaker *maker) {
    int32_t one = roll(maker, LEVEL_SUBCONTINENT + 1);
    int32_t other = roll(maker, LEVEL_SUBCONTINENT + 1);
    return (Level)MIN(one, other);
}

static Box mark_box(VerbMaker *maker) {
    Point reach = {1 + roll(maker, 9), 0};
    reach.y = 1 + roll(maker, 9);
    Box box = {maker->at.x - reach.x, maker->at.y - reach.y, maker->at.x + reach.x,
               maker->at.y + reach.y};
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            Point at = {canvas_column(maker->atlas->owners.canvas, x), y};
            if (canvas_holds(maker->atlas->owners.canvas, at)) {
                maker->verb->pixels[at.y * MAP_WIDTH + at.x] = true;
            }
        }
    }
    return box;
}

// A level stroke, or a dab.
static void add_brush(VerbMaker *maker) {
    Point from = maker->at;
    int32_t length = roll(maker, 8);
    int32_t width = 3 + 2 * roll(maker, 4);
    for (int32_t y = -width; y <= width; y++) {
        for (int32_t x = -width; x <= length + width; x++) {
            int32_t past = x - MIN(MAX(x, 0), length);
            Point at = {canvas_column(maker->atlas->owners.canvas, from.x + x), from.y + y};
            if (4 * (past * past + y * y) < width * width &&
                canvas_holds(maker->atlas->owners.canvas, at)) {
                maker->verb->pixels[at.y * MAP_WIDTH + at.x] = true;
            }
        }
    }
    text_addf(&maker->line, " --width %d --line %d,%d", width, from.x, from.y);
    if (length) {
        text_addf(&maker->line, " %d,%d", from.x + length, from.y);
    }
}

static void make_paint(VerbMaker *maker) {
    const AtlasPlace *owner = place_of_pixel(maker->atlas, LEVEL_LOCATION, pixel_near(maker, 3));
    uint32_t color = roll(maker, 2) ? owner->color : 0xf00000 + maker->number;
    PUSH(test_arena(), maker->verb->named, code_of(LEVEL_LOCATION, owner->key));
    mark_box(maker);
    uint32_t colors[MAP_PIXELS];
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        colors[i] =
            maker->verb->pixels[i] ? color : place_of_pixel(maker->atlas, LEVEL_LOCATION, i)->color;
    }
    text_addf(&maker->line, " %s", test_write_png("repainted.png", colors, MAP_WIDTH, MAP_HEIGHT));
}

static void make_ground_verb(VerbMaker *maker) {
    add_place(maker, LEVEL_LOCATION, maker->verb->verb == VERB_GIVE ? 3 : 0);
    if (maker->verb->verb == VERB_GIVE && roll(maker, 2)) {
        add_brush(maker);
    } else if (maker->verb->verb == VERB_GIVE) {
        Box box = mark_box(maker);
        text_addf(&maker->line, " --polygon %d,%d %d,%d %d,%d %d,%d", box.x0, box.y0, box.x1,
                  box.y0, box.x1, box.y1, box.x0, box.y1);
    } else if (roll(maker, 2)) {
        Point way = {roll(maker, 41) - 20, 0};
        way.y = roll(maker, 41) - 20;
        text_addf(&maker->line, " --line %d,%d %d,%d", maker->at.x - way.x, maker->at.y - way.y,
                  maker->at.x + way.x, maker->at.y + way.y);
    }
}

static void make_arguments(VerbMaker *maker) {
    Level level = any_level(maker);
    Level lower = MIN(level, LEVEL_REGION);
    switch (maker->verb->verb) {
    case VERB_RENAME:
    case VERB_REKEY:
        add_place(maker, level, 0);
        text_addf(&maker->line, " hand_%u", maker->number);
        break;
    case VERB_JOIN:
        add_place(maker, level, 0);
        add_more_places(maker, level, 3 + 3 * (int32_t)level);
        add_place(maker, level, 6 + 6 * (int32_t)level);
        break;
    case VERB_PAINT:
        make_paint(maker);
        break;
    case VERB_MOVE:
        add_place(maker, lower, 0);
        add_more_places(maker, lower, 8);
        add_place(maker, MIN(lower + 1 + (roll(maker, 3) == 0), LEVEL_SUBCONTINENT), 25);
        break;
    case VERB_GROUP:
        text_addf(&maker->line, " %s Group_%u", LEVEL_NAMES[lower + 1], maker->number);
        for (int32_t count = 1 + roll(maker, 3); count; count--) {
            add_place(maker, lower, 10);
        }
        break;
    case VERB_KIND: {
        Kind kind = add_place(maker, MIN(level, LEVEL_AREA), 0)->kind;
        add_more_places(maker, LEVEL_LOCATION, 6);
        text_addf(&maker->line, " %s", KIND_NAMES[kind ^ 1]);
        break;
    }
    case VERB_LINK:
        add_place(maker, LEVEL_LOCATION, 0);
        add_place(maker, LEVEL_LOCATION, 10);
        text_addf(&maker->line, " %s", HAND_LINK_NAMES[roll(maker, HAND_LINK_TYPE_COUNT)]);
        break;
    default:
        make_ground_verb(maker);
    }
}

const RandomVerb *random_verb(const Atlas *atlas, uint64_t seed) {
    static const char *const NAMES[VERB_SET] = {"rename", "rekey", "split", "join", "give",
                                                "paint",  "move",  "group", "kind", "link"};
    VerbMaker maker = {atlas, seed, (uint32_t)(seed % 0xfffff), NEW(test_arena(), RandomVerb, 1),
                       .line = {.arena = test_arena()}};
    maker.verb->verb = (Verb)roll(&maker, VERB_SET);
    maker.at.x = roll(&maker, MAP_WIDTH);
    maker.at.y = roll(&maker, MAP_HEIGHT);
    text_add(&maker.line, NAMES[maker.verb->verb]);
    make_arguments(&maker);
    maker.verb->line = maker.line.bytes;
    return maker.verb;
}

static bool is_named(const RandomVerb *verb, Level level, const AtlasPlace *place) {
    const char *code = code_of(level, place->key);
    return slice_index(slice_of(code), verb->named.items, verb->named.count) < verb->named.count;
}

// Whether the verb names the place or any that it lies in.
static bool is_within_named(const RandomVerb *verb, const Atlas *atlas, Level level,
                            const AtlasPlace *place) {
    while (!is_named(verb, level, place) && place->parent != NONE) {
        place = &atlas->places[++level][place->parent];
    }
    return is_named(verb, level, place);
}

// The same place after the verb, or NULL.
static const AtlasPlace *successor(const Atlas *after, const Ledger *ledger, Level level,
                                   const char *key) {
    return find_place(after, level,
                      record_rekeyed_to(ledger, record_find(ledger, level, key))->key);
}

// For each location, whether it may lose ground.
static bool *find_givers(const RandomVerb *verb, const Atlas *before) {
    const AtlasPlace *locations = before->places[LEVEL_LOCATION];
    bool *gives = NEW(test_arena(), bool, before->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        const AtlasPlace *owner = place_of_pixel(before, LEVEL_LOCATION, i);
        bool is_last = string_equal(verb->named.items[verb->named.count - 1],
                                    code_of(LEVEL_LOCATION, owner->key));
        gives[owner - locations] |=
            verb->pixels[i] || (verb->verb == VERB_SPLIT && is_last) ||
            (verb->verb == VERB_JOIN && !is_last && is_named(verb, LEVEL_LOCATION, owner));
    }
    return gives;
}

static void expect_ground_kept(const RandomVerb *verb, const Atlas *before, const Atlas *after,
                               const Ledger *ledger, const bool *gives) {
    for (uint32_t i = 0; i < MAP_PIXELS; i++) {
        const AtlasPlace *was = place_of_pixel(before, LEVEL_LOCATION, i);
        const AtlasPlace *now = place_of_pixel(after, LEVEL_LOCATION, i);
        const AtlasPlace *taker = find_place(before, LEVEL_LOCATION, now->key);
        bool stays = now == successor(after, ledger, LEVEL_LOCATION, was->key);
        bool may_move = gives[was - before->places[LEVEL_LOCATION]] &&
                        (!taker || is_named(verb, LEVEL_LOCATION, taker));
        bool must_move =
            verb->verb == VERB_GIVE && verb->pixels[i] && !is_named(verb, LEVEL_LOCATION, was) &&
            kinds_alike(
                was->kind,
                find_place(after, LEVEL_LOCATION, strchr(verb->named.items[0], '/') + 1)->kind);
        if (!kinds_alike(was->kind, now->kind) || (stays ? must_move : !may_move)) {
            cr_assert_fail("%s: pixel %u was of %s, and is of %s", verb->line, i, was->key,
                           now->key);
        }
    }
}

// Whether any location in it is one that the verb may take away.
static bool may_lose_members(const RandomVerb *verb, const Atlas *before, Level level,
                             const AtlasPlace *group, const bool *gives) {
    for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *location = &before->places[LEVEL_LOCATION][i];
        uint32_t pixel = (uint32_t)(location->center.y * MAP_WIDTH + location->center.x);
        if (place_of_pixel(before, level, pixel) == group &&
            (gives[i] || is_within_named(verb, before, LEVEL_LOCATION, location))) {
            return true;
        }
    }
    return false;
}

void expect_only_named_changed(const RandomVerb *verb, const Atlas *before, const Atlas *after,
                               const Ledger *ledger) {
    const bool *gives = find_givers(verb, before);
    expect_ground_kept(verb, before, after, ledger, gives);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (const AtlasPlace *was = before->places[level];
             was < before->places[level] + before->counts[level]; was++) {
            const AtlasPlace *now = successor(after, ledger, level, was->key);
            bool may_lose = may_lose_members(verb, before, level, was, gives);
            if (!now) {
                cr_assert(may_lose, "%s: %s is gone", verb->line, was->key);
                continue;
            }
            const AtlasPlace *parent =
                was->parent == NONE ? NULL : &before->places[level + 1][was->parent];
            const AtlasPlace *parent_now = parent ? &after->places[level + 1][now->parent] : NULL;
            bool may_move =
                is_named(verb, level, was) ||
                (parent && verb->verb == VERB_JOIN && is_named(verb, level + 1, parent)) ||
                (verb->verb == VERB_MOVE && may_lose);
            // A name that is borrowed follows the one that lends it.
            const Facts *facts = &record_find(ledger, level, now->key)->facts;
            bool may_be_renamed = verb->verb == VERB_RENAME
                                      ? is_named(verb, level, was) || !facts_own_name(facts)
                                      : !facts_own_name(facts) &&
                                            (may_lose || is_within_named(verb, before, level, was));
            bool is_kept = was->id == now->id && was->color == now->color &&
                           (was->kind == now->kind ||
                            (level ? may_lose : verb->verb == VERB_KIND && may_lose)) &&
                           (string_equal(was->name, now->name) || may_be_renamed) &&
                           (!parent || may_move ||
                            parent_now == successor(after, ledger, level + 1, parent->key));
            cr_assert(is_kept, "%s has changed the %s %s (%s, %s)", verb->line, LEVEL_NAMES[level],
                      was->key, was->name, now->name);
        }
    }
}
