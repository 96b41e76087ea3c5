//! Numbers as reports give them.

/// Rounds for a report, so that an `f32` does not print with meaningless digits.
pub fn tidy(number: f32) -> f64 {
    (f64::from(number) * 1e6).round() / 1e6
}

/// Rounds further, for an altitude or a limit, whose sixth decimal is already meaningless.
pub fn thousandths(number: f32) -> f64 {
    (f64::from(number) * 1e3).round() / 1e3
}
