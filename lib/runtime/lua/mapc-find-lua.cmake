# Makes the target mapc::lua of Lua 5.4, if that is found. The installed package uses this too.
find_path(MAPC_LUA_DIR lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4 lua DOC "The folder of Lua 5.4's lua.h")
find_library(MAPC_LUA_LIBRARY NAMES lua5.4 lua54 lua-5.4 lua DOC "Lua 5.4's library")
if(MAPC_LUA_DIR AND MAPC_LUA_LIBRARY AND NOT TARGET mapc::lua)
  file(STRINGS "${MAPC_LUA_DIR}/lua.h" mapc_lua_version REGEX "^#define[ \t]+LUA_VERSION_NUM[ \t]+504")
  if(mapc_lua_version)
    add_library(mapc::lua INTERFACE IMPORTED GLOBAL)
    set_target_properties(mapc::lua PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${MAPC_LUA_DIR}"
                          INTERFACE_LINK_LIBRARIES "${MAPC_LUA_LIBRARY};$<$<PLATFORM_ID:Linux>:m>")
  endif()
endif()
