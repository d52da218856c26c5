//! Rules, checked from inside so that a scene can be set up directly.
