//! The colours. Frames are drawn in full colour, and then reduced to what the terminal supports.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Colours {
    None,
    #[value(name = "16")]
    Sixteen,
    #[value(name = "256")]
    Indexed,
    Full,
}

impl Colours {
    /// By the usual variables. Nearly everything that calls itself `xterm` or `screen` has 256 colours.
    pub fn detect(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") && !term.starts_with("vte") {
            Self::None
        } else if ["truecolor", "24bit"].contains(&&*variable("COLORTERM")) || term.ends_with("-direct") {
            Self::Full
        } else if ["linux", "ansi"].contains(&&*term) || term.ends_with("-16color") {
            Self::Sixteen
        } else {
            Self::Indexed
        }
    }

    /// Whether the ground can be drawn with colour alone. Otherwise it needs characters.
    pub fn can_shade(self) -> bool {
        self >= Self::Indexed
    }

    pub fn apply(self, buffer: &mut Buffer) {
        let fallbacks = |colour| FALLBACKS.iter().find(|(full, ..)| *full == colour);
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = match self {
                Self::Full => return,
                Self::Indexed => {
                    let indexed = |colour| fallbacks(colour).map_or(colour, |&(_, index, _)| Color::Indexed(index));
                    (indexed(cell.fg), indexed(cell.bg))
                }
                Self::Sixteen => (fallbacks(cell.fg).map_or(Color::Reset, |&(.., basic)| basic), Color::Reset),
                Self::None => (Color::Reset, Color::Reset),
            };
        }
    }
}

macro_rules! palette {
    ($($name:ident: $rgb:literal, $index:literal, $basic:ident;)*) => {
        $(pub const $name: Color = Color::from_u32($rgb);)*
        /// Each colour, with the best of 256 and of 16.
        const FALLBACKS: &[(Color, u8, Color)] = &[$(($name, $index, Color::$basic)),*];
    };
}

palette! {
    BACKGROUND: 0x0e1620, 233, Reset;
    PANEL: 0x1a2533, 235, Reset;
    TEXT: 0xf3efe6, 255, Reset;
    MUTED: 0x8b97a8, 246, DarkGray;
    GOLD: 0xffc857, 221, Yellow;
    FRIEND: 0x3fe0c5, 86, Cyan;
    ENEMY: 0xff4655, 203, Red;
    WALL: 0x0a1018, 232, Blue;
    FLOOR_DARK: 0x2c3350, 237, DarkGray;
    FLOOR_LIT: 0x6f6653, 242, DarkGray;
    SITE_DARK: 0x4a3247, 58, Yellow;
    SITE_LIT: 0x8f5f42, 101, Yellow;
    LEDGE: 0xb8ad90, 144, White;
    LOW_WOOD: 0xc08c48, 179, Yellow;
    TALL_WOOD: 0x6b4018, 94, Yellow;
    METAL: 0x2a6a92, 24, Cyan;
    STONE: 0x9b9b9b, 247, Gray;
    LABEL: 0xa9a6b4, 248, DarkGray;
    SMOKE: 0x9d98c4, 104, Magenta;
    FIRE: 0xe8702a, 166, Red;
    FROST: 0x69b3dc, 74, LightBlue;
    BARRIER: 0x3fae7c, 36, Green;
    FLASH: 0xd9d6cc, 252, Reset;
}
