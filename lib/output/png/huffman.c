// Prefix codes, as deflate defines them.
#include "output/png/deflate.h"

#include "base/sort.h"

// Builds Huffman's tree over `leaves` rising weights, which have room after them for the inner
// nodes. Those are made in rising order too, so the lightest node heads one of two queues.
static uint32_t *node_depths(Arena *arena, uint64_t *weights, uint32_t leaves) {
    uint32_t nodes = 2 * leaves - 1;
    uint32_t *parents = NEW(arena, uint32_t, nodes);
    uint32_t leaf = 0;
    uint32_t inner = leaves;
    for (uint32_t node = leaves; node < nodes; node++) {
        weights[node] = 0;
        for (int side = 0; side < 2; side++) {
            bool take_leaf = leaf < leaves && (inner == node || weights[leaf] <= weights[inner]);
            uint32_t child = take_leaf ? leaf++ : inner++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    uint32_t *depths = NEW(arena, uint32_t, nodes);
    for (uint32_t node = nodes - 1; node-- > 0;) {
        depths[node] = depths[parents[node]] + 1;
    }
    return depths;
}

static void choose_lengths(Arena *arena, HuffmanCode *codes, const uint32_t *uses, uint32_t symbols,
                           uint32_t longest) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, symbols);
    uint32_t used = 0;
    for (uint32_t i = 0; i < symbols; i++) {
        keys[i] = uses[i];
        used += uses[i] > 0;
    }
    used = MAX(used, 2); // a code of one symbol would not be complete
    const uint32_t *rarest = sort_by_key(arena, keys, symbols) + (symbols - used);
    uint64_t *weights = NEW_RAW(arena, uint64_t, 2 * used);
    // Treating the rare symbols as ever less rare flattens the tree until it fits.
    for (uint64_t least = 1, deepest = UINT64_MAX; deepest > longest; least *= 2) {
        for (uint32_t i = 0; i < used; i++) {
            weights[i] = MAX(uses[rarest[i]], least);
        }
        const uint32_t *depths = node_depths(arena, weights, used);
        deepest = 0;
        for (uint32_t i = 0; i < used; i++) {
            codes[rarest[i]].length = (uint8_t)depths[i];
            deepest = MAX(deepest, depths[i]);
        }
    }
}

static uint16_t reverse_bits(uint32_t bits, uint32_t count) {
    uint32_t reversed = 0;
    for (uint32_t i = 0; i < count; i++) {
        reversed = reversed << 1 | (bits >> i & 1);
    }
    return (uint16_t)reversed;
}

HuffmanCode *huffman_codes(Arena *arena, const uint32_t *uses, uint32_t symbols, uint32_t longest) {
    HuffmanCode *codes = NEW(arena, HuffmanCode, symbols);
    choose_lengths(arena, codes, uses, symbols, longest);
    uint32_t next = 0;
    for (uint32_t length = 1; length <= longest; length++, next *= 2) {
        for (uint32_t i = 0; i < symbols; i++) {
            if (codes[i].length == length) {
                codes[i].bits = reverse_bits(next++, length);
            }
        }
    }
    return codes;
}
