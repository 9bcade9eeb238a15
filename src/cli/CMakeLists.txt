add_executable(imdft_cli
    arguments.c batch.c border.c channels.c help.c job.c kernel.c kernel_spec.c main.c peaks.c progress.c saving.c
    stretch.c transform.c
    convert.c convolve.c deconvolve.c dft.c filter.c idft.c info.c match.c mul.c register.c spectrum.c)
imdft_set_language(imdft_cli)
set_target_properties(imdft_cli PROPERTIES OUTPUT_NAME imdft)
target_link_libraries(imdft_cli PRIVATE imdft m)

# A link at the top of the build folder, so that the command is build/imdft.
if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(imdft_command ALL
        COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:imdft_cli> ${PROJECT_BINARY_DIR}/imdft
        DEPENDS imdft_cli VERBATIM)
endif()
