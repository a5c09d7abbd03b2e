// A checksum reveals accidents only, and anyone can compute one. These checks make any pack that
// opens safe to read. Each may rely on those that run before it.
#include "loaded.h"

#include <string.h>

// Lets compilers check a block of numbers at once, at every level of optimization that tries.
enum { BLOCK = 64 };

static bool all_below(const uint32_t *items, size_t count, size_t limit) {
    uint32_t bound = (uint32_t)limit;
    uint32_t faults = 0;
    size_t at = 0;
    for (; at + BLOCK <= count; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            faults |= items[at + i] >= bound;
        }
    }
    for (; at < count; at++) {
        faults |= items[at] >= bound;
    }
    return !faults;
}

static bool all_between(const uint8_t *items, size_t count, uint8_t least, uint8_t most) {
    uint8_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= (items[i] < least) | (items[i] > most);
    }
    return !faults;
}

// Whether `count` offsets go from 0 to `total` and never fall.
static bool are_offsets(const uint32_t *items, size_t count, size_t total) {
    uint32_t faults = 0;
    for (size_t i = 1; i < count; i++) {
        faults |= items[i] < items[i - 1];
    }
    return !faults && items[0] == 0 && items[count - 1] == total;
}

static bool is_in_group(const PackColumns *pack, uint32_t number, uint32_t group) {
    return number >= pack->groups.items[group] && number < pack->groups.items[group + 1];
}

static bool is_of_level(const PackColumns *pack, uint32_t number, uint32_t level) {
    return is_in_group(pack, number, level) || is_in_group(pack, number, MAPC_LEVEL_COUNT + level);
}

static const char *check_basics(const PackColumns *pack) {
    const uint32_t *canvas = pack->canvas.items;
    if (pack->canvas.count != CANVAS_FIELD_COUNT || canvas[CANVAS_WIDTH] - 1 >= PACK_MAX_SIDE ||
        canvas[CANVAS_HEIGHT] - 1 >= PACK_MAX_SIDE || canvas[CANVAS_WRAP] > 1) {
        return "canvas";
    }
    if (pack->groups.count != PACK_GROUP_COUNT + 1 ||
        !are_offsets(pack->groups.items, pack->groups.count, pack->key.count)) {
        return "groups";
    }
    return pack->text.count && !pack->text.items[pack->text.count - 1] ? NULL : "text";
}

