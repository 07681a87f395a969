// A libFuzzer target; run.sh builds and runs it.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "support/text.h"
#include "toolchain/translate/translate.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    using namespace warpwise;
    const std::string source(bytes, bytes + size);
    const auto line_ends = [](const std::string& text) { return std::count(text.begin(), text.end(), '\n'); };
    const std::string translated = translate_cuda(source).text;
    const bool is_plain =
        !contains(source, "__") && !contains(source, "Idx") && std::count(source.begin(), source.end(), '<') < 3;
    if (is_plain && translated != source) std::abort();
    if (line_ends(translated) != line_ends(source) || line_ends(mark_unset_locals(source)) != line_ends(source))
        std::abort();
    return 0;
}
