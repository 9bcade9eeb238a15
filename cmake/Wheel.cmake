# Puts the library inside the Python package, as one file: a wheel cannot hold links.

set_property(TARGET imdft PROPERTY VERSION)
set_property(TARGET imdft PROPERTY SOVERSION)
if(IMDFT_HAS_CUDA)
    # NVIDIA's own wheels of cuFFT, for CUDA 13 and 12, serve a machine without the toolkit.
    set_property(TARGET imdft APPEND PROPERTY INSTALL_RPATH $ORIGIN/../nvidia/cu13/lib $ORIGIN/../nvidia/cufft/lib)
endif()
install(TARGETS imdft LIBRARY DESTINATION imdft)
