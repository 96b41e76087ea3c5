//! What a player can do just now, as buttons.

use egui::Ui;
use lucide_icons::Icon;

use crate::runtime::{Condition, GameError, Order, Space, Stance};
use crate::scene::TimeOfDay;
use crate::ui::widgets;
use crate::ui::workspace::game::{Errand, Game};
use crate::ui::workspace::helmsman::Helmsman;
use crate::world::ObjectId;

type Done = Result<(), GameError>;

fn button(ui: &mut Ui, game: &mut Game, (name, tooltip): (&str, &str), action: impl FnOnce(&mut Game) -> Done) {
    if ui.button(name).on_hover_text(tooltip).on_disabled_hover_text(tooltip).clicked() {
        game.attempt(action);
    }
}

/// The first row of the toolbar, which is the same in every stance.
pub fn switches(ui: &mut Ui, game: &mut Game) {
    if widgets::icon_button(ui, Icon::FastForward, "Fast forward", "Time runs eight times as fast", game.is_fast)
        .clicked()
    {
        game.is_fast ^= true;
    }
    let is_night = game.session.time() != TimeOfDay::NOON;
    if widgets::icon_button(ui, Icon::Moon, "Night", "", is_night).clicked() {
        game.session.set_time(if is_night { TimeOfDay::NOON } else { TimeOfDay::from_minutes(22 * 60) });
    }
    let about = "Ground scope: shows the ground from high in the sky";
    game.view.ground_scope ^=
        widgets::icon_button(ui, Icon::Telescope, "Ground scope", about, game.view.ground_scope).clicked();
    button(ui, game, ("Look up", "List what is in the sky nearby"), Game::look_up);
    if ui.checkbox(&mut game.has_parachute, "Parachute").on_hover_text("With one, a fall does no damage").changed() {
        game.attempt(|game| game.session.set_parachute(game.player, game.has_parachute));
    }
}

pub fn stance_buttons(ui: &mut Ui, game: &mut Game) {
    if let Some(vessel) = game.helmsman.as_ref().map(|helmsman| helmsman.vessel) {
        button(ui, game, ("Leave the helm", "The vessel holds its course, speed and altitude"), |game| {
            game.helmsman.take().map_or(Ok(()), |helmsman| helmsman.leave(&mut game.session))
        });
        return orders(ui, game, vessel);
    }
    let player = game.player;
    let stance = game.stance();
    match stance {
        Some(Stance::OnFoot(_)) => {
            button(ui, game, ("Call the taxi", "It comes wherever there is open sky"), |game| {
                game.session.call_taxi(player)
            });
            if game.perch().is_some() {
                button(ui, game, ("Walk in", "Go to the nearest room"), Game::walk_in);
            }
            game.vessel().into_iter().for_each(|vessel| orders(ui, game, vessel));
        }
        Some(Stance::Flying { .. }) => {
            button(ui, game, ("Land and get out", "On the street, a terrace or a rooftop pad"), |game| {
                game.errand = Some(Errand::Land);
                Ok(())
            });
            let flying = game
                .session
                .sky()
                .iter()
                .filter(|(_, object, craft)| object.vessel.is_some() && !craft.is_on_the_ground());
            let vessels: Vec<_> = flying.map(|(id, object, _)| (id, object.name.clone())).collect();
            ui.add_enabled_ui(!vessels.is_empty(), |ui| {
                let menu = ui.menu_button("Fly to…", |ui| {
                    vessels
                        .iter()
                        .filter(|(_, name)| ui.button(name).clicked())
                        .for_each(|&(id, _)| game.errand = Some(Errand::Chase(id)))
                });
                menu.response
                    .on_hover_text("The taxi flies to a vessel and keeps with it")
                    .on_disabled_hover_text("No vessel is in the air");
            });
            ui.add_enabled_ui(game.session.boardable(player).is_some(), |ui| {
                button(ui, game, ("Board", "From a vessel's z-level, within its radius"), |game| {
                    game.session.board(player).map(drop)
                })
            });
        }
        _ => _ = ui.weak(if game.has_parachute { "The parachute is open" } else { "A parachute can still be opened" }),
    }
    if matches!(stance, Some(Stance::Flying { .. })) || game.space() != Space::Planet {
        button(ui, game, ("Jump", "Fall to the overmap tile below"), |game| game.session.jump(player));
    }
}

/// What a vessel can be told, unless it is a wreck.
fn orders(ui: &mut Ui, game: &mut Game, vessel: ObjectId) {
    let Some((_, craft)) = game
        .session
        .sky()
        .get(vessel)
        .filter(|(_, craft)| matches!(craft.condition, Condition::Flying | Condition::Landed))
    else {
        return;
    };
    let mut has_power = craft.is_switched_on;
    let mut is_boosting = craft.is_boosting;
    let gas = craft.gas;
    let is_down = craft.is_on_the_ground();
    let is_landing = matches!(craft.order, Order::Land(_));
    let is_off_route = matches!(craft.order, Order::Helm(_));
    if game.helmsman.is_none() {
        button(ui, game, ("Take the helm", "Steer it yourself"), |game| {
            game.way.clear();
            Helmsman::take(&mut game.session, vessel).map(|helmsman| game.helmsman = Some(helmsman))
        });
    }
    if is_down {
        button(ui, game, ("Take off", "Go back up to its route"), |game| game.session.take_off(vessel));
    } else if is_landing {
        button(ui, game, ("Stop landing", "Go back up to its route"), |game| game.session.take_off(vessel));
    } else {
        if let Some(helmsman) = &game.helmsman {
            ui.add_enabled_ui(helmsman.site.as_ref().is_some_and(|site| site.objection().is_none()), |ui| {
                button(ui, game, ("Land here", "On the footprint, if it is clear"), |game| {
                    game.session.land_here(vessel)
                })
            });
        }
        button(ui, game, ("Land nearby", "On the nearest clear, dry ground"), |game| {
            game.session.land(vessel).map(|site| game.say(format!("Landing at {site}")))
        });
        if is_off_route {
            button(ui, game, ("Follow the route", "Go back to its nearest stop"), |game| game.session.take_off(vessel));
        }
    }
    if ui
        .checkbox(&mut has_power, "Power")
        .on_hover_text("Without it, repulsors drop and gas sinks. Both crash")
        .changed()
    {
        game.attempt(|game| game.session.set_power(vessel, has_power));
    }
    if ui
        .checkbox(&mut is_boosting, "Boost")
        .on_hover_text(format!("Burns gas for speed. {gas:.0} s is left"))
        .changed()
    {
        game.attempt(|game| game.session.set_boost(vessel, is_boosting));
    }
}
