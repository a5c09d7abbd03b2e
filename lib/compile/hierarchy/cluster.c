#include "compile/hierarchy/cluster.h"

#include "base/grid.h"
#include "base/sort.h"
#include "model/adjacency.h"

// Each pass moves fewer members than the last, and a fixed number bounds the time.
enum { REFINING_PASSES = 4 };

typedef struct {
    uint32_t size;
    uint32_t head;   // any member
    uint32_t anchor; // or NONE
    uint64_t border; // with the group or member at hand; zero between uses
} Cluster;

typedef struct {
    Arena *arena;
    const ClusterInput *input;
    Cluster *groups;
    uint32_t *group_of;
    uint32_t *next;  // round the members of a group
    uint32_t *patch; // joined places that are being grouped anew, known by the first. Else NONE
    Indexes touched; // the groups whose `border` is in use
    uint32_t *seen, stamp;
    Indexes stack;
} Clustering;

static void swap_next(Clustering *state, uint32_t a, uint32_t b) {
    uint32_t after_a = state->next[a];
    state->next[a] = state->next[b];
    state->next[b] = after_a;
}

static void merge(Clustering *state, uint32_t from, uint32_t to) {
    Cluster *source = &state->groups[from];
    Cluster *goal = &state->groups[to];
    for (uint32_t i = 0, at = source->head; i < source->size; i++, at = state->next[at]) {
        state->group_of[at] = to;
    }
    swap_next(state, source->head, goal->head);
    goal->size += source->size;
    goal->anchor = MIN(goal->anchor, source->anchor);
    source->size = 0;
}

static void move(Clustering *state, uint32_t member, uint32_t to) {
    Cluster *source = &state->groups[state->group_of[member]];
    uint32_t before = member;
    while (state->next[before] != member) {
        before = state->next[before];
    }
    swap_next(state, before, member);
    source->head = before;
    source->size--;
    swap_next(state, member, state->groups[to].head);
    state->groups[to].size++;
    state->group_of[member] = to;
}

static void forget_borders(Clustering *state) {
    while (state->touched.count) {
        state->groups[state->touched.items[--state->touched.count]].border = 0;
    }
}

// Adds a member's borders to the groups' sums, and returns their total.
static uint64_t add_borders(Clustering *state, uint32_t member, bool within_patch) {
    uint64_t total = 0;
    FOR_LINKS (link, state->input->links, member) {
        if (!within_patch || state->patch[link->to] == state->patch[member]) {
            uint32_t group = state->group_of[link->to];
            if (state->groups[group].border == 0) {
                PUSH(state->arena, state->touched, group);
            }
            state->groups[group].border += link->sides;
            total += link->sides;
        }
    }
    return total;
}

// The touching group with the most border for the size that the two would have, or NONE.
static uint32_t best_partner(Clustering *state, uint32_t index, bool within_patch,
                             uint64_t most_size) {
    const Cluster *group = &state->groups[index];
    for (uint32_t i = 0, at = group->head; i < group->size; i++, at = state->next[at]) {
        add_borders(state, at, within_patch);
    }
    uint32_t best = NONE;
    uint64_t best_score = 0;
    FOR_VALUES (other, state->touched) {
        uint64_t size = (uint64_t)group->size + state->groups[other].size;
        uint64_t score = (state->groups[other].border << 24) / (size * size) + 1;
        if (other != index && size <= most_size && score > best_score) {
            best = other;
            best_score = score;
        }
    }
    forget_borders(state);
    return best;
}

// A free place with a third of its border on existing groups joins the one that it touches most.
static uint32_t group_to_join(Clustering *state, uint32_t member) {
    const ClusterMember *members = state->input->members;
    uint64_t total = 0;
    uint64_t held = 0;
    uint32_t best = NONE;
    FOR_LINKS (link, state->input->links, member) {
        uint32_t anchor = members[link->to].anchor;
        total += link->sides;
        if (anchor != NONE) {
            held += link->sides;
            PUSH(state->arena, state->touched, anchor);
            state->groups[anchor].border += link->sides;
            bool leads = best == NONE || state->groups[anchor].border > state->groups[best].border;
            best = leads ? anchor : best;
        }
    }
    forget_borders(state);
    return 3 * held >= total ? best : NONE;
}

