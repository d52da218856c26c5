//! Delta compression: a record is sent as its residuals, which are its differences from the predicted values.

use super::{BitReader, BitWriter, DecodeError, Record, SectionTable, Shape};
use crate::engine::prefetch::prefetch;

/// Limits the memory that a malicious message can make its reader allocate.
const MAX_LIST_LENGTH: usize = 1024;

/// A part of a message.
pub trait Section: Sized {
    /// What each end remembers of earlier messages.
    type DeltaState: Default + Send;
    fn describe(name: &'static str, sections: &mut Vec<SectionTable>);
    fn write(&self, memory: &mut Self::DeltaState, writer: &mut BitWriter);
    fn read(memory: &mut Self::DeltaState, reader: &mut BitReader) -> Result<Self, DecodeError>;
    /// Prefetches what `memory` points to.
    fn prefetch(_memory: &Self::DeltaState) {}
}

/// A record's last value, and the last change in each field that drifts, from which the next value is predicted.
pub struct Baseline<R: Record> {
    last: R::Ints,
    steps: R::Steps,
}

impl<R: Record> Default for Baseline<R> {
    fn default() -> Self {
        Self::stationary(R::ZEROS)
    }
}

impl<R: Record> Baseline<R> {
    fn stationary(ints: R::Ints) -> Self {
        Self { last: ints, steps: R::ZERO_STEPS }
    }

    fn predicted(&self) -> R::Ints {
        let mut ints = self.last;
        ints.as_mut().iter_mut().zip(self.steps.as_ref()).for_each(|(int, step)| *int = int.wrapping_add(*step));
        ints
    }

    fn advance(&mut self, current: R::Ints) {
        for (index, step) in self.steps.as_mut().iter_mut().enumerate() {
            if R::FIELDS[index].drifts {
                *step = current.as_ref()[index].wrapping_sub(self.last.as_ref()[index]);
            }
        }
        self.last = current;
    }

    fn advance_as_predicted(&mut self) {
        self.last = self.predicted();
    }

    fn write(&mut self, current: R::Ints, writer: &mut BitWriter) {
        write_residuals::<R>(current, self.predicted(), writer);
        self.advance(current);
    }

    fn read(&mut self, reader: &mut BitReader) -> Result<(), DecodeError> {
        let current = read_residuals::<R>(self.predicted(), reader)?;
        self.advance(current);
        Ok(())
    }
}

/// The fields that differ are first collected into a bit mask, because a branch for each would often be mispredicted.
fn write_residuals<R: Record>(mut ints: R::Ints, predicted: R::Ints, writer: &mut BitWriter) {
    const { assert!(R::FIELDS.len() < 64, "a record's fields are bits of one word") };
    let mut differing = 0;
    for (index, (int, predicted)) in ints.as_mut().iter_mut().zip(predicted.as_ref()).enumerate() {
        *int = int.wrapping_sub(*predicted);
        differing |= u64::from(*int != 0) << index;
    }
    write_differing(ints.as_ref(), differing, writer);
}

#[inline(never)]
fn write_differing(residuals: &[i32], mut differing: u64, writer: &mut BitWriter) {
    let mut fields_passed = 0;
    while differing != 0 {
        let gap = differing.trailing_zeros() + 1;
        (differing, fields_passed) = (differing >> gap, fields_passed + gap as usize);
        let residual = residuals[fields_passed - 1];
        writer.bit(true);
        writer.gamma(gap);
        writer.bit(residual < 0);
        writer.gamma(residual.unsigned_abs());
    }
    writer.bit(false);
}

fn read_residuals<R: Record>(mut ints: R::Ints, reader: &mut BitReader) -> Result<R::Ints, DecodeError> {
    let mut fields = ints.as_mut().iter_mut();
    while reader.bit()? {
        let int = fields.nth(reader.gamma()? as usize - 1).ok_or(DecodeError::UnknownField)?;
        let (negative, magnitude) = (reader.bit()?, reader.gamma()?);
        *int = if negative { int.wrapping_sub_unsigned(magnitude) } else { int.wrapping_add_unsigned(magnitude) };
    }
    Ok(ints)
}

impl<R: Record> Section for R {
    type DeltaState = Baseline<R>;

