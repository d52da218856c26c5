//! Single bits and variable-length numbers, least significant bit first.

use super::Malformed;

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
        self.bits(1 << width, width + 1);
        self.bits(number - (1 << width), width);
    }

    fn bits(&mut self, value: u32, count: u32) {
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += count;
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    pub(super) fn finish(mut self) {
        self.bits(0, 7);
    }
}

pub struct BitReader<'a> {
    bytes: &'a [u8],
    bits_read: usize,
}

impl<'a> BitReader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits_read: 0 }
    }

    pub(super) fn bit(&mut self) -> Result<bool, Malformed> {
        let byte = self.bytes.get(self.bits_read / 8).ok_or(Malformed::Truncated)?;
        let bit = byte >> (self.bits_read % 8) & 1;
        self.bits_read += 1;
        Ok(bit == 1)
    }

    pub(super) fn gamma(&mut self) -> Result<u32, Malformed> {
        let mut width = 0;
        while !self.bit()? {
            width += 1;
            if width == u32::BITS {
                return Err(Malformed::Overflow);
            }
        }
        (0..width).try_fold(1 << width, |number, place| Ok(number | u32::from(self.bit()?) << place))
    }

    pub(super) fn finish(self) -> Result<(), Malformed> {
        if self.bits_read.div_ceil(8) == self.bytes.len() { Ok(()) } else { Err(Malformed::Trailing) }
    }
}