// Forms the existing groups, but for those that have to be split. A split costs a key, so it waits
// until both parts would be near the wanted size: at 7/4 of it, or 3/2 if that was lowered. Returns
// what each other place may be grouped with: the anchor of its split group, or NONE for the free
// ones.
static uint32_t *keep_groups(Clustering *state) {
    const ClusterInput *input = state->input;
    uint32_t *home = NEW_RAW(state->arena, uint32_t, input->count);
    uint32_t *size = NEW(state->arena, uint32_t, input->count);
    bool *grown = NEW(state->arena, bool, input->count);
    bool *must_stay = NEW(state->arena, bool, input->count);
    bool *is_untouched = NEW(state->arena, bool, input->count);
    for (uint32_t i = 0; i < input->count; i++) {
        const ClusterMember *member = &input->members[i];
        home[i] = member->anchor != NONE || member->domain == NONE ? member->anchor
                                                                   : group_to_join(state, i);
        if (home[i] != NONE) {
            size[home[i]]++;
            grown[home[i]] |= member->anchor == NONE || member->is_new;
            is_untouched[home[i]] |= member->is_untouched;
            must_stay[home[i]] |= member->must_stay;
        }
    }
    for (uint32_t i = 0; i < input->count; i++) {
        uint64_t target = input->members[i].target;
        uint32_t anchor = home[i];
        bool outgrown = anchor != NONE && grown[anchor] && 4 * size[anchor] > 7 * target;
        if (outgrown && is_untouched[anchor]) {
            anchor = home[i] = input->members[i].anchor;
        }
        bool split = anchor != NONE && !must_stay[anchor] &&
                     ((outgrown && !is_untouched[anchor]) ||
                      (input->resize && 2 * size[anchor] >= 3 * target));
        state->patch[i] = input->members[i].domain != NONE && (split || anchor == NONE) ? i : NONE;
        if (anchor != NONE && anchor != i && !split) {
            merge(state, i, anchor);
        }
    }
    return home;
}

// Returns how many merges each patch needs.
static uint32_t *find_patches(Clustering *state, const uint32_t *home) {
    const ClusterInput *input = state->input;
    for (uint32_t i = 0; i < input->count; i++) {
        FOR_LINKS (link, input->links, i) {
            if (state->patch[i] != NONE && state->patch[link->to] != NONE &&
                home[i] == home[link->to]) {
                sets_join(state->patch, i, link->to);
            }
        }
    }
    uint32_t *merges = NEW(state->arena, uint32_t, input->count);
    for (uint32_t i = 0; i < input->count; i++) {
        if (state->patch[i] != NONE) {
            state->patch[i] = sets_find(state->patch, i);
            merges[state->patch[i]]++;
        }
    }
    for (uint32_t i = 0; i < input->count; i++) {
        if (merges[i]) {
            merges[i] -= (uint32_t)MAX(round_div(merges[i], input->members[i].target), 1);
        }
    }
    return merges;
}

// The smallest groups merge first, until each patch has as many as it should.
static void agglomerate(Clustering *state, uint32_t *merges) {
    for (uint32_t small = 1, pending = 1; pending; small += 1 + small / 8) {
        pending = 0;
        for (uint32_t i = 0; i < state->input->count; i++) {
            uint32_t patch = state->patch[i];
            if (patch == NONE || !merges[patch] || !state->groups[i].size) {
                continue;
            }
            pending++;
            if (state->groups[i].size <= small) {
                merge(state, i, best_partner(state, i, true, UINT64_MAX));
                merges[patch]--;
            }
        }
    }
}

// How many members of its group can be reached from one, without passing those with the stamp.
static uint32_t count_reached(Clustering *state, Adjacency links, uint32_t start) {
    uint32_t group = state->group_of[start];
    uint32_t reached = 0;
    state->seen[start] = state->stamp;
    PUSH(state->arena, state->stack, start);
    while (state->stack.count) {
        uint32_t at = state->stack.items[--state->stack.count];
        reached++;
        FOR_LINKS (link, links, at) {
            if (state->group_of[link->to] == group && state->seen[link->to] != state->stamp) {
                state->seen[link->to] = state->stamp;
                PUSH(state->arena, state->stack, link->to);
            }
        }
    }
    return reached;
}

