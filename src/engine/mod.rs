//! Parts that know no game. Everything a simulation uses from here is integer arithmetic.

pub mod allowance;
pub mod cache;
pub mod codec;
pub mod geometry;
pub mod glide;
pub mod grid;
pub mod random;
pub mod statistics;
