target_compile_definitions(imdft_tests PRIVATE
    IMDFT_HAS_STB=$<BOOL:${IMDFT_HAS_STB}> IMDFT_HAS_TIFF=$<BOOL:${IMDFT_HAS_TIFF}>)