static bool stays_joined_without(Clustering *state, uint32_t member) {
    state->seen[member] = ++state->stamp;
    return 1 + count_reached(state, state->input->links, state->next[member]) ==
           state->groups[state->group_of[member]].size;
}

// Moves a member to a neighboring group if that shortens borders or evens out sizes.
static void refine(Clustering *state, uint32_t member) {
    const Cluster *own = &state->groups[state->group_of[member]];
    if (state->patch[member] == NONE || own->anchor == member || own->size == 1) {
        return;
    }
    int64_t perimeter = (int64_t)add_borders(state, member, true);
    int64_t target = state->input->members[member].target;
    uint32_t best = NONE;
    int64_t best_gain = 0;
    FOR_VALUES (group, state->touched) {
        const Cluster *other = &state->groups[group];
        int64_t gain = ((int64_t)other->border - (int64_t)own->border) * target +
                       ((int64_t)own->size - other->size - 1) * perimeter * 2 / 3;
        if (other != own && gain > best_gain) {
            best = group;
            best_gain = gain;
        }
    }
    forget_borders(state);
    if (best != NONE && stays_joined_without(state, member)) {
        move(state, member, best);
    }
}

static bool is_tied_together(Clustering *state, const Cluster *group) {
    state->stamp++;
    return count_reached(state, state->input->ties, group->head) == group->size;
}

static bool may_lie_apart(const Clustering *state, const Cluster *group) {
    const ClusterInput *input = state->input;
    bool may = true;
    for (uint32_t i = 0, at = group->head; input->ties.first && may && i < group->size;
         i++, at = state->next[at]) {
        may = input->members[at].is_on_island;
    }
    return may;
}

// Whether any of those links leads out of the group.
static bool leads_out(const Clustering *state, Adjacency links, uint32_t index) {
    const Cluster *group = &state->groups[index];
    bool found = false;
    for (uint32_t i = 0, at = group->head; i < group->size; i++, at = state->next[at]) {
        FOR_LINKS (link, links, at) {
            found |= state->group_of[link->to] != index;
        }
    }
    return found;
}

// The smallest group with room among those that it is tied to, or NONE.
static uint32_t partner_by_tie(Clustering *state, uint32_t index) {
    const Cluster *group = &state->groups[index];
    bool is_whole = is_tied_together(state, group);
    uint64_t most_size = 2 * (uint64_t)state->input->members[group->head].target;
    uint32_t best = NONE;
    for (uint32_t i = 0, at = group->head; i < group->size; i++, at = state->next[at]) {
        FOR_LINKS (link, state->input->ties, at) {
            const Cluster *other = &state->groups[state->group_of[link->to]];
            if (other != group && other->size + group->size <= most_size &&
                ((is_whole && is_tied_together(state, other)) ||
                 (may_lie_apart(state, group) && may_lie_apart(state, other)))) {
                best = state->group_of[link->to];
                most_size = other->size + group->size - 1;
            }
        }
    }
    return best;
}

typedef struct {
    const Clustering *state;
    uint32_t group;
} PartnerSearch;

static bool may_take_in(const void *context, uint32_t member) {
    const PartnerSearch *search = context;
    const Clustering *state = search->state;
    const Cluster *group = &state->groups[search->group];
    const ClusterMember *head = &state->input->members[group->head];
    return state->input->members[member].domain == head->domain &&
           state->group_of[member] != search->group &&
           state->groups[state->group_of[member]].size + group->size <= 2 * head->target &&
           may_lie_apart(state, &state->groups[state->group_of[member]]);
}

// The nearest group with room, or NONE.
static uint32_t partner_overseas(const Clustering *state, const Grid *grid, uint32_t index) {
    const Cluster *group = &state->groups[index];
    const ClusterMember *members = state->input->members;
    PartnerSearch search = {state, index};
    int64_t reach2 = members[group->head].reach2;
    uint32_t best = NONE;
    for (uint32_t i = 0, at = group->head; i < group->size; i++, at = state->next[at]) {
        uint32_t near = grid_nearest(grid, members[at].center, reach2, may_take_in, &search);
        if (near != NONE) {
            best = state->group_of[near];
            reach2 = canvas_distance2(grid->canvas, members[at].center, members[near].center) - 1;
        }
    }
    return best;
}

