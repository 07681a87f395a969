#include <algorithm>
#include <random>

#include "tests/fixture.h"
#include "toolchain/translate/translate.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

using Pieces = std::vector<std::string>;

const Pieces plain_pieces{"int",
                          "x",
                          "f",
                          "(",
                          ")",
                          "{",
                          "}",
                          "[",
                          "]",
                          ";",
                          ",",
                          "=",
                          "*",
                          "&",
                          "::",
                          "> >",
                          ">>",
                          ">>>",
                          "a << b",
                          "a < b",
                          "template",
                          "struct",
                          "namespace",
                          "operator<< <T>",
                          "static",
                          "const",
                          "return",
                          "for",
                          "1'000",
                          "0x1p-3",
                          "'>'",
                          "'\"'",
                          "\"k<<<1, 1>>>() __global__\"",
                          "R\"x(\n\" __shared__ )\" )x\"",
                          "/* __device__ */",
                          "// <<<\n",
                          "\n#pragma unroll\n",
                          "\n"};
const Pieces cuda_pieces{"__global__",   "__device__",
                         "__host__",     "__shared__",
                         "__constant__", "__launch_bounds__",
                         "extern",       "void",
                         "asm",          "<<<",
                         ">>>(",         "k<<<1, 2>>>(",
                         "threadIdx.",   "std::cout <<",
                         "\"",           "'",
                         "R\"(",         "\n# 7 \"a.cu\"\n",
                         "operator",     "<"};

std::string soup(std::mt19937& random, const Pieces& pieces) {
    std::string text;
    for (size_t count = random() % 60; count > 0; --count) text += pieces[random() % pieces.size()] + " ";
    return text;
}

std::string squeezed(std::string text) {
    std::erase(text, ' ');
    return text;
}

long line_ends(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

}  // namespace

TEST_CASE("plain C++ passes through unchanged") {
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
        const std::string source = soup(random, plain_pieces);
        REQUIRE(translate_cuda(source).text == source);
    }
    for (const char* folder : {"grader/toolchain/translate", "grader/grading", "grader/course"}) {
        for (const fs::path& file : entries_of(source_root / folder))
            CHECK(translate_cuda(read_file(file)).text == read_file(file));
    }
}

TEST_CASE("whatever the input, every line stays where it was") {
    std::mt19937 random(2);
    Pieces pieces = plain_pieces;
    pieces.insert(pieces.end(), cuda_pieces.begin(), cuda_pieces.end());
    for (int round = 0; round < 5000; ++round) {
        const std::string source = (round % 2 == 0 ? "__global__ void k() { " : "") + soup(random, pieces) + "}";
        REQUIRE_MESSAGE(line_ends(translate_cuda(source).text) == line_ends(source), source);
        REQUIRE_MESSAGE(line_ends(mark_unset_locals(source)) == line_ends(source), source);
    }
}

TEST_CASE("a launch is found whatever names the kernel and whatever stands before it") {
    const Pieces contexts{"",        "x = 1;",    "if (a > b)", "else", "for (;;)",
                          "case 1:", "c ? f() :", "return",     "{ }",  "do"};
    const Pieces kernels{"k",   "a::b::k", "::k",     "k<T, (1 > 2)>",      "k<A<B<int>>>", "(*p)", "table[i + 1]",
                         "s.k", "p->k",    "pick(n)", "A<T>::template k<2>"};
    const Pieces configurations{"1, 2", "n >> 5, 1 << 5", "dim3(a, b), up<int>(n), 0, s", "a > b ? 1 : 2, v<3>"};
    for (const std::string& context : contexts) {
        for (const std::string& kernel : kernels) {
            for (const std::string& configuration : configurations) {
                CHECK(squeezed(translate_cuda(context + " " + kernel + "<<<" + configuration + ">>>(x, {y});").text) ==
                      squeezed(context + "(::warpwise_cuda::configure(" + configuration + ")," + kernel +
                               "(x, {y}), ::warpwise_cuda::launched());"));
            }
        }
    }
}

