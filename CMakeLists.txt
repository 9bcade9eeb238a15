cmake_minimum_required(VERSION 3.22)
project(imdft VERSION 0.1.0 LANGUAGES C DESCRIPTION "Fourier transforms and convolution of images")

option(IMDFT_CUDA "Build the CUDA back end when the toolkit is found" ON)
option(IMDFT_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Targets.cmake)
include(cmake/Cuda.cmake)

foreach(part src/core src/ops src/cpu src/io)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()
if(IMDFT_HAS_CUDA)
    add_subdirectory(cuda)
endif()
imdft_add_libraries()

foreach(part src/cli tests samples bench data)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()
