find_package(ZLIB REQUIRED)

# Every build compiles the targets, so that they keep up with the code. Only run.sh links them.
add_library(fuzz_harness STATIC harness.c build_harness.c game_harness.c picture_harness.c)
target_compile_definitions(fuzz_harness PUBLIC
  _DEFAULT_SOURCE SAMPLE="${PROJECT_SOURCE_DIR}/testdata/formats/1")
target_link_libraries(fuzz_harness PUBLIC mapc_serve mapc_game ZLIB::ZLIB)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
if(NOT TARGET mapc_runtime_lua)
  list(FILTER sources EXCLUDE REGEX /lua_fuzz.c$)
endif()
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  if(MAPC_SANITIZE MATCHES fuzzer-no-link)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE fuzz_harness)
  add_dependencies(fuzzers ${name})
endforeach()
