# What the library links to. Found here, since the libraries cannot see targets that a subfolder imports.

find_package(Threads REQUIRED)
if(IMDFT_FILES)
    find_package(PNG REQUIRED)
    find_package(TIFF)
endif()
