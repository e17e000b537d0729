//! A cursor over bytes, for which running out is an error and never a panic.

use crate::error::{Result, damaged};

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| damaged("it is cut short"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(damaged)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn big_endian<const N: usize>(&mut self) -> Result<u32> {
        Ok(self.array::<N>()?.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    pub fn little_endian<const N: usize>(&mut self) -> Result<u32> {
        Ok(self.array::<N>()?.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)))
    }
}
