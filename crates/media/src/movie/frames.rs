//! Blanks the makers' own data in H.264 and H.265 frames, where camcorders and dashcams put their position.

use super::boxes::{DAMAGED, Fields, Result};

const USER_DATA: usize = 5;
const FILLER: u8 = 3;
const STOP_BIT: u8 = 0x80;

/// A frame is a run of units, each led by its length.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub is_h265: bool,
    pub length_bytes: usize,
}

impl Framing {
    pub fn clean(self, mut frame: &mut [u8]) -> Result<()> {
        while !frame.is_empty() {
            let length = Fields(frame.split_off_mut(..self.length_bytes).ok_or(DAMAGED)?).number(self.length_bytes)?;
            let unit = frame.split_off_mut(..length).ok_or(DAMAGED)?;
            let Some((header, body)) = unit.split_at_mut_checked(1 + usize::from(self.is_h265)) else { continue };
            let kind = if self.is_h265 { header[0] >> 1 & 0x3F } else { header[0] & 0x1F };
            match (self.is_h265, kind) {
                (false, 6) | (true, 39 | 40) if has_user_data(body).unwrap_or(true) => fill_messages(body),
                // The standards leave these to makers. Dolby Vision's are H.265's 62 and 63, and H.264's 28 and 30.
                (false, 0 | 24..=27 | 29 | 31) | (true, 48..=61) => body.fill(0xFF),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether a unit of supplemental messages (SEI) has user data. `None` if the messages can't be read.
fn has_user_data(escaped: &[u8]) -> Option<bool> {
    let is_escape = |at: usize| escaped[..=at].ends_with(&[0, 0, 3]);
    let mut bytes = (0..escaped.len().checked_sub(1)?).filter(|at| !is_escape(*at)).map(|at| escaped[at]).peekable();
    while bytes.peek().is_some() {
        let (kind, length) = (read_sum(&mut bytes)?, read_sum(&mut bytes)?);
        if kind == USER_DATA {
            return Some(true);
        }
        (bytes.by_ref().take(length).count() == length).then_some(())?;
    }
    Some(false)
}

/// A number is the sum of its bytes, up to the first that is not 255.
fn read_sum(bytes: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut sum = 0;
    loop {
        let byte = bytes.next()?;
        sum += usize::from(byte);
        if byte != 0xFF {
            return Some(sum);
        }
    }
}

/// Overwrites a unit with filler messages, which every decoder skips.
fn fill_messages(body: &mut [u8]) {
    let Some((last, mut rest)) = body.split_last_mut() else { return };
    *last = STOP_BIT;
    rest.fill(0xFF);
    while rest.len() >= 2 {
        // Each length fits in a byte, and none leaves too little for the next message's header.
        let length = if rest.len() > 200 { 100 } else { rest.len() };
        (rest[0], rest[1]) = (FILLER, (length - 2) as u8);
        rest = &mut rest[length..];
    }
}
