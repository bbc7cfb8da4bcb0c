//! Games to look at: a page that plays them, a drawing of one, and one as text.

mod page;
mod svg;
mod text;

pub use page::{PageGames, page};
pub use svg::drawing;
pub use text::text;
