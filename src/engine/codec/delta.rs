//! Writing records as their differences from a prediction, and reading them back.

use super::{BitReader, BitWriter, Malformed, Record, SectionTable, Shape};
use crate::engine::cache;

/// Bounds what a hostile message can make its reader hold.
const MAX_LIST_LENGTH: usize = 1024;

/// A part of a message.
pub trait Section: Sized {
    /// What each end remembers of earlier messages.
    type Memory: Default + Send;
    fn describe(name: &'static str, sections: &mut Vec<SectionTable>);
    fn write(&self, memory: &mut Self::Memory, writer: &mut BitWriter);
    fn read(memory: &mut Self::Memory, reader: &mut BitReader) -> Result<Self, Malformed>;
    /// [Warms](cache::warm) what `memory` points to.
    fn warm(_memory: &Self::Memory) {}
}

/// A record's last value, and how far each field that drifts had moved to get there.
pub struct Baseline<R: Record> {
    last: R::Ints,
    steps: R::Steps,
}

impl<R: Record> Default for Baseline<R> {
    fn default() -> Self {
        Self::resting_at(R::ZEROS)
    }
}

impl<R: Record> Baseline<R> {
    fn resting_at(ints: R::Ints) -> Self {
        Self { last: ints, steps: R::STILL }
    }

    fn expected(&self) -> R::Ints {
        let mut ints = self.last;
        ints.as_mut().iter_mut().zip(self.steps.as_ref()).for_each(|(int, step)| *int = int.wrapping_add(*step));
        ints
    }

    fn advance(&mut self, now: R::Ints) {
        for (index, step) in self.steps.as_mut().iter_mut().enumerate() {
            if R::FIELDS[index].drifts {
                *step = now.as_ref()[index].wrapping_sub(self.last.as_ref()[index]);
            }
        }
        self.last = now;
    }

    fn go_as_expected(&mut self) {
        self.last = self.expected();
    }

    fn write(&mut self, now: R::Ints, writer: &mut BitWriter) {
        write_residuals::<R>(now, self.expected(), writer);
        self.advance(now);
    }

    fn read(&mut self, reader: &mut BitReader) -> Result<(), Malformed> {
        let now = read_residuals::<R>(self.expected(), reader)?;
        self.advance(now);
        Ok(())
    }
}

/// Which fields differ is found first and with no branch, since no processor can guess it.
fn write_residuals<R: Record>(mut ints: R::Ints, expected: R::Ints, writer: &mut BitWriter) {
    const { assert!(R::FIELDS.len() < 64, "a record's fields are bits of one word") };
    let mut differing = 0;
    for (index, (int, expected)) in ints.as_mut().iter_mut().zip(expected.as_ref()).enumerate() {
        *int = int.wrapping_sub(*expected);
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

fn read_residuals<R: Record>(mut ints: R::Ints, reader: &mut BitReader) -> Result<R::Ints, Malformed> {
    let mut fields = ints.as_mut().iter_mut();
    while reader.bit()? {
        let int = fields.nth(reader.gamma()? as usize - 1).ok_or(Malformed::UnknownField)?;
        let (negative, size) = (reader.bit()?, reader.gamma()?);
        *int = if negative { int.wrapping_sub_unsigned(size) } else { int.wrapping_add_unsigned(size) };
    }
    Ok(ints)
}

impl<R: Record> Section for R {
    type Memory = Baseline<R>;

    fn describe(name: &'static str, sections: &mut Vec<SectionTable>) {
        sections.push(SectionTable { name, record: R::NAME, shape: Shape::One, fields: R::FIELDS });
    }

    fn write(&self, memory: &mut Self::Memory, writer: &mut BitWriter) {
        memory.write(self.to_ints(), writer);
    }

    fn read(memory: &mut Self::Memory, reader: &mut BitReader) -> Result<Self, Malformed> {
        memory.read(reader)?;
        R::from_ints(&memory.last)
    }
}

fn key_field<R: Record>() -> Option<usize> {
    R::FIELDS.iter().position(|field| field.key)
}

/// A list when the record has a key, in whose order it must be; otherwise events, of which nothing is remembered.
impl<R: Record> Section for Vec<R> {
    type Memory = Vec<Baseline<R>>;

    fn describe(name: &'static str, sections: &mut Vec<SectionTable>) {
        let shape = if key_field::<R>().is_some() { Shape::List } else { Shape::Events };
        sections.push(SectionTable { name, record: R::NAME, shape, fields: R::FIELDS });
    }

    fn write(&self, memory: &mut Self::Memory, writer: &mut BitWriter) {
        let rows = || self.iter().map(R::to_ints);
        let as_expected =
            self.len() == memory.len() && rows().zip(&*memory).all(|(row, known)| row == known.expected());
        writer.bit(!as_expected);
        if as_expected {
            return memory.iter_mut().for_each(Baseline::go_as_expected);
        }
        let key = key_field::<R>();
        let key_of = |ints: &R::Ints| key.map(|key| ints.as_ref()[key]);
        let mut remaining = rows().peekable();
        memory.retain_mut(|known| {
            while remaining.next_if(|row| key_of(row) < key_of(&known.last)).is_some() {}
            let kept = remaining.next_if(|row| key_of(row) == key_of(&known.last));
            writer.bit(kept.is_some());
            kept.map(|row| known.write(row, writer)).is_some()
        });
        let any_is_new = memory.len() < self.len();
        for (index, row) in rows().enumerate().take_while(|_| any_is_new) {
            if memory.get(index).is_none_or(|known| key_of(&known.last) != key_of(&row)) {
                writer.bit(true);
                write_residuals::<R>(row, R::ZEROS, writer);
                if key.is_some() {
                    memory.insert(index, Baseline::resting_at(row));
                }
            }
        }
        writer.bit(false);
    }

    fn read(memory: &mut Self::Memory, reader: &mut BitReader) -> Result<Self, Malformed> {
        if reader.bit()? {
            for mut known in std::mem::take(memory) {
                if reader.bit()? {
                    known.read(reader)?;
                    memory.push(known);
                }
            }
            while reader.bit()? {
                if memory.len() == MAX_LIST_LENGTH {
                    return Err(Malformed::LongList);
                }
                memory.push(Baseline::resting_at(read_residuals::<R>(R::ZEROS, reader)?));
            }
        } else {
            memory.iter_mut().for_each(Baseline::go_as_expected);
        }
        let key = key_field::<R>();
        memory.sort_by_key(|known| key.map(|key| known.last.as_ref()[key]));
        let records = memory.iter().map(|known| R::from_ints(&known.last)).collect();
        if key.is_none() {
            memory.clear();
        }
        records
    }

    fn warm(memory: &Self::Memory) {
        cache::warm(&memory[..]);
    }
}
