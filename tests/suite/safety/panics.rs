//! A panic in background work is an error, and ends nothing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Key, Modifiers};

use crate::render::{Frame, Gpu, Patience, Renderer, Target};
use crate::scene::View;
use crate::suite::support::{documents, paved, scripted, tile};
use crate::suite::window::Window;
use crate::world::{DocumentKey, LoadError, Source, World};

/// The files of a world. Reading a region panics until they are mended.
struct Faulty {
    files: BTreeMap<String, Vec<u8>>,
    is_mended: AtomicBool,
}

impl Source for Faulty {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        assert!(self.is_mended.load(Ordering::Relaxed) || !matches!(key, DocumentKey::Region(_)), "a faulty region");
        Ok(self.files[&key.path()].clone())
    }

    fn describe(&self, key: &DocumentKey) -> String {
        key.path()
    }
}

fn complete_frame(renderer: &mut Renderer, view: &View, target: &Target, patience: Patience) -> Frame {
    let draw = |_| {
        std::thread::sleep(std::time::Duration::from_millis(3));
        renderer.draw(view, target, patience)
    };
    (0..20_000).map(draw).find(|frame| frame.is_complete).expect("the frame was never finished")
}

#[test]
fn a_panic_in_a_render_worker_is_an_error_in_the_frame() {
    let sound = paved();
    let gpu = Gpu::headless().unwrap();
    let target = Target::new(&gpu, [64, 64]).unwrap();
    for patience in [Patience::Live, Patience::Wait] {
        // Among the roofs, and high enough for the overmap.
        for altitude in [2.0, 25.0] {
            let view = View::new((100.0, 100.0).into(), altitude);
            let source = Arc::new(Faulty { files: documents(&sound), is_mended: false.into() });
            let world = World::open(source.clone(), sound.document_keys().cloned()).unwrap();
            let mut renderer = Renderer::new(&gpu, &world).unwrap();
            let error = complete_frame(&mut renderer, &view, &target, patience).error;
            assert_eq!(error, Some(LoadError::Panicked { cause: "a faulty region".into() }));
            source.is_mended.store(true, Ordering::Relaxed);
            renderer.set_world(&scripted(&world, r#"World(name: "Mended")"#));
            assert_eq!(complete_frame(&mut renderer, &view, &target, patience).error, None);
        }
    }
}

#[test]
fn panics_in_the_windows_jobs_are_shown_and_the_work_can_still_be_saved() {
    let (shell, mut window) = Window::on_the_seam();
    window.paint("Lawn", (1, 5), (2, 5));
    window.harness.state().break_jobs(true);
    window.drag_tiles((1, 6), (2, 6));
    window.wait_for("Some background work failed");
    assert!(window.shows("a broken job"));
    window.click("Close");
    window.drag_tiles((1, 7), (2, 7));
    window.wait_for("a broken job");
    assert!(!window.shows("Some background work failed"));

    window.press_with(Modifiers::COMMAND, Key::Q);
    window.click("Save");
    window.wait_for("The project was not saved");
    window.click("Close");
    window.press_with(Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save the changes"));
    window.harness.state().break_jobs(false);
    window.click("Save");
    assert_eq!([5, 6, 7].map(|y| tile(&shell.world("p"), 0, "ground", (2, y))), ["lawn"; 3]);
}
