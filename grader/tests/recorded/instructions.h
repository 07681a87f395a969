// Every instruction that works lane by lane, for instructions.cu. Each line names the kind of its inputs: integers, floats,
// doubles, halves or bfloats, or for APPROXIMATE, moderate floats.
//
// The inputs are a, b and c, of 32 bits; A, B and C, of 64; x, y and z, of 16; and the predicate r. The results are d and
// e, D, w, and the predicates p and q. G and S are the addresses of 8 bytes in global and in shared memory.

// clang-format off
#define BINARY_16_32_64(op, sign) \
    OP('i', op "." sign "16 w, x, y;") OP('i', op "." sign "32 d, a, b;") OP('i', op "." sign "64 D, A, B;")
#define BOTH_SIGNS(op) BINARY_16_32_64(op, "s") BINARY_16_32_64(op, "u")
BOTH_SIGNS("add") BOTH_SIGNS("sub") BOTH_SIGNS("mul.lo") BOTH_SIGNS("mul.hi") BOTH_SIGNS("min") BOTH_SIGNS("max")
BINARY_16_32_64("and", "b") BINARY_16_32_64("or", "b") BINARY_16_32_64("xor", "b")

// PTX leaves a division by zero unspecified.
#define DIVISION(op, sign) \
    OP('i', "setp.ne.b16 p, y, 0; @p " op "." sign "16 w, x, y;") OP('i', "setp.ne.b32 p, b, 0; @p " op "." sign "32 d, a, b;") \
    OP('i', "setp.ne.b64 p, B, 0; @p " op "." sign "64 D, A, B;")
DIVISION("div", "s") DIVISION("div", "u") DIVISION("rem", "s") DIVISION("rem", "u")

#define SIGNED_OR_NOT(sign) \
    OP('i', "mul.wide." sign "16 d, x, y;") OP('i', "mul.wide." sign "32 D, a, b;") \
    OP('i', "mad.wide." sign "16 d, x, y, c;") OP('i', "mad.wide." sign "32 D, a, b, C;") \
    OP('i', "mad.lo." sign "16 w, x, y, z;") OP('i', "mad.lo." sign "32 d, a, b, c;") OP('i', "mad.lo." sign "64 D, A, B, C;") \
    OP('i', "mad.hi." sign "16 w, x, y, z;") OP('i', "mad.hi." sign "32 d, a, b, c;") OP('i', "mad.hi." sign "64 D, A, B, C;") \
    OP('i', "mul24.lo." sign "32 d, a, b;") OP('i', "mul24.hi." sign "32 d, a, b;") \
    OP('i', "mad24.lo." sign "32 d, a, b, c;") OP('i', "mad24.hi." sign "32 d, a, b, c;") \
    OP('i', "sad." sign "16 w, x, y, z;") OP('i', "sad." sign "32 d, a, b, c;") OP('i', "sad." sign "64 D, A, B, C;") \
    OP('i', "shr." sign "16 w, x, b;") OP('i', "shr." sign "32 d, a, b;") OP('i', "shr." sign "64 D, A, b;") \
    OP('i', "bfind." sign "32 d, a;") OP('i', "bfind." sign "64 d, A;") \
    OP('i', "bfind.shiftamt." sign "32 d, a;") OP('i', "bfind.shiftamt." sign "64 d, A;") \
    OP('i', "bfe." sign "32 d, a, b, c;") OP('i', "and.b32 b, b, 255; and.b32 c, c, 255; bfe." sign "64 D, A, b, c;") \
    OP('i', "szext.wrap." sign "32 d, a, b;") OP('i', "szext.clamp." sign "32 d, a, b;") \
    OP('i', "dp4a." sign "32.s32 d, a, b, c;") OP('i', "dp4a." sign "32.u32 d, a, b, c;") \
    OP('i', "dp2a.lo." sign "32.s32 d, a, b, c;") OP('i', "dp2a.hi." sign "32.u32 d, a, b, c;") \
    OP('i', "mad.lo.cc." sign "32 d, a, b, c; madc.hi.cc." sign "32 e, a, b, c; addc.u32 c, 0, 0; cvt.u16.u32 w, c;") \
    OP('i', "redux.sync.add." sign "32 d, a, -1;") OP('i', "redux.sync.min." sign "32 d, a, -1;") \
    OP('i', "redux.sync.max." sign "32 d, a, -1;") \
    OP('i', "cvt.pack.sat." sign "16.s32 d, a, b;") OP('i', "cvt.pack.sat." sign "8.s32.b32 d, a, b, c;")
