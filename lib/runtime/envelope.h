// What saves and replays share: a magic word, a format, a size and a checksum around
// little-endian fields. The first failure sticks, so callers check once.
#pragma once

#include "mapc/runtime/file.h"

typedef struct {
    const char *magic; // 8 bytes
    const char *noun;
    uint32_t format;
} FileType;

typedef struct {
    MapcBytes bytes;
    size_t capacity;
    bool failed;
} EnvelopeWriter;

EnvelopeWriter mapc__envelope_begin(FileType type);
void mapc__put_bytes(EnvelopeWriter *writer, const void *data, size_t size);
void mapc__put_u32(EnvelopeWriter *writer, uint32_t number);
void mapc__put_u64(EnvelopeWriter *writer, uint64_t number);
void mapc__put_string(EnvelopeWriter *writer, const char *string);

// Hands over the bytes, or frees them on failure.
bool mapc__envelope_seal(EnvelopeWriter *writer, MapcBytes *bytes, MapcFault *fault);

// False if `path` holds a file of another type, which a slip of the hand must not destroy.
bool mapc__envelope_may_replace(FileType type, const char *path, MapcFault *fault);

typedef struct {
    uint8_t *at, *end;
    bool failed;
    FileType type; // with the file's own format
    const char *name;
    MapcFault *fault;
} EnvelopeReader;

// Checks the envelope, and stands the reader at the first field.
bool mapc__envelope_open(EnvelopeReader *reader, FileType type, MapcBytes bytes, const char *name,
                         MapcFault *fault);

// After a failure these give NULL, 0 and "".
uint8_t *mapc__get_bytes(EnvelopeReader *reader, uint64_t count, size_t size);
uint32_t mapc__get_u32(EnvelopeReader *reader);
uint64_t mapc__get_u64(EnvelopeReader *reader);
const char *mapc__get_string(EnvelopeReader *reader);

// A count of things that each take at least `size` of the bytes that are left.
uint32_t mapc__get_count(EnvelopeReader *reader, size_t size);

// Fails the reader, as the fields contradict each other. Returns false.
bool mapc__reader_refuse(EnvelopeReader *reader);

// Whether all went well and nothing is left over.
bool mapc__reader_finish(EnvelopeReader *reader);
