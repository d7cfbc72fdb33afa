# Makes codemirror.js, an ES module, and codemirror.css from the system's CodeMirror 5, and lists the two in VARIABLE.
function(boardwright_codemirror variable)
    find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share /usr/local/share
        PATH_SUFFIXES javascript/codemirror NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "The folder of CodeMirror 5")
    # Its files name their authors, and only link to the terms, which are the same as ours.
    file(READ "${PROJECT_SOURCE_DIR}/LICENSE" terms)
    string(REGEX REPLACE "^.*(Permission is hereby)" "\\1" terms "${terms}")
    set(js "/*! CodeMirror, copyright (c) by Marijn Haverbeke and others. MIT licence:\n\n${terms}*/\n")
    set(css "${js}")
    foreach(part lib/codemirror.js mode/javascript/javascript.js addon/dialog/dialog.js addon/edit/closebrackets.js
            addon/edit/matchbrackets.js addon/hint/show-hint.js addon/search/searchcursor.js addon/search/search.js
            lib/codemirror.css addon/dialog/dialog.css addon/hint/show-hint.css)
        file(READ "${CODEMIRROR_DIR}/${part}" text)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CODEMIRROR_DIR}/${part}")
        string(REGEX MATCH "[a-z]+$" language "${part}")
        string(APPEND ${language} "${text}\n")
        if(part STREQUAL "lib/codemirror.js")
            string(APPEND js "export const CodeMirror = globalThis.CodeMirror;\n")
        endif()
    endforeach()
    set(stem "${PROJECT_BINARY_DIR}/generated/codemirror")
    foreach(language js css)
        file(CONFIGURE OUTPUT "${stem}.${language}" CONTENT "@${language}@" @ONLY)
    endforeach()
    set(${variable} "${stem}.js" "${stem}.css" PARENT_SCOPE)
endfunction()
