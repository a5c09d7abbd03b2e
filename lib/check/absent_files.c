#include "check/absent_files.h"

#include "base/glob.h"
#include "os/git.h"

AbsentIndex absent_index(Arena *arena) {
    return (AbsentIndex){arena, .searched = {.arena = arena}, .by_folder = {.arena = arena}};
}

static void add_absent(AbsentIndex *index, const char *folder, AbsentFile file) {
    uint32_t list = table_add(&index->by_folder, slice_of(folder), index->lists.count);
    if (list == index->lists.count) {
        PUSH(index->arena, index->lists, (AbsentFiles){0});
    }
    PUSH(index->arena, index->lists.items[list], file);
}

static Slice without_padding(Slice text) {
    while (text.size && strchr(" \t\"", text.bytes[0])) {
        text = slice_from(text, 1);
    }
    while (text.size && strchr(" \t\"", text.bytes[text.size - 1])) {
        text.size--;
    }
    return text;
}

// Git is not asked, since an archive of the repository has these empty folders too.
static void add_empty_submodules(AbsentIndex *index, const char *top) {
    Arena *arena = index->arena;
    Diagnostics ignored = {.arena = arena};
    const char *modules = path_join(arena, top, ".gitmodules");
    Slice text;
    if (!file_exists(modules) || !file_read(arena, modules, (Where){0}, &text, &ignored)) {
        return;
    }
    for (Slice line; slice_next_line(&text, &line);) {
        const char *equals = memchr(line.bytes, '=', line.size);
        size_t at = equals ? (size_t)(equals - line.bytes) : 0;
        if (!slice_is(without_padding((Slice){line.bytes, at}), "path")) {
            continue;
        }
        const char *path = slice_copy(arena, without_padding(slice_from(line, at + 1)));
        const char *folder = path_real(arena, path_join(arena, top, path));
        FolderEntries entries;
        if (folder && folder_list(arena, folder, &entries, &ignored) && !entries.count) {
            add_absent(index, folder, (AbsentFile){"", ABSENCE_SUBMODULE});
        }
    }
}

// For when git cannot be asked. It writes the setting to one of these files.
static bool looks_sparse(Arena *arena, const char *top) {
    static const char *const FILES[] = {".git/config", ".git/config.worktree"};
    Diagnostics ignored = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Slice text;
        if (file_read(arena, path_join(arena, top, FILES[i]), (Where){0}, &text, &ignored) &&
            strstr(text.bytes, "sparseCheckout = true")) {
            return true;
        }
    }
    return false;
}

// False if files may be left out that git does not tell of.
static bool add_sparse_files(AbsentIndex *index, const char *top) {
    Arena *arena = index->arena;
    Diagnostics ignored = {.arena = arena};
    Repository repository;
    Slice listing;
    if (!git_find_around(arena, top, &repository) || !string_equal(repository.top, top)) {
        return !looks_sparse(arena, top);
    }
    if (!string_equal(git_ask(arena, &repository,
                              GIT_WORDS("config", "--bool", "core.sparseCheckout"), &ignored),
                      "true")) {
        return true;
    }
    if (!git_read(arena, &repository, GIT_WORDS("ls-files", "-tz"), top, &listing, &ignored)) {
        return false;
    }
    for (const char *entry; git_next_entry(&listing, &entry);) {
        const char *path = slice_starts_with(slice_of(entry), "S ") && absent_may_be_text(entry)
                               ? path_join(arena, top, entry + 2)
                               : NULL;
        if (path && !file_exists(path)) {
            const char *folder = path_folder(arena, path);
            while (!file_exists(folder)) {
                folder = path_folder(arena, folder);
            }
            add_absent(index, folder, (AbsentFile){path_below(folder, path), ABSENCE_SPARSE});
        }
    }
    return true;
}

AbsentFiles absent_below(AbsentIndex *index, const char *folder) {
    Arena *arena = index->arena;
    for (const char *top = folder; table_claim(&index->searched, slice_of(top));
         top = path_folder(arena, top)) {
        add_empty_submodules(index, top);
        if (file_exists(path_join(arena, top, ".git"))) {
            if (!add_sparse_files(index, top)) {
                add_absent(index, folder, (AbsentFile){"", ABSENCE_UNTOLD});
            }
            break;
        }
    }
    uint32_t list = table_get(&index->by_folder, slice_of(folder));
    return list == NONE ? (AbsentFiles){0} : index->lists.items[list];
}

bool absent_may_be_text(const char *path) {
    static const char *const BINARY[] = {
        "*.{png,jpg,jpeg,gif,bmp,tga,dds,tif,tiff,webp,exr,hdr,ico,cur,ani,psd,xcf,kra,ktx,ktx2}",
        "*.{wav,ogg,mp3,flac,opus,bank,mp4,webm,avi,mov,bik,bk2,ttf,otf,woff,woff2,pdf}",
        "*.{mesh,anim,fbx,glb,blend,uasset,umap,bin,pack,pak,zip,gz,xz,7z,exe,dll,so,dylib,a,lib}"};
    for (size_t i = 0; i < COUNT_OF(BINARY); i++) {
        if (glob_match(BINARY[i], slice_of(path_name(path)))) {
            return false;
        }
    }
    return true;
}

void absent_report(AbsentFiles files, Diagnostics *diags) {
    static const struct {
        const char *cause, *remedy;
    } TEXTS[ABSENCE_COUNT] = {
        {"this submodule is empty", "run `git submodule update --init --recursive`"},
        {"the sparse checkout leaves this out", "run `git sparse-checkout add` with its folder"},
        {"git cannot list what the sparse checkout leaves out here", "see that `git status` works"},
        {"this link leads to nothing that can be read", "repair or remove the link"},
        {"this is only a Git LFS pointer", "run `git lfs pull`"}};
    for (Absence reason = 0; reason < ABSENCE_COUNT; reason++) {
        const char *first = NULL;
        uint32_t count = 0;
        FOR_EACH (file, files) {
            first = !first && file->reason == reason ? file->path : first;
            count += file->reason == reason;
        }
        if (count) {
            diag_gate(diags, DIAG_NOT_CHECKED, (Where){.file = first},
                      "%s, so it was not checked%s", TEXTS[reason].cause,
                      count > 1 ? string_format(diags->arena, "; nor %s %u more like it",
                                                count > 2 ? "were" : "was", count - 1)
                                : "");
            diag_hint(diags, "%s, or leave it out with an exclude rule", TEXTS[reason].remedy);
        }
    }
}
