#pragma once

#include <string>
#include <string_view>

namespace warpwise {

/// 128-bit FNV-1a over a list of strings. It tells edits apart; it is not cryptographic.
class Hash {
public:
    Hash& add(std::string_view bytes) {
        mix(std::to_string(bytes.size()) + ":");
        mix(bytes);
        return *this;
    }

    std::string hex() const {
        std::string digits;
        for (int shift = 124; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(state_ >> shift) & 15];
        return digits;
    }

private:
    void mix(std::string_view bytes) {
        constexpr __uint128_t prime = (__uint128_t{1} << 88) + 0x13B;
        for (const char byte : bytes) state_ = (state_ ^ static_cast<unsigned char>(byte)) * prime;
    }

    __uint128_t state_ = __uint128_t{0x6C62272E07BB0142} << 64 | 0x62B821756295C58D;
};

}  // namespace warpwise
