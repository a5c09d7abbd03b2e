find_package(ZLIB REQUIRED)

add_library(mapc_output STATIC
  deflate.c hierarchy_json.c huffman.c locations_png.c png_writer.c
  preview_lines.c preview_palette.c preview_png.c)
target_link_libraries(mapc_output PUBLIC mapc_ledger PRIVATE ZLIB::ZLIB)
