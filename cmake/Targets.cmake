# The library is built from parts, one object library for each folder or instruction set.

find_package(Threads REQUIRED)

function(imdft_set_language target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
    set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    if(IMDFT_WERROR)
        list(APPEND warnings -Werror)
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${warnings}>")
endfunction()

function(imdft_add_part name)
    add_library(${name} OBJECT ${ARGN})
    imdft_set_language(${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    set_property(GLOBAL APPEND PROPERTY IMDFT_OBJECTS $<TARGET_OBJECTS:${name}>)
endfunction()

# What a part compiles against and the library links to.
function(imdft_part_needs name)
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_property(GLOBAL APPEND PROPERTY IMDFT_DEPENDENCIES ${ARGN})
endfunction()

# `imdft` is the library. `imdft_internal` shows the tests every name.
function(imdft_add_libraries)
    get_property(objects GLOBAL PROPERTY IMDFT_OBJECTS)
    get_property(dependencies GLOBAL PROPERTY IMDFT_DEPENDENCIES)
    list(APPEND dependencies Threads::Threads m)

    add_library(imdft SHARED ${objects})
    target_include_directories(imdft PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(imdft PRIVATE ${dependencies})

    add_library(imdft_internal STATIC EXCLUDE_FROM_ALL ${objects})
    target_include_directories(imdft_internal PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(imdft_internal PUBLIC ${dependencies})
endfunction()
