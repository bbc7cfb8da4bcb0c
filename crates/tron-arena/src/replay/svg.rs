//! One game as a drawing: the board at its end, beside each side's territory over time.

use tron_rules::{Board, Cell, Field, Side, Square};

use crate::cause::Cause;
use crate::record::Game;
use crate::settings::Settings;

/// Blue and orange, which stay apart for every kind of colour blindness.
const COLOURS: [&str; 2] = ["#4cc2ff", "#ffa33c"];
/// The room for the board, which stands at (20, 20).
const BOARD: f64 = 400.0;
/// The plot's left edge, base line, width and height.
const PLOT: [f64; 4] = [450.0, 396.0, 330.0, 220.0];

/// Whether a file that begins with this text is one of our drawings.
pub fn is_drawing(start: &str) -> bool {
    start.starts_with("<svg ")
        && start.contains(r#"viewBox="0 0 800 440""#)
        && start.contains("<title>Game ")
}

pub fn drawing(settings: &Settings, field: &Field, game: &Game) -> String {
    let boards = game.boards(field);
    let last = &boards[boards.len() - 1];
    let scale = BOARD / last.width().max(last.height()) as f64;
    let title = game.title();
    let verdict = game.verdict(Cause::of(game, field).0);
    let [first, second] = game.players.map(|bot| escape(&settings.short_label(bot)));
    let [blue, orange] = COLOURS;
    let (width, height) = (last.width(), last.height());
    let cells =
        (0..height).flat_map(|row| (0..width).filter_map(move |column| Cell::new(row, column)));
    let walls = area(cells.filter(|&cell| last.square(cell) == Square::Wall));
    let players = [Side::Me, Side::Opponent]
        .map(|side| player(&boards, side))
        .concat();
    let plot = plot(&boards);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 440" width="800" height="440" role="img" font-family="system-ui, sans-serif" font-size="15" fill="#93a1b8">
<title>{title}. {verdict}</title>
<rect width="800" height="440" rx="12" fill="#0b101b"/>
<g transform="translate(20 20) scale({scale:.3})">
<path d="{walls}" fill="#808ca3"/>
{players}</g>
<circle cx="456" cy="35" r="6" fill="{blue}"/><text x="472" y="41" font-size="18" fill="{blue}">{first}</text>
<rect x="450" y="57" width="12" height="12" fill="{orange}"/><text x="472" y="69" font-size="18" fill="{orange}">{second}</text>
<text x="450" y="102" fill="#e8eef8">{verdict}</text>
<text x="450" y="124">{title}</text>
{plot}</svg>
"##
    )
}

/// Printable text as XML text.
fn escape(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A path that covers these cells, which come in reading order.
fn area(cells: impl IntoIterator<Item = Cell>) -> String {
    let cells: Vec<_> = cells.into_iter().collect();
    let runs = cells.chunk_by(|a, b| (a.row(), a.column() + 1) == (b.row(), b.column()));
    runs.map(|run| {
        format!(
            "M{} {}h{2}v1h-{2}z",
            run[0].column(),
            run[0].row(),
            run.len()
        )
    })
    .collect()
}

/// One side's territory at the end, its trail, a ring where it started, and its head.
fn player(boards: &[Board], side: Side) -> String {
    let colour = COLOURS[side as usize];
    let territory = area(boards[boards.len() - 1].territories()[side as usize].cells());
    let mut heads: Vec<_> = boards.iter().map(|board| board.head(side)).collect();
    heads.dedup();
    let is_straight = |three: &[Cell]| {
        three[0].row() + three[2].row() == 2 * three[1].row()
            && three[0].column() + three[2].column() == 2 * three[1].column()
    };
    let corners = heads
        .windows(3)
        .filter(|three| !is_straight(three))
        .map(|three| three[1]);
    let start = heads[0];
    let head = heads[heads.len() - 1];
    let point = |cell: Cell| format!("{} {}", cell.column(), cell.row());
    let trail: Vec<_> = [start]
        .into_iter()
        .chain(corners)
        .chain([head])
        .map(point)
        .collect();
    let trail = trail.join(" ");
    let start = point(start);
    let head = point(head);
    let mark = match side {
        Side::Me => r#"<circle r=".6""#,
        Side::Opponent => r#"<rect x="-.5" y="-.5" width="1" height="1""#,
    };
    format!(
        r##"<path d="{territory}" fill="{colour}" opacity=".13"/>
<g transform="translate(.5 .5)" stroke="{colour}" stroke-width=".25" stroke-linejoin="round">
<polyline points="{trail}" fill="none" stroke-width=".42"/>
{mark} transform="translate({start})" fill="#0b101b"/>
{mark} transform="translate({head})" fill="#fff"/>
</g>
"##
    )
}

fn plot(boards: &[Board]) -> String {
    let [left, base, width, height] = PLOT;
    let sizes: Vec<_> = boards
        .iter()
        .map(|board| board.territories().map(|cells| cells.len()))
        .collect();
    let most = sizes
        .as_flattened()
        .iter()
        .fold(1, |most, &size| size.max(most));
    let last = (sizes.len() - 1).max(1);
    let line = |side: usize| {
        let point = |turn: usize| {
            let x = left + width * turn as f64 / last as f64;
            format!(
                "{x:.1} {:.1}",
                base - height * sizes[turn][side] as f64 / most as f64
            )
        };
        let turns = (0..sizes.len()).filter(|turn| turn % (last / 300 + 1) == 0 || *turn == last);
        let points = turns.map(point).collect::<Vec<_>>().join(" ");
        let colour = COLOURS[side];
        let dashes = ["none", "6 3"][side];
        format!(r#"<polyline points="{points}" stroke="{colour}" stroke-dasharray="{dashes}"/>"#)
    };
    let top = base - height;
    let right = left + width;
    let lines = line(0) + &line(1);
    let above = top - 8.0;
    let below = base + 20.0;
    format!(
        r##"<g font-size="12">
<text x="{left}" y="{above}">Cells that each reaches first</text>
<text x="{right}" y="{above}" text-anchor="end">{most}</text>
<text x="{left}" y="{below}">Turn 0</text>
<text x="{right}" y="{below}" text-anchor="end">{last}</text>
</g>
<path d="M{left} {top}H{right}M{left} {base}H{right}" stroke="#28334a"/>
<g fill="none" stroke-width="2" stroke-linejoin="round">{lines}</g>
"##
    )
}
