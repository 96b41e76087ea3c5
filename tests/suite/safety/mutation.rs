//! Files that are changed at random give errors, and never a panic, a hang or runaway memory.

use std::time::Duration;

use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use crate::runtime::{Bundle, GameError, Place, Session};
use crate::suite::support::{Shell, copy_folder, files, frozen};
use crate::world::{Spot, TilePos};

const NUMBERS: [&str; 14] =
    ["0", "-1", "1", "31", "61", "255", "1025", "65536", "2147483647", "-2147483648", "1e300", "NaN", "inf", "0.0001"];

/// Most changes keep the syntax whole, so that they reach the code behind the parser.
fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), rng.usize(..bytes.len()));
    let span = at..(at + rng.usize(1..24)).min(bytes.len());
    let starts_number = |&at: &usize| bytes[at].is_ascii_digit() && at > 0 && b" (,:".contains(&bytes[at - 1]);
    match (rng.u8(..10), rng.choice((0..bytes.len()).filter(starts_number).collect::<Vec<_>>())) {
        (..7, Some(start)) => {
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            drop(bytes.splice(start..start + length, NUMBERS[rng.usize(..NUMBERS.len())].bytes()));
        }
        (7, _) => drop(bytes.drain(span)),
        (8, _) => drop(bytes.splice(at..at, bytes[span].to_vec())),
        _ => bytes[at] = rng.u8(..),
    }
    bytes
}

/// Says whether it succeeded. It runs with a gigabyte of memory.
fn survives(shell: &Shell, line: &str, mutant: &[u8]) -> bool {
    let mut command = shell.command(line);
    if cfg!(unix) {
        command = assert_cmd::Command::new("sh");
        command.current_dir(shell.path("")).args([
            "-c",
            &format!("ulimit -d 1000000; exec \"$0\" {line}"),
            crate::suite::support::program().to_str().unwrap(),
        ]);
    }
    let output = command.timeout(Duration::from_secs(120)).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || output.status.code() == Some(1) && message.starts_with("error: "),
        "{line}: {message}\n{}",
        String::from_utf8_lossy(mutant)
    );
    output.status.success()
}

fn rounds(usual: usize) -> usize {
    usual * std::env::var("SKYWRIGHT_MUTATIONS").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn of_project_files() {
    let (shell, mut rng, mut outcomes) = (Shell::new(), Rng::with_seed(1), [0; 2]);
    copy_folder(&frozen("project"), &shell.path("p"));
    let originals = Vec::from_iter(files(&shell.path("p")));
    for _ in 0..rounds(300) {
        let (name, bytes) = &originals[rng.usize(..originals.len())];
        let (path, mutant) = (shell.path("p").join(name), mutate(bytes, &mut rng));
        std::fs::write(&path, &mutant).unwrap();
        outcomes[usize::from(survives(&shell, "check p", &mutant))] += 1;
        survives(&shell, "render p --region -40,-8,140,90 --size 140x90 --out x.png", &mutant);
        std::fs::write(&path, bytes).unwrap();
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

/// Packs files as docs/formats.md says, with checksums that are right.
fn bundle_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let (mut index, mut blocks) = (Vec::new(), Vec::new());
    for (path, plain) in files {
        let stored = compress_to_vec(plain, 1);
        index.push(path.len() as u8);
        index.extend(path.bytes());
        index.extend(
            [stored.len() as u32, plain.len() as u32, crc32fast::hash(&stored)].map(u32::to_le_bytes).as_flattened(),
        );
        blocks.extend(stored);
    }
    [
        b"SKYWORLD",
        [1, index.len() as u32, crc32fast::hash(&index)].map(u32::to_le_bytes).as_flattened(),
        &index,
        &blocks,
    ]
    .concat()
}

fn play(mut session: Session) -> Result<(), GameError> {
    let player = session.add_player(Place::on_planet(Spot::on_street(TilePos::new(40, 14))))?;
    session.advance(30.0)?;
    session.snapshot(player, 24)?;
    session.look_up(player)?;
    session.route(
        crate::runtime::Space::Planet,
        Spot::on_street(TilePos::new(40, 14)),
        Spot::on_street(TilePos::new(150, 20)),
    )?;
    session.save();
    Ok(())
}

#[test]
fn of_bundles() {
    let path = |name: std::path::PathBuf| name.to_string_lossy().replace('\\', "/");
    let mut originals: Vec<_> =
        files(&frozen("project")).into_iter().map(|(name, bytes)| (path(name), bytes)).collect();
    originals.push(("machines.ron".into(), b"[(1, 0), (4, 0)]".into()));
    let (mut rng, mut outcomes) = (Rng::with_seed(2), [0; 2]);
    for _ in 0..rounds(300) {
        let (mut files, which) = (originals.clone(), rng.usize(..originals.len()));
        files[which].1 = mutate(&files[which].1, &mut rng);
        let mut bytes = bundle_of(&files);
        if rng.u8(..5) == 0 {
            let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
            bytes[rng.usize(20..end)] = rng.u8(..);
            let checksum = crc32fast::hash(&bytes[20..end]);
            bytes[16..20].copy_from_slice(&checksum.to_le_bytes());
        }
        let played = Bundle::from_reader("bundle", std::io::Cursor::new(bytes))
            .map_err(GameError::from)
            .and_then(|bundle| play(Session::new(&bundle)?));
        outcomes[usize::from(played.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

#[test]
fn of_saves() {
    let (bundle, saved) =
        (Bundle::open(frozen("world.skyworld")).unwrap(), std::fs::read(frozen("game.skysave")).unwrap());
    let (plain, mut rng, mut outcomes) = (decompress_to_vec(&saved[16..]).unwrap(), Rng::with_seed(3), [0; 2]);
    for _ in 0..rounds(300) {
        let stored = compress_to_vec(&mutate(&plain, &mut rng), 1);
        let bytes = [&saved[..12], &crc32fast::hash(&stored).to_le_bytes(), &stored].concat();
        outcomes[usize::from(Session::load(&bundle, "save", &bytes).and_then(play).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}
