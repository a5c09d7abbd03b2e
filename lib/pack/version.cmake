# The release's number. It stands here because this folder can be built without the rest.
set(MAPC_VERSION 0.1.0)
# The number in the shared library's soname. It rises only if a program built before would break.
set(MAPC_PACK_SOVERSION 0)
