// A libFuzzer target; run.sh builds and runs it. Whatever the text, the parser may only throw Unknown.

#include <cstdint>
#include <cstdlib>

#include "emulator/ptx/syntax.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    using namespace warpwise::emulator::ptx;
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    try {
        const ModuleText module = parse_module(text);
        for (const Declaration& variable : module.variables) parse_initialiser(variable.initialiser);
        for (const FunctionText& function : module.functions) {
            if (parse_body(function.body).size() > function.body.size()) std::abort();
        }
    } catch (const Unknown&) {
        return 0;
    }
    return 0;
}
