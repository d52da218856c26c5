//! The schema: the table of a record's fields, and how each value is converted to an integer.

use super::DecodeError;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Kind {
    Int,
    Bool,
    /// The integer is an index into `names`.
    Name {
        names: &'static [&'static str],
    },
}

/// A value that travels as one integer.
pub trait Scalar: Copy {
    const KIND: Kind;
    /// 0 is null. Values from 0 up travel as one more, and negative ones as themselves.
    const OPTIONAL: bool = false;
    fn to_int(self) -> i32;
    fn from_int(int: i32) -> Option<Self>;
}

macro_rules! integer_scalars {
    ($($integer:ty),*) => {$(
        impl Scalar for $integer {
            const KIND: Kind = Kind::Int;
            fn to_int(self) -> i32 {
                self as i32
            }
            fn from_int(int: i32) -> Option<Self> {
                Self::try_from(int).ok()
            }
        }
    )*};
}
integer_scalars!(u8, u16, u32, usize, i16, i32);

impl Scalar for bool {
    const KIND: Kind = Kind::Bool;
    fn to_int(self) -> i32 {
        self.into()
    }
    fn from_int(int: i32) -> Option<Self> {
        Self::try_from(int).ok()
    }
}

impl<T: Scalar> Scalar for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;
    fn to_int(self) -> i32 {
        self.map(T::to_int).map_or(0, |int| if int < 0 { int } else { int.saturating_add(1) })
    }
    fn from_int(int: i32) -> Option<Self> {
        if int == 0 { Some(None) } else { T::from_int(int - i32::from(int > 0)).map(Some) }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    pub name: &'static str,
    #[serde(skip)]
    pub doc: &'static str,
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub optional: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub drifts: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub key: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(as = "Option<u8>", optional))]
    pub shift: u8,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Field {
    pub const fn new<T: Scalar>(name: &'static str, doc: &'static str) -> Self {
        Self { name, doc, kind: T::KIND, optional: T::OPTIONAL, drifts: false, key: false, shift: 0 }
    }

    /// Predicted to change by as much as it did last time, like a position or a countdown.
    pub const fn drifts(self) -> Self {
        Self { drifts: true, ..self }
    }

    /// Identifies its record within a list, which is kept in order of this field.
    pub const fn key(self) -> Self {
        Self { key: true, ..self }
    }

    /// The lowest `bits` bits are not sent, and read as zero.
    pub const fn shift(self, bits: u8) -> Self {
        Self { shift: bits, ..self }
    }

    /// `value` without the bits that are not sent.
    #[inline]
    pub fn quantize<T: Scalar>(&self, value: T) -> T {
        if self.shift == 0 { value } else { T::from_int(value.to_int() >> self.shift << self.shift).unwrap_or(value) }
    }

    /// How many fields there are up to and including the last one that drifts.
    pub const fn count_to_last_drifting(fields: &[Self]) -> usize {
        match fields {
            [before @ .., last] if !last.drifts => Self::count_to_last_drifting(before),
            _ => fields.len(),
        }
    }
}

/// A struct of scalars. Fields that change most often come first, where their index takes the fewest bits.
pub trait Record: Sized {
    const NAME: &'static str;
    const FIELDS: &'static [Field];
    const ZEROS: Self::Ints;
    const ZERO_STEPS: Self::Steps;
    type Ints: AsRef<[i32]> + AsMut<[i32]> + Copy + PartialEq + Send;
    /// An integer for each field up to the last that drifts.
    type Steps: AsRef<[i32]> + AsMut<[i32]> + Send;
    fn to_ints(&self) -> Self::Ints;
    fn from_ints(ints: &Self::Ints) -> Result<Self, DecodeError>;

    /// This record without the bits that are never sent, so that JSON and bots know no more than the page does.
    fn quantized(self) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// One record, against its last value.
    One,
    /// Records with a key, each against its own last value.
    List,
    /// Records that happen once, each against zeros.
    Events,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Section"))]
pub struct SectionTable {
    pub name: &'static str,
    #[serde(skip)]
    pub record: &'static str,
    pub shape: Shape,
    pub fields: &'static [Field],
}
