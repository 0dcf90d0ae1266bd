//! Presets for published games. Each is only a set of options and a board.

use serde::Serialize;

/// A preset for [`Options::game`](super::Options::game).
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Game {
    /// The name that chooses it.
    pub name: &'static str,
    /// One line for a menu.
    pub about: &'static str,
    /// Its usual board, all 0.
    pub board: &'static str,
    /// Whether a board must have as many cells as [`board`](Self::board), whose outline it takes.
    pub fixed: bool,
    /// Its number of colours.
    pub colors: u32,
    /// Its goal.
    pub goal: &'static str,
    /// Its stencil, unless it has buttons.
    pub stencil: Option<&'static str>,
    /// Whether the edges wrap.
    pub torus: bool,
    /// Whether the buttons have to be given with each puzzle.
    pub needs_buttons: bool,
    /// The cells that each place of the board changes.
    #[serde(skip)]
    pub(super) buttons: Option<fn() -> Vec<Vec<u32>>>,
}

const fn game(name: &'static str, board: &'static str, about: &'static str) -> Game {
    Game {
        name,
        about,
        board,
        fixed: false,
        colors: 2,
        goal: "off",
        stencil: Some("plus"),
        torus: false,
        needs_buttons: false,
        buttons: None,
    }
}

impl Game {
    const fn colors(self, colors: u32) -> Self {
        Self { colors, ..self }
    }

    const fn goal(self, goal: &'static str) -> Self {
        Self { goal, ..self }
    }

    const fn stencil(self, stencil: &'static str) -> Self {
        Self { stencil: Some(stencil), ..self }
    }

    const fn wired(self, buttons: fn() -> Vec<Vec<u32>>) -> Self {
        Self { buttons: Some(buttons), stencil: None, fixed: true, ..self }
    }

    /// A hexagonal grid, sheared into a square one.
    const fn hexagonal(self) -> Self {
        Self { fixed: true, ..self.stencil("110/111/011") }
    }

    const fn unwired(self) -> Self {
        Self { needs_buttons: true, stencil: None, ..self }
    }
}

const HEXAGON: &str = "0000___/00000__/000000_/0000000/_000000/__00000/___0000";
const CUBE_NET: &str = "___000______/___000______/___000______/\
                        000000000000/000000000000/000000000000/\
                        ___000______/___000______/___000______";

pub(super) const CLASSIC: Game =
    game("lights-out", "off:5x5", "Lights Out: switch every light off");

const GAMES: &[Game] = &[
    CLASSIC,
    game("flip", "off:4x4", "Flip Game: make the board all one colour").goal("uniform"),
    Game { torus: true, ..game("mini", "off:4x4", "Mini Lights Out: the edges wrap") },
    game("lights-out-2000", "off:5x5", "Lights Out 2000: three colours").colors(3),
    game("deluxe", "off:6x6", "Lights Out Deluxe"),
    game("deluxe-x", "off:6x6", "Lights Out Deluxe, with diagonal neighbours").stencil("x"),
    game("cube", CUBE_NET, "Lights Out Cube, unfolded into a cross").wired(cube),
    game("xl-25", "off:5x5", "XL-25"),
    game("xl-25-knight", "off:5x5", "XL-25, with knight's moves").stencil("knight"),
    game("merlin", "off:3x3", "Merlin's Magic Square: light all but the centre")
        .goal("111/101/111")
        .wired(merlin),
    game("alien-tiles", "off:7x7", "Alien Tiles: 0 red, 1 green, 2 blue, 3 purple")
        .colors(4)
        .stencil("row-col"),
    game("orbix", "0____/00000/00000/0____", "Orbix, game 1: a pole, two rings, a pole")
        .goal("on")
        .wired(icosahedron),
    game("arrows-easy", "off:3x3", "Exponential Idle's arrows, easy: 0 is up")
        .colors(4)
        .stencil("king"),
    game("arrows-medium", "off:4x4", "Exponential Idle's arrows, medium").colors(4).stencil("king"),
    game("arrows-hard", HEXAGON, "Exponential Idle's arrows, hard").hexagonal(),
    game("arrows-expert", HEXAGON, "Exponential Idle's arrows, expert").colors(6).hexagonal(),
    game("genshin-petals", "off:1x5", "Genshin Impact's cubes: 1 or 2 petals lit, 0 for all three")
        .colors(3)
        .unwired(),
    game("genshin-facing", "off:1x5", "Genshin Impact's cubes: make them all face one way")
        .colors(4)
        .goal("uniform")
        .unwired(),
];

/// Every preset.
pub fn games() -> &'static [Game] {
    GAMES
}

fn merlin() -> Vec<Vec<u32>> {
    let lists: [&[u32]; 9] = [
        &[0, 1, 3, 4],
        &[0, 1, 2],
        &[1, 2, 4, 5],
        &[0, 3, 6],
        &[1, 3, 4, 5, 7],
        &[2, 5, 8],
        &[3, 4, 6, 7],
        &[6, 7, 8],
        &[4, 5, 7, 8],
    ];
    lists.map(Vec::from).into()
}

/// For each of `places`, those that it changes.
fn wire(places: u32, changes: impl Fn(u32, u32) -> bool) -> Vec<Vec<u32>> {
    let list = |button| (0..places).filter(|&cell| changes(button, cell)).collect();
    (0..places).map(list).collect()
}

fn cube() -> Vec<Vec<u32>> {
    // The centre of each square of the net on a cube of side 6: x right, y down, z away.
    let centre = |place: u32| {
        let (row, column) = (place as i32 / 12, place as i32 % 12);
        let (down, right) = (row % 3 * 2 - 2, column % 3 * 2 - 2);
        match (row / 3, column / 3) {
            (0, 1) => Some([right, -3, -down]),
            (1, 0) => Some([-3, down, -right]),
            (1, 1) => Some([right, down, -3]),
            (1, 2) => Some([3, down, right]),
            (1, 3) => Some([-right, down, 3]),
            (2, 1) => Some([right, 3, down]),
            _ => None,
        }
    };
    let near =
        |(a, b): ([i32; 3], [i32; 3])| (0..3).map(|i| (a[i] - b[i]).pow(2)).sum::<i32>() <= 4;
    wire(9 * 12, |a, b| centre(a).zip(centre(b)).is_some_and(near))
}

/// Light i of the lower ring lies between lights i and i + 1 of the upper one.
fn icosahedron() -> Vec<Vec<u32>> {
    wire(4 * 5, |a, b| {
        let (upper, lower) = (a.min(b), a.max(b));
        let turn = (upper % 5 + 5 - lower % 5) % 5;
        match (upper / 5, lower / 5) {
            (0, 1) => upper == 0,
            (2, 3) => lower == 15,
            (1, 1) | (2, 2) => turn == 1 || turn == 4,
            (1, 2) => turn <= 1,
            _ => false,
        }
    })
}
