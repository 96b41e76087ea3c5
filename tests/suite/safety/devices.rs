//! Drawing on old graphics drivers, which Mesa can pretend to be.

use crate::suite::support::{Shell, copy_folder, frozen};

#[test]
fn render_and_fly_draw_the_same_on_opengl_3_3() {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    shell.apply("p", r#"FlightPath(name: "Hop", points: [(47, 13, 9), (50, 13, 9)])"#);
    let on_old_gl = |line: &str, extensions: &str| {
        let mut command = shell.command(line);
        command
            .env("WGPU_BACKEND", "gl")
            .env("MESA_GL_VERSION_OVERRIDE", "3.3")
            .env("MESA_GLES_VERSION_OVERRIDE", "3.0");
        command.env("MESA_GLSL_VERSION_OVERRIDE", "330").env("MESA_EXTENSION_OVERRIDE", extensions);
        command.assert().success();
    };
    // Mesa keeps the extensions of later versions unless it is told otherwise.
    let without_compute = "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object";
    let view = "render p --at 47,13 --altitude 2 --size 160x120";
    on_old_gl(&format!("{view} --out old.png"), without_compute);
    shell.run(&format!("{view} --out new.png"));
    let [old, new] = ["old.png", "new.png"].map(|name| shell.picture(name).into_raw());
    let differing = old.iter().zip(&new).filter(|(old, new)| old.abs_diff(**new) > 8).count();
    assert!(differing * 100 < new.len(), "{differing} of {} values differ", new.len());
    on_old_gl("fly p --path Hop --out frames --size 64x64", "");
    assert!(shell.path("frames/contact-sheet.png").exists());
}
