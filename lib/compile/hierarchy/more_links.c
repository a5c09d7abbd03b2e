#include "compile/hierarchy/more_links.h"

#include "base/sort.h"
#include "model/adjacency.h"

Adjacency links_add(Arena *arena, Adjacency links, uint32_t count, MoreLinks more) {
    MoreLinks all = {0};
    for (uint32_t i = 0; i < count; i++) {
        FOR_LINKS (link, links, i) {
            PUSH(arena, all, (MoreLink){i, link->to, link->sides});
        }
    }
    FOR_VALUES (link, more) {
        PUSH(arena, all, link);
        PUSH(arena, all, (MoreLink){link.to, link.from, link.sides});
    }
    uint64_t *ends = NEW_RAW(arena, uint64_t, all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        ends[i] = (uint64_t)all.items[i].from << 32 | all.items[i].to;
    }
    const uint32_t *order = sort_by_key(arena, ends, all.count);
    Adjacency joined = {NEW(arena, uint32_t, count + 1), NEW_RAW(arena, Link, all.count)};
    uint32_t total = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const MoreLink *link = &all.items[order[i]];
        if (!i || ends[order[i]] != ends[order[i - 1]]) {
            joined.links[total++] = (Link){link->to, link->sides};
            joined.first[link->from + 1]++;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        joined.first[i + 1] += joined.first[i];
    }
    return joined;
}
