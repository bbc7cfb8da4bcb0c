//! Starts that no play can win against a host that always does the same.
//!
//! A host takes its first free choice, so it leaves its undisturbed path only if the player gets
//! to a cell of that path first. A player that can get to none has to outlast the host in the cells
//! that are left, and cannot if they are no more than the host's moves.

use crate::bitboard::Bitboard;
use crate::board::{Board, Bot, Side};
use crate::hosts::Host;

/// Whether the viewer might beat `host` from this start. `None` if the host keeps to no one path.
pub fn is_winnable(start: &Board, host: Host) -> Option<bool> {
    if !host.keeps_its_path() {
        return None;
    }
    let mut view = start.swapped();
    let mut player = host.player(0);
    // The host and the player's flood advance together, the host first.
    let mut open = *start.free();
    let mut wave: Bitboard = [start.head(Side::Me)].into_iter().collect();
    let mut flooded = Bitboard::EMPTY;
    let mut host_moves = 0;
    while view.advance_alone(player.choose(&view)) {
        let cell = view.head(Side::Me);
        if flooded.contains(cell) {
            return Some(true);
        }
        host_moves += 1;
        open.remove(cell);
        if !wave.is_empty() {
            wave = wave.adjacent() & open;
            open = open - wave;
            flooded = flooded | wave;
        }
    }
    let room = (open | flooded).reachable_from(start.head(Side::Me));
    Some(room.len() > host_moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Field, StartSet, Starts};

    #[test]
    fn finds_the_known_shares_of_all_cody_starts() {
        let starts = Starts::new(Field::open(50, 50).unwrap(), StartSet::Cody, 1).unwrap();
        let percentage = |name: &str| {
            let host = name.parse().unwrap();
            let lost = starts
                .all()
                .filter(|start| is_winnable(start, host) == Some(false));
            format!("{:.1}", lost.count() as f64 / 89.3)
        };
        let hosts = ["fixed:SENW", "fixed:ENWS", "spiral-ccw", "fixed-ccw"];
        assert_eq!(hosts.map(percentage), ["6.7", "3.4", "1.1", "0.0"]);
    }
}
