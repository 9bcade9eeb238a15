file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
imdft_add_part(imdft_ops ${sources})
