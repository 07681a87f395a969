// clang-format off
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#include <stdio.h>

template <int Step>
__global__ void bump(int* values)
{
	values[blockIdx.x * blockDim.x + threadIdx.x] += Step;
}

__global__ void number(int* values)
{
	int i = blockIdx.x * blockDim.x + threadIdx.x;
	values[i] = i;
}

int main()
{
	int values[64] = { 0 };
	int* dev_values = 0;
	int wrong = 64;
	dim3 grid(2), block(32);

	if (cudaSetDevice(0) != cudaSuccess) goto Done;
	if (cudaMalloc((void**)&dev_values, sizeof(values)) != cudaSuccess) goto Done;
	number << <grid, block >> > (dev_values);
	bump<3> << < grid, block >> >(dev_values);
	bump<4> << <1, 64, 0, 0 >> > (dev_values);
	if (cudaGetLastError() != cudaSuccess) goto Done;
	if (cudaMemcpy(values, dev_values, sizeof(values), cudaMemcpyDeviceToHost) != cudaSuccess) goto Done;
	for (int i = 0; i < 64; i++)
		if (values[i] == i + 7) wrong--;

Done:
	cudaFree(dev_values);
	cudaDeviceReset();
	printf("%d wrong\n", wrong);
	return wrong != 0;
}
