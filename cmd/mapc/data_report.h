// What mapc data prints. Lines are those of the tables as they were found.
#pragma once

#include "project/data/data_job.h"

void add_data_text(Text *out, const DataResult *result);
void add_data_json(Text *out, const DataResult *result);
