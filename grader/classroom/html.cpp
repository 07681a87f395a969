#include "classroom/html.h"

#include "process/machine.h"
#include "support/text.h"

namespace warpwise {

std::string escaped(const std::string& text) {
    return replace_all(replace_all(replace_all(replace_all(printable(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;"),
                       "\"", "&quot;");
}

std::string page_of(const std::string& title, const std::string& body) {
    static const std::string style = read_file(runtime_folder() / "page/page.css");
    return R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>)" +
           escaped(title) + "</title><style>" + style + "</style></head>\n<body><main><h1>" + escaped(title) +
           "</h1>\n" + body + "</main></body></html>\n";
}

}  // namespace warpwise
