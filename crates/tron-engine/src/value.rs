//! The scale on which positions are valued.

/// How good a position is for the engine: from [`CERTAIN`] for a game that is won with the whole
/// board to spare, to its negative.
pub(crate) type Value = i32;

pub(crate) const CERTAIN: Value = 10_000;

/// The value of the opponent crashing now. A crash `n` turns away is worth `n` less.
pub(crate) const WIN: Value = 3 * CERTAIN;

/// How many turns lie before the crash that this value foresees, if it foresees one.
pub(crate) fn turns_to_crash(value: Value) -> Option<Value> {
    Some(WIN - value.abs()).filter(|&turns| turns < 1000)
}

/// The value of having room for `lead` more moves than the opponent, once the two are walled apart.
/// Three fifths of the scale are for winning at all. A lead of a move or two gets less of that, since
/// a room cannot always be filled to its bound. The other two fifths are for the margin, so that the
/// engine has something to play for in games that are clearly won or lost.
pub(crate) fn settled(lead: i32) -> Value {
    let victory = CERTAIN * 3 / 5 * 3 * lead / (3 * lead.abs() + 1);
    let margin = CERTAIN * 2 / 5 * lead / (lead.abs() + 400);
    victory + margin
}

/// The search's value for a position in which the two are walled apart, given its [`settled`] value.
/// A mistake can still turn an open game, but not this one. So a win counts for more than the evaluation
/// says, and a loss for less than any tie. Equal rooms are better than a tie, since the opponent may fill
/// its room badly.
pub(crate) fn sealed(value: Value, tie: Value) -> Value {
    match value {
        1.. => value * 3 / 2,
        0 => tie.max(-CERTAIN * 3 / 10) * 2 / 3,
        _ => value + tie,
    }
}

/// A settled value with the margin all but left out: nearly the whole scale for any win.
pub(crate) fn without_margin(settled: Value) -> Value {
    (settled * 3 / 2).clamp(-CERTAIN * 19 / 20, CERTAIN * 19 / 20)
}
