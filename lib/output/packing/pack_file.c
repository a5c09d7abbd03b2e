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

static size_t padded_size(const PackSection *section) {
    size_t size = section->count * section->item_size;
    return (size + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT;
}

static Slice lay_out_sections(Arena *arena, uint32_t format, const PackSection *sections,
                              uint32_t count) {
    size_t offset = sizeof(PackHeader) + count * sizeof(PackEntry);
    PackHeader header = {.format = format, .section_count = count, .size = offset};
    for (size_t i = 0; i < count; i++) {
        header.size += padded_size(&sections[i]);
    }
    char *bytes = NEW(arena, char, header.size);
    for (size_t i = 0; i < count; i++) {
        const PackSection *section = &sections[i];
        PackEntry entry = {.offset = offset, .size = section->count * section->item_size};
        char *at = bytes + sizeof header + i * sizeof entry;
        put_numbers(at, section->name, strlen(section->name), 1);
        PUT_FIELD(at, entry, PackEntry, offset);
        PUT_FIELD(at, entry, PackEntry, size);
        put_numbers(bytes + offset, section->items, section->count, section->item_size);
        offset += padded_size(section);
    }
    put_numbers(bytes, PACK_MAGIC, sizeof header.magic, 1);
    PUT_FIELD(bytes, header, PackHeader, format);
    PUT_FIELD(bytes, header, PackHeader, section_count);
    PUT_FIELD(bytes, header, PackHeader, size);
    header.checksum = pack_checksum(bytes, header.size);
    PUT_FIELD(bytes, header, PackHeader, checksum);
    return (Slice){bytes, header.size};
}

Slice pack_file(Arena *arena, const PackColumns *columns) {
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
