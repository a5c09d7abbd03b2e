#include "games/hoi4/retouch.h"

#include "base/sort.h"
#include "model/adjacency.h"

static bool is_shore(const Retouch *retouch, uint32_t one, uint32_t other) {
    Kind a = retouch->places[one].kind;
    Kind b = retouch->places[other].kind;
    return kind_is_ground(MIN(a, b)) && MAX(a, b) == KIND_SEA;
}

static int32_t border_of(const Retouch *retouch, uint32_t one, uint32_t other) {
    uint32_t index = table_get_number(&retouch->pairs, adjacency_pair(one, other));
    return index < retouch->borders.count ? retouch->borders.items[index] : 0;
}

static void add_border(Retouch *retouch, uint32_t one, uint32_t other, int32_t sides) {
    if (one == other || other == NONE) {
        return;
    }
    uint32_t index =
        table_add_number(&retouch->pairs, adjacency_pair(one, other), retouch->borders.count);
    if (index == retouch->borders.count) {
        PUSH(retouch->arena, retouch->borders, 0);
    }
    retouch->borders.items[index] += sides;
    if (is_shore(retouch, one, other)) {
        retouch->shores[one] += sides;
        retouch->shores[other] += sides;
    }
}

static void note_touch(void *context, uint32_t a, uint32_t b, int32_t sides) {
    Retouch *retouch = context;
    const Run *runs = retouch->map.runs.items;
    add_border(retouch, runs[a].value, runs[b].value, sides);
}

Retouch retouch_begin(Arena *arena, const Atlas *atlas, Straits straits) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Retouch retouch = {arena,
                       atlas->places[LEVEL_LOCATION],
                       atlas->owners,
                       NEW(arena, int64_t, count),
                       NEW(arena, int32_t, count),
                       .changed.arena = arena,
                       .straits.arena = arena,
                       .pairs.arena = arena};
    retouch.map.canvas.wrap = true;
    for (uint32_t i = 0; i < count; i++) {
        retouch.pixels[i] = retouch.places[i].pixels;
    }
    FOR_EACH (strait, straits) {
        table_claim_number(&retouch.straits, adjacency_pair(strait->from, strait->to));
    }
    runmap_touches(&retouch.map, note_touch, &retouch);
    return retouch;
}

PixelChange retouch_at(const Retouch *retouch, Point point) {
    uint32_t change = table_get_number(&retouch->changed, point_number(point));
    return change < retouch->changes.count
               ? retouch->changes.items[change]
               : (PixelChange){point, .owner = runmap_at(&retouch->map, point)};
}

static uint32_t owner_beside(const Retouch *retouch, Point point, size_t side) {
    return retouch_at(retouch, canvas_beside(retouch->map.canvas, point, side)).owner;
}

static int32_t sides_to(const Retouch *retouch, Point point, uint32_t owner) {
    int32_t sides = 0;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        sides += owner_beside(retouch, point, side) == owner;
    }
    return sides;
}

// Whether the pixel is all that joins its neighbors of the same owner, as far as those round it
// show, or all that one of them touches of its own.
static bool is_bridge(const Retouch *retouch, Point point, uint32_t owner) {
    static const Point RING[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    Point near[8];
    bool same[8];
    for (int i = 0; i < 8; i++) {
        near[i] = retouch_moved(retouch, point, RING[i].x, RING[i].y);
        same[i] = retouch_at(retouch, near[i]).owner == owner;
    }
    int arms = 0;
    for (int i = 0; i < 8; i += 2) {
        arms += same[i] && !(same[i + 1] && same[(i + 2) % 8]);
        if (same[i] && sides_to(retouch, near[i], owner) == 1) {
            return true;
        }
    }
    return arms > 1;
}

static uint32_t harm_of_meeting(const Retouch *retouch, uint32_t one, uint32_t other) {
    if (one == other || border_of(retouch, one, other)) {
        return 0;
    }
    if (table_get_number(&retouch->straits, adjacency_pair(one, other)) != NONE) {
        return HARM_JOINS;
    }
    return !is_shore(retouch, one, other)                   ? 0
           : retouch->shores[one] && retouch->shores[other] ? HARM_NEW_SHORE
                                                            : HARM_JOINS;
}

static bool parts(const Retouch *retouch, PixelChange change, uint32_t loser, uint32_t other) {
    int32_t gained = other == change.owner ? sides_to(retouch, change.point, loser) : 0;
    return other != loser &&
           border_of(retouch, loser, other) + gained == sides_to(retouch, change.point, other);
}

uint32_t retouch_harm(const Retouch *retouch, PixelChange change) {
    uint32_t loser = retouch_at(retouch, change.point).owner;
    const AtlasPlace *from = &retouch->places[loser];
    const AtlasPlace *to = &retouch->places[change.owner];
    uint32_t harm = is_bridge(retouch, change.point, loser) ? HARM_CUTS : 0;
    harm |= retouch->pixels[loser] == HOI4_TOO_SMALL + 1 ? HARM_TOO_SMALL : 0;
    harm |= point_equal(change.point, from->center) ? HARM_TAKES_CENTER : 0;
    harm |= kinds_alike(from->kind, to->kind) ? 0 : HARM_MOVES_COAST;
    harm |= from->kind == to->kind ? 0 : HARM_OTHER_KIND;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        uint32_t other = owner_beside(retouch, change.point, side);
        if (other != NONE) {
            harm |= harm_of_meeting(retouch, change.owner, other);
            harm |= parts(retouch, change, loser, other) ? HARM_PARTS : 0;
        }
    }
    return harm;
}

void retouch_change(Retouch *retouch, PixelChange change) {
    PixelChange before = retouch_at(retouch, change.point);
    retouch->pixels[before.owner]--;
    retouch->pixels[change.owner]++;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        uint32_t other = owner_beside(retouch, change.point, side);
        add_border(retouch, before.owner, other, -1);
        add_border(retouch, change.owner, other, 1);
    }
    uint32_t index =
        table_add_number(&retouch->changed, point_number(change.point), retouch->changes.count);
    if (index == retouch->changes.count) {
        PUSH(retouch->arena, retouch->changes, change);
    }
    change.turns = before.turns + 1;
    retouch->changes.items[index] = change;
}

RunMap retouch_finish(const Retouch *retouch) {
    uint32_t count = retouch->changes.count;
    uint64_t *positions = NEW(retouch->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = point_number(retouch->changes.items[i].point);
    }
    const uint32_t *order = sort_by_key(retouch->arena, positions, count);
    RunMap stamp = runmap_begin_like(retouch->arena, &retouch->map, count);
    for (uint32_t i = 0; stamp.bottom < retouch->map.bottom; runmap_end_row(&stamp)) {
        for (; i < count && retouch->changes.items[order[i]].point.y == stamp.bottom; i++) {
            PixelChange change = retouch->changes.items[order[i]];
            runmap_add(retouch->arena, &stamp, change.point.x, change.point.x + 1, change.owner);
        }
    }
    return runmap_stamp(retouch->arena, &retouch->map, &stamp);
}
