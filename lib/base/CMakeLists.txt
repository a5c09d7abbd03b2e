find_path(MAPC_UNISTRING_DIR uninorm.h DOC "The folder that holds libunistring's headers")
find_library(MAPC_UNISTRING_LIBRARY unistring)
if(NOT MAPC_UNISTRING_DIR OR NOT MAPC_UNISTRING_LIBRARY)
  message(FATAL_ERROR "The compiler needs libunistring. Install libunistring-dev, or set "
                      "MAPC_UNISTRING_DIR and MAPC_UNISTRING_LIBRARY.")
endif()

add_folder(base)
target_link_libraries(mapc_base PUBLIC ${MAPC_UNISTRING_LIBRARY} m)
target_include_directories(mapc_base PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(mapc_base SYSTEM PUBLIC ${MAPC_XXHASH_DIR} ${MAPC_UNISTRING_DIR})
target_compile_definitions(mapc_base PRIVATE _DEFAULT_SOURCE)
