// expect: unsupported
int main(int argc, char**) {
    cudaIpcMemHandle_t handle;
    if (argc > 1) cudaMemcpyPeer(nullptr, 0, nullptr, 1, 4);
    return cudaIpcGetMemHandle(&handle, nullptr);  // <-- here
}
