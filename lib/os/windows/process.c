#include "win32.h"

#include "os/system.h"

#include <shellapi.h>
#include <wchar.h>

enum { CHILD_IN, CHILD_OUT, CHILD_ERR, CHILD_STREAM_COUNT };
enum { PIPE_SIZE = 1 << 16 };

// A handle that is not open is NULL.
typedef struct {
    HANDLE process;
    HANDLE ours[CHILD_STREAM_COUNT], theirs[CHILD_STREAM_COUNT]; // the ends of the pipes
    NativeThread listener;
    char err[PIPE_SIZE + 1]; // its start, which says what went wrong
    size_t err_size;
    DWORD status;
} RunningChild;

static void close_handle(HANDLE *handle) {
    if (*handle) {
        CloseHandle(*handle);
        *handle = NULL;
    }
}

static void close_their_ends(RunningChild *child) {
    for (int stream = 0; stream < CHILD_STREAM_COUNT; stream++) {
        close_handle(&child->theirs[stream]);
    }
}

// With its pipe closed, a child that is still writing ends too.
static void reap_child(void *resource) {
    RunningChild *child = resource;
    close_their_ends(child);
    close_handle(&child->ours[CHILD_IN]);
    close_handle(&child->ours[CHILD_OUT]);
    if (child->listener.handle) {
        native_join_thread(&child->listener);
    }
    close_handle(&child->ours[CHILD_ERR]);
    if (child->process) {
        WaitForSingleObject(child->process, INFINITE);
        GetExitCodeProcess(child->process, &child->status);
    }
    close_handle(&child->process);
}

// The program splits this again. Backslashes count as escapes only before a quote.
static wchar_t *command_line(Arena *arena, const char *const *words) {
    Text line = {.arena = arena};
    for (; *words; words++) {
        text_add(&line, line.size ? " \"" : "\"");
        for (const char *at = *words; *at; at++) {
            char after_backslashes = at[strspn(at, "\\")];
            text_add(&line, after_backslashes == '"' || !after_backslashes ? "\\" : "");
            text_add_char(&line, *at);
        }
        text_add_char(&line, '"');
    }
    return win32_widen(arena, text_slice(&line).bytes);
}

static void free_environment(void *resource) {
    FreeEnvironmentStringsW(resource);
}

static bool is_among(Arena *arena, const wchar_t *variable, const char *const *names) {
    int size = (int)wcscspn(variable, L"=");
    while (names && *names &&
           CompareStringOrdinal(variable, size, win32_widen(arena, *names), -1, TRUE) !=
               CSTR_EQUAL) {
        names++;
    }
    return names && *names;
}

// Each variable ends with a NUL, and so does the whole.
static char *environment_without(Arena *arena, const char *const *unset) {
    wchar_t *all = GetEnvironmentStringsW();
    if (!all) {
        arena_fail(arena);
    }
    arena_defer(arena, free_environment, all);
    Text kept = {.arena = arena};
    for (const wchar_t *variable = all; *variable; variable += wcslen(variable) + 1) {
        if (!is_among(arena, variable, unset)) {
            text_add_slice(&kept,
                           (Slice){(const char *)variable, (wcslen(variable) + 1) * sizeof *all});
        }
    }
    text_add_slice(&kept, (Slice){"\0\0\0", 2 * sizeof *all});
    return kept.bytes;
}

// Only in the PATH's absolute folders. Windows would look in the working folder too, where a mod's
// files lie.
static const wchar_t *find_program(Arena *arena, const char *name) {
    Win32Path folders = {{0}};
    GetEnvironmentVariableW(L"PATH", folders.text, MAX_WIDE_PATH);
    for (const char *rest = win32_narrow(arena, folders.text); *rest; rest += *rest == ';') {
        rest += *rest == '"';
        Slice entry = {rest, strcspn(rest, ";\"")};
        rest += entry.size;
        const char *folder = path_with_slashes(arena, slice_copy(arena, entry));
        const char *program = string_format(arena, "%s.exe", path_join(arena, folder, name));
        if (path_is_absolute(folder) && native_regular_size(program) > 0) {
            return win32_widen(arena, program);
        }
    }
    errno = ENOENT;
    return NULL;
}

