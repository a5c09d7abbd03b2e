// mapc build --watch.
#pragma once

#include "command.h"
#include "project/build/build.h"

// Calls `build` now, and again whenever one of its files is saved, until the process is stopped.
void watch_sources(Invocation *call, BuildOptions options,
                   void (*build)(Invocation *call, BuildOptions options));