static const char *check_counts(const PackColumns *pack) {
    uint64_t keys = pack->key.count;
    uint64_t places = pack->groups.items[MAPC_LEVEL_COUNT];
    uint64_t locations = pack->groups.items[MAPC_LOCATION + 1];
#define COUNT(name, wanted) \
    { #name, pack->name.count == (wanted) }
#define COUNT_IF_THERE(name, wanted) COUNT(name, pack->name.count ? (wanted) : 0)
    const struct {
        const char *name;
        bool is_right;
    } counts[] = {
        COUNT(born, keys),
        COUNT(origin, keys),
        COUNT(dormant, keys - places),
        COUNT(heir, keys - places),
        COUNT(name, places),
        COUNT(id, places),
        COUNT(kind, places),
        COUNT(parent, places),
        COUNT(center, 2 * places),
        COUNT(box, 4 * places),
        COUNT(pixels, places),
        COUNT(color, locations),
        COUNT(child_at, places + 1),
        COUNT(link_at, locations + 1),
        COUNT(border, pack->link_to.count),
        COUNT(distance, pack->link_to.count),
        COUNT(row_at, pack->canvas.items[CANVAS_HEIGHT] + 1),
        COUNT(run_of, pack->run_end.count),
        COUNT(rev_from, PACK_REVISION_PARENTS * (uint64_t)pack->rev_id.count),
        COUNT_IF_THERE(run_high, pack->run_end.count),
        COUNT(twin, pack->twin.count / 2 * 2),
        COUNT_IF_THERE(draft, 1),
        COUNT_IF_THERE(label, 2 * places),
        COUNT_IF_THERE(terrain, places),
        COUNT_IF_THERE(height, places),
        COUNT_IF_THERE(coastal, places),
        COUNT_IF_THERE(invented, (places + 7) / 8),
        COUNT_IF_THERE(link_is, pack->link_to.count),
        COUNT_IF_THERE(port_sea, locations),
        COUNT(port_xy, 2 * (uint64_t)pack->port_sea.count),
        COUNT(cross_at, pack->cross_to.count ? locations + 1 : 0),
        COUNT(cross_by, pack->cross_to.count),
        COUNT(cross_px, pack->cross_to.count),
        COUNT(cross_xy, 4 * (uint64_t)pack->cross_to.count),
        COUNT(line_of, pack->line_of.count / 2 * 2),
        COUNT(line_xy, pack->line_of.count),
        COUNT(step_at, pack->line_of.count ? pack->line_of.count / 2 + 1 : 0),
        COUNT(step, pack->step_at.count ? pack->step.count / 2 * 2 : 0),
        COUNT(share_at, pack->share_of.count ? 2 * keys + 1 : 0),
        COUNT(share_px, pack->share_of.count),
        COUNT(share_in, pack->share_of.count),
        COUNT(retired, pack->share_of.count ? keys - places : 0),
        COUNT(next, pack->retired.count),
        COUNT_IF_THERE(link_as, pack->link_to.count),
        COUNT_IF_THERE(cross_is, pack->cross_to.count),
        COUNT(shut_at, pack->shut_to.count ? locations + 1 : 0),
        COUNT(shut_len, pack->shut_to.count),
        COUNT(shut_px, pack->shut_to.count),
        COUNT_IF_THERE(near_at, places - locations + 1),
        COUNT(nearby, pack->near_at.count
                          ? pack->nearby.count / NEARBY_FIELD_COUNT * NEARBY_FIELD_COUNT
                          : 0),
        COUNT(col_of, pack->col_name.count),
        COUNT(col_type, pack->col_name.count),
        COUNT(col_dec, pack->col_name.count),
        COUNT(col_at, pack->col_name.count ? (uint64_t)pack->col_name.count + 1 : 0),
        COUNT(value, pack->col_name.count ? pack->value.count : 0),
        COUNT(has, pack->value.count),
        COUNT(riv_name, pack->riv_size.count),
        COUNT(riv_wide, pack->riv_size.count),
        COUNT(riv_xy, 2 * (uint64_t)pack->riv_size.count),
        COUNT(riv_at, pack->riv_size.count ? (uint64_t)pack->riv_size.count + 1 : 0),
        COUNT(riv_step, pack->riv_size.count ? pack->riv_step.count / 2 * 2 : 0),
        COUNT_IF_THERE(grid, GRID_FIELD_COUNT),
        COUNT(grid_x, pack->grid.count ? pack->canvas.items[CANVAS_WIDTH] : 0),
        COUNT(grid_y, pack->grid.count ? pack->canvas.items[CANVAS_HEIGHT] : 0),
        COUNT(tile_low, pack->grid.count ? pack->tile_low.count : 0),
        COUNT(tile_at, pack->grid.count ? (uint64_t)pack->tile_low.count + 1 : 0),
        COUNT(tile, pack->grid.count ? pack->tile.count : 0),
    };
#undef COUNT_IF_THERE
#undef COUNT
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        if (!counts[i].is_right) {
            return counts[i].name;
        }
    }
    return NULL;
}

static const char *check_revisions(const PackColumns *pack) {
    for (size_t i = 0; i < pack->rev_from.count; i++) {
        uint32_t parent = pack->rev_from.items[i];
        if (parent != PACK_NONE && parent >= i / PACK_REVISION_PARENTS) {
            return "rev_from";
        }
    }
    if (pack->rev_id.count == 0) {
        return "rev_id";
    }
    for (size_t i = 0; i < pack->twin.count; i += 2) {
        if (pack->twin.items[i] >= pack->key.count ||
            pack->twin.items[i + 1] >= pack->rev_id.count) {
            return "twin";
        }
    }
    return all_below(pack->born.items, pack->born.count, pack->rev_id.count) ? NULL : "born";
}

// The size of the character at `at`, or 0 if it is not UTF-8. A zero follows somewhere.
static size_t character_size(const uint8_t *at) {
    size_t size = at[0] < 0x80                   ? 1
                  : at[0] < 0xc2 || at[0] > 0xf4 ? 0
                                                 : 2U + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    // The second byte rules out overlong forms, surrogates, and what lies past U+10FFFF.
    uint8_t least = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    uint8_t most = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < size; i++, least = 0x80, most = 0xbf) {
        if (at[i] < least || at[i] > most) {
            return 0;
        }
    }
    return size;
}

