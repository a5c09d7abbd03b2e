// The one symbol that the library exports, which mapc.gdextension names.
#include <stdlib.h>

#include "register.h"

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    GDExtensionBool
    mapc_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                    GDExtensionInitialization *setup);

static void initialize(void *pack_class, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        pack_class_register(pack_class);
    }
}

// Godot goes down through all the levels, so the core's is the last call.
static void deinitialize(void *pack_class, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        pack_class_unregister(pack_class);
    } else if (level == GDEXTENSION_INITIALIZATION_CORE) {
        free(pack_class);
    }
}

GDExtensionBool mapc_godot_init(GDExtensionInterfaceGetProcAddress find,
                                GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *setup) {
    PackClass *pack_class = calloc(1, sizeof *pack_class);
    if (!pack_class || !engine_find_functions(&pack_class->engine, find)) {
        free(pack_class);
        return false;
    }
    pack_class->engine.library = library;
    *setup = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, pack_class, initialize,
                                         deinitialize};
    return true;
}
