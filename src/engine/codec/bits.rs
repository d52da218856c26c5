//! A bit stream of single bits and variable-length numbers, least significant bit first.

use super::DecodeError;

pub struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    pub(super) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    pub(super) fn bit(&mut self, bit: bool) {
        self.bits(bit.into(), 1);
    }

    /// Elias gamma: n zeros, a one, then the n bits below the number's highest. `number` is at least 1.
    pub(super) fn gamma(&mut self, number: u32) {
        let width = number.ilog2();
        let below_highest = u64::from(number - (1 << width));
        self.bits((below_highest << 1 | 1) << width, 2 * width + 1);
    }

    /// `count` is less than 64.
    fn bits(&mut self, value: u64, count: u32) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += count;
        if self.pending_bits >= u64::BITS {
            self.bytes.extend(self.pending.to_le_bytes());
            self.pending_bits -= u64::BITS;
            self.pending = value >> (count - self.pending_bits);
        }
    }

    pub(super) fn finish(self) {
        let length = self.bytes.len() + self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend(self.pending.to_le_bytes());
        self.bytes.truncate(length);
    }
}

pub struct BitReader<'a> {
    unread: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { unread: bytes, pending: 0, pending_bits: 0 }
    }

    pub(super) fn bit(&mut self) -> Result<bool, DecodeError> {
        self.bits(1).map(|bit| bit == 1)
    }

    pub(super) fn gamma(&mut self) -> Result<u32, DecodeError> {
        self.refill();
        let width = self.pending.trailing_zeros().min(self.pending_bits);
        if width >= u32::BITS {
            return Err(DecodeError::Overflow);
        }
        self.bits(width + 1)?;
        Ok(1 << width | self.bits(width)?)
    }

    /// `count` is at most 32.
    fn bits(&mut self, count: u32) -> Result<u32, DecodeError> {
        self.refill();
        self.pending_bits = self.pending_bits.checked_sub(count).ok_or(DecodeError::Truncated)?;
        let value = self.pending & ((1 << count) - 1);
        self.pending >>= count;
        Ok(value as u32)
    }

    fn refill(&mut self) {
        while self.pending_bits < u32::BITS
            && let Some(&byte) = self.unread.split_off_first()
        {
            self.pending |= u64::from(byte) << self.pending_bits;
            self.pending_bits += 8;
        }
    }

    pub(super) fn finish(self) -> Result<(), DecodeError> {
        if self.unread.is_empty() && self.pending_bits < 8 { Ok(()) } else { Err(DecodeError::Trailing) }
    }
}
