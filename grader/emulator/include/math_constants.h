#pragma once

#define CUDART_INF_F __builtin_inff()
#define CUDART_INF __builtin_inf()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_NAN __builtin_nan("")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_PI 3.14159265358979323846
#define CUDART_PI_F ((float)CUDART_PI)
#define CUDART_PIO2_F ((float)(CUDART_PI / 2))
#define CUDART_SQRT_TWO_F 1.41421356237F
#define CUDART_LN2_F 0.69314718056F
