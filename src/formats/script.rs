//! LifeViewer's scripts, which stand between `[[` and `]]` in comments or after the cells.

/// The commands that put cells on the board. All others only steer the view.
const CELL_COMMANDS: [&str; 2] = ["PASTE", "RANDOMIZE"];

#[derive(Default)]
pub struct Script {
    is_open: bool,
    is_in_quotes: bool,
}

impl Script {
    /// Takes in the next line, and says whether it has a command that supplies cells.
    pub fn supplies_cells(&mut self, line: &str) -> bool {
        if !self.is_open && !line.contains("[[") {
            return false;
        }
        let mut supplies_cells = false;
        for word in line.split_whitespace() {
            match word {
                "[[" | "]]" => *self = Self { is_open: word == "[[", is_in_quotes: false },
                _ if self.is_open && !self.is_in_quotes => {
                    supplies_cells |= CELL_COMMANDS.iter().any(|command| word.eq_ignore_ascii_case(command));
                }
                _ => {}
            }
            self.is_in_quotes ^= word.matches('"').count() % 2 == 1;
        }
        supplies_cells
    }
}
