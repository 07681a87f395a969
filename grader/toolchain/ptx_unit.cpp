#include "toolchain/ptx_unit.h"

#include <fmt/core.h>

#include <cctype>
#include <map>
#include <set>

#include "process/machine.h"
#include "support/text.h"
#include "toolchain/unsupported.h"

namespace warpwise {
namespace {

/// The number that stands just before `unit`, as in "24 registers"; 0 if the text has no such words.
int number_before(std::string_view text, std::string_view unit) {
    const size_t end = text.find(unit);
    if (end == std::string_view::npos) return 0;
    const size_t start = text.substr(0, end).find_last_not_of("0123456789") + 1;
    return to_int(text.substr(start, end - start)).value_or(0);
}

std::string resources_table(std::string_view log) {
    constexpr std::string_view heading = "Function properties for ";
    std::string rows;
    for (size_t at = log.find(heading); at != std::string_view::npos;) {
        const size_t next = log.find(heading, at + 1);
        const std::string_view part = log.substr(at, next - at);
        const int stack =
            std::max(number_before(part, " bytes stack frame"), number_before(part, " bytes cumulative stack"));
        rows += fmt::format("{{\"{}\", {}, {}, {}, {}}},\n", between(part, heading, "\n"),
                            number_before(part, " registers"), stack, number_before(part, " bytes spill stores"),
                            number_before(part, " bytes smem"));
        at = next;
    }
    return "static const warpwise_cuda::PtxResources warpwise_resources[] = {\n" + rows + "{}};\n";
}

struct PtxFile {
    std::string quoted_name;
    std::set<int> lines;
};

/// A byte that is not ASCII is written as three octal digits.
std::string name_of_file(const PtxFile& file) {
    const std::string_view quoted = std::string_view(file.quoted_name).substr(1, file.quoted_name.size() - 2);
    std::string name;
    for (size_t at = 0; at < quoted.size(); ++at) {
        if (quoted[at] == '\\' && at + 3 < quoted.size() && std::isdigit(quoted[at + 1]) != 0) {
            name += static_cast<char>(std::stoi(std::string(quoted.substr(at + 1, 3)), nullptr, 8));
            at += 3;
        } else {
            name += quoted[quoted[at] == '\\' ? ++at : at];
        }
    }
    return name;
}

std::vector<std::string_view> words_after_directive(std::string_view line) {
    return split(line.substr(line.find('\t') + 1), ' ');
}

std::map<int, PtxFile> files_of(std::string_view ptx) {
    std::map<int, PtxFile> files;
    for (std::string_view line : lines_of(ptx)) {
        line = trim(line);
        const bool is_location = line.starts_with(".loc\t");
        if (!is_location && !line.starts_with(".file\t")) continue;

        const std::vector<std::string_view> words = words_after_directive(line);
        PtxFile& file = files[to_int(words.at(0)).value_or(0)];
        if (is_location) file.lines.insert(to_int(words.at(1)).value_or(0));
        if (!is_location) file.quoted_name = line.substr(line.find('"'), line.rfind('"') + 1 - line.find('"'));
    }
    return files;
}

/// A function that is never called, with one instruction on each line of the author's that has PTX. So such a line has an
/// address, which addr2line turns back into it, as for any other code.
std::string lines_table(std::string_view ptx, const fs::path& folder, const SourceMap& sources) {
    std::string code;
    std::string rows;
    for (const auto& [number, file] : files_of(ptx)) {
        if (file.quoted_name.size() < 2 || !sources.locate(folder, name_of_file(file), 1)) continue;
        for (const int line : file.lines) {
            if (line <= 0) continue;
            code += fmt::format("# {1} {2}\nasm volatile(\"nop\\n.Lwarpwise_{0}_{1}:\");\n", number, line,
                                file.quoted_name);
            rows += fmt::format("\".long {0}, {1}, .Lwarpwise_{0}_{1}\\n\"\n", number, line);
        }
    }
    return "__attribute__((used)) static void warpwise_place_lines() {\n" + code + "# 1 \"<warpwise>\"\n}\n" +
           "asm(\".pushsection .rodata\\n.balign 4\\nwarpwise_lines:\\n\"\n" + rows +
           "\".long 0, 0, 0\\n.popsection\");\n";
}

/// With separate compilation, nvcc's registration calls a function that its own linker would have written.
std::string linked_binary_stub(std::string_view host_half) {
    const size_t at = host_half.rfind("__cudaRegisterLinkedBinary_");
    if (at == std::string_view::npos) return "";
    const std::string_view name = host_half.substr(at, host_half.find_first_of(" (\n", at) - at);
    return fmt::format(
        "extern \"C\" __attribute__((weak)) void {}(void (*)(void**), void*, void*, void (*)(void*)) {{}}\n", name);
}

}  // namespace

std::string ptx_loader(std::string_view host_half, const DeviceHalf& device, const SourceMap& sources) {
    const std::string header = read_file(runtime_folder() / "cuda/warpwise_cuda/ptx_unit.h");
    return "\n# 1 \"<warpwise>\"\n" + replace_all(header, "#pragma once", "") + resources_table(device.log) +
           lines_table(read_file(device.ptx), device.folder, sources) + linked_binary_stub(host_half) +
           R"(asm(".pushsection .rodata\nwarpwise_ptx:\n.incbin \")" + device.ptx.filename().string() +
           R"(\"\n.byte 0\n.popsection");
extern "C" const char warpwise_ptx[];
extern "C" const warpwise_cuda::PtxLine warpwise_lines[];
__attribute__((constructor)) static void warpwise_load_ptx() {
    __nv_cudaEntityRegisterCallback(warpwise_cuda::load_ptx(warpwise_ptx, warpwise_resources, warpwise_lines));
}
)";
}

