//! `rehearse play`, driven by `rexpect`: a check of the reference that owes nothing to our engine.

use crate::support::{Folder, repo};
use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use std::fs;

const PATIENCE_MS: u64 = 60_000;

fn play(folder: &Folder) -> PtySession {
    spawn_command(
        folder.command(&["play", "wheel_of_fortune"]),
        Some(PATIENCE_MS),
    )
    .unwrap()
}

fn assert_ends_with(mut game: PtySession, last_output: &str) {
    assert_eq!(game.exp_eof().unwrap(), last_output);
    assert!(matches!(
        game.process().wait().unwrap(),
        WaitStatus::Exited(_, 0)
    ));
}

/// `rexpect` turns echo off, so the game's output is the transcript without the typed lines.
fn assert_plays_exactly(case: &str) {
    let case = fs::read_to_string(repo(&format!("cases/wheel_of_fortune/{case}.yaml"))).unwrap();
    let case: serde_yaml::Value = serde_yaml::from_str(&case).unwrap();
    let transcript = case["transcript"].as_str().unwrap().replace('\n', "\r\n");
    let folder = Folder::new();
    let mut game = play(&folder);
    let mut rest = transcript.as_str();
    while let Some((shown, after)) = rest.split_once("<<") {
        let (typed, after) = after.split_once(">>\r\n").unwrap();
        assert_eq!(game.exp_string(shown).unwrap(), "", "before {shown:?}");
        game.send_line(typed).unwrap();
        rest = after;
    }
    assert_ends_with(game, rest);
}

#[test]
fn shows_the_first_handout_run() {
    assert_plays_exactly("handout-run-1");
}

#[test]
fn shows_the_second_handout_run() {
    assert_plays_exactly("handout-run-2");
}

#[test]
fn shows_the_third_handout_run() {
    assert_plays_exactly("handout-run-3");
}

#[test]
fn ctrl_d_leaves_the_game_quietly() {
    let folder = Folder::new();
    let mut game = play(&folder);
    game.exp_string("Host, enter a phrase: ").unwrap();
    game.send_control('d').unwrap();
    assert_ends_with(game, "\r\n");
}