SIGNED_OR_NOT("s") SIGNED_OR_NOT("u")
OP('i', "add.sat.s32 d, a, b;") OP('i', "sub.sat.s32 d, a, b;") OP('i', "mad.hi.sat.s32 d, a, b, c;")
OP('i', "add.cc.u32 d, a, b; addc.cc.u32 e, a, c; addc.u32 c, 0, 0; cvt.u16.u32 w, c;")
OP('i', "sub.cc.u32 d, a, b; subc.cc.u32 e, a, c; subc.u32 c, 0, 0; cvt.u16.u32 w, c;")
OP('i', "add.cc.u64 D, A, B; addc.u32 d, a, c;") OP('i', "sub.cc.u64 D, A, B; subc.u32 d, a, c;")

#define UNARY_16_32_64(op, sign) \
    OP('i', op "." sign "16 w, x;") OP('i', op "." sign "32 d, a;") OP('i', op "." sign "64 D, A;")
UNARY_16_32_64("neg", "s") UNARY_16_32_64("abs", "s") UNARY_16_32_64("not", "b") UNARY_16_32_64("cnot", "b")
OP('i', "shl.b16 w, x, b;") OP('i', "shl.b32 d, a, b;") OP('i', "shl.b64 D, A, b;")
OP('i', "popc.b32 d, a;") OP('i', "popc.b64 d, A;") OP('i', "clz.b32 d, a;") OP('i', "clz.b64 d, A;")
OP('i', "brev.b32 d, a;") OP('i', "brev.b64 D, A;")
OP('i', "bfi.b32 d, a, b, c, b;") OP('i', "and.b32 b, b, 255; and.b32 c, c, 255; bfi.b64 D, A, B, c, b;")
OP('i', "bmsk.wrap.b32 d, a, b;") OP('i', "bmsk.clamp.b32 d, a, b;")
OP('i', "and.b32 b, b, 31; rem.s32 c, c, 9; fns.b32 d, a, b, c;")
OP('i', "shf.l.wrap.b32 d, a, b, c;") OP('i', "shf.l.clamp.b32 d, a, b, c;")
OP('i', "shf.r.wrap.b32 d, a, b, c;") OP('i', "shf.r.clamp.b32 d, a, b, c;")
OP('i', "lop3.b32 d, a, b, c, 0x1B;") OP('i', "lop3.b32 d, a, b, c, (0xF0 & 0xCC) ^ 0xAA;")
OP('i', "prmt.b32 d, a, b, c;") OP('i', "prmt.b32.f4e d, a, b, c;") OP('i', "prmt.b32.b4e d, a, b, c;")
OP('i', "prmt.b32.rc8 d, a, b, c;") OP('i', "prmt.b32.ecl d, a, b, c;") OP('i', "prmt.b32.ecr d, a, b, c;")
OP('i', "prmt.b32.rc16 d, a, b, c;")
OP('i', "mov.b32 d, {x, y};") OP('i', "mov.b64 D, {a, b};") OP('i', "mov.b64 D, {x, y, z, x};")
OP('i', "mov.b32 {_, w}, a;") OP('i', "mov.b64 {d, e}, A;") OP('i', "mov.b64 {x, y, w, z}, A;")
OP('i', "selp.b16 w, x, y, r;") OP('i', "selp.b32 d, a, b, r;") OP('i', "selp.b64 D, A, B, r;")
OP('i', "slct.b32.s32 d, a, b, c;") OP('f', "slct.b64.f32 D, A, B, c;") OP('f', "slct.ftz.b32.f32 d, a, b, c;")
OP('i', "setp.lt.s32 p, a, b; and.pred q, p, r;") OP('i', "setp.lt.s32 p, a, b; or.pred q, p, r;")
OP('i', "setp.lt.s32 p, a, b; xor.pred q, p, r;") OP('i', "not.pred q, r; mov.pred p, r;")

