/* Complex numbers in registers. */
#ifndef IMDFT_CUDA_DEVICE_COMPLEX_CUH
#define IMDFT_CUDA_DEVICE_COMPLEX_CUH

#define DEVICE __device__ __forceinline__

/* The sign of a transform's exponent. */
constexpr int FORWARD = -1, INVERSE = 1;

template <class T>
struct alignas(2 * sizeof(T)) Complex {
    T re, im;
};

template <class T>
DEVICE Complex<T> operator+(Complex<T> a, Complex<T> b) {
    return {a.re + b.re, a.im + b.im};
}

template <class T>
DEVICE Complex<T> operator-(Complex<T> a, Complex<T> b) {
    return {a.re - b.re, a.im - b.im};
}

template <class T>
DEVICE Complex<T> operator*(Complex<T> a, Complex<T> b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <class T>
DEVICE Complex<T> operator*(Complex<T> a, T factor) {
    return {a.re * factor, a.im * factor};
}

template <class T>
DEVICE Complex<T> conj(Complex<T> a) {
    return {a.re, -a.im};
}

/* a times SIGN i. */
template <int SIGN, class T>
DEVICE Complex<T> quarter_turn(Complex<T> a) {
    return SIGN > 0 ? Complex<T>{-a.im, a.re} : Complex<T>{a.im, -a.re};
}

/* Tables hold the forward transform's roots. */
template <int SIGN, class T>
DEVICE Complex<T> directed(Complex<T> forward_root) {
    return SIGN == FORWARD ? forward_root : conj(forward_root);
}

#endif
