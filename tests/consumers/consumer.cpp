#include <complex>
#include <imdft/imdft.h>
#include <iostream>
#include <memory>
#include <vector>

template <typename Element>
static imdft_mat as_row(std::vector<Element> &elements, imdft_type type) {
    imdft_mat mat = {};
    mat.data = elements.data();
    mat.rows = 1;
    mat.cols = static_cast<int>(elements.size());
    mat.type = type;
    return mat;
}

int main() {
    imdft_ctx *created = nullptr;
    const imdft_status status = imdft_ctx_create("auto", &created);
    const std::unique_ptr<imdft_ctx, decltype(&imdft_ctx_destroy)> ctx(created, imdft_ctx_destroy);

    std::vector<double> samples = {1, 2, 3, 4};
    std::vector<std::complex<double>> spectrum(3);
    const std::vector<std::complex<double>> expected = {{10, 0}, {-2, 2}, {-2, 0}};
    const imdft_mat src = as_row(samples, IMDFT_F64);
    imdft_mat dst = as_row(spectrum, IMDFT_CF64);
    if (status != IMDFT_OK || imdft_dft(ctx.get(), &src, &dst, nullptr) != IMDFT_OK) {
        std::cerr << imdft_last_error() << '\n';
        return 1;
    }
    for (size_t i = 0; i < expected.size(); i++) {
        if (!(std::abs(spectrum[i] - expected[i]) < 1e-12)) {
            std::cerr << "element " << i << " is " << spectrum[i] << ", not " << expected[i] << '\n';
            return 1;
        }
    }
    return 0;
}
