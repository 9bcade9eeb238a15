if(NOT IMDFT_HAS_CUDA)
    return()
endif()

add_library(imdft_gpu_workload OBJECT workload.c)
imdft_set_language(imdft_gpu_workload)
target_include_directories(imdft_gpu_workload PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(imdft_gpu_workload PUBLIC CUDA::cudart_static m)

add_executable(imdft_bench_gpu bands.c baseline.c baseline_kernels.cu cases.c convolution.c main.c npp_peer.c
               operations.c)
imdft_set_language(imdft_bench_gpu)
target_link_libraries(imdft_bench_gpu PRIVATE imdft_gpu_workload imdft CUDA::cufft)
if(TARGET CUDA::nppif)
    target_compile_definitions(imdft_bench_gpu PRIVATE IMDFT_HAS_NPP)
    target_link_libraries(imdft_bench_gpu PRIVATE CUDA::nppif CUDA::nppc)
endif()
