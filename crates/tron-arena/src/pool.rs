//! Plays many games at once, a thread to a game, and hands them back as they finish.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::error::Error;
use crate::record::Game;
use crate::referee::Referee;

/// Plays these games until they run out, `finished` breaks or fails, or Ctrl-C comes. No game
/// is being played once it returns.
pub fn play_all(
    referee: &Referee,
    numbers: impl Iterator<Item = u64> + Send,
    jobs: usize,
    mut finished: impl FnMut(Game) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let numbers = Mutex::new(numbers);
    let stop = AtomicBool::new(false);
    let is_stopped = || stop.load(Relaxed) || supervise::interrupted();
    let next = || numbers.lock().ok()?.next().filter(|_| !is_stopped());
    thread::scope(|scope| {
        let (sender, games) = mpsc::sync_channel(jobs);
        let run = move || {
            for _ in 0..jobs {
                let sender = sender.clone();
                let player = move || {
                    while let Some(number) = next()
                        && let Some(game) = referee.play(number, &is_stopped).transpose()
                        && sender.send(game).is_ok()
                    {}
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, player);
                spawned.map_err(Error::Thread)?;
            }
            drop(sender);
            for game in games {
                if finished(game?)?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let result = run();
        stop.store(true, Relaxed);
        result
    })
}
