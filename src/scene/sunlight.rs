//! The sun, the sky and the air at a time of day.

use glam::{Vec2, Vec3};

use super::daylight::TimeOfDay;

/// How the world is lit at one time of day. Level ground in the open gets `direct + sky`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sunlight {
    /// Tiles from the foot of something one floor tall to the tip of its shadow.
    pub shadow: Vec2,
    /// The light of the sun, or at night of the moon.
    pub direct: Vec3,
    /// The light that is left in a shadow.
    pub sky: Vec3,
    /// The colour that distant floors fade toward.
    pub air: Vec3,
    /// The colour of the open sky.
    pub open_sky: Vec3,
}

const NIGHT: [[f32; 3]; 4] = [[0.21, 0.25, 0.3], [0.13, 0.18, 0.37], [0.06, 0.1, 0.26], [0.03, 0.06, 0.17]];
const DAY: [[f32; 3]; 4] = [[0.39, 0.33, 0.2], [0.61, 0.67, 0.8], [0.82, 0.9, 1.0], [0.3, 0.57, 0.89]];

/// The direct light, the sky's light, the air and the open sky at some hours. Between them they change evenly. There is
/// no direct light when the sun and the moon change places, so that no shadow jumps.
const HOURS: [(f32, [[f32; 3]; 4]); 14] = [
    (0.0, NIGHT),
    (3.75, NIGHT),
    (4.75, [[0.0; 3], [0.35, 0.42, 0.65], [0.12, 0.15, 0.33], [0.08, 0.12, 0.3]]),
    (5.25, [[0.0; 3], [0.47, 0.46, 0.67], [0.36, 0.32, 0.52], [0.2, 0.23, 0.47]]),
    (6.0, [[0.42, 0.19, 0.06], [0.5, 0.5, 0.68], [0.8, 0.58, 0.6], [0.46, 0.42, 0.66]]),
    (7.0, [[0.54, 0.37, 0.1], [0.57, 0.63, 0.82], [0.92, 0.86, 0.9], [0.42, 0.58, 0.83]]),
    (9.0, DAY),
    (16.0, DAY),
    (17.5, [[0.54, 0.37, 0.12], [0.57, 0.59, 0.74], [0.98, 0.84, 0.68], [0.42, 0.56, 0.8]]),
    (18.5, [[0.54, 0.31, 0.0], [0.54, 0.54, 0.73], [0.9, 0.66, 0.6], [0.4, 0.38, 0.64]]),
    (19.75, [[0.0; 3], [0.5, 0.44, 0.66], [0.38, 0.26, 0.48], [0.22, 0.18, 0.42]]),
    (20.25, [[0.0; 3], [0.38, 0.41, 0.65], [0.13, 0.13, 0.33], [0.09, 0.1, 0.28]]),
    (21.25, NIGHT),
    (24.0, NIGHT),
];

const SUNRISE: f32 = 5.0;
const SUNSET: f32 = 20.0;

impl Sunlight {
    /// The light at a time of day. The sun passes through the north, because most top-down art is lit from above.
    pub fn at(time: TimeOfDay) -> Self {
        let hour = f32::from(time.minutes()) / 60.0;
        let next = HOURS.iter().position(|&(at, _)| at > hour).unwrap_or(HOURS.len() - 1);
        let [(start, from), (end, to)] = [HOURS[next - 1], HOURS[next]];
        let [direct, sky, air, open_sky] =
            std::array::from_fn(|part| Vec3::from(from[part]).lerp(to[part].into(), (hour - start) / (end - start)));

        let is_day = (SUNRISE..SUNSET).contains(&hour);
        let crossed = match is_day {
            true => (hour - SUNRISE) / (SUNSET - SUNRISE),
            false => (hour - SUNSET).rem_euclid(24.0) / (24.0 - SUNSET + SUNRISE),
        };
        let degrees_south_of_east = 165.0 - 270.0 * crossed + 110.0 * crossed * crossed;
        let length = 0.85 + (2.0 * crossed - 1.0).powi(2) * if is_day { 2.6 } else { 1.0 };
        Self { shadow: Vec2::from_angle(degrees_south_of_east.to_radians()) * length, direct, sky, air, open_sky }
    }

    /// The same hour without a sun: all its light is even, and what shadows there are fall south-east.
    pub fn overcast(time: TimeOfDay) -> Self {
        Self { shadow: Vec2::splat(0.7), direct: Vec3::ZERO, sky: time.light(), ..Self::at(time) }
    }

    /// The light on level ground in the open.
    pub fn total(&self) -> Vec3 {
        self.direct + self.sky
    }

    /// The light on a wall that faces one way.
    pub fn on_wall(&self, outward: Vec2) -> Vec3 {
        let facing = -outward.dot(self.shadow.normalize());
        self.sky * (0.86 + 0.14 * facing) + self.direct * 1.2 * facing.max(0.0).sqrt()
    }
}
