# The library is built from parts, one object library for each folder or instruction set.

function(imdft_set_language target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
    set(c_warnings -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    set(cxx_warnings -Wall -Wextra -Wpedantic)
    set(cuda_warnings -Xcompiler=-Wall)
    if(IMDFT_WERROR)
        list(APPEND c_warnings -Werror)
        list(APPEND cxx_warnings -Werror)
        list(APPEND cuda_warnings -Xcompiler=-Werror --Werror=all-warnings)
    endif()
    target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:C>:${c_warnings}>"
        "$<$<COMPILE_LANGUAGE:CXX>:${cxx_warnings}>"
        "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_warnings}>")
endfunction()

function(imdft_add_part name)
    add_library(${name} OBJECT ${ARGN})
    imdft_set_language(${name})
    set_target_properties(${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    set_property(GLOBAL APPEND PROPERTY IMDFT_PARTS ${name})
endfunction()

# What a part compiles against and the library links to.
function(imdft_part_needs name)
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_property(GLOBAL APPEND PROPERTY IMDFT_DEPENDENCIES ${ARGN})
endfunction()
