#pragma once

// A hash of the sources, which tells apart two programs of one version. program_id.cmake writes it.
extern const char PROGRAM_ID[];
