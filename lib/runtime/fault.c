#include "mapc/runtime/fault.h"

#include <stdarg.h>
#include <stdio.h>

bool mapc_raise(MapcFault *fault, MapcFaultKind kind, const char *format, ...) {
    if (!fault) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    fault->kind = kind;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track after the first file
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    for (unsigned char *at = (unsigned char *)fault->message; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) { // terminals obey C1 codes too
            at[0] = at[1] = '?';
        } else if (*at < ' ' || *at == 0x7f) {
            *at = '?';
        }
    }
    return false;
}

bool mapc_raise_memory(MapcFault *fault) {
    return mapc_raise(fault, MAPC_FAULT_SYSTEM, "out of memory");
}