#define VIDEO(op) \
    OP('i', op "2.s32.s32.s32 d, a, b, c;") OP('i', op "2.u32.u32.u32.sat d, a, b, c;") \
    OP('i', op "2.s32.s32.s32.sat d, a, b, c;") OP('i', op "2.u32.u32.u32.add d, a, b, c;") \
    OP('i', op "4.s32.s32.s32 d, a, b, c;") OP('i', op "4.u32.u32.u32.sat d, a, b, c;") \
    OP('i', op "4.s32.s32.s32.sat d, a, b, c;") OP('i', op "4.u32.u32.u32.add d, a, b, c;")
VIDEO("vadd") VIDEO("vsub") VIDEO("vavrg") VIDEO("vabsdiff") VIDEO("vmin") VIDEO("vmax")
OP('i', "vadd.u32.u32.u32.add d, a, b, c;") OP('i', "vabsdiff.s32.s32.s32 d, a, b;")

#define INTEGER_TEST(test) \
    OP('i', "setp." test ".s16 p, x, y;") OP('i', "setp." test ".s32 p|q, a, b;") OP('i', "setp." test ".s64 p, A, B;") \
    OP('i', "setp." test ".u16 p, x, y;") OP('i', "setp." test ".u32 p, a, b;") OP('i', "setp." test ".u64 p, A, B;") \
    OP('i', "vset2.s32.s32." test " d, a, b, c;") OP('i', "vset4.u32.u32." test " d, a, b, c;")
#define REAL_TEST(test) \
    OP('f', "setp." test ".f32 p|q, a, b;") OP('d', "setp." test ".f64 p, A, B;") OP('h', "setp." test ".f16 p, x, y;") \
    OP('h', "setp." test ".f16x2 p|q, a, b;") OP('h', "set." test ".f16x2.f16x2 d, a, b;")
#define BOTH_TESTS(test) INTEGER_TEST(test) REAL_TEST(test) REAL_TEST(test "u")
BOTH_TESTS("eq") BOTH_TESTS("ne") BOTH_TESTS("lt") BOTH_TESTS("le") BOTH_TESTS("gt") BOTH_TESTS("ge")
REAL_TEST("num") REAL_TEST("nan")
OP('i', "setp.lo.u32 p, a, b; setp.hs.u32 q, a, c;") OP('i', "setp.ls.u32 p, a, b; setp.hi.u32 q, a, c;")
OP('i', "setp.lt.and.s32 p|q, a, b, r;") OP('i', "setp.lt.or.s32 p|q, a, b, !r;") OP('i', "setp.lt.xor.s32 p|q, a, b, r;")
OP('f', "setp.eq.ftz.f32 p, a, b;") OP('f', "set.lt.u32.f32 d, a, b;") OP('i', "set.le.f32.s64 d, A, B;")
OP('h', "set.lt.u32.f16x2 d, a, b;") OP('h', "set.gt.f16.f16 w, x, y;")

#define CLASS(name) OP('f', "testp." name ".f32 p, a;") OP('d', "testp." name ".f64 p, A;")
CLASS("finite") CLASS("infinite") CLASS("number") CLASS("notanumber") CLASS("normal") CLASS("subnormal")

#define FLOATS(modifiers) \
    OP('f', "add" modifiers ".f32 d, a, b;") OP('f', "sub" modifiers ".f32 d, a, b;") \
    OP('f', "mul" modifiers ".f32 d, a, b;") OP('f', "fma" modifiers ".f32 d, a, b, c;")
