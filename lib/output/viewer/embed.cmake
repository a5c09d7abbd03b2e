# Writes the files in WEB to OUTPUT as C, for parts.h. The script's modules are joined into one, each
# after those that it imports, so their top-level names must all differ. The style sheets are joined
# in the order of their names.
cmake_minimum_required(VERSION 3.16)

set(IMPORT "import {[^}]*} from '([./a-z_]+\\.js)'")

# A browser hashes the text with its line ends made LF.
function(read_text path result)
  file(READ "${path}" text)
  string(REPLACE "\r" "" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(add_module path)
  get_property(is_added GLOBAL PROPERTY "added_${path}")
  if(is_added)
    return()
  endif()
  set_property(GLOBAL PROPERTY "added_${path}" TRUE)
  read_text("${path}" text)
  string(REGEX MATCHALL "${IMPORT}" imports "${text}")
  foreach(import IN LISTS imports)
    string(REGEX REPLACE "${IMPORT}" "\\1" imported "${import}")
    get_filename_component(imported "${path}/../${imported}" ABSOLUTE)
    add_module("${imported}")
  endforeach()
  string(REGEX REPLACE "${IMPORT};\n" "" text "${text}")
  set_property(GLOBAL APPEND_STRING PROPERTY script "${text}\n")
endfunction()

function(add_bytes name hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND c "static const unsigned char ${name}_BYTES[] = {${bytes}0};\n"
    "const Slice WEB_${name} = {(const char *)${name}_BYTES, sizeof ${name}_BYTES - 1};\n")
  set(c "${c}" PARENT_SCOPE)
endfunction()

function(add_text name text)
  file(WRITE "${OUTPUT}.part" "${text}")
  file(READ "${OUTPUT}.part" hex HEX)
  file(REMOVE "${OUTPUT}.part")
  # On Windows, file(WRITE) puts a CR before each LF.
  string(REGEX REPLACE "(..)" "\\1 " hex "${hex}")
  string(REGEX REPLACE "0d | " "" hex "${hex}")
  add_bytes(${name} ${hex})
  set(c "${c}" PARENT_SCOPE)
endfunction()

read_text("${WEB}/page.html" page)
file(GLOB sheets "${WEB}/style/*.css")
foreach(sheet IN LISTS sheets)
  read_text("${sheet}" text)
  string(APPEND style "${text}\n")
endforeach()
add_module("${WEB}/script/main.js")
get_property(script GLOBAL PROPERTY script)
string(SHA256 style_hash "${style}")
string(SHA256 script_hash "${script}")

set(c "#include \"output/viewer/parts.h\"\n")
add_text(PAGE "${page}")
add_text(STYLE "${style}")
add_text(SCRIPT "${script}")
add_bytes(STYLE_HASH ${style_hash})
add_bytes(SCRIPT_HASH ${script_hash})
file(WRITE "${OUTPUT}" "${c}")
