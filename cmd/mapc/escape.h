// Users' names and paths stay text wherever we put them.
#pragma once

#include "base/diag.h"

// For one line of a terminal: control characters and bad bytes are spelled out.
void add_plain(Text *text, const char *string);

// One such line, and its line feed.
void add_plain_line(Text *text, const char *format, ...) PRINTF_LIKE(2);

// The verb and the path for each, but only one line for a folder with very many.
void add_paths(Text *text, const char *verb, Strings paths);

// "file:line:column: ", or as much of it as is known.
void add_where(Text *text, Where where);

// A path as a shell takes it, and as nothing but a path.
void add_argument(Text *out, const char *path);

// For Markdown, in a table's cell too.
void add_markdown(Text *text, const char *string);

// One cell of CSV, which a spreadsheet will not take for a formula.
void add_csv(Text *text, const char *string);

// A whole line: a workflow command that GitHub shows beside the file. `type` is "error",
// "warning" or "notice".
void add_annotation(Text *text, const char *type, Where where, const char *title,
                    const char *message);
