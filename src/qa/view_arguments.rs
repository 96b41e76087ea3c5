//! Converts between a view and the flags of `skywright render`, so that a bug report can say what was on screen.

use clap::{Parser, ValueEnum};
use glam::DVec2;

use super::parse;
use crate::scene::{Fog, Overlays, Tier, TimeOfDay, View};
use crate::world::Floor;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Stance {
    /// On foot, on the floor nearest the altitude
    Ground,
    /// Airborne
    Flight,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Overlay {
    Lod,
    Chunks,
    Walkability,
    Obstacles,
}

#[derive(clap::Args)]
pub struct ViewArguments {
    /// Draw the depth view from over this tile. It needs --altitude
    #[arg(long, value_name = "X,Y", value_parser = parse::point, allow_hyphen_values = true, requires = "altitude")]
    at: Option<DVec2>,
    /// In floors. 0 is on foot, and anything higher is airborne
    #[arg(long, value_name = "FLOORS", value_parser = altitude, allow_hyphen_values = true, requires = "at")]
    altitude: Option<f32>,
    #[arg(long, value_enum)]
    mode: Option<Stance>,
    /// How long entities have followed their routes, and animated tiles have played [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| parse::number(text, 0.0..=1e9))]
    clock: Option<f64>,
    /// Where the taxi or the walker faces, clockwise from north [default: 0]
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| parse::number(text, -360.0..=360.0), allow_hyphen_values = true)]
    heading: Option<f64>,
}

// How the world is shown, wherever the camera is.
#[derive(clap::Args)]
pub struct Conditions {
    /// [default: 12:00]
    #[arg(long, value_name = "HH:MM")]
    time: Option<TimeOfDay>,
    /// off, haze or visibility [default: off]
    #[arg(long, value_name = "KIND")]
    fog: Option<Fog>,
    /// Draw every floor as full, reduced or minimal
    #[arg(long)]
    tier: Option<Tier>,
    /// Draw this floor alone
    #[arg(long, value_name = "FLOOR", value_parser = parse::floor, allow_hyphen_values = true)]
    solo: Option<Floor>,
    /// Any of these, separated by commas
    #[arg(long, value_enum, value_delimiter = ',')]
    overlay: Vec<Overlay>,
    /// Show the ground from sky mode
    #[arg(long)]
    ground_scope: bool,
    /// Frame the picture with the cabin's window
    #[arg(long)]
    passenger: bool,
    /// Leave out the taxi and the walker
    #[arg(long)]
    no_avatar: bool,
}

impl Conditions {
    pub fn applied_to(&self, view: View) -> View {
        let has = |overlay| self.overlay.contains(&overlay);
        View {
            time: self.time.unwrap_or(TimeOfDay::NOON),
            fog: self.fog.unwrap_or_default(),
            forced_tier: self.tier,
            solo: self.solo,
            overlays: Overlays {
                lod: has(Overlay::Lod),
                chunks: has(Overlay::Chunks),
                walkability: has(Overlay::Walkability),
                obstacles: has(Overlay::Obstacles),
            },
            ground_scope: self.ground_scope,
            passenger_frame: self.passenger,
            avatar: !self.no_avatar,
            ..view
        }
    }
}

fn altitude(text: &str) -> Result<f32, String> {
    parse::number(text, Floor::LOWEST.number().into()..=View::MAX_ALTITUDE.into()).map(|altitude| altitude as f32)
}

impl ViewArguments {
    pub fn clock(&self) -> f64 {
        self.clock.unwrap_or(0.0)
    }

    /// None when no position was given.
    pub fn view(&self, conditions: &Conditions) -> Result<Option<View>, String> {
        let Some((at, altitude)) = self.at.zip(self.altitude) else { return Ok(None) };
        let mut view = View::new(at, altitude);
        match self.mode {
            Some(Stance::Ground) if altitude > Floor::HIGHEST.above().number() as f32 => {
                return Err("--mode ground needs an --altitude from -8 to 61".into());
            }
            Some(Stance::Flight) if altitude < 0.0 => {
                return Err("--mode flight needs an --altitude of 0 or more".into());
            }
            Some(stance) => view.footing = f32::from(stance == Stance::Ground),
            None => {}
        }
        Ok(Some(View {
            heading: self.heading.unwrap_or(0.0) as f32,
            clock: self.clock(),
            ..conditions.applied_to(view)
        }))
    }

    /// The flags that give a view. Its mode, time and fog are always spelt out.
    pub fn flags(view: &View) -> String {
        let short = |number: f64| (number * 1000.0).round() / 1000.0 + 0.0;
        let at = view.position - 0.5;
        let mode = if view.is_on_foot() { "ground" } else { "flight" };
        let mut flags = vec![format!(
            "--at {},{} --altitude {} --mode {mode} --time {} --fog {}",
            short(at.x),
            short(at.y),
            short(view.altitude.into()),
            view.time,
            view.fog
        )];
        let Overlays { lod, chunks, walkability, obstacles } = view.overlays;
        let overlays = [(lod, "lod"), (chunks, "chunks"), (walkability, "walkability"), (obstacles, "obstacles")];
        let overlays: Vec<_> = overlays.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)).collect();
        flags.extend((view.clock != 0.0).then(|| format!("--clock {}", short(view.clock))));
        flags.extend((view.heading != 0.0).then(|| format!("--heading {}", short(view.heading.into()))));
        flags.extend(view.forced_tier.map(|tier| format!("--tier {tier}")));
        flags.extend(view.solo.map(|floor| format!("--solo {floor}")));
        flags.extend((!overlays.is_empty()).then(|| format!("--overlay {}", overlays.join(","))));
        let switches = [
            (view.ground_scope, "--ground-scope"),
            (view.passenger_frame, "--passenger"),
            (!view.avatar, "--no-avatar"),
        ];
        flags.extend(switches.into_iter().filter(|&(is_on, _)| is_on).map(|(_, flag)| flag.to_owned()));
        flags.join(" ")
    }

    /// The flags that give a view on a screen of some size.
    pub fn sized_flags(view: &View, [width, height]: [u32; 2]) -> String {
        format!("{} --size {width}x{height}", Self::flags(view))
    }

    /// Reads the view from a whole `skywright render` command, or from its flags alone.
    pub fn read(command: &str) -> Result<View, String> {
        Self::read_sized(command).map(|(view, _)| view)
    }

    /// Like [`Self::read`], with the picture's size if that is given.
    pub fn read_sized(command: &str) -> Result<(View, Option<[u32; 2]>), String> {
        #[derive(Parser)]
        #[command(no_binary_name = true, disable_help_flag = true)]
        struct Pasted {
            #[command(flatten)]
            view: ViewArguments,
            #[command(flatten)]
            conditions: Conditions,
            #[arg(long)]
            out: Option<String>,
            #[arg(long, value_parser = parse::size)]
            size: Option<[u32; 2]>,
            #[arg(long)]
            target: Option<String>,
            #[arg(long)]
            json: bool,
            program_and_source: Vec<String>,
        }
        let words = shlex::split(command.trim().trim_matches('`')).ok_or("the command has an unclosed quote")?;
        let pasted = Pasted::try_parse_from(words)
            .map_err(|error| error.to_string().lines().next().unwrap_or_default().replace("error: ", ""))?;
        let view = pasted.view.view(&pasted.conditions)?;
        Ok((view.ok_or("it needs a place and an altitude, as a skywright render command has")?, pasted.size))
    }
}
