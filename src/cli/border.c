#include "border.h"

struct border border_from_options(struct arguments *arguments) {
    struct border border = {(imdft_border)option_choice(arguments, "border", IMDFT_BORDER_CONSTANT),
                            option_number(arguments, "border-value", 0)};
    if (option_is_set(arguments, "border-value")) {
        if (border.kind > IMDFT_BORDER_CONSTANT)
            usage_error(arguments, "--border-value needs --border constant, not %s", option_text(arguments, "border"));
        border.kind = IMDFT_BORDER_CONSTANT;
    }
    return border;
}