static bool open_pipes(RunningChild *child) {
    for (int stream = 0; stream < CHILD_STREAM_COUNT; stream++) {
        HANDLE *ends[] = {&child->ours[stream], &child->theirs[stream]};
        if (!CreatePipe(ends[stream == CHILD_IN], ends[stream != CHILD_IN], NULL, PIPE_SIZE) ||
            !SetHandleInformation(child->theirs[stream], HANDLE_FLAG_INHERIT,
                                  HANDLE_FLAG_INHERIT)) {
            return win32_fail();
        }
    }
    close_handle(&child->ours[CHILD_IN]);
    return true;
}

// The child inherits its three pipes, and not those of a child that another thread is starting.
static bool spawn(Arena *arena, RunningChild *child, const char *const *words,
                  const char *const *unset) {
    const wchar_t *program = find_program(arena, words[0]);
    if (!program || !open_pipes(child)) {
        return false;
    }
    wchar_t *line = command_line(arena, words);
    char *environment = environment_without(arena, unset);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = child->theirs[CHILD_IN],
                             .hStdOutput = child->theirs[CHILD_OUT],
                             .hStdError = child->theirs[CHILD_ERR]},
                            arena_alloc(arena, size, 1)};
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) {
        return win32_fail();
    }
    PROCESS_INFORMATION started = {0};
    bool runs =
        (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   (void *)child->theirs, sizeof child->theirs, NULL, NULL) &&
         CreateProcessW(program, line, NULL, NULL, TRUE,
                        EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT, environment,
                        NULL, &start.StartupInfo, &started)) ||
        win32_fail();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    close_handle(&started.hThread);
    close_their_ends(child);
    child->process = started.hProcess;
    return runs;
}

static void collect_err(void *context) {
    RunningChild *child = context;
    char bytes[PIPE_SIZE];
    for (int64_t got;
         (got = native_read(HandleToLong(child->ours[CHILD_ERR]), -1, bytes, sizeof bytes)) > 0;) {
        size_t kept = MIN((size_t)got, PIPE_SIZE - child->err_size);
        memcpy(child->err + child->err_size, bytes, kept);
        child->err_size += kept;
    }
}

// A child stalls on either pipe once it is full, and Windows cannot wait for two.
static bool collect_output(RunningChild *child, Text *out) {
    child->listener = (NativeThread){.run = collect_err, .context = child};
    if (!native_start_thread(&child->listener)) {
        return false;
    }
    char bytes[PIPE_SIZE];
    int64_t got = 0;
    while ((got = native_read(HandleToLong(child->ours[CHILD_OUT]), -1, bytes, sizeof bytes)) > 0) {
        text_add_slice(out, (Slice){bytes, (size_t)got});
    }
    return got == 0;
}

int native_run(Arena *arena, const char *const *words, const char *const *unset,
               ProcessResult *result) {
    Arena *scope = arena_child(arena);
    RunningChild *child = NEW(scope, RunningChild, 1);
    Arena *running = arena_child(scope);
    arena_defer(running, reap_child, child);
    Text out = {.arena = arena};
    int error = spawn(running, child, words, unset) && collect_output(child, &out) ? 0 : errno;
    arena_destroy(running);
    *result = (ProcessResult){(int)child->status, text_slice(&out),
                              slices_join(arena, &(Slice){child->err, child->err_size}, 1)};
    arena_destroy(scope);
    return error;
}

void browser_open(const char *address) {
    wchar_t wide[2048];
    if (MultiByteToWideChar(CP_UTF8, 0, address, -1, wide, ARRAYSIZE(wide))) {
        ShellExecuteW(NULL, L"open", wide, NULL, NULL, SW_SHOWNORMAL);
    }
}