static bool is_utf8(const uint8_t *text, size_t size) {
    for (size_t at = 0, step; at < size; at += step) {
        uint64_t word = UINT64_MAX;
        if (size - at >= sizeof word) {
            memcpy(&word, text + at, sizeof word);
        }
        step = word & 0x8080808080808080U ? character_size(text + at) : sizeof word;
        if (!step) {
            return false;
        }
    }
    return true;
}

// Whether each offset is where a character of the text starts.
static bool are_strings(const PackColumns *pack, const uint32_t *offsets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (offsets[i] >= pack->text.count || (pack->text.items[offsets[i]] & 0xc0) == 0x80) {
            return false;
        }
    }
    return true;
}

static const char *check_key_columns(const PackColumns *pack) {
    const uint32_t *groups = pack->groups.items;
    const uint32_t *keys = pack->key.items;
    if (!is_utf8((const uint8_t *)pack->text.items, pack->text.count)) {
        return "text";
    }
    if (!are_strings(pack, keys, pack->key.count)) {
        return "key";
    }
    for (uint32_t group = 0; group < PACK_GROUP_COUNT; group++) {
        uint32_t level = group % MAPC_LEVEL_COUNT;
        for (uint32_t i = groups[group]; i < groups[group + 1]; i++) {
            uint32_t origin = pack->origin.items[i];
            if (origin != PACK_NONE && !is_of_level(pack, origin, level)) {
                return "origin";
            }
            if (i > groups[group] &&
                strcmp(pack->text.items + keys[i - 1], pack->text.items + keys[i]) >= 0) {
                return "key";
            }
        }
    }
    return NULL;
}

static const char *check_heirs(const PackColumns *pack) {
    const uint32_t *former = pack->groups.items + MAPC_LEVEL_COUNT;
    for (uint32_t level = 0; level < MAPC_LEVEL_COUNT; level++) {
        for (uint32_t i = former[level] - former[0]; i < former[level + 1] - former[0]; i++) {
            uint32_t heir = pack->heir.items[i];
            if (heir != PACK_NONE && (pack->dormant.items[i] || !is_in_group(pack, heir, level))) {
                return "heir";
            }
        }
    }
    return NULL;
}

static const char *check_shares_of_key(const PackColumns *pack, uint32_t number, uint32_t level) {
    ListRange from = shares_of_key(pack, number, MAPC_SHARES_FROM);
    for (uint32_t i = from.first; i < shares_of_key(pack, number, MAPC_SHARES_TO).end; i++) {
        if (!is_of_level(pack, pack->share_of.items[i], level)) {
            return "share_of";
        }
        if (!pack->share_px.items[i]) {
            return "share_px";
        }
        if (i < from.end && pack->share_in.items[i] < pack->share_px.items[i]) {
            return "share_in";
        }
    }
    uint32_t places = pack->groups.items[MAPC_LEVEL_COUNT];
    if (number < places) {
        return NULL;
    }
    uint32_t retired = pack->retired.items[number - places];
    uint32_t next = pack->next.items[number - places];
    if (pack->dormant.items[number - places] ? retired != PACK_NONE
                                             : retired >= pack->rev_id.count) {
        return "retired";
    }
    return next == PACK_NONE || is_of_level(pack, next, level) ? NULL : "next";
}

static const char *check_shares(const PackColumns *pack) {
    if (!pack->share_of.count) {
        return NULL;
    }
    if (!are_offsets(pack->share_at.items, pack->share_at.count, pack->share_of.count)) {
        return "share_at";
    }
    const char *fault = NULL;
    for (uint32_t group = 0; group < PACK_GROUP_COUNT; group++) {
        for (uint32_t i = pack->groups.items[group]; !fault && i < pack->groups.items[group + 1];
             i++) {
            fault = check_shares_of_key(pack, i, group % MAPC_LEVEL_COUNT);
        }
    }
    return fault;
}

