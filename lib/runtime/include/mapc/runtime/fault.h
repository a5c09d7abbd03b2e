// How the runtime says what went wrong.
#ifndef MAPC_RUNTIME_FAULT_H
#define MAPC_RUNTIME_FAULT_H

#include <stdbool.h>

#ifdef __cplusplus
#define MAPC_BEGIN_DECLS extern "C" {
#define MAPC_END_DECLS }
#else
#define MAPC_BEGIN_DECLS
#define MAPC_END_DECLS
#endif

MAPC_BEGIN_DECLS

typedef enum MapcFaultKind {
    MAPC_FAULT_NONE,
    MAPC_FAULT_SYSTEM,  // memory, a write or the display failed
    MAPC_FAULT_INPUT,   // a file is missing, or of another kind
    MAPC_FAULT_DAMAGED, // cut short, or changed since it was written
    MAPC_FAULT_NEWER,   // written by a later runtime, or a later version of the game
    MAPC_FAULT_FOREIGN, // sound, but made for another game or map
} MapcFaultKind;

// Wherever a function takes one of these, it may be NULL.
typedef struct MapcFault {
    MapcFaultKind kind;
    char message[1024]; // the file, what is wrong and what to do, on one line
} MapcFault;

#if defined(__GNUC__) && !defined(_WIN32)
#define MAPC_PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define MAPC_PRINTF_LIKE(at)
#endif

// Control characters in the message become '?', so that it is safe to print. Returns false.
bool mapc_raise(MapcFault *fault, MapcFaultKind kind, const char *format, ...) MAPC_PRINTF_LIKE(3);

// Says that memory ran out. Returns false.
bool mapc_raise_memory(MapcFault *fault);

MAPC_END_DECLS

#endif
