# cmake -DPROGRAM=FILE -DPAGE=FILE -P help_to_man.cmake: makes a man page of mapc-play's --help.
function(ask flag answer)
  execute_process(COMMAND ${PROGRAM} ${flag} OUTPUT_VARIABLE text RESULT_VARIABLE status
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${PROGRAM} ${flag} failed: ${status}")
  endif()
  string(REPLACE "-" "\\-" text "${text}")
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

ask(--version version)
ask(--help help)
string(REGEX REPLACE "^usage: ([^\n]*)\n\n" ".SH SYNOPSIS\n\\1\n.SH DESCRIPTION\n" help "${help}")
string(REPLACE "\n\n  " "\n.SH OPTIONS\n  " help "${help}")
string(REGEX REPLACE "\n  ([^ ]+( [A-Z]+)?)  +" "\n.TP\n.B \\1\n" help "${help}")
string(REGEX REPLACE "\n +" "\n" help "${help}")
string(REPLACE "\n\nexample: " "\n.SH EXAMPLE\n" help "${help}")
file(WRITE ${PAGE} ".TH MAPC\\-PLAY 1 \"\" \"${version}\" \"User Commands\"\n.nh\n.ad l\n"
     ".SH NAME\nmapc\\-play \\- the sample game of mapc\n${help}\n.SH SEE ALSO\n.BR mapc (1)\n")
