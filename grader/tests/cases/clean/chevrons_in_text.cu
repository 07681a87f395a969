#include <cstdio>
#include <cstring>

// A launch is written name<<<blocks, threads>>>(arguments); don't forget the brackets.
/* First attempt: mark<<<1, 5000>>>(d_x);
   and an unfinished one: mark<<< */
__global__ void mark(int* x, char tag) { x[threadIdx.x] = tag; }

int main() {
    const char* plain = "mark<<<1, 32>>>(d_x)";
    const char* escaped = "\"<<<\" // still text";
    const char* raw = R"x(say ")" then k<<<2, 2>>>())x";
    const char quote = '"';
    const int big = 1'000;
    int x[32] = {}, *d_x;
    cudaMalloc(&d_x, sizeof(x));
#if 0
    mark<<<1, 9999>>>(d_x
#endif
    printf("<<< start >>>\n");
    mark<<<1, 3'2>>>(d_x, '>');
    printf("%c%s%c\n", quote, plain, quote);
    cudaMemcpy(x, d_x, sizeof(x), cudaMemcpyDeviceToHost);
    cudaFree(d_x);
    int wrong = 0;
    for (int i = 0; i < 32; i++)
        if (x[i] != '>') wrong++;
    if (strlen(plain) != 20 || strlen(escaped) != 19 || strlen(raw) != 26 || big != 1000) wrong++;
    printf("%s\n%s\n", escaped, raw);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
