#include "errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool mapc__fail(MapcError *error, MapcStatus status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error->status = status;
    }
    return false;
}

void mapc__clear_error(MapcError *error) {
    if (error) {
        error->status = MAPC_OK;
        error->message[0] = '\0';
    }
}

static void *allocate_by_malloc(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void release_by_free(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

MapcAllocator mapc__choose_allocator(const MapcAllocator *allocator) {
    return allocator ? *allocator : (MapcAllocator){allocate_by_malloc, release_by_free, NULL};
}

void *mapc__allocate(const MapcAllocator *allocator, size_t count, size_t size, MapcError *error) {
    void *memory =
        count <= SIZE_MAX / size ? allocator->allocate(allocator->context, count * size) : NULL;
    if (!memory) {
        mapc__fail(error, MAPC_ERROR_MEMORY, "there is no memory for %llu more bytes",
                   (unsigned long long)count * size);
    }
    return memory;
}

void mapc__release(const MapcAllocator *allocator, void *memory, size_t count, size_t size) {
    if (memory) {
        allocator->release(allocator->context, memory, count * size);
    }
}
