// Makes the standard streams on Windows behave as elsewhere: UTF-8, and lines that end in LF.
#pragma once

typedef struct {
    unsigned code_page; // to give back, since the console outlives the program; or 0
} ConsoleSetting;

// From here on, what goes to standard error may wait for fflush().
ConsoleSetting console_prepare(void);
void console_restore(ConsoleSetting before);
