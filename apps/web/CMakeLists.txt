file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
if(EMSCRIPTEN)
  add_executable(dlx_web ${sources})
  set_target_properties(dlx_web PROPERTIES OUTPUT_NAME engine)
  # A higher level would run a Binaryen that conda-forge's Emscripten is too new for.
  target_link_options(dlx_web PRIVATE -O1 -Wno-version-check --no-entry -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
                      -sEXPORTED_FUNCTIONS=_dlx_ask,_malloc,_free
                      -sEXPORTED_RUNTIME_METHODS=addFunction,stringToNewUTF8,UTF8ToString
                      -sALLOW_TABLE_GROWTH -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_HEAP=8MB -sFILESYSTEM=0
                      -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0)
else()
  add_library(dlx_web OBJECT EXCLUDE_FROM_ALL ${sources})  # So that the linter knows how to compile it.
endif()
dlx_configure(dlx_web)
target_link_libraries(dlx_web PRIVATE dlx::dlx dlx::sudoku dlx::tiling)
