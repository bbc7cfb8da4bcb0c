//! One game as a drawing: the board at its end, beside each side's territory over time.

use tron_rules::{Bitboard, Board, Cell};

use super::text::Replay;

/// Blue and orange, which stay apart for every kind of colour blindness.
const COLOURS: [&str; 2] = ["#4cc2ff", "#ffa33c"];
/// The room for the board, which stands at (20, 20).
const BOARD: f64 = 400.0;
/// The sides differ in shape too.
const MARKS: [&str; 2] = [r#"circle r=".6""#, r#"path d="M-.5-.5h1v1h-1z""#];

/// Whether a file that begins with this text is one of our drawings.
pub fn is_drawing(start: &str) -> bool {
    start.starts_with("<svg ")
        && start.contains(r#"viewBox="0 0 800 440""#)
        && start.contains("<title>Game ")
}

impl Replay<'_> {
    /// The game as SVG.
    pub fn drawing(&self) -> String {
        let first = &self.boards[0];
        let (width, height) = (first.width(), first.height());
        let scale = BOARD / width.max(height) as f64;
        let floor = area(*first.free() | first.heads().into_iter().collect());
        let players = self.player(0) + &self.player(1);
        let (title, verdict) = (self.game.title(), self.account.verdict(self.game));
        let [a, b] = self
            .game
            .players
            .map(|bot| escape(&self.settings.short_label(bot)));
        let [blue, orange] = COLOURS;
        let plot = self.plot();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 440" width="800" height="440" role="img" font-family="system-ui, sans-serif" font-size="15" fill="#93a1b8">
<title>{title}. {verdict}</title>
<rect width="800" height="440" rx="12" fill="#0b101b"/>
<g transform="translate(20 20) scale({scale:.3})">
<path d="M0 0h{width}v{height}H0z{floor}" fill-rule="evenodd" fill="#808ca3"/>
{players}</g>
<circle cx="456" cy="35" r="6" fill="{blue}"/><text x="472" y="41" font-size="18" fill="{blue}">{a}</text>
<rect x="450" y="57" width="12" height="12" fill="{orange}"/><text x="472" y="69" font-size="18" fill="{orange}">{b}</text>
<text x="450" y="102" fill="#e8eef8">{verdict}</text>
<text x="450" y="124">{title}</text>
{plot}</svg>
"##
        )
    }

    /// One side's territory at the end, its trail, a ring where it started, and its head.
    fn player(&self, side: usize) -> String {
        let colour = COLOURS[side];
        let last = self.game.safe_turns();
        let territory = area(self.boards[last].territories()[side]);
        let point = |turn: usize| {
            let head = self.boards[turn].heads()[side];
            format!("{} {}", head.column(), head.row())
        };
        let moves = self.game.moves[side].as_bytes();
        let is_corner = |&turn: &usize| turn == 0 || turn == last || moves[turn - 1] != moves[turn];
        let corners: Vec<_> = (0..=last).filter(is_corner).map(point).collect();
        let (trail, start, head) = (corners.join(" "), point(0), point(last));
        let mark = MARKS[side];
        format!(
            r##"<path d="{territory}" fill="{colour}" opacity=".13"/>
<g transform="translate(.5 .5)" stroke="{colour}" stroke-width=".25" stroke-linejoin="round">
<polyline points="{trail}" fill="none" stroke-width=".42"/>
<{mark} transform="translate({start})" fill="#0b101b"/>
<{mark} transform="translate({head})" fill="#fff"/>
</g>
"##
        )
    }

    /// Each side's territory over time, in a box of 330 by 220 whose lower left corner is (450, 396).
    fn plot(&self) -> String {
        let size = |board: &Board| board.territories().map(|cells| cells.len());
        let sizes: Vec<_> = self.boards.iter().map(size).collect();
        let most = sizes.iter().flatten().copied().fold(1, usize::max);
        let last = (sizes.len() - 1).max(1);
        let mut lines = [String::new(), String::new()];
        for (turn, sizes) in sizes.into_iter().enumerate() {
            let x = 450.0 + 330.0 * turn as f64 / last as f64;
            for (line, size) in lines.iter_mut().zip(sizes) {
                let y = 396.0 - 220.0 * size as f64 / most as f64;
                *line += &format!("{x:.1} {y:.1} ");
            }
        }
        let ([first, second], [blue, orange]) = (lines, COLOURS);
        format!(
            r##"<g font-size="12">
<text x="450" y="168">Cells that each reaches first</text>
<text x="780" y="168" text-anchor="end">{most}</text>
<text x="450" y="416">Turn 0</text>
<text x="780" y="416" text-anchor="end">{last}</text>
</g>
<path d="M450 176H780M450 396H780" stroke="#28334a"/>
<g fill="none" stroke-width="2" stroke-linejoin="round">
<polyline points="{first}" stroke="{blue}"/>
<polyline points="{second}" stroke="{orange}" stroke-dasharray="6 3"/>
</g>
"##
        )
    }
}

/// Printable text as XML text.
fn escape(text: &str) -> String {
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A path that covers these cells, with a rectangle for each run of them in a row.
fn area(cells: Bitboard) -> String {
    let cells: Vec<_> = cells.cells().collect();
    let runs = cells.chunk_by(|a, b| a.index() + 1 == b.index());
    let rectangle = |run: &[Cell]| {
        let (x, y, width) = (run[0].column(), run[0].row(), run.len());
        format!("M{x} {y}h{width}v1h-{width}z")
    };
    runs.map(rectangle).collect()
}
