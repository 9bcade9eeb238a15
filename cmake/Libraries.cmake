# Joins the parts into `imdft` (shared), `imdft_static`, and `imdft_internal`, which shows the tests every name.

get_property(parts GLOBAL PROPERTY IMDFT_PARTS)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

get_property(dependencies GLOBAL PROPERTY IMDFT_DEPENDENCIES)
list(APPEND dependencies Threads::Threads m)
if(IMDFT_HAS_CUDA)
    # Kernel launches need the C++ runtime, which a C program's link would leave out.
    list(APPEND dependencies CUDA::cudart_static stdc++ rt ${CMAKE_DL_LIBS})
endif()
list(REMOVE_DUPLICATES dependencies)

set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

set(version_script ${CMAKE_CURRENT_LIST_DIR}/imdft.map)
add_library(imdft SHARED ${objects})
add_library(imdft::imdft ALIAS imdft)
set_target_properties(imdft PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${version_script})
target_include_directories(imdft PUBLIC ${headers})
target_link_libraries(imdft PRIVATE ${dependencies})
target_link_options(imdft PRIVATE LINKER:--version-script=${version_script})
if(IMDFT_HAS_CUDA)
    # The loader often does not know the toolkit's folder, which holds cuFFT.
    set_property(TARGET imdft APPEND PROPERTY BUILD_RPATH ${CUDAToolkit_LIBRARY_DIR})
    set_property(TARGET imdft APPEND PROPERTY INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
endif()

add_library(imdft_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(imdft_internal PUBLIC ${headers} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(imdft_internal PUBLIC ${dependencies})

# An archive has no export list, so the parts and the CUDA runtime become one object whose other names are local.
# Its section groups are dissolved, or the linker could drop one in favour of a caller's copy.
set(IMDFT_STATIC_DEPENDENCIES ${dependencies})
list(REMOVE_ITEM IMDFT_STATIC_DEPENDENCIES CUDA::cudart_static)
set(runtime "")
if(IMDFT_HAS_CUDA)
    set(runtime $<TARGET_FILE:CUDA::cudart_static>)
endif()
set(joined ${PROJECT_BINARY_DIR}/imdft.o)
add_custom_command(OUTPUT ${joined}
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${joined} ${objects} ${runtime}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=imdft_* ${joined}
    DEPENDS ${parts} ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(imdft_static STATIC ${joined})
add_library(imdft::static ALIAS imdft_static)
set_target_properties(imdft_static PROPERTIES OUTPUT_NAME imdft EXPORT_NAME static LINKER_LANGUAGE C)
target_include_directories(imdft_static INTERFACE ${headers})
target_link_libraries(imdft_static PRIVATE ${IMDFT_STATIC_DEPENDENCIES})
