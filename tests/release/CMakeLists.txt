set(names help completion color links architecture tutorial recipes modding ci europe)
# A sanitized library calls the sanitizer, and does not link into an ordinary program.
if(MAPC_PACK_INSTALL AND NOT MAPC_SANITIZE)
  list(APPEND names libraries engine_pages portability system_calls game contributing)
endif()
foreach(name ${names})
  add_script_test(release_${name} FILE ${name}_test.py)
endforeach()
