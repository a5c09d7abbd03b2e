// EU4's positions.txt: a block for each province, with seven points.
#include "games/positions/marks.h"
#include "games/positions/positions.h"

#define POINT "$x.000 $y.000 "
#define ZEROS "0.000 0.000 0.000 0.000 0.000 0.000 0.000 "

// The points are the city, the unit, the name, the port, the trade route, the battle and the wind.
static const MarkRole PROVINCE = {
    .covers = SITES_ALL,
    .spots = {[2] = SPOT_MIDDLE, [3] = SPOT_OFFSHORE},
    .pattern = "$i={\n\tposition={\n\t\t" POINT POINT POINT POINT POINT POINT POINT "\n\t}\n"
               "\trotation={\n\t\t" ZEROS "\n\t}\n\theight={\n\t\t" ZEROS "\n\t}\n}\n",
};

static void read_provinces(MarkFile *file, Script script) {
    Diagnostics unread = {.arena = file->survey->job->arena};
    FOR_EACH (entry, script) {
        Script numbers = script_block(entry->children, "position");
        uint32_t count = MIN(numbers.count / 2, MAX_MARK_POINTS);
        Mark mark = marks_begin(file, 0, entry->span, count);
        mark.fields[MARK_LOCATION] = entry->name_span;
        mark.row = marks_row_at(file, entry->name_span);
        bool is_read = count && *entry->name;
        for (size_t i = 0; is_read && i < count; i++) {
            is_read = marks_read_point(file, &mark, numbers.items[2 * i].name_span,
                                       numbers.items[2 * i + 1].name_span);
        }
        if (is_read) {
            PUSH(file->scratch, file->marks, mark);
        } else {
            marks_tell_unread(file, &unread, entry->where, "12={ position={ x y x y ... } }");
        }
    }
    marks_tell_all_unread(file, &unread);
}

void eu4_write_positions(GameExport *job) {
    Survey survey = survey_with_past(job);
    const char *name = mod_stated_name(job->mod, &job->map_files, "positions", "positions.txt");
    MarkFile file = {&survey, arena_child(job->arena), marks_open(&survey, name, "", SITES_ALL),
                     &PROVINCE, .role_count = 1};
    Script script;
    if (file.file && marks_script(&file, &script)) {
        read_provinces(&file, script);
        marks_follow(&file);
        marks_write(&file);
    }
    arena_destroy(file.scratch);
    marks_finish(&survey);
}
