# Writes program_id.c from the files that LIST names. Their contents count, and not where they lie.
file(STRINGS ${LIST} paths ENCODING UTF-8)
foreach(path IN LISTS paths)
  file(SHA256 "${path}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id "${hashes}")
file(WRITE program_id.c "const char PROGRAM_ID[] = \"${id}\";\n")
