//! Writes the pages' TypeScript declarations from the Rust message types, with ts-rs. It is compiled only for tests.

use std::collections::BTreeMap;
use std::path::Path;
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from the Rust types by `VAL_RENEW=1 cargo test committed`. Do not edit.\n";

/// The text of each declaration, by type name.
#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl Declarations {
    /// Adds `T` and every type that it mentions.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Fails unless the file holds these declarations. With `VAL_RENEW=1` it writes the file instead.
    pub fn assert_committed(self, path: &str) {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let expected: String = std::iter::once(HEADER.to_owned()).chain(self.0.into_values()).collect();
        if std::env::var_os("VAL_RENEW").is_some() {
            return std::fs::write(file, expected).unwrap();
        }
        let is_current = std::fs::read_to_string(file).is_ok_and(|found| found == expected);
        assert!(
            is_current,
            "{path} is out of date. If the change is meant, renew it: VAL_RENEW=1 cargo test committed"
        );
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Primitives and containers have no declaration of their own.
        if T::output_path().is_none() {
            return;
        }
        let config = Config::new().with_large_int("number");
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        if self.0.insert(T::ident(&config), text).is_none() {
            T::visit_dependencies(self);
        }
    }
}
