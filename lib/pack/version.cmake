# The release's number. It stands here because this folder can be built without the rest.
set(MAPC_VERSION 0.1.0)