// Only a group that touches no other goes over water. Else it might land in one that has a separate
// part on its own island.
static uint32_t partner_for_small(Clustering *state, const Grid *grid, uint32_t index) {
    const ClusterInput *input = state->input;
    const Cluster *group = &state->groups[index];
    uint64_t target = input->members[group->head].target;
    if (leads_out(state, input->links, index)) {
        return best_partner(state, index, false, 2 * group->size < target ? target * 3 / 2 : 0);
    }
    uint32_t partner = input->ties.first ? partner_by_tie(state, index) : NONE;
    return partner == NONE && may_lie_apart(state, group) ? partner_overseas(state, grid, index)
                                                          : partner;
}

// With `only_remote`, those that have a tie to another wait.
static void absorb_of_size(Clustering *state, const Grid *grid, uint32_t size, bool only_remote) {
    const ClusterInput *input = state->input;
    for (uint32_t i = 0; i < input->count; i++) {
        const Cluster *group = &state->groups[i];
        const ClusterMember *head = &input->members[group->head];
        if (group->size != size || group->anchor != NONE || head->domain == NONE ||
            2 * size > head->target || size == head->domain_size ||
            (only_remote && leads_out(state, input->ties, i))) {
            continue;
        }
        uint32_t partner = partner_for_small(state, grid, i);
        if (partner != NONE) {
            merge(state, i, partner);
        }
    }
}

// The least size of a group that is larger than `size`, or NONE.
static uint32_t next_size(const Clustering *state, uint32_t size) {
    uint32_t next = NONE;
    for (uint32_t i = 0; i < state->input->count && next > size + 1; i++) {
        next = state->groups[i].size > size ? MIN(next, state->groups[i].size) : next;
    }
    return next;
}

// New groups under half the size go into others, the smallest first. So do islands of just half.
// A remote island chooses first, before its neighbors are taken by the mainland.
static void absorb_small(Clustering *state) {
    const ClusterInput *input = state->input;
    bool has_new_group = false;
    for (uint32_t i = 0; i < input->count; i++) {
        const Cluster *group = &state->groups[i];
        has_new_group |=
            group->size && group->anchor == NONE && input->members[group->head].domain != NONE;
    }
    if (!has_new_group) {
        return;
    }
    Grid grid = grid_of_canvas(state->arena, input->canvas, input->count);
    uint32_t largest_target = 0;
    for (uint32_t i = 0; i < input->count; i++) {
        grid_add(&grid, input->members[i].center, i);
        largest_target = MAX(largest_target, input->members[i].target);
    }
    for (uint32_t size = 1; size <= largest_target / 2; size = next_size(state, size)) {
        if (input->ties.first) {
            absorb_of_size(state, &grid, size, true);
        }
        absorb_of_size(state, &grid, size, false);
    }
}

uint32_t *cluster(Arena *arena, const ClusterInput *input) {
    uint32_t count = input->count;
    Clustering state = {
        .arena = arena,
        .input = input,
        .groups = NEW(arena, Cluster, count),
        .group_of = sets_create(arena, count),
        .next = sets_create(arena, count),
        .patch = NEW(arena, uint32_t, count),
        .seen = NEW(arena, uint32_t, count),
    };
    for (uint32_t i = 0; i < count; i++) {
        state.groups[i] = (Cluster){1, i, input->members[i].anchor == i ? i : NONE, 0};
    }
    agglomerate(&state, find_patches(&state, keep_groups(&state)));
    for (int pass = 0; pass < REFINING_PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            refine(&state, i);
        }
    }
    absorb_small(&state);
    uint32_t *leaders = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const Cluster *group = &state.groups[state.group_of[i]];
        leaders[i] = input->members[i].domain == NONE ? NONE
                     : group->anchor != NONE          ? group->anchor
                                                      : group->head;
    }
    return leaders;
}
