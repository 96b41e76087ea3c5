//! The moon, the stars, and the lights that shine by them.

use glam::Vec2;

use super::studio::*;
use crate::edit::Editor;
use crate::scene::View;
use crate::suite::support::{Verbs, rect};

fn moonlit() -> Editor {
    let mut editor = studio("");
    set(&mut editor, |settings| (settings.effects.sun, settings.effects.night_lights) = (true, true));
    editor
}

fn at_night(altitude: f32) -> View {
    changed(view((40, 40), altitude), |view| view.time = "23:00".parse().unwrap())
}

#[test]
fn a_lamp_is_amber_on_ground_that_the_moon_makes_blue() {
    let mut editor = moonlit();
    editor.paint("snow", rect(20, 20, 40, 40));
    editor.paint("lamp", rect(40, 40, 1, 1));
    let picture = Camera::new(editor.world()).shoot(&at_night(4.0));
    let [lit, dark] = [60.0, 300.0].map(|x| picture.at(Vec2::new(x, 20.0)).map(i32::from));
    assert!(lit[0] > lit[2] + 30 && dark[2] > dark[0] + 30, "{lit:?} and {dark:?}");
}

#[test]
fn the_taxi_lights_the_ground_and_lower_roofs_ahead_of_it() {
    let gain = |storeys, heading| {
        let mut editor = moonlit();
        editor.paint("snow", rect(20, 20, 40, 40));
        if storeys > 0 {
            editor.build(rect(43, 36, 9, 8), storeys);
        }
        let [dark, lit] = [false, true].map(|avatar| {
            let picture = Camera::new(editor.world()).shoot(&View { avatar, heading, ..at_night(4.0) });
            picture.brightness(Vec2::new(240.0, 0.0)) as i32
        });
        lit - dark
    };
    let [street, low_roof, high_roof, behind] = [gain(0, 90.0), gain(2, 90.0), gain(6, 90.0), gain(0, 270.0)];
    assert!(street > 60 && low_roof > 30, "{street} and {low_roof}");
    assert_eq!([high_roof, behind], [0, 0]);
}

#[test]
fn stars_show_in_the_open_sky_at_night_and_nowhere_else() {
    let mut camera = Camera::new(moonlit().world());
    let mut stars = |view: View| {
        let picture = camera.shoot(&view).0;
        let red = |x, y| i32::from(picture.get_pixel(x, y).0[0]);
        let inner = picture.enumerate_pixels().filter(|&(x, ..)| x >= 6 && x + 6 < picture.width());
        inner.filter(|&(x, y, _)| red(x, y) > red(x - 6, y).max(red(x + 6, y)) + 60).count()
    };
    assert!(stars(at_night(35.0)) > 20);
    assert_eq!([stars(at_night(25.0)), stars(view((40, 40), 35.0))], [0, 0]);
}

#[test]
fn with_night_lights_lamps_come_on_before_the_twilight_is_dark() {
    let lamplight = |has_night_lights, time: &str| {
        let mut editor = moonlit();
        set(&mut editor, |settings| settings.effects.night_lights = has_night_lights);
        editor.paint("lamp", rect(40, 40, 1, 1));
        let picture = Camera::new(editor.world()).shoot(&View { time: time.parse().unwrap(), ..at_night(4.0) });
        i32::from(picture.at(Vec2::new(60.0, 20.0))[0]) - i32::from(picture.at(Vec2::new(300.0, 20.0))[0])
    };
    let found = [lamplight(true, "19:50"), lamplight(false, "19:50"), lamplight(true, "18:00")];
    assert!(found[0] > 50 && found[1] < 15 && found[2] < 15, "{found:?}");
}