static const char *check_places(const PackColumns *pack) {
    uint32_t width = pack->canvas.items[CANVAS_WIDTH];
    uint32_t height = pack->canvas.items[CANVAS_HEIGHT];
    bool wrap = pack->canvas.items[CANVAS_WRAP];
    for (size_t i = 0; i < pack->kind.count; i++) {
        const uint16_t *center = &pack->center.items[2 * i];
        const uint16_t *box = &pack->box.items[4 * i];
        if (pack->kind.items[i] >= MAPC_KIND_COUNT) {
            return "kind";
        }
        if (center[0] >= width || center[1] >= height) {
            return "center";
        }
        if (box[0] >= width || box[2] > width - (wrap ? 0U : box[0]) || box[1] >= height ||
            box[3] > height - box[1]) {
            return "box";
        }
    }
    return are_strings(pack, pack->name.items, pack->name.count) ? NULL : "name";
}

static const char *check_hierarchy(const PackColumns *pack) {
    const uint32_t *groups = pack->groups.items;
    const uint32_t *child_at = pack->child_at.items;
    if (!are_offsets(child_at, pack->child_at.count, pack->child.count)) {
        return "child_at";
    }
    for (uint32_t level = 0; level < MAPC_LEVEL_COUNT; level++) {
        bool is_top = level + 1 == MAPC_LEVEL_COUNT || groups[level + 1] == groups[level + 2];
        for (uint32_t i = groups[level]; i < groups[level + 1]; i++) {
            uint32_t parent = pack->parent.items[i];
            if (is_top ? parent != PACK_NONE : !is_in_group(pack, parent, level + 1)) {
                return "parent";
            }
            for (uint32_t at = child_at[i]; at < child_at[i + 1]; at++) {
                uint32_t child = pack->child.items[at];
                if (child >= pack->parent.count || pack->parent.items[child] != i ||
                    (at > child_at[i] && child <= pack->child.items[at - 1])) {
                    return "child";
                }
            }
        }
    }
    return NULL;
}

static bool are_distances(const uint32_t *items, size_t count) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= items[i] - 1 >= 2 * PACK_MAX_SIDE;
    }
    return !faults;
}

static const char *check_links(const PackColumns *pack) {
    if (!are_offsets(pack->link_at.items, pack->link_at.count, pack->link_to.count)) {
        return "link_at";
    }
    if (!all_below(pack->link_to.items, pack->link_to.count, pack->color.count)) {
        return "link_to";
    }
    if (!all_between(pack->link_is.items, pack->link_is.count, 0, MAPC_LINK_IMPASSABLE)) {
        return "link_is";
    }
    return are_distances(pack->distance.items, pack->distance.count) ? NULL : "distance";
}

static bool all_below_or_none(const uint32_t *items, size_t count, size_t limit) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= items[i] + 1 > (uint32_t)limit;
    }
    return !faults;
}

static bool are_pixels(const PackColumns *pack, const uint16_t *pairs, size_t count) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i += 2) {
        faults |= (pairs[i] >= pack->canvas.items[CANVAS_WIDTH]) |
                  (pairs[i + 1] >= pack->canvas.items[CANVAS_HEIGHT]);
    }
    return !faults;
}

static bool has_no_empty_list(const uint32_t *at, size_t count) {
    uint32_t faults = 0;
    for (size_t i = 1; i < count; i++) {
        faults |= at[i] == at[i - 1];
    }
    return !faults;
}

