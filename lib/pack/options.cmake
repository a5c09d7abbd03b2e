# How the loader's and the runtime's libraries are compiled. A game knows the target as mapc::NAME.
function(set_engine_options target name)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} C_STANDARD 11 POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()
