# One program, imdft_tests. Every .c file under this folder belongs to it, except in folders that hold programs of
# their own. A file named test_NAME.c is the suite NAME.

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(CHECK IMPORTED_TARGET check>=0.15)
    pkg_check_modules(FFTW IMPORTED_TARGET fftw3 fftw3l)
endif()
if(NOT CHECK_FOUND OR NOT FFTW_FOUND)
    message(STATUS "The tests are not built: they need pkg-config, Check and FFTW")
    return()
endif()

set(own_programs abi consumers fuzz opencv tuning)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
foreach(folder ${own_programs})
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
endforeach()
if(NOT IMDFT_HAS_CUDA)
    list(FILTER sources EXCLUDE REGEX "^cuda/")
endif()

add_executable(imdft_tests ${sources})
imdft_set_language(imdft_tests)
target_include_directories(imdft_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(imdft_tests PRIVATE IMDFT_HAS_CUDA=$<BOOL:${IMDFT_HAS_CUDA}>)
target_link_libraries(imdft_tests PRIVATE imdft_internal PkgConfig::FFTW)

# Linked statically, so that the program also runs where Check is not installed.
find_library(SUBUNIT_ARCHIVE libsubunit.a)
if(SUBUNIT_ARCHIVE)
    list(TRANSFORM CHECK_LINK_LIBRARIES REPLACE ".*libsubunit.*" ${SUBUNIT_ARCHIVE})
endif()
target_include_directories(imdft_tests SYSTEM PRIVATE ${CHECK_INCLUDE_DIRS})
target_link_libraries(imdft_tests PRIVATE ${CHECK_LINK_LIBRARIES})

# For support/watch.c.
set(watched posix_memalign free)
if(IMDFT_HAS_CUDA)
    target_include_directories(imdft_tests PRIVATE ${PROJECT_SOURCE_DIR}/cuda)
    target_link_libraries(imdft_tests PRIVATE CUDA::cudart_static CUDA::cufft)
    list(APPEND watched cudaMalloc cudaFree cudaHostAlloc cudaFreeHost cufftCreate cufftDestroy cufftMakePlanMany64
         cudaStreamSynchronize cudaEventSynchronize)
endif()
list(TRANSFORM watched PREPEND LINKER:--wrap=)
target_link_options(imdft_tests PRIVATE ${watched})

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
if(cores GREATER 16)
    set(cores 16)
endif()
set(IMDFT_TEST_JOBS ${cores} CACHE STRING "How many processes the suites are spread over")
foreach(backend cpu cuda)
    add_test(NAME suites_${backend} COMMAND imdft_tests --backend ${backend} --jobs ${IMDFT_TEST_JOBS})
    set_tests_properties(suites_${backend} PROPERTIES SKIP_REGULAR_EXPRESSION "\n0 passed, 0 failed")
endforeach()

# A folder's own CMakeLists.txt may add programs, or definitions and libraries to imdft_tests.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "^consumers/")
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