#define ROUNDED(mode) \
    FLOATS(mode) OP('f', "div" mode ".f32 d, a, b;") OP('f', "rcp" mode ".f32 d, a;") OP('f', "sqrt" mode ".f32 d, a;") \
    OP('D', "add" mode ".f64 D, A, B;") OP('D', "sub" mode ".f64 D, A, B;") OP('D', "mul" mode ".f64 D, A, B;") \
    OP('D', "fma" mode ".f64 D, A, B, C;") OP('D', "div" mode ".f64 D, A, B;") OP('D', "rcp" mode ".f64 D, A;") \
    OP('D', "sqrt" mode ".f64 D, A;") OP('F', "cvt" mode ".f32.f64 d, A;") \
    OP('f', "cvt" mode ".f16.f32 w, a;") OP('H', "cvt" mode ".f16.f64 w, A;") \
    OP('i', "cvt" mode ".f32.s32 d, a;") OP('i', "cvt" mode ".f32.u32 d, a;") OP('i', "cvt" mode ".f32.s64 d, A;") \
    OP('i', "cvt" mode ".f32.u64 d, A;") OP('i', "cvt" mode ".f64.s64 D, A;") OP('i', "cvt" mode ".f64.u64 D, A;") \
    OP('i', "cvt" mode ".f16.s32 w, a;") OP('i', "cvt" mode ".f16.u16 w, x;") OP('i', "cvt" mode ".f16.u64 w, A;") \
    OP('f', "cvt" mode "i.f32.f32 d, a;") OP('D', "cvt" mode "i.f64.f64 D, A;") OP('h', "cvt" mode "i.f16.f16 w, x;") \
    OP('f', "cvt" mode "i.s32.f32 d, a;") OP('f', "cvt" mode "i.u32.f32 d, a;") OP('f', "cvt" mode "i.s64.f32 D, a;") \
    OP('f', "cvt" mode "i.u64.f32 D, a;") OP('d', "cvt" mode "i.s32.f64 d, A;") OP('d', "cvt" mode "i.u32.f64 d, A;") \
    OP('d', "cvt" mode "i.s64.f64 D, A;") OP('d', "cvt" mode "i.u64.f64 D, A;") OP('h', "cvt" mode "i.s32.f16 d, x;")
ROUNDED(".rn") ROUNDED(".rz") ROUNDED(".rm") ROUNDED(".rp")
FLOATS(".rn.ftz") FLOATS(".rn.sat") OP('f', "mad.rn.f32 d, a, b, c;")
OP('f', "div.rn.ftz.f32 d, a, b;") OP('f', "sqrt.rn.ftz.f32 d, a;") OP('f', "rcp.rn.ftz.f32 d, a;")
OP('f', "min.f32 d, a, b;") OP('f', "max.f32 d, a, b;") OP('f', "min.ftz.f32 d, a, b;") OP('f', "max.NaN.f32 d, a, b;")
OP('D', "min.f64 D, A, B;") OP('D', "max.f64 D, A, B;") OP('f', "neg.f32 d, a;") OP('f', "abs.f32 d, a;")
OP('D', "neg.f64 D, A;") OP('D', "abs.f64 D, A;") OP('f', "copysign.f32 d, a, b;") OP('d', "copysign.f64 D, A, B;")

