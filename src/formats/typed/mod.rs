//! Cells with no header, as people type them: pictures, pairs of coordinates and dblife.
//!
//! No single line tells these apart, so the text ahead is looked over first. The reader then streams as any other does.

mod dblife;
mod marks;
mod outline;
mod pairs;
mod picture;
mod row;
mod style;
mod surroundings;

use self::outline::Outline;
pub use self::{outline::is_row, picture::is_remark};
use super::{
    ReadError,
    canvas::Canvas,
    comments,
    notes::Notes,
    text::{Ahead, Line, Text},
    xlife,
};

#[derive(Debug)]
pub struct Typed {
    pub first_line: u64,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Picture(Outline),
    Pairs,
    Dblife,
}

impl Typed {
    /// `follows_hash_comment` tells of the line just above these.
    pub fn find(ahead: &Ahead, follows_hash_comment: bool) -> Result<Option<Self>, ReadError> {
        let is_content = |line: &&Line| !line.text.is_empty() && !comments::is_comment(line.text);
        let content: Vec<&Line> = ahead.lines.iter().filter(is_content).collect();
        if let Some(first_line) = dblife::find(&content)? {
            return Ok(Some(Self { first_line, form: Form::Dblife }));
        }
        if let Some(first_line) = pairs::find(&content)? {
            return Ok(Some(Self { first_line, form: Form::Pairs }));
        }
        let outline = outline::find(ahead, follows_hash_comment)?;
        Ok(outline.map(|outline| Self { first_line: outline.first_line, form: Form::Picture(outline) }))
    }

    /// Whether it is known to be a picture of dead cells only.
    pub fn is_blank(&self) -> bool {
        let Form::Picture(outline) = &self.form else { return false };
        outline.style.marks.live.is_none() && outline.last_line.is_some()
    }

    pub fn read(self, text: &mut Text, notes: &mut Notes, canvas: Canvas) -> Result<Canvas, ReadError> {
        match self.form {
            Form::Picture(outline) => picture::read(text, notes, canvas, outline),
            Form::Pairs => xlife::read(text, notes, canvas),
            Form::Dblife => dblife::read(text, notes, canvas),
        }
    }
}
