//! The time of day, and the ambient light that it gives.

use std::fmt;
use std::str::FromStr;

use glam::Vec3;

use crate::world::Settings;

/// A time on the planet's clock, to the minute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeOfDay(u16);

/// The light at some hours. Between them it changes evenly.
const LIGHT: [(f32, Vec3); 10] = {
    const NIGHT: Vec3 = Vec3::new(0.25, 0.3, 0.5);
    [
        (0.0, NIGHT),
        (4.5, NIGHT),
        (6.0, Vec3::new(0.62, 0.52, 0.58)),
        (7.0, Vec3::new(1.0, 0.86, 0.74)),
        (9.0, Vec3::ONE),
        (16.0, Vec3::ONE),
        (18.0, Vec3::new(1.0, 0.8, 0.62)),
        (19.25, Vec3::new(0.5, 0.4, 0.54)),
        (20.5, NIGHT),
        (24.0, NIGHT),
    ]
};

impl TimeOfDay {
    /// 12:00.
    pub const NOON: Self = Self(12 * 60);
    /// The number of minutes in a day.
    pub const MINUTES: u16 = 24 * 60;

    /// The time some minutes after midnight. A day or more wraps round.
    pub const fn from_minutes(minutes: u16) -> Self {
        Self(minutes % Self::MINUTES)
    }

    /// Minutes after midnight.
    pub const fn minutes(self) -> u16 {
        self.0
    }

    /// What daylight multiplies red, green and blue by.
    pub fn light(self) -> Vec3 {
        let hour = f32::from(self.0) / 60.0;
        let next = LIGHT.iter().position(|&(at, _)| at > hour).unwrap_or(LIGHT.len() - 1);
        let [(start, from), (end, to)] = [LIGHT[next - 1], LIGHT[next]];
        from.lerp(to, (hour - start) / (end - start))
    }

    /// The ambient light as one value, from 0 to 1.
    pub fn ambient(self) -> f32 {
        self.light().dot(Vec3::new(0.3, 0.59, 0.11)).min(1.0)
    }

    /// How brightly lamps shine, from 0 to 1. They are off until ambient light falls below the project's threshold.
    pub fn lamps(self, settings: &Settings) -> f32 {
        ((settings.lamp_threshold - self.ambient()) / 0.04).clamp(0.0, 1.0)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .trim()
            .split_once(':')
            .and_then(|(hour, minute)| hour.parse::<u16>().ok().zip(minute.parse::<u16>().ok()));
        match numbers {
            Some((hour @ 0..24, minute @ 0..60) | (hour @ 24, minute @ 0)) => {
                Ok(Self::from_minutes(hour * 60 + minute))
            }
            _ => Err("use a time from 00:00 to 23:59".into()),
        }
    }
}
