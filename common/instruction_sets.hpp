#pragma once

/// Vector code for processors beyond the baseline, chosen at run time.
///
/// A level is a list of instruction sets. The functions defined between `DLX_BEGIN_LEVEL(level)` and `DLX_END_LEVEL`
/// are compiled for that list, and may be called if `DLX_PROCESSOR_HAS(level)`, which asks for the same list. Include
/// shared headers before such a region, or the linker might give the whole program its copy of an inline function.
/// NEON is part of every ARM64 processor, and needs none of this.

#ifdef __x86_64__

#include <immintrin.h>

// Each list also names the sets that a compiler takes the others to imply.
#define DLX_AVX2(set) \
    set("sse3") set("ssse3") set("sse4.1") set("sse4.2") set("popcnt") set("avx") set("avx2") set("bmi") set("bmi2")
#define DLX_AVX512(set) DLX_AVX2(set) set("fma") set("avx512f") set("avx512vl") set("avx512bw") set("avx512bitalg")

#define DLX_AND_SUPPORTS(name) &&__builtin_cpu_supports(name)
#define DLX_PROCESSOR_HAS(level) (__builtin_cpu_init(), true level(DLX_AND_SUPPORTS))

#define DLX_PRAGMA(...) DLX_PRAGMA_AS_WRITTEN(__VA_ARGS__)
#define DLX_PRAGMA_AS_WRITTEN(...) _Pragma(#__VA_ARGS__)
#ifdef __clang__
#define DLX_AND_NAME(name) "," name
#define DLX_BEGIN_LEVEL(level) \
    DLX_PRAGMA(clang attribute push(__attribute__((target("sse2" level(DLX_AND_NAME)))), apply_to = function))
#define DLX_END_LEVEL DLX_PRAGMA(clang attribute pop)
#else
#define DLX_AND_NAME(name) , name
#define DLX_BEGIN_LEVEL(level) DLX_PRAGMA(GCC push_options) DLX_PRAGMA(GCC target("sse2" level(DLX_AND_NAME)))
#define DLX_END_LEVEL DLX_PRAGMA(GCC pop_options)
#endif

#endif
