#include "envelope.h"

#include "../pack/files.h"
#include "checksum.h"
#include "grow.h"
#include "system.h"

#include <string.h>

enum { MAGIC_SIZE = 8, SIZE_AT = 12, HEAD_SIZE = 20, CHECKSUM_SIZE = 8 };

void mapc__put_bytes(EnvelopeWriter *writer, const void *data, size_t size) {
    if (writer->failed || size == 0) {
        return;
    }
    uint8_t *room = grow_array(writer->bytes.data, &writer->capacity, writer->bytes.size + size, 1);
    if (!room) {
        writer->failed = true;
        return;
    }
    memcpy(room + writer->bytes.size, data, size);
    writer->bytes = (MapcBytes){room, writer->bytes.size + size};
}

void mapc__put_u32(EnvelopeWriter *writer, uint32_t number) {
    mapc__put_bytes(writer, &number, sizeof number);
}

void mapc__put_u64(EnvelopeWriter *writer, uint64_t number) {
    mapc__put_bytes(writer, &number, sizeof number);
}

void mapc__put_string(EnvelopeWriter *writer, const char *string) {
    mapc__put_bytes(writer, string, strlen(string) + 1);
}

EnvelopeWriter mapc__envelope_begin(FileType type) {
    EnvelopeWriter writer = {0};
    mapc__put_bytes(&writer, type.magic, MAGIC_SIZE);
    mapc__put_u32(&writer, type.format);
    mapc__put_u64(&writer, 0);
    return writer;
}

bool mapc__envelope_seal(EnvelopeWriter *writer, MapcBytes *bytes, MapcFault *fault) {
    if (!writer->failed) {
        uint64_t size = writer->bytes.size + CHECKSUM_SIZE;
        memcpy(writer->bytes.data + SIZE_AT, &size, sizeof size);
        mapc__put_u64(writer, XXH3_64bits(writer->bytes.data, writer->bytes.size));
    }
    if (writer->failed) {
        free(writer->bytes.data);
        *bytes = (MapcBytes){0};
        return mapc_raise_memory(fault);
    }
    *bytes = writer->bytes;
    return true;
}

bool mapc__envelope_may_replace(FileType type, const char *path, MapcFault *fault) {
    FILE *file = mapc__system_replaceable(path) ? mapc__open_stream(path, STREAM_READ) : NULL;
    if (!file) {
        return true; // if that is a fault, the write will say so
    }
    char magic[MAGIC_SIZE];
    size_t size = fread(magic, 1, sizeof magic, file);
    fclose(file);
    return memcmp(magic, type.magic, size) == 0 ||
           mapc_raise(fault, MAPC_FAULT_INPUT,
                      "%s: this is not a %s, so it is left as it is; choose another name", path,
                      type.noun);
}

static bool fail_damaged(EnvelopeReader *reader, const char *how) {
    reader->failed = true;
    return mapc_raise(reader->fault, MAPC_FAULT_DAMAGED, "%s: this %s is %s; use another copy",
                      reader->name, reader->type.noun, how);
}

bool mapc__reader_refuse(EnvelopeReader *reader) {
    return !reader->failed && fail_damaged(reader, "damaged: its parts do not fit together");
}

bool mapc__envelope_open(EnvelopeReader *reader, FileType type, MapcBytes bytes, const char *name,
                         MapcFault *fault) {
    *reader = (EnvelopeReader){.type = type, .name = name, .fault = fault};
    if (bytes.size &&
        memcmp(bytes.data, type.magic, bytes.size < MAGIC_SIZE ? bytes.size : MAGIC_SIZE) != 0) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "%s: this is not a %s; check the path", name,
                          type.noun);
    }
    if (bytes.size < HEAD_SIZE + CHECKSUM_SIZE) {
        return fail_damaged(reader, "cut short");
    }
    reader->at = bytes.data + MAGIC_SIZE;
    reader->end = bytes.data + bytes.size - CHECKSUM_SIZE;
    uint32_t format = mapc__get_u32(reader);
    if (format > type.format) {
        return mapc_raise(fault, MAPC_FAULT_NEWER,
                          "%s: this %s has format %u, and %u is the newest known; update the game",
                          name, type.noun, format, type.format);
    }
    reader->type.format = format;
    uint64_t size = mapc__get_u64(reader);
    if (size > bytes.size) {
        return fail_damaged(reader, "cut short");
    }
    uint64_t checksum;
    memcpy(&checksum, reader->end, sizeof checksum);
    if (format == 0 || size != bytes.size ||
        checksum != XXH3_64bits(bytes.data, bytes.size - CHECKSUM_SIZE)) {
        return fail_damaged(reader, "damaged: its checksum fails");
    }
    return true;
}

uint8_t *mapc__get_bytes(EnvelopeReader *reader, uint64_t count, size_t size) {
    if (reader->failed || count > (size_t)(reader->end - reader->at) / size) {
        mapc__reader_refuse(reader);
        return NULL;
    }
    uint8_t *bytes = reader->at;
    reader->at += count * size;
    return bytes;
}

static uint64_t get_number(EnvelopeReader *reader, size_t size) {
    uint64_t number = 0;
    const uint8_t *bytes = mapc__get_bytes(reader, 1, size);
    if (bytes) {
        memcpy(&number, bytes, size);
    }
    return number;
}

uint32_t mapc__get_u32(EnvelopeReader *reader) {
    return (uint32_t)get_number(reader, sizeof(uint32_t));
}

uint64_t mapc__get_u64(EnvelopeReader *reader) {
    return get_number(reader, sizeof(uint64_t));
}

const char *mapc__get_string(EnvelopeReader *reader) {
    const uint8_t *nul = memchr(reader->at, 0, (size_t)(reader->end - reader->at));
    const uint8_t *string =
        mapc__get_bytes(reader, nul ? (uint64_t)(nul - reader->at) + 1 : UINT64_MAX, 1);
    return string ? (const char *)string : "";
}

uint32_t mapc__get_count(EnvelopeReader *reader, size_t size) {
    uint32_t count = mapc__get_u32(reader);
    if (count > (size_t)(reader->end - reader->at) / size) {
        mapc__reader_refuse(reader);
        return 0;
    }
    return count;
}

bool mapc__reader_finish(EnvelopeReader *reader) {
    return reader->at == reader->end ? !reader->failed : mapc__reader_refuse(reader);
}
