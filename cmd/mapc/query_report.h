// The answers of mapc query, for people or as JSON.
#pragma once

#include "base/text.h"

#include <mapc/pack.h>

void query_report_pack(Text *out, const MapcPack *pack, bool json);
void query_report_key(Text *out, const MapcPack *pack, MapcLevel level, const char *key, bool json);
void query_report_path(Text *out, const MapcPack *pack, MapcPath path, bool json);
