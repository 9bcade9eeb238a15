imdft_add_part(imdft_cpu backend.c copy.c cores.c elements.c pool.c reduce.c)
