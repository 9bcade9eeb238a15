// Convolves part of a cv::Mat where it lies, without a copy.
#include "sample.h"
#include <opencv2/core.hpp>

// 0, which every call refuses, for a depth that imdft lacks.
static imdft_type type_of_depth(int depth) {
    switch (depth) {
    case CV_8U: return IMDFT_U8;
    case CV_16U: return IMDFT_U16;
    case CV_16S: return IMDFT_S16;
    case CV_32S: return IMDFT_S32;
    case CV_32F: return IMDFT_F32;
    case CV_64F: return IMDFT_F64;
    default: return imdft_type{};
    }
}

// Mat may also be cv::cuda::GpuMat, as imdft_mat_wrap asks CUDA where the pixels live. They stay OpenCV's.
template <typename Mat>
static imdft_mat wrap(const Mat &mat) {
    imdft_mat wrapped{};
    must(imdft_mat_wrap(&wrapped, mat.data, mat.rows, mat.cols, type_of_depth(mat.depth()), mat.channels(), mat.step));
    return wrapped;
}

int main() {
    imdft_ctx *ctx = nullptr;
    must(imdft_ctx_create("auto", &ctx));
    cv::Mat picture(240, 320, CV_8UC3, cv::Scalar::all(0));
    picture.at<cv::Vec3b>(100, 150) = cv::Vec3b(25, 100, 250);
    cv::Mat region = picture(cv::Rect(120, 80, 61, 41));
    cv::Mat box(5, 5, CV_32F, cv::Scalar(1.0 / 25));

    imdft_mat image = wrap(region), kernel = wrap(box);
    imdft_convolve_options options{};
    options.correlate = 1;     // as cv::filter2D does
    options.type = image.type; // wrapped memory cannot change its type
    must(imdft_convolve(ctx, &image, &kernel, &image, &options));
    imdft_ctx_destroy(ctx);

    cv::Mat expected(picture.size(), picture.type(), cv::Scalar::all(0));
    expected(cv::Rect(148, 98, 5, 5)).setTo(cv::Scalar(1, 4, 10));
    double error = cv::norm(picture, expected, cv::NORM_INF);
    printf("the point became a 5x5 square in OpenCV's own memory, with an error of %g\n", error);
    return error == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
