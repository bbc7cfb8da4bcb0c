//! Games to look at: a page that plays them, a drawing of one, and one as text.

mod account;
mod page;
mod selection;
mod svg;
mod text;

pub use account::Account;
pub use page::{Origin, is_page, page};
pub use selection::PageGames;
pub use svg::{drawing, is_drawing};
pub use text::{Notation, position, text};
