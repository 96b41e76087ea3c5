//! What a player can do just now, as buttons.

use egui::Ui;
use lucide_icons::Icon;

use crate::runtime::{Condition, GameError, Order, Space, Stance};
use crate::scene::TimeOfDay;
use crate::ui::widgets;
use crate::ui::workspace::game::Game;
use crate::world::ObjectId;

type Done = Result<(), GameError>;

impl Game {
    fn button(&mut self, ui: &mut Ui, (name, tooltip): (&str, &str), action: impl FnOnce(&mut Self) -> Done) {
        if ui.button(name).on_hover_text(tooltip).on_disabled_hover_text(tooltip).clicked() {
            self.attempt(action);
        }
    }

    /// The first row is always the same, and the second follows the player's stance.
    pub fn switches(&mut self, ui: &mut Ui) {
        if widgets::icon_button(ui, Icon::FastForward, "Fast forward", "Time runs eight times as fast", self.is_fast)
            .clicked()
        {
            self.is_fast ^= true;
        }
        let is_night = self.session.time() != TimeOfDay::NOON;
        if widgets::icon_button(ui, Icon::Moon, "Night", "", is_night).clicked() {
            self.session.set_time(if is_night { TimeOfDay::NOON } else { TimeOfDay::from_minutes(22 * 60) });
        }
        self.button(ui, ("Look up", "List what is in the sky nearby"), Self::look_up);
        if ui.checkbox(&mut self.has_parachute, "Parachute").on_hover_text("With one, a fall does no damage").changed()
        {
            self.attempt(|game| game.session.set_parachute(game.player, game.has_parachute));
        }
    }

    pub fn actions(&mut self, ui: &mut Ui) {
        let (player, stance) = (self.player, self.stance());
        match stance {
            Some(Stance::OnFoot(_)) => {
                self.button(ui, ("Call the taxi", "It comes wherever there is open sky"), |game| {
                    game.session.call_taxi(player)
                });
                self.vessel().into_iter().for_each(|vessel| self.helm(ui, vessel));
            }
            Some(Stance::Flying { .. }) => {
                self.button(ui, ("Get out", "Come down to the street first"), |game| game.session.set_down(player));
                let flying = self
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
                            .for_each(|&(id, _)| self.chased = Some(id))
                    });
                    menu.response
                        .on_hover_text("The taxi flies to a vessel and keeps with it")
                        .on_disabled_hover_text("No vessel is in the air");
                });
                ui.add_enabled_ui(self.session.boardable(player).is_some(), |ui| {
                    self.button(ui, ("Board", "From a vessel's z-level, within its radius"), |game| {
                        game.session.board(player).map(drop)
                    })
                });
            }
            _ => {
                _ = ui.weak(if self.has_parachute {
                    "The parachute is open"
                } else {
                    "A parachute can still be opened"
                })
            }
        }
        if matches!(stance, Some(Stance::Flying { .. })) || self.space() != Space::Planet {
            self.button(ui, ("Jump", "Fall to the overmap tile below"), |game| game.session.jump(player));
        }
    }

    fn helm(&mut self, ui: &mut Ui, vessel: ObjectId) {
        let Some((_, craft)) = self
            .session
            .sky()
            .get(vessel)
            .filter(|(_, craft)| matches!(craft.condition, Condition::Flying | Condition::Landed))
        else {
            return;
        };
        let (mut has_power, mut is_boosting, gas) = (craft.is_switched_on, craft.is_boosting, craft.gas);
        if craft.is_on_the_ground() || matches!(craft.order, Order::Land(_)) {
            self.button(ui, ("Take off", "Go back up to its route"), |game| game.session.take_off(vessel));
        } else {
            self.button(ui, ("Land", "On the nearest clear, dry ground"), |game| {
                game.session.land(vessel).map(|site| game.say(format!("Landing at {site}")))
            });
        }
        if ui
            .checkbox(&mut has_power, "Power")
            .on_hover_text("Without it, repulsors drop and gas sinks. Both crash")
            .changed()
        {
            self.attempt(|game| game.session.set_power(vessel, has_power));
        }
        if ui
            .checkbox(&mut is_boosting, "Boost")
            .on_hover_text(format!("Burns gas for speed. {gas:.0} s is left"))
            .changed()
        {
            self.attempt(|game| game.session.set_boost(vessel, is_boosting));
        }
    }
}
