//! Building blocks that depend on neither game. All that a simulation uses from here is integer arithmetic.

pub mod client_address;
pub mod codec;
pub mod deduplicator;
pub mod field_of_view;
pub mod flood_fill;
pub mod geometry;
pub mod grid;
pub mod hex_id;
pub mod movement;
pub mod prefetch;
pub mod random;
pub mod rate_limiter;
pub mod saved;
pub mod statistics;
pub mod terrain;
pub mod text;
pub mod tile_set;
pub mod vec3;
pub mod viewshed;
