#define XXH_STATIC_LINKING_ONLY // for the size of its state
#include "output/packing/columns.h"

typedef struct {
    const char *name;
    const void *items;
    size_t count, item_size;
    bool required;
} PackSection;

// Copies numbers with their lowest byte first.
static void put_numbers(char *to, const void *items, size_t count, size_t item_size) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < count * item_size; i++) {
        to[i] = ((const char *)items)[i ^ (item_size - 1)];
    }
#else
    if (count) {
        memcpy(to, items, count * item_size);
    }
#endif
}

#define PUT_FIELD(to, value, Type, field) \
    put_numbers((to) + offsetof(Type, field), &(value).field, 1, sizeof(value).field)

static size_t padding_after(size_t size) {
    return (PACK_ALIGNMENT - size % PACK_ALIGNMENT) % PACK_ALIGNMENT;
}

static Slice section_bytes(Arena *arena, const PackSection *section) {
    size_t size = section->count * section->item_size;
    if (__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__) {
        return (Slice){section->items, size};
    }
    char *bytes = NEW_RAW(arena, char, size);
    put_numbers(bytes, section->items, section->count, section->item_size);
    return (Slice){bytes, size};
}

// What pack_checksum() gives for the parts together.
static uint64_t checksum_of(FileParts parts) {
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_64bits_reset(&state);
    for (uint32_t i = 0; i < parts.count; i++) {
        Slice part = slice_from(parts.items[i], i ? 0 : offsetof(PackHeader, format));
        XXH3_64bits_update(&state, part.bytes, part.size);
    }
    return XXH3_64bits_digest(&state);
}

static FileParts lay_out_sections(Arena *arena, uint32_t format, const PackSection *sections,
                                  uint32_t count) {
    static const char PADDING[PACK_ALIGNMENT] = {0};
    PackHeader header = {.format = format,
                         .section_count = count,
                         .size = sizeof(PackHeader) + count * sizeof(PackEntry)};
    char *head = NEW(arena, char, header.size);
    FileParts parts = {0};
    PUSH(arena, parts, (Slice){head, header.size});
    for (size_t i = 0; i < count; i++) {
        Slice bytes = section_bytes(arena, &sections[i]);
        PackEntry entry = {.offset = header.size, .size = bytes.size};
        char *at = head + sizeof header + i * sizeof entry;
        put_numbers(at, sections[i].name, strlen(sections[i].name), 1);
        PUT_FIELD(at, entry, PackEntry, offset);
        PUT_FIELD(at, entry, PackEntry, size);
        if (bytes.size) {
            PUSH(arena, parts, bytes);
            PUSH(arena, parts, (Slice){PADDING, padding_after(bytes.size)});
        }
        header.size += bytes.size + padding_after(bytes.size);
    }
    put_numbers(head, PACK_MAGIC, sizeof header.magic, 1);
    PUT_FIELD(head, header, PackHeader, format);
    PUT_FIELD(head, header, PackHeader, section_count);
    PUT_FIELD(head, header, PackHeader, size);
    header.checksum = checksum_of(parts);
    PUT_FIELD(head, header, PackHeader, checksum);
    return parts;
}

FileParts pack_file(Arena *arena, const PackColumns *columns) {
#define REQUIRED(name, Type) {#name, columns->name.items, columns->name.count, sizeof(Type), true},
#define OPTIONAL(name, Type) {#name, columns->name.items, columns->name.count, sizeof(Type), false},
    PackSection sections[] = {PACK_REQUIRED_SECTIONS(REQUIRED) PACK_OPTIONAL_SECTIONS(OPTIONAL)};
#undef OPTIONAL
#undef REQUIRED
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (sections[i].required || sections[i].count) {
            sections[count++] = sections[i];
        }
    }
    return lay_out_sections(arena, columns->draft.count ? PACK_DRAFT_FORMAT : PACK_FORMAT, sections,
                            count);
}
