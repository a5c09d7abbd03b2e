// Holds what `mapc diff` prints against the hierarchy files, which it reads apart from mapc's code.
#pragma once

// `mapc diff OLD NEW` passes, and lists exactly the keys that came, went, moved or changed parents
// between the two hierarchies. All four are names in the scratch folder.
void expect_diff_agrees(const char *old, const char *new, const char *old_hierarchy,
                        const char *new_hierarchy);
