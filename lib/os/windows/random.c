#include "win32.h"

#include "os/system.h"

#include <bcrypt.h>

bool random_secret(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
