file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cu)
imdft_add_part(imdft_cuda ${sources})
target_include_directories(imdft_cuda PRIVATE .)
set_target_properties(imdft_cuda PROPERTIES CUDA_STANDARD 17 CUDA_STANDARD_REQUIRED ON)
imdft_part_needs(imdft_cuda CUDA::cudart_static CUDA::cufft)

# The CPU does not fuse an element rule's multiply and add, and the two back ends should round alike.
set_source_files_properties(elements.cu PROPERTIES COMPILE_OPTIONS -fmad=false)
