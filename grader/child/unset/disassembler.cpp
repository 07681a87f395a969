#include "child/unset/disassembler.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <forward_list>
#include <mutex>

#include "child/record.h"

extern "C" char __executable_start, etext;  // from the linker

namespace warpwise::unset {
namespace {

constexpr size_t longest_instruction = 15;

/// Null pointers, kept off the heap: LeakSanitizer would search all of their many megabytes at every exit.
const Instruction** new_table(size_t count) {
    void* table = mmap(nullptr, count * sizeof(void*), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) std::abort();
    return static_cast<const Instruction**>(table);
}

}  // namespace

#define FROM_CAPSTONE(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

Disassembler::Disassembler(cs_arch architecture, cs_mode mode) {
    void* library = dlopen(WARPWISE_CAPSTONE, RTLD_LAZY);
    if (library == nullptr) {
        child::Record(RecordType::fault).add("message", "cannot load Capstone, " WARPWISE_CAPSTONE).send();
        _exit(1);
    }

    FROM_CAPSTONE(cs_open)(architecture, mode, &handle_);
    FROM_CAPSTONE(cs_option)(handle_, CS_OPT_DETAIL, CS_OPT_ON);
    decoded_ = FROM_CAPSTONE(cs_malloc)(handle_);
    disassemble_ = FROM_CAPSTONE(cs_disasm_iter);
    register_name_ = FROM_CAPSTONE(cs_reg_name);
}

const cs_insn* Disassembler::read(uint64_t address) const {
    const auto* code = reinterpret_cast<const uint8_t*>(address);
    size_t room = longest_instruction;
    return disassemble_(handle_, &code, &room, &address, decoded_) ? decoded_ : nullptr;
}

const Instruction& instruction_at(uintptr_t address) {
    static const Instruction unknown_instruction;
    const size_t code_bytes = &etext - &__executable_start;
    const size_t offset = address - reinterpret_cast<uintptr_t>(&__executable_start);
    if (offset >= code_bytes) return unknown_instruction;

    static auto** const known = new_table(code_bytes);
    if (const Instruction* instruction = __atomic_load_n(&known[offset], __ATOMIC_ACQUIRE)) return *instruction;

    static std::mutex decoding;
    const std::lock_guard lock(decoding);
    static auto& all = *new std::forward_list<Instruction>;
    const Instruction* decoded = &all.emplace_front(decode(address));
    __atomic_store_n(&known[offset], decoded, __ATOMIC_RELEASE);
    return *decoded;
}

}  // namespace warpwise::unset