std::string with_authors_lines(const DeviceHalf& device, const SourceMap& sources) {
    const std::string ptx = read_file(device.ptx);
    const std::vector<std::string_view> ptx_lines = lines_of(ptx);
    std::map<int, PtxFile> files = files_of(ptx);

    const auto place_of = [&](size_t number) -> std::string {
        for (size_t at = std::min(number, ptx_lines.size()); at-- > 0;) {
            if (!trim(ptx_lines[at]).starts_with(".loc\t")) continue;
            const std::vector<std::string_view> words = words_after_directive(trim(ptx_lines[at]));
            const PtxFile& file = files[to_int(words.at(0)).value_or(0)];
            if (file.quoted_name.size() >= 2 && sources.locate(device.folder, name_of_file(file), 1))
                return fmt::format("{}({})", name_of_file(file), words.at(1));
        }
        return "";
    };

    std::string log;
    for (const std::string_view line : lines_of(device.log)) {
        const size_t error = line.starts_with("ptxas ") ? line.find("; error") : std::string_view::npos;
        const std::string place =
            error == std::string_view::npos ? "" : place_of(to_int(between(line, ", line ", ";")).value_or(0));
        log += place.empty() ? std::string(line)
                             : place + ": error: ptxas" + std::string(line.substr(line.find(':', error)));
        log += '\n';
    }
    return log;
}

std::optional<Diagnostic> as_beyond_engine(const std::string& log, const Diagnostic& first_error) {
    const std::string& message = first_error.message;
    if (contains(message, "requires separate compilation mode") ||
        contains(log, "Unresolved extern function '__cudaCDP") || contains(log, "Unresolved extern function 'cuda"))
        return unsupported("a launch or a runtime call from device code", first_error.where);

    // As in: Instruction 'wgmma.fence' not supported on .target 'sm_80'.
    for (const std::string_view line : lines_of(log)) {
        if (contains(line, "ptxas") && contains(line, "error") && contains(line, ".target"))
            return unsupported("`" + std::string(between(line, "'", "'")) +
                                   "`, which needs a newer GPU than the sm_80 that it imitates",
                               first_error.where);
    }
    const auto is_on_line = [&](const char* name) { return contains(first_error.where.source, name); };
    if (contains(log, "_is_not_supported_before_SM_") || is_on_line("__cluster_dims__") || is_on_line("this_cluster") ||
        is_on_line("cluster_group"))
        return unsupported("clusters, TMA and the rest of what needs a newer GPU than the sm_80 that it imitates",
                           first_error.where);
    return std::nullopt;
}

}  // namespace warpwise
