//! The estimate of the preview's view, which is worked out in the background.

use crate::qa::estimate::{Estimate, Estimator};
use crate::scene::View;
use crate::ui::job::Job;
use crate::world::{BudgetTarget, LoadError, World};

#[derive(Default)]
pub(super) struct Estimates {
    /// On the preview's own screen.
    pub own: Estimate,
    /// On each target that the project names.
    pub targets: Vec<(String, Estimate)>,
}

impl Estimates {
    fn of(estimator: &mut Estimator, world: &World, view: &View, screen: [u32; 2]) -> Result<Self, LoadError> {
        let settings = world.settings();
        let own = estimator.estimate(
            world,
            view,
            BudgetTarget { screen: screen.into(), limit_ms: settings.budget.limit_ms },
        )?;
        let targets =
            settings.targets.iter().map(|(name, &target)| Ok((name.clone(), estimator.estimate(world, view, target)?)));
        Ok(Self { own, targets: targets.collect::<Result<_, LoadError>>()? })
    }
}

#[derive(Default)]
pub(super) struct LiveEstimates {
    /// It goes with each job, and comes back with the result.
    estimator: Estimator,
    job: Option<Job<(Estimator, Estimates)>>,
    asked: Option<(World, View, [u32; 2])>,
    latest: Estimates,
}

impl LiveEstimates {
    pub fn is_settled(&self) -> bool {
        self.job.is_none()
    }

    pub fn take_result(&mut self) {
        if let Some(done) = Job::finish(&mut self.job) {
            (self.estimator, self.latest) = done;
        }
    }

    /// The latest, which may lag the view by a frame or two.
    pub fn get(&mut self, context: &egui::Context, world: &World, view: &View, screen: [u32; 2]) -> &Estimates {
        let is_asked =
            self.asked.as_ref().is_some_and(|asked| asked.0.is_same(world) && (&asked.1, asked.2) == (view, screen));
        if self.job.is_none() && !is_asked {
            let (world, view, _) = self.asked.insert((world.clone(), view.clone(), screen)).clone();
            let mut estimator = std::mem::take(&mut self.estimator);
            self.job = Some(Job::start(context, move || {
                // The picture itself reports a file that cannot be read.
                let estimates = Estimates::of(&mut estimator, &world, &view, screen).unwrap_or_default();
                (estimator, estimates)
            }));
        }
        &self.latest
    }
}
