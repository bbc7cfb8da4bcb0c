//! Games to look at: a page that plays them, a drawing of one, and one as text.

mod page;
mod page_games;
mod svg;
mod text;

pub use page::{Origin, Source, is_page, page};
pub use page_games::PageGames;
pub use svg::is_drawing;
pub use text::{Notation, Replay};
