//! A QR code in the terminal.

use std::io::{self, IsTerminal, Write};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use crate::terminal::{say, warn};

const WHITE_ON_BLACK: &str = "\x1b[97;40m";
const PLAIN: &str = "\x1b[0m";

pub fn print(text: &str) -> anyhow::Result<()> {
    // A screen has no smudges, and the least correction gives the narrowest code.
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else {
        warn("warning: the link is too long for a QR code");
        return Ok(());
    };
    // The ink is white, so it draws the light modules.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    for line in picture.lines() {
        if io::stdout().is_terminal() {
            writeln!(io::stdout(), "{WHITE_ON_BLACK}{line}{PLAIN}")?;
        } else {
            say(line)?;
        }
    }
    Ok(())
}
