# Each sample is also a test: it exits with 0 if it worked, and with 77 if it needs a GPU and has none.

function(add_sample source)
    cmake_parse_arguments(sample "" "" "LINK;ARGS" ${ARGN})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    imdft_set_language(${name})
    target_link_libraries(${name} PRIVATE imdft::imdft m ${sample_LINK})
    add_test(NAME sample_${name} COMMAND ${name} ${sample_ARGS})
    set_tests_properties(sample_${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

function(skip_sample name reason)
    message(STATUS "The sample ${name} is not built: ${reason}")
    add_test(NAME sample_${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(sample_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
endfunction()

add_sample(spectra_by_hand.c)
add_sample(remove_stripes.c)
add_sample(deblur.c)

add_sample(first_convolution.c ARGS striped.png first_convolution.png)
set_tests_properties(sample_remove_stripes PROPERTIES FIXTURES_SETUP striped_picture)
set_tests_properties(sample_first_convolution PROPERTIES FIXTURES_REQUIRED striped_picture)

foreach(name video_pipeline own_device_memory)
    if(IMDFT_HAS_CUDA)
        add_sample(${name}.c LINK CUDA::cudart_static)
    else()
        skip_sample(${name} "it needs a build with CUDA")
    endif()
endforeach()

# OpenCV's CMake package comes only with all of its modules, and the core is enough here.
find_path(IMDFT_OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 opencv5)
find_library(IMDFT_OPENCV_CORE opencv_core)
include(CheckLanguage)
check_language(CXX)
if(IMDFT_OPENCV_INCLUDE_DIR AND IMDFT_OPENCV_CORE AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    add_sample(opencv_mat.cpp LINK ${IMDFT_OPENCV_CORE})
    target_compile_features(opencv_mat PRIVATE cxx_std_17)
    target_include_directories(opencv_mat SYSTEM PRIVATE ${IMDFT_OPENCV_INCLUDE_DIR})
else()
    skip_sample(opencv_mat "it needs OpenCV's core and a C++ compiler")
endif()

# The README's example is built from the README itself.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX MATCH "```c\n([^`]*)```" example "${readme}")
file(CONFIGURE OUTPUT readme_example.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_sample(${CMAKE_CURRENT_BINARY_DIR}/readme_example.c ARGS ${PROJECT_SOURCE_DIR}/data/lake.png readme_example.png)
