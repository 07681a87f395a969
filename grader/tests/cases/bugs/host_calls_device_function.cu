// expect: wrong-execution-space
struct Maths {
    __device__ static float square(float x) { return x * x; }
};
int main() {
    return Maths::square(0);  // <-- here
}
