# A project of someone else's, which finds an installed imdft or fetches it from IMDFT_URL. run.sh builds it.

cmake_minimum_required(VERSION 3.22)
project(consumers LANGUAGES C CXX)

if(IMDFT_URL)
    include(FetchContent)
    FetchContent_Declare(imdft GIT_REPOSITORY ${IMDFT_URL} GIT_TAG ${IMDFT_TAG})
    FetchContent_MakeAvailable(imdft)
else()
    find_package(imdft 0.1 REQUIRED COMPONENTS static)
endif()

enable_testing()
foreach(library imdft static)
    foreach(language c cpp)
        add_executable(${language}_${library} consumer.${language})
        target_link_libraries(${language}_${library} PRIVATE imdft::${library})
        add_test(NAME ${language}_${library} COMMAND ${language}_${library})
    endforeach()
endforeach()
