// expect: undefined-behavior
int main(int argc, char**) {
    const int threads = argc - 1;
    return 1000 / threads;  // <-- here
}
