#include "ledger/held.h"

bool held_equal(HeldParts a, HeldParts b) {
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++) {
        same = string_equal(a.items[i].source, b.items[i].source) &&
               slice_equal(a.items[i].outline, b.items[i].outline);
    }
    return same;
}

bool held_is_sound(HeldParts held, Outline whole) {
    bool sound = !held.count || whole.frame;
    for (uint32_t i = 0; sound && i < held.count; i++) {
        sound = outline_is_sound(held.items[i].outline, whole.frame->canvas);
    }
    return sound;
}

HeldParts held_convert(Arena *arena, HeldParts held, const Frame *from, const Frame *to) {
    VEC(HeldPart) parts = {0};
    FOR_EACH (part, held) {
        Slice outline = outline_convert(arena, (Outline){part->outline, from}, to).text;
        if (outline.size) {
            PUSH(arena, parts, (HeldPart){part->source, outline});
        }
    }
    return (HeldParts){parts.items, parts.count};
}
