//! Macros that declare a type once for Rust, for JSON and for the binary table.

/// An enum that is a snake-case string in JSON and an index on the wire. Its default is its first variant.
#[macro_export]
macro_rules! names {
    ($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, strum::VariantArray, strum::VariantNames, strum::Display)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { #[default] $($variants)* }

        impl $name {
            pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
        }

        impl $crate::engine::codec::Scalar for $name {
            const KIND: $crate::engine::codec::Kind =
                $crate::engine::codec::Kind::Name { names: <Self as strum::VariantNames>::VARIANTS };
            fn to_int(self) -> i32 {
                self as i32
            }
            fn from_int(int: i32) -> Option<Self> {
                Self::ALL.get(usize::try_from(int).ok()?).copied()
            }
        }
    };
}

/// A struct of scalars with its field table. After a type, `=> drifts().shift(4)` calls those methods of `Field`.
#[macro_export]
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])* $field:ident: $type:ty $(=> $($modifier:ident($($argument:expr)?)).+)?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name { $($(#[doc = $doc])* pub $field: $type,)* }

        const _: () = {
            use $crate::engine::codec::{Field, DecodeError, Record, Scalar};
            const COUNT: usize = [$(stringify!($field)),*].len();
            const FIELDS: [Field; COUNT] = [
                $(Field::new::<$type>(stringify!($field), concat!($($doc),*))$($(.$modifier($($argument)?))+)?),*
            ];

            impl Record for $name {
                const NAME: &'static str = stringify!($name);
                const FIELDS: &'static [Field] = &FIELDS;
                const ZEROS: Self::Ints = [0; COUNT];
                const ZERO_STEPS: Self::Steps = [0; _];
                type Ints = [i32; COUNT];
                type Steps = [i32; Field::count_to_last_drifting(&FIELDS)];

                #[inline]
                fn to_ints(&self) -> Self::Ints {
                    let ints = [$(self.$field.to_int()),*];
                    std::array::from_fn(|index| ints[index] >> Self::FIELDS[index].shift)
                }

                #[inline]
                fn from_ints(ints: &Self::Ints) -> Result<Self, DecodeError> {
                    let [$($field),*] = std::array::from_fn(|index| ints[index] << Self::FIELDS[index].shift);
                    Ok(Self { $($field: Scalar::from_int($field).ok_or(DecodeError::OutOfRange(stringify!($field)))?),* })
                }

                #[inline]
                fn quantized(self) -> Self {
                    let [$($field),*] = &FIELDS;
                    Self { $($field: $field.quantize(self.$field)),* }
                }
            }
        };
    };
}

/// A message of records, lists of records and other frames. Mark an inner frame `#[serde(flatten)]`: the table
/// lists its sections in place.
#[macro_export]
macro_rules! frame {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        const _: () = {
            use $crate::engine::codec::{BitReader, BitWriter, DecodeError, Section, SectionTable};

            #[derive(Default)]
            pub struct DeltaState { $($field: <$type as Section>::DeltaState,)* }

            impl Section for $name {
                type DeltaState = DeltaState;

                fn describe(_: &'static str, sections: &mut Vec<SectionTable>) {
                    $(<$type>::describe(stringify!($field), sections);)*
                }

                fn write(&self, memory: &mut DeltaState, writer: &mut BitWriter) {
                    $(self.$field.write(&mut memory.$field, writer);)*
                }

                fn read(memory: &mut DeltaState, reader: &mut BitReader) -> Result<Self, DecodeError> {
                    Ok(Self { $($field: <$type>::read(&mut memory.$field, reader)?,)* })
                }

                fn prefetch(memory: &DeltaState) {
                    $(<$type>::prefetch(&memory.$field);)*
                }
            }
        };
    };
}