OP('i', "cvt.s32.s8 d, a;") OP('i', "cvt.u32.u8 d, a;") OP('i', "cvt.s32.s16 d, x;") OP('i', "cvt.u32.s16 d, x;")
OP('i', "cvt.s64.s8 D, A;") OP('i', "cvt.u64.u16 D, x;") OP('i', "cvt.s64.s32 D, a;") OP('i', "cvt.u64.u32 D, A;")
OP('i', "cvt.s16.s8 w, x;") OP('i', "cvt.u16.u64 w, A;") OP('i', "cvt.u32.u64 d, A;") OP('i', "cvt.s8.s32 d, a;")
OP('i', "cvt.sat.u8.s32 d, a;") OP('i', "cvt.sat.s16.u32 w, a;") OP('i', "cvt.sat.s32.s64 d, A;") OP('i', "cvt.sat.u64.s32 D, a;")
OP('i', "cvt.rn.f32.s16 d, x;") OP('i', "cvt.rn.f32.u8 d, a;") OP('i', "cvt.rn.f64.s32 D, a;") OP('i', "cvt.rn.f64.u32 D, a;")
OP('f', "cvt.rzi.s16.f32 w, a;") OP('f', "cvt.rzi.u16.f32 w, a;") OP('f', "cvt.rzi.s8.f32 d, a;") OP('f', "cvt.rzi.u8.f32 d, a;")
OP('d', "cvt.rzi.s16.f64 w, A;") OP('d', "cvt.rzi.u16.f64 w, A;") OP('h', "cvt.rzi.u16.f16 w, x;") OP('h', "cvt.rzi.s64.f16 D, x;")
OP('f', "cvt.rpi.ftz.s32.f32 d, a;") OP('f', "cvt.sat.f32.f32 d, a;") OP('E', "cvt.f64.f32 D, a;") OP('h', "cvt.f32.f16 d, x;")
OP('b', "cvt.f32.bf16 d, x;") OP('f', "cvt.rn.bf16.f32 w, a;") OP('f', "cvt.rz.bf16.f32 w, a;") OP('f', "cvt.rn.relu.f16.f32 w, a;")
OP('f', "cvt.rn.f16x2.f32 d, a, b;") OP('f', "cvt.rn.bf16x2.f32 d, a, b;") OP('f', "cvt.rn.satfinite.f16.f32 w, a;")
OP('T', "cvt.rna.tf32.f32 d, a;")

#define HALVES(op) OP('h', op ".f16 w, x, y;") OP('h', op ".f16x2 d, a, b;")
HALVES("add") HALVES("sub") HALVES("mul") HALVES("add.sat") HALVES("mul.ftz") HALVES("min") HALVES("max") HALVES("min.NaN")
OP('h', "fma.rn.f16 w, x, y, z;") OP('h', "fma.rn.f16x2 d, a, b, c;") OP('h', "fma.rn.sat.f16 w, x, y, z;")
OP('h', "fma.rn.relu.f16x2 d, a, b, c;") OP('h', "neg.f16x2 d, a;") OP('h', "abs.f16 w, x;")
OP('b', "fma.rn.bf16 w, x, y, z;") OP('b', "fma.rn.bf16x2 d, a, b, c;") OP('b', "fma.rn.relu.bf16 w, x, y, z;")
OP('b', "min.bf16 w, x, y;") OP('b', "max.bf16x2 d, a, b;") OP('b', "neg.bf16 w, x;") OP('b', "abs.bf16x2 d, a;")

#define SHUFFLE(mode) OP('i', "shfl.sync." mode ".b32 d|p, a, b, c, -1;")
SHUFFLE("up") SHUFFLE("down") SHUFFLE("bfly") SHUFFLE("idx")
OP('i', "setp.lt.u32 q, a, b; vote.sync.all.pred p, q, -1;") OP('i', "setp.eq.u32 q, a, b; vote.sync.any.pred p, q, -1;")
OP('i', "setp.lt.u32 q, a, b; vote.sync.uni.pred p, q, -1;") OP('i', "vote.sync.ballot.b32 d, !r, -1;")
OP('i', "match.any.sync.b32 d, c, -1;") OP('i', "match.any.sync.b64 d, C, -1;") OP('i', "match.all.sync.b32 d|p, b, -1;")
OP('i', "redux.sync.and.b32 d, b, -1;") OP('i', "redux.sync.or.b32 d, a, -1;") OP('i', "redux.sync.xor.b32 d, a, -1;")
OP('i', "bar.red.popc.u32 d, 0, r;") OP('i', "setp.lt.u32 q, a, b; bar.red.and.pred p, 0, q;")
OP('i', "setp.eq.u32 q, a, b; barrier.red.or.pred p, 1, 64, q;") OP('i', "movmatrix.sync.aligned.m8n8.trans.b16 d, c;")
OP('i', "mov.u32 d, %%lanemask_lt; mov.u32 e, %%lanemask_ge;") OP('i', "mov.u32 d, %%lanemask_le; mov.u32 e, %%lanemask_gt;")
OP('i', "mov.u32 d, %%lanemask_eq; mov.u32 e, %%laneid;")

