//! AVX-512 and AVX2 kernels, chosen at run time.
#![allow(unsafe_code, reason = "vector instructions that the build target may lack")]

use std::arch::x86_64::*;

use super::lanes::Lanes;
use super::terms::Term;
use super::tile::{Strip, fill};

/// The kernels that this processor can run, fastest first.
pub(super) fn kernels<T: Term>() -> impl Iterator<Item = fn(Strip<'_>)> {
    // SAFETY: handed out below only if the processor has AVX-512F.
    let wide: fn(Strip<'_>) = |strip| unsafe { fill_avx512::<T>(strip) };
    // SAFETY: handed out below only if the processor has AVX2 and FMA.
    let narrow: fn(Strip<'_>) = |strip| unsafe { fill_avx2::<T>(strip) };
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    is_x86_feature_detected!("avx512f")
        .then_some(wide)
        .into_iter()
        .chain(has_avx2.then_some(narrow))
}

#[target_feature(enable = "avx512f")]
fn fill_avx512<T: Term>(strip: Strip<'_>) {
    fill::<T, _, 8, 3>(Avx512, strip);
}

#[target_feature(enable = "avx2,fma")]
fn fill_avx2<T: Term>(strip: Strip<'_>) {
    fill::<T, _, 6, 2>(Avx2, strip);
}

/// Made only inside [`fill_avx512`].
#[derive(Clone, Copy)]
struct Avx512;

/// Made only inside [`fill_avx2`].
#[derive(Clone, Copy)]
struct Avx2;

macro_rules! lanes {
    ($lanes:ty, $vector:ty, $width:literal; $(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {
        impl Lanes for $lanes {
            type Vector = $vector;
            const WIDTH: usize = $width;
            $(
                #[inline(always)]
                fn $name(self, $($argument: $kind),*) $(-> $result)? {
                    // SAFETY: `self` exists only where its instructions do, and each pointer
                    // comes from a slice that was just cut to the vector's width.
                    unsafe { $body }
                }
            )*
            #[inline(always)]
            fn prefetch(self, value: &f64) {
                // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
                unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(value).cast()) }
            }
        }
    };
}

lanes! {
    Avx512, __m512d, 8;
    fn splat(value: f64) -> __m512d { _mm512_set1_pd(value) }
    fn load(values: &[f64]) -> __m512d { _mm512_loadu_pd(values[..8].as_ptr()) }
    fn store(vector: __m512d, values: &mut [f64]) { _mm512_storeu_pd(values[..8].as_mut_ptr(), vector) }
    fn add(a: __m512d, b: __m512d) -> __m512d { _mm512_add_pd(a, b) }
    fn sub(a: __m512d, b: __m512d) -> __m512d { _mm512_sub_pd(a, b) }
    fn div(a: __m512d, b: __m512d) -> __m512d { _mm512_div_pd(a, b) }
    fn max(a: __m512d, b: __m512d) -> __m512d { _mm512_max_pd(a, b) }
    fn abs(a: __m512d) -> __m512d { _mm512_abs_pd(a) }
    fn mul_add(a: __m512d, b: __m512d, c: __m512d) -> __m512d { _mm512_fmadd_pd(a, b, c) }
}

lanes! {
    Avx2, __m256d, 4;
    fn splat(value: f64) -> __m256d { _mm256_set1_pd(value) }
    fn load(values: &[f64]) -> __m256d { _mm256_loadu_pd(values[..4].as_ptr()) }
    fn store(vector: __m256d, values: &mut [f64]) { _mm256_storeu_pd(values[..4].as_mut_ptr(), vector) }
    fn add(a: __m256d, b: __m256d) -> __m256d { _mm256_add_pd(a, b) }
    fn sub(a: __m256d, b: __m256d) -> __m256d { _mm256_sub_pd(a, b) }
    fn div(a: __m256d, b: __m256d) -> __m256d { _mm256_div_pd(a, b) }
    fn max(a: __m256d, b: __m256d) -> __m256d { _mm256_max_pd(a, b) }
    fn abs(a: __m256d) -> __m256d { _mm256_andnot_pd(_mm256_set1_pd(-0.0), a) }
    fn mul_add(a: __m256d, b: __m256d, c: __m256d) -> __m256d { _mm256_fmadd_pd(a, b, c) }
}
