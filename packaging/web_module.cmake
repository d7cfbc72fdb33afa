# The WebAssembly module of `publish`, if scripts/build-module has made it. The program looks for it from its own
# folder, so the place does not follow CMAKE_INSTALL_DATADIR.
set(BOARDWRIGHT_MODULE_FOLDER "${PROJECT_SOURCE_DIR}/build/web" CACHE PATH "Where the WebAssembly module is")
install(FILES "${BOARDWRIGHT_MODULE_FOLDER}/engine-${PROJECT_VERSION}.js"
              "${BOARDWRIGHT_MODULE_FOLDER}/engine-${PROJECT_VERSION}.wasm.gz"
        DESTINATION share/boardwright/web OPTIONAL)