#define IN_BOTH(kind, op, result, operands) \
    OP(kind, "st.global.b64 [G], A; atom.global." op " " result ", [G], " operands "; ld.global.b64 D, [G];") \
    OP(kind, "st.shared.b64 [S], A; atom.shared." op " " result ", [S], " operands "; ld.shared.b64 D, [S];")
#define ATOMIC_32_64(op) IN_BOTH('i', op "32", "d", "b") IN_BOTH('i', op "64", "C", "B")
ATOMIC_32_64("add.u") ATOMIC_32_64("min.s") ATOMIC_32_64("min.u") ATOMIC_32_64("max.s") ATOMIC_32_64("max.u")
ATOMIC_32_64("and.b") ATOMIC_32_64("or.b") ATOMIC_32_64("xor.b") ATOMIC_32_64("exch.b")
IN_BOTH('i', "inc.u32", "d", "b") IN_BOTH('i', "dec.u32", "d", "b") IN_BOTH('i', "cas.b32", "d", "b, c")
IN_BOTH('i', "cas.b64", "C", "B, C") IN_BOTH('i', "cas.b16", "w", "y, z") IN_BOTH('f', "add.f32", "d", "b")
IN_BOTH('D', "add.f64", "C", "B") IN_BOTH('h', "add.noftz.f16", "w", "y")
OP('h', "st.b64 [G], A; atom.global.add.noftz.f16x2 d, [G], b; ld.b64 D, [G];")
// Not in shared memory: there, built by CUDA 13.0, an H200 adds only the low halves of this line's values, against PTX's manual.
OP('i', "st.b64 [G], A; red.add.s32 [G+4], b; ld.b64 D, [G];")
OP('i', "st.b64 [G], A; ld.s8 d, [G+1]; ld.u8 e, [G+2]; ld.s16 D, [G+4];")
OP('i', "st.shared.v4.b8 [S], {x, y, z, x}; st.shared.v2.b16 [S+4], {y, z}; ld.shared.v2.b32 {d, e}, [S];")
OP('i', "st.release.gpu.b64 [G], A; ld.acquire.gpu.s32 D, [G+4]; ld.volatile.v2.u16 {w, x}, [G];")

#define APPROXIMATE(op) OP('m', op ".f32 d, a;")
APPROXIMATE("ex2.approx") APPROXIMATE("lg2.approx") APPROXIMATE("sin.approx") APPROXIMATE("cos.approx")
APPROXIMATE("tanh.approx") APPROXIMATE("rcp.approx") APPROXIMATE("sqrt.approx") APPROXIMATE("rsqrt.approx")
APPROXIMATE("ex2.approx.ftz") OP('m', "div.approx.f32 d, a, 1.5;") OP('m', "div.full.f32 d, 1.5, a;")
OP('m', "cvt.f64.f32 A, a; rsqrt.approx.f64 B, A; cvt.rn.f32.f64 d, B;")
OP('m', "cvt.f64.f32 A, a; rcp.approx.ftz.f64 B, A; cvt.rn.f32.f64 d, B;")
OP('m', "cvt.rn.f16.f32 x, a; ex2.approx.f16 y, x; cvt.f32.f16 d, y;")
OP('m', "cvt.rn.f16.f32 x, a; tanh.approx.f16 y, x; cvt.f32.f16 d, y;")
    // clang-format on
