add_dependencies(imdft_tests imdft_cli imdft_make_data)
target_compile_definitions(imdft_tests PRIVATE IMDFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
