// Reporting failures, and allocating in a way that reports its own.
#pragma once

#include "mapc/pack.h"

// Always returns false.
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
bool mapc__fail(MapcError *error, MapcStatus status, const char *format, ...);

void mapc__clear_error(MapcError *error);

// The caller's, or malloc's for NULL.
MapcAllocator mapc__choose_allocator(const MapcAllocator *allocator);

// Room for `count` items, which is not zero. NULL on failure.
void *mapc__allocate(const MapcAllocator *allocator, size_t count, size_t size, MapcError *error);

// Takes NULL too.
void mapc__release(const MapcAllocator *allocator, void *memory, size_t count, size_t size);