    fn describe(name: &'static str, sections: &mut Vec<SectionTable>) {
        sections.push(SectionTable { name, record: R::NAME, shape: Shape::One, fields: R::FIELDS });
    }

    fn write(&self, memory: &mut Self::DeltaState, writer: &mut BitWriter) {
        memory.write(self.to_ints(), writer);
    }

    fn read(memory: &mut Self::DeltaState, reader: &mut BitReader) -> Result<Self, DecodeError> {
        memory.read(reader)?;
        R::from_ints(&memory.last)
    }
}

fn key_field<R: Record>() -> Option<usize> {
    R::FIELDS.iter().position(|field| field.key)
}

/// Records that have a key must be sorted by it, and each is sent against its own baseline. Records with no key are
/// events, and have no baseline.
impl<R: Record> Section for Vec<R> {
    type DeltaState = Vec<Baseline<R>>;

    fn describe(name: &'static str, sections: &mut Vec<SectionTable>) {
        let shape = if key_field::<R>().is_some() { Shape::List } else { Shape::Events };
        sections.push(SectionTable { name, record: R::NAME, shape, fields: R::FIELDS });
    }

    fn write(&self, memory: &mut Self::DeltaState, writer: &mut BitWriter) {
        let rows = || self.iter().map(R::to_ints);
        let as_predicted =
            self.len() == memory.len() && rows().zip(&*memory).all(|(row, baseline)| row == baseline.predicted());
        writer.bit(!as_predicted);
        if as_predicted {
            return memory.iter_mut().for_each(Baseline::advance_as_predicted);
        }
        let key = key_field::<R>();
        let key_of = |ints: &R::Ints| key.map(|key| ints.as_ref()[key]);
        let mut remaining = rows().peekable();
        memory.retain_mut(|baseline| {
            while remaining.next_if(|row| key_of(row) < key_of(&baseline.last)).is_some() {}
            let kept = remaining.next_if(|row| key_of(row) == key_of(&baseline.last));
            writer.bit(kept.is_some());
            kept.map(|row| baseline.write(row, writer)).is_some()
        });
        let any_is_new = memory.len() < self.len();
        for (index, row) in rows().enumerate().take_while(|_| any_is_new) {
            if memory.get(index).is_none_or(|baseline| key_of(&baseline.last) != key_of(&row)) {
                writer.bit(true);
                write_residuals::<R>(row, R::ZEROS, writer);
                if key.is_some() {
                    memory.insert(index, Baseline::stationary(row));
                }
            }
        }
        writer.bit(false);
    }

    fn read(memory: &mut Self::DeltaState, reader: &mut BitReader) -> Result<Self, DecodeError> {
        if reader.bit()? {
            for mut baseline in std::mem::take(memory) {
                if reader.bit()? {
                    baseline.read(reader)?;
                    memory.push(baseline);
                }
            }
            while reader.bit()? {
                if memory.len() == MAX_LIST_LENGTH {
                    return Err(DecodeError::LongList);
                }
                memory.push(Baseline::stationary(read_residuals::<R>(R::ZEROS, reader)?));
            }
        } else {
            memory.iter_mut().for_each(Baseline::advance_as_predicted);
        }
        let key = key_field::<R>();
        memory.sort_by_key(|baseline| key.map(|key| baseline.last.as_ref()[key]));
        let records = memory.iter().map(|baseline| R::from_ints(&baseline.last)).collect();
        if key.is_none() {
            memory.clear();
        }
        records
    }

    fn prefetch(memory: &Self::DeltaState) {
        prefetch(&memory[..]);
    }
}
