// The exports for spreadsheets and translators.
#include "output/data_values.h"
#include "output/names_pot.h"
#include "project/export/export.h"
#include "source/tables/csv.h"

static void add_text_cell(Text *text, const char *string) {
    text_add_char(text, ',');
    csv_add_cell(text, string ? string : "");
}

static void add_table_titles(Text *text, const Export *job, Level level) {
    const Atlas *atlas = &job->atlas;
    text_add(text, "key,id,name,kind");
    for (Level above = level + 1; above < LEVEL_COUNT && atlas->counts[above]; above++) {
        add_text_cell(text, LEVEL_NAMES[above]);
    }
    text_add(text, level == LEVEL_LOCATION ? ",color" : "");
    text_add(text, ",x,y,pixels");
    text_add(text, job->geography->terrain_names.count ? ",terrain" : "");
    text_add(text, job->geography->has_elevation ? ",elevation" : "");
    text_add(text, ",coastal");
    Strings titles = data_flat_names(job->arena, atlas->data[level]);
    FOR_VALUES (title, titles) {
        add_text_cell(text, title);
    }
    text_add_char(text, '\n');
}

static void add_data_cell(Text *text, const DataColumn *column, DataValue value) {
    if (!value.is_set || column->type == DATA_TEXT) {
        add_text_cell(text, value.text);
    } else {
        text_add_char(text, ',');
        data_add_literal(text, column, value.number);
    }
}

static void add_table_row(Text *text, const Export *job, Level level, uint32_t index) {
    const Atlas *atlas = &job->atlas;
    const AtlasPlace *place = &atlas->places[level][index];
    const PlaceFacts *facts = &job->geography->facts[level][index];
    Strings terrains = job->geography->terrain_names;
    text_addf(text, "%s,%u", place->key, place->id);
    add_text_cell(text, place->name);
    add_text_cell(text, KIND_NAMES[place->kind]);
    for (uint32_t above = level + 1, at = place->parent; at != NONE; above++) {
        add_text_cell(text, atlas->places[above][at].key);
        at = atlas->places[above][at].parent;
    }
    if (level == LEVEL_LOCATION) {
        text_addf(text, ",#%06x", place->color);
    }
    text_addf(text, ",%d,%d,%lld", place->center.x, place->center.y, (long long)place->pixels);
    if (terrains.count) {
        add_text_cell(text, facts->terrain == NONE ? NULL : terrains.items[facts->terrain]);
    }
    if (job->geography->has_elevation) {
        text_addf(text, ",%d", facts->elevation);
    }
    text_add(text, facts->coastal ? ",true" : ",false");
    FOR_EACH (column, atlas->data[level]) {
        add_data_cell(text, column, column->values[index]);
    }
    text_add_char(text, '\n');
}

void export_tables(Export *job) {
    for (Level level = 0; level < LEVEL_COUNT && job->atlas.counts[level]; level++) {
        Text text = csv_begin(job->arena);
        add_table_titles(&text, job, level);
        for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
            add_table_row(&text, job, level, i);
        }
        export_add(job, string_format(job->arena, "%ss.csv", LEVEL_NAMES[level]),
                   text_slice(&text));
    }
}

void export_names(Export *job) {
    Text text = csv_begin(job->arena);
    text_add(&text, "key,level,name\n");
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < job->atlas.counts[level]; i++) {
            const AtlasPlace *place = &job->atlas.places[level][i];
            if (place->name && *place->name) {
                text_addf(&text, "%s,%s", place->key, LEVEL_NAMES[level]);
                add_text_cell(&text, place->name);
                text_add_char(&text, '\n');
            }
        }
    }
    export_add(job, "names.csv", text_slice(&text));
    export_add(job, "names.pot", names_pot(job->arena, &job->atlas));
}
