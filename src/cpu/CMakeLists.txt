file(GLOB sources CONFIGURE_DEPENDS *.c convolve/*.c elements/*.c transform/*.c)
imdft_add_part(imdft_cpu ${sources})

# The vector loops are compiled for each precision and level, and levels.c picks a level at run time.
file(GLOB templates CONFIGURE_DEPENDS vector/*_tmpl.c)
function(imdft_add_vector_level level vector_bytes)
    foreach(bits 32 64)
        set(part imdft_cpu_${level}_f${bits})
        imdft_add_part(${part} ${templates})
        target_compile_definitions(${part} PRIVATE VARIANT=${level}_f${bits} REAL_BITS=${bits} VECTOR_BYTES=${vector_bytes})
        target_compile_options(${part} PRIVATE -ffp-contract=fast -fno-math-errno -fno-trapping-math ${ARGN})
    endforeach()
endfunction()

set_source_files_properties(vector/arithmetic_tmpl.c PROPERTIES COMPILE_OPTIONS -ffp-contract=off)

imdft_add_vector_level(baseline 16)

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "stddef.h" IMDFT_X86_64)
if(IMDFT_X86_64)
    imdft_add_vector_level(avx2 32 -mavx2 -mfma)
    imdft_add_vector_level(avx512 64 -mavx512f -mavx512vl -mavx512bw -mavx512dq -mfma -mprefer-vector-width=512)
endif()
