// The files in web/, which embed.cmake compiles in. Each is followed by a NUL.
#pragma once

#include "base/text.h"

extern const Slice WEB_PAGE, WEB_STYLE, WEB_SCRIPT;

// The bytes of their SHA-256, for the content security policy.
extern const Slice WEB_STYLE_HASH, WEB_SCRIPT_HASH;
