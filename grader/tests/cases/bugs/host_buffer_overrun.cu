// expect: out-of-bounds
int main() {
    const int n = 100;
    float* host = (float*)malloc(n);
    for (int i = 0; i < n; ++i) host[i] = i;  // <-- here
    free(host);
}
