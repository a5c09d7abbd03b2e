if(TARGET mapc)
  add_script_test(watch)
endif()
