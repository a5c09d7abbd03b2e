#include "os/system.h"

#include <sys/random.h>

bool random_secret(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}
