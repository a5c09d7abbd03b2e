// What the commands that compile a map have in common.
#pragma once

#include "command.h"
#include "project/build/build.h"

// From the operand MAP, and --out, --ledger, --threads and --dry-run.
BuildOptions build_options_of(const Invocation *call);
