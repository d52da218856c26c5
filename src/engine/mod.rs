//! Parts that know no game. Everything a simulation uses from here is integer arithmetic.

pub mod cache;
pub mod codec;
pub mod geometry;
pub mod grid;
pub mod movement;
pub mod random;
pub mod rate_limiter;
pub mod statistics;
