# The files in this folder are committed. `cmake --build build --target imdft_data` makes them again.
add_executable(imdft_make_data make_data.c scene.c)
imdft_set_language(imdft_make_data)
target_link_libraries(imdft_make_data PRIVATE imdft m)
add_custom_target(imdft_data COMMAND imdft_make_data WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