TEST_CASE("statements that touch are translated as if they stood apart") {
    const Pieces statements{"T t;",
                            "int i;",
                            "printf(\"%d\", i);",
                            "cudaFree(p);",
                            "k<<<1, 1>>>(p);",
                            "std::cout << i;",
                            "__shared__ int s[4];",
                            "const T u = p[0];",
                            "static int n;"};
    for (const std::string opening : {"void f() {", "__device__ void f() {", "__global__ void f() {"}) {
        for (const std::string& first : statements) {
            for (const std::string& second : statements) {
                const std::string touching = join({opening, first, second, "}"}, "");
                const std::string apart = join({opening, first, second, "}"}, " ");
                INFO(touching);
                CHECK(squeezed(translate_cuda(touching).text) == squeezed(translate_cuda(apart).text));
                CHECK(squeezed(mark_unset_locals(touching)) == squeezed(mark_unset_locals(apart)));
            }
        }
    }
}

TEST_CASE("a product that is divided among the blocks is checked, where its operands are plain") {
    const auto checked = [](const std::string& share) {
        const std::string text =
            squeezed(translate_cuda("__device__ void f() { x = " + share + " / gridDim.x; }").text);
        return std::string(between(text, "x=", "/gridDim"));
    };
    CHECK(checked("n * blockIdx.x") == "::warpwise_cuda::share_product(n,blockIdx.x)");
    CHECK(checked("1 + (b + 1) * s.size()") == "1+::warpwise_cuda::share_product((b+1),s.size())");
    CHECK(checked("(n * (b + 1))") == "(::warpwise_cuda::share_product(n,(b+1)))");
    for (const std::string other : {"(size_t)n * b", "(int)*p", "*p * b", "-n * b", "a / n * b", "++n * b", "p->n * b",
                                    "static_cast<size_t>(n) * b", "n * (size_t)b", "S::n * b", "n * a[b]", "n"}) {
        CHECK(checked(other) == squeezed(other));
    }
}

TEST_CASE("system headers are left alone") {
    const std::string source =
        "# 1 \"/usr/include/x.h\" 1 3 4\n__device__ int f() { int x; }\n# 2 \"a.cu\" 2\nint y;\n";
    CHECK(translate_cuda(source).text == source);
    CHECK(mark_unset_locals(source) == source);
}

TEST_CASE("exactly the locals with no value are marked") {
    const auto marked = [](const std::string& body) {
        const std::string text = mark_unset_locals("void f() { " + body + " }");
        Pieces names;
        for (size_t at = 0; (at = text.find("warpwise_unset(", at)) != std::string::npos; ++at)
            names.emplace_back(between(text.substr(at), "(", ")"));
        return join(names, " ");
    };
    CHECK(marked("int a, b = g(1, c), *d, e[2][3]; std::array<int, 2> h; unsigned long long i;") == "a d e h i");
    CHECK(marked("for (int k; k < 1; ++k) { if (k) { T m; } T n; } g([] { int o; });") == "k m n o");
    CHECK(marked("static int a; int b{}; int c(1); return d; delete e; goto g; x = y; cin >> z; s << t >> u; int h();")
              .empty());
    CHECK(marked("struct P { int a; }; enum E { b, c }; struct Q; using namespace std; int d = g<1, e, 2>();").empty());
}

TEST_CASE("deep and endless nonsense is got through") {
    for (const std::string piece :
         {"{", "(", "namespace a {", "struct a {", "k<<<", "a<", ">", "__shared__ int a,", "operator "}) {
        std::string source = "__global__ void k() {} ";
        for (int i = 0; i < 5000; ++i) source += piece;
        source += std::string(5000, '}');
        CHECK(line_ends(translate_cuda(mark_unset_locals(source)).text) == 0);
    }
}
