// A small engine for games on a compiled map. Each part can be used without those listed after it.
#ifndef MAPC_RUNTIME_H
#define MAPC_RUNTIME_H

#include "mapc/runtime/fault.h"
#include "mapc/runtime/file.h"
#include "mapc/runtime/workers.h"

#include "mapc/runtime/loop.h"
#include "mapc/runtime/platform.h"
#include "mapc/runtime/scene.h"

#include "mapc/runtime/tiles.h"

#include "mapc/runtime/state.h"

#include "mapc/runtime/save.h"
#include "mapc/runtime/sim.h"

#include "mapc/runtime/replay.h"
#include "mapc/runtime/script.h"

#endif