static const char *check_geography(const PackColumns *pack) {
    size_t locations = pack->color.count;
#define NUMBERS(name) pack->name.items, pack->name.count
    const struct {
        const char *name;
        bool is_right;
    } checks[] = {
        {"label", are_pixels(pack, NUMBERS(label))},
        {"terrains", are_strings(pack, NUMBERS(terrains))},
        {"terrain", all_below_or_none(NUMBERS(terrain), pack->terrains.count)},
        {"port_sea", all_below_or_none(NUMBERS(port_sea), locations)},
        {"port_xy", are_pixels(pack, NUMBERS(port_xy))},
        {"cross_at", !pack->cross_at.count || are_offsets(NUMBERS(cross_at), pack->cross_to.count)},
        {"cross_to", all_below(NUMBERS(cross_to), locations)},
        {"cross_by", all_below_or_none(NUMBERS(cross_by), locations)},
        {"cross_px", are_distances(NUMBERS(cross_px))},
        {"cross_xy", are_pixels(pack, NUMBERS(cross_xy))},
        {"cross_is", all_between(NUMBERS(cross_is), MAPC_LINK_STRAIT, MAPC_LINK_CANAL)},
        {"link_as", all_between(NUMBERS(link_as), MAPC_LINK_LAND, MAPC_LINK_CANAL)},
        {"shut_at", !pack->shut_at.count || are_offsets(NUMBERS(shut_at), pack->shut_to.count)},
        {"shut_to", all_below(NUMBERS(shut_to), locations)},
        {"shut_px", are_distances(NUMBERS(shut_px))},
        {"line_of", all_below(NUMBERS(line_of), locations)},
        {"step_at", !pack->step_at.count || are_offsets(NUMBERS(step_at), pack->step.count / 2)},
        {"riv_name", are_strings(pack, NUMBERS(riv_name))},
        {"riv_size", all_between(NUMBERS(riv_size), 1, UINT8_MAX)},
        {"riv_wide", all_between(NUMBERS(riv_wide), 1, UINT8_MAX)},
        {"riv_at", !pack->riv_at.count || (are_offsets(NUMBERS(riv_at), pack->riv_step.count / 2) &&
                                           has_no_empty_list(NUMBERS(riv_at)))},
    };
#undef NUMBERS
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        if (!checks[i].is_right) {
            return checks[i].name;
        }
    }
    return NULL;
}

// A position is blended from its sample and those on either side, or from the first three.
static bool are_grid_positions(const uint32_t *positions, size_t count, int32_t samples) {
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= positions[i] && positions[i] / GRID_UNIT - 1 >= (uint32_t)samples - 2;
    }
    return !faults;
}

static bool are_tiles(const uint32_t *at, size_t count, size_t words) {
    uint32_t faults = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t size = at[i] - at[i - 1];
        faults |= (size % PACK_TILE_WORDS_PER_BIT != 0) |
                  (size > PACK_TILE_WORDS_PER_BIT * PACK_TILE_MOST_BITS);
    }
    return !faults && are_offsets(at, count, words);
}

static const char *check_grid(const PackColumns *pack) {
    const int32_t *grid = pack->grid.items;
    if (!grid) {
        return NULL;
    }
    if (grid[GRID_COLUMNS] < 3 || grid[GRID_ROWS] < 3 || (uint32_t)grid[GRID_BLENDS_X] > 1 ||
        (uint32_t)grid[GRID_BLENDS_Y] > 1 || grid[GRID_STEP] < 1 || grid[GRID_LOWEST] < 0 ||
        grid[GRID_LOWEST] > grid[GRID_HIGHEST] || grid[GRID_HIGHEST] > UINT16_MAX) {
        return "grid";
    }
    if (pack->tile_low.count !=
        (uint64_t)pack_tiles_along(grid[GRID_COLUMNS]) * pack_tiles_along(grid[GRID_ROWS])) {
        return "tile_low";
    }
    if (!are_grid_positions(pack->grid_x.items, pack->grid_x.count, grid[GRID_COLUMNS])) {
        return "grid_x";
    }
    if (!are_grid_positions(pack->grid_y.items, pack->grid_y.count, grid[GRID_ROWS])) {
        return "grid_y";
    }
    return are_tiles(pack->tile_at.items, pack->tile_at.count, pack->tile.count) ? NULL : "tile_at";
}

static const char *check_group_borders(const PackColumns *pack) {
    const uint32_t *groups = pack->groups.items;
    const uint32_t *at = pack->near_at.items;
    if (at && !are_offsets(at, pack->near_at.count, pack->nearby.count / NEARBY_FIELD_COUNT)) {
        return "near_at";
    }
    uint32_t faults = 0;
    for (uint32_t level = MAPC_PROVINCE; at && level < MAPC_LEVEL_COUNT; level++) {
        ListRange places = list_of(groups, level);
        size_t end = at[places.end - groups[MAPC_PROVINCE]];
        for (size_t i = at[places.first - groups[MAPC_PROVINCE]]; i < end; i++) {
            uint32_t other = pack->nearby.items[NEARBY_FIELD_COUNT * i + NEARBY_END];
            faults |= ((other & NEARBY_PLACE_MASK) - places.first >= list_size(places)) |
                      (other >> NEARBY_LINK_SHIFT > MAPC_LINK_CLOSED);
        }
    }
    return faults ? "nearby" : NULL;
}

