imdft_add_part(imdft_core
    backends.c context.c elements.c error.c fast_size.c grid.c mat.c mat_create.c mat_views.c memory.c problems.c store.c)
target_compile_definitions(imdft_core PRIVATE IMDFT_VERSION="${PROJECT_VERSION}" IMDFT_HAS_CUDA=$<BOOL:${IMDFT_HAS_CUDA}>)
