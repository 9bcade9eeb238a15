option(IMDFT_STB "Read and write JPEG and BMP when stb_image is found" ON)
option(IMDFT_TIFF "Read and write TIFF when libtiff 4.5 or later is found" ON)

set(needs PNG::PNG)
set(sources
    exif.c extensions.c formats.c input.c jpeg_outline.c mapped_file.c npy.c npy_header.c output.c png.c pnm.c read.c
    samples.c text_cells.c text_encoding.c text_layout.c text_read.c text_write.c write.c)

set(has_stb FALSE)
if(IMDFT_STB)
    find_path(IMDFT_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
    if(IMDFT_STB_INCLUDE_DIR)
        set(has_stb TRUE)
        list(APPEND sources bmp.c jpeg.c stb.c)
    endif()
endif()

# Before 4.5, libtiff's messages can be caught only for the whole process.
set(has_tiff FALSE)
if(IMDFT_TIFF AND TIFF_FOUND AND TIFF_VERSION_STRING VERSION_GREATER_EQUAL 4.5)
    set(has_tiff TRUE)
    list(APPEND needs TIFF::TIFF)
    list(APPEND sources tiff_file.c tiff_read.c tiff_write.c)
endif()
message(STATUS "imdft: JPEG and BMP (stb_image): ${has_stb}; TIFF (libtiff 4.5 or later): ${has_tiff}")
set(IMDFT_HAS_STB ${has_stb} CACHE INTERNAL "")
set(IMDFT_HAS_TIFF ${has_tiff} CACHE INTERNAL "")

imdft_add_part(imdft_io ${sources})
imdft_part_needs(imdft_io ${needs})
target_compile_definitions(imdft_io PRIVATE IMDFT_HAS_STB=$<BOOL:${has_stb}> IMDFT_HAS_TIFF=$<BOOL:${has_tiff}>)
if(has_stb)
    target_include_directories(imdft_io SYSTEM PRIVATE ${IMDFT_STB_INCLUDE_DIR})
    # stb leaves functions unused, and lets signed values wrap and shift out.
    set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=shift")
endif()
