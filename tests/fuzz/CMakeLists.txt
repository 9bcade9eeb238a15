# libFuzzer targets for the parsers that are ours. run.sh builds and runs them.
option(IMDFT_FUZZ "Build the libFuzzer targets, which need clang" OFF)

foreach(name npy text pnm exif kernel_spec)
    set(sources fuzz_${name}.c)
    if(name STREQUAL "kernel_spec")
        list(APPEND sources ${PROJECT_SOURCE_DIR}/src/cli/kernel_spec.c)
    endif()
    # Without the option they are still compiled, so that they keep up with the parsers.
    if(IMDFT_FUZZ)
        add_executable(fuzz_${name} ${sources})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(fuzz_${name} PRIVATE imdft_internal)
    else()
        add_library(fuzz_${name} OBJECT ${sources})
        target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    endif()
    imdft_set_language(fuzz_${name})
endforeach()
