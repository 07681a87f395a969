#include "toolchain/translate/library_hooks.h"

#include <string_view>

namespace warpwise {
namespace {

struct Hook {
    std::string_view heading;  ///< of the function
    std::string_view after;    ///< the text in it that the code is to follow
    std::string_view code;
};

constexpr std::string_view skip_filling =
    " if (!__builtin_is_constant_evaluated() && __is_trivially_copyable(_Tp) && ::warpwise_skips(__n * sizeof(_Tp))) "
    "{ this->_M_impl._M_finish = this->_M_impl._M_start + __n; return; }";

constexpr Hook hooks[] = {
    // A short string keeps its text inside itself, where no allocator sees it end.
    {" ~basic_string()\n", "{ _M_dispose();",
     " if (!__builtin_is_constant_evaluated()) ::warpwise_text_ends(_M_local_buf, sizeof _M_local_buf);"},
    // A dry run would spend all its time on the elements of a huge vector, and never reach a launch.
    {"  _M_default_initialize(size_type __n)\n", "{", skip_filling},
    {"  _M_fill_initialize(size_type __n, const value_type& __value)\n", "{", skip_filling},
};

}  // namespace

std::string with_library_hooks(std::string source) {
    for (const Hook& hook : hooks) {
        const size_t heading = source.find(hook.heading);
        const size_t body = heading == std::string::npos ? heading : source.find('{', heading);
        if (body != std::string::npos && source.compare(body, hook.after.size(), hook.after) == 0)
            source.insert(body + hook.after.size(), hook.code);
    }
    return source;
}

}  // namespace warpwise
