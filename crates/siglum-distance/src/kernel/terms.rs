//! What one column adds to the sum for a pair of rows.

use super::lanes::Lanes;

/// A term that is symmetric in `a` and `b`.
pub(crate) trait Term {
    fn add<L: Lanes>(lanes: L, sum: L::Vector, a: L::Vector, b: L::Vector) -> L::Vector;
}

/// `a · b`
pub(crate) struct Product;
/// `|a − b|`
pub(crate) struct Absolute;
/// `(a − b)²`
pub(crate) struct Squared;
/// `|a − b| / (|a| + |b|)`, and 0 where both are 0.
pub(crate) struct Relative;

impl Term for Product {
    #[inline(always)]
    fn add<L: Lanes>(lanes: L, sum: L::Vector, a: L::Vector, b: L::Vector) -> L::Vector {
        lanes.mul_add(a, b, sum)
    }
}

impl Term for Absolute {
    #[inline(always)]
    fn add<L: Lanes>(lanes: L, sum: L::Vector, a: L::Vector, b: L::Vector) -> L::Vector {
        lanes.add(sum, lanes.abs(lanes.sub(a, b)))
    }
}

impl Term for Squared {
    #[inline(always)]
    fn add<L: Lanes>(lanes: L, sum: L::Vector, a: L::Vector, b: L::Vector) -> L::Vector {
        let difference = lanes.sub(a, b);
        lanes.mul_add(difference, difference, sum)
    }
}

impl Term for Relative {
    #[inline(always)]
    fn add<L: Lanes>(lanes: L, sum: L::Vector, a: L::Vector, b: L::Vector) -> L::Vector {
        let size = lanes.max(lanes.add(lanes.abs(a), lanes.abs(b)), lanes.splat(f64::MIN_POSITIVE));
        lanes.add(sum, lanes.div(lanes.abs(lanes.sub(a, b)), size))
    }
}
