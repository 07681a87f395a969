// Host code moves unset values about in every way, and uses data that has the bits of each poison.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <vector>

struct Odd {
    char a, b, c;
};
struct Mixed {
    int set;
    double unset;
};
struct Flags {
    unsigned low : 3, high : 9;
};
class Account {
public:
    explicit Account(unsigned balance) : balance_(balance) {}
    unsigned balance() const { return balance_; }

private:
    unsigned balance_;
    int spare_;
};

Odd pass(Odd odd) { return odd; }
Mixed pass(Mixed mixed) { return mixed; }
int choose(bool first, int a, int b) { return first ? a : b; }
unsigned by_reference(const unsigned& value) { return value / 2; }
unsigned halve(unsigned value) { return by_reference(value); }

int moves() {
    Odd odd;
    odd.b = 2;
    Mixed mixed;
    mixed.set = 3;
    Flags flags;
    flags.high = 4;
    int unset, set = 5;
    std::swap(unset, set);
    std::vector<Mixed> many(3, pass(mixed));
    many.push_back(mixed);
    std::sort(many.begin(), many.end(), [](Mixed a, Mixed b) { return a.set < b.set; });
    std::map<char, Mixed> named{{'a', mixed}};
    std::vector<bool> bits(70, true);
    bits.push_back(false);
    std::optional<Account> maybe = Account(6);
    const std::function<int()> later = [mixed] { return mixed.set; };
    const auto shared = std::make_shared<Account>(*maybe);
    return pass(odd).b + many[3].set + flags.high + choose(true, unset, set) + named['a'].set + bits[69] + later() +
               shared->balance() !=
           27;
}

int data(unsigned pattern) {
    int wrong = 0;
    for (size_t count = 1; count < 9; ++count) {
        unsigned char local[9];
        auto* block = static_cast<unsigned char*>(std::malloc(count));
        for (size_t i = 0; i < count; ++i) local[i] = pattern >> (i % 4 * 8);
        std::memcpy(block, local, count);
        for (size_t i = 0; i < count; ++i) wrong += block[i] != local[i];
        std::free(block);
    }
    const Account account(pattern);
    const auto boxed = std::make_unique<Account>(pattern);
    unsigned streamed;
    std::istringstream(std::to_string(pattern)) >> streamed;
    return wrong + (account.balance() != boxed->balance()) + (halve(streamed) != pattern / 2);
}

int main() {
    int wrong = moves();
    for (const unsigned pattern : {0x7FFAF6F9U, 0xFBF7F5FCU, 0xFEFEFEFEU, 0xF8F8F8F8U, 0x7FFA5EEDU, 0xFDFDFDFDU})
        wrong += data(pattern);
    return wrong;
}