static const char *check_values(const PackColumns *pack, uint32_t column) {
    ListRange values = list_of(pack->col_at.items, column);
    uint8_t type = pack->col_type.items[column];
    if (list_size(values) != list_size(list_of(pack->groups.items, pack->col_of.items[column]))) {
        return "col_at";
    }
    if (pack->col_dec.items[column] > (type == MAPC_DATA_DECIMAL ? PACK_MAX_DECIMALS : 0)) {
        return "col_dec";
    }
    for (uint32_t i = values.first; i < values.end; i++) {
        uint64_t value = (uint64_t)pack->value.items[i];
        bool is_right =
            !pack->has.items[i]         ? value == 0
            : type == MAPC_DATA_BOOLEAN ? value <= 1
            : type == MAPC_DATA_TEXT
                ? value < PACK_NONE && are_strings(pack, &(uint32_t){(uint32_t)value}, 1)
                : true;
        if (!is_right) {
            return "value";
        }
    }
    return NULL;
}

static const char *check_data(const PackColumns *pack) {
    if (!are_strings(pack, pack->col_name.items, pack->col_name.count)) {
        return "col_name";
    }
    if (!all_between(pack->col_type.items, pack->col_type.count, 0, MAPC_DATA_TYPE_COUNT - 1)) {
        return "col_type";
    }
    if (!all_between(pack->has.items, pack->has.count, 0, 1)) {
        return "has";
    }
    if (pack->col_at.count &&
        !are_offsets(pack->col_at.items, pack->col_at.count, pack->value.count)) {
        return "col_at";
    }
    const uint8_t *levels = pack->col_of.items;
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < pack->col_of.count; i++) {
        bool is_in_order = levels[i] < MAPC_LEVEL_COUNT && (!i || levels[i - 1] <= levels[i]);
        fault = is_in_order ? check_values(pack, i) : "col_of";
    }
    return fault;
}

static bool cover_row(const uint16_t *ends, size_t count, uint32_t width) {
    uint16_t faults = 0;
    size_t at = 1;
    for (; at + BLOCK <= count; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            faults |= ends[at + i] <= ends[at + i - 1];
        }
    }
    for (; at < count; at++) {
        faults |= ends[at] <= ends[at - 1];
    }
    return !faults && count && ends[0] && ends[count - 1] == width;
}

static bool runs_have_locations(const PackColumns *pack) {
    const uint16_t *lows = pack->run_of.items;
    size_t count = pack->run_of.count;
    size_t at = 0;
    uint16_t faults = 0;
    if (!pack->run_high.count && pack->color.count <= UINT16_MAX) {
        uint16_t bound = (uint16_t)pack->color.count;
        for (; at + BLOCK <= count; at += BLOCK) {
            for (size_t i = 0; i < BLOCK; i++) {
                faults |= lows[at + i] >= bound;
            }
        }
    }
    for (; at < count; at++) {
        faults |= pack_run_location(pack, at) >= pack->color.count;
    }
    return !faults;
}

static const char *check_rows(const PackColumns *pack) {
    const uint32_t *row_at = pack->row_at.items;
    if (!are_offsets(row_at, pack->row_at.count, pack->run_end.count)) {
        return "row_at";
    }
    for (size_t y = 0; y + 1 < pack->row_at.count; y++) {
        if (!cover_row(pack->run_end.items + row_at[y], row_at[y + 1] - row_at[y],
                       pack->canvas.items[CANVAS_WIDTH])) {
            return "run_end";
        }
    }
    return runs_have_locations(pack) ? NULL : "run_of";
}

const char *mapc__find_fault(const PackColumns *columns) {
    const char *(*const checks[])(const PackColumns *) = {
        check_basics, check_counts,        check_revisions, check_key_columns, check_heirs,
        check_places, check_hierarchy,     check_links,     check_rows,        check_geography,
        check_shares, check_group_borders, check_data,      check_grid,
    };
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < sizeof checks / sizeof *checks; i++) {
        fault = checks[i](columns);
    }
    return fault;
}
