//! The pictures and the sound of the made-up museum. They are computed, so the binary holds no media.

use std::f32::consts::TAU;

use image::{Rgb, RgbImage, codecs::jpeg::JpegEncoder};

const JPEG_QUALITY: u8 = 85;
const SAMPLES_PER_S: u32 = 8000;
const NOTES: u32 = 16;

type Color = [f32; 3];

/// What a picture shows, with its colors as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The top of the sky, the horizon, the sea, and the sun or moon.
    Seascape([u32; 4]),
    /// The wall, the clay, and its bands.
    Vessel([u32; 3]),
    /// The ground and the pattern.
    Tiles([u32; 2]),
}

fn color(hex: u32) -> Color {
    [16, 8, 0].map(|shift| (hex >> shift & 255) as f32)
}

/// `share` is how much of `to` there is, from 0 to 1.
fn mix(from: Color, to: Color, share: f32) -> Color {
    let share = share.clamp(0.0, 1.0);
    [0, 1, 2].map(|index| from[index] + (to[index] - from[index]) * share)
}

/// A JPEG. `variant` makes each picture of one subject different.
pub fn picture(subject: Subject, variant: u32) -> anyhow::Result<Vec<u8>> {
    let (width, height) = match subject {
        Subject::Seascape(_) => (480, 300 + 20 * (variant % 4)),
        Subject::Vessel(_) => (320, 420),
        Subject::Tiles(_) => (360, 360),
    };
    let (phase, aspect) = (variant as f32 * 1.7, width as f32 / height as f32);
    let picture = RgbImage::from_fn(width, height, |column, row| {
        let (x, y) = (column as f32 / width as f32, row as f32 / height as f32);
        let paint = match subject {
            Subject::Seascape(colors) => seascape(colors.map(color), (x * aspect, y), phase),
            Subject::Vessel(colors) => vessel(colors.map(color), (x, y), phase),
            Subject::Tiles(colors) => tiles(colors.map(color), (x, y)),
        };
        let brush = 3.0 * (y * 190.0 + 5.0 * (x * 23.0 + y * 41.0).sin()).sin();
        Rgb(paint.map(|channel| (channel + brush) as u8))
    });
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&picture)?;
    Ok(bytes)
}

fn seascape([sky, horizon, sea, light]: [Color; 4], (x, y): (f32, f32), phase: f32) -> Color {
    let (sun_x, sun_y, shore) = (0.7 + 0.4 * phase.sin(), 0.3 + 0.1 * phase.cos(), 0.6);
    if y < shore {
        let distance = (x - sun_x).hypot(y - sun_y);
        let lit =
            mix(mix(mix(sky, horizon, y / shore), light, 0.45 - 1.5 * distance), light, (0.065 - distance) * 200.0);
        let hill = shore - 0.07 * (2.6 * x + phase).sin() - 0.015 * (11.0 * x).sin();
        return mix(lit, mix(sea, horizon, 0.25), (y - hill) * 300.0);
    }
    let depth = (y - shore) / (1.0 - shore);
    let wave = (60.0 * depth.sqrt() + 1.5 * (14.0 * x + 25.0 * depth + phase).sin()).sin();
    let water = mix(horizon, sea, 0.5 + 0.6 * depth + 0.12 * wave);
    mix(water, light, wave * (0.9 - (x - sun_x).abs() * 7.0 / (0.6 + depth)).max(0.0))
}

fn vessel([wall, clay, band]: [Color; 3], (x, y): (f32, f32), phase: f32) -> Color {
    let (down, black) = ((y - 0.12) / 0.76, [0.0; 3]);
    let radius = 0.2 + (0.1 + 0.025 * phase.sin()) * (TAU * (0.92 * down - 0.33)).sin() + 0.03 * phase.cos();
    let across = (x - 0.5) / radius;
    let backdrop =
        mix(wall, black, if y > 0.8 { 0.12 + (0.3 - (x - 0.55).hypot((y - 0.88) * 7.0)).max(0.0) } else { 0.1 * x });
    if !(0.0..1.0).contains(&down) {
        return backdrop;
    }
    let stripe = (down * (26.0 + 6.0 * phase.sin()) + 0.5 * (across * 9.0).sin()).sin();
    let glazed = mix(clay, band, (stripe - 0.6) * 12.0);
    mix(backdrop, mix(glazed, black, 0.3 * (across + 0.35).powi(2)), (1.0 - across.abs()) * 60.0)
}

fn tiles([ground, pattern]: [Color; 2], (x, y): (f32, f32)) -> Color {
    let [across, down] = [x, y].map(|position| (position * 3.0).fract() - 0.5);
    let (distance, petal) = (across.hypot(down), 0.27 + 0.12 * (8.0 * down.atan2(across)).cos());
    let flower = (petal - distance).min(distance - 0.08).max(distance - 0.56).max(across.abs().max(down.abs()) - 0.485);
    mix(ground, pattern, flower * 90.0 + 0.5)
}

/// A WAV file with eight seconds of chimes.
pub fn tune(variant: u32) -> Vec<u8> {
    const SCALE_HZ: [f32; 6] = [262.0, 294.0, 330.0, 392.0, 440.0, 523.0];
    let (per_note, length) = (SAMPLES_PER_S / 2, NOTES * SAMPLES_PER_S / 2);
    let sample = |index: u32| {
        let (note, seconds) = (index / per_note, (index % per_note) as f32 / SAMPLES_PER_S as f32);
        let pitch = SCALE_HZ[(note * note + variant * note) as usize % 7 % SCALE_HZ.len()];
        (128.0 + 70.0 * (-8.0 * seconds).exp() * (TAU * pitch * seconds).sin()) as u8
    };
    // One channel of 8-bit PCM.
    let format = [16, 0x0001_0001, SAMPLES_PER_S, SAMPLES_PER_S, 0x0008_0001].map(u32::to_le_bytes).concat();
    let header = [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes()];
    header.concat().into_iter().chain((0..length).map(sample)).collect()
}
