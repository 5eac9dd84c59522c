//! The marks that forums and markdown put around code.

use super::scan::strip_keyword;

/// What follows a `[code]` tag or a fence in this line. Fences that open and close look alike, so both count.
pub fn after_opening(line: &str) -> Option<&str> {
    let tag = || {
        line.match_indices('[').find_map(|(index, _)| {
            let rest = strip_keyword(&line[index..], "[code").filter(|rest| rest.starts_with([']', '=', ' ']))?;
            Some(rest.split_once(']').map_or("", |(_, code)| code))
        })
    };
    let fence = || line.split_once("```").map(|(_, rest)| rest.trim_start_matches('`'));
    let tildes = || line.strip_prefix("~~~").map(|rest| rest.trim_start_matches('~'));
    let span = || line.strip_prefix('`').filter(|rest| rest.ends_with('`'));
    tag().or_else(fence).or_else(tildes).or_else(span).map(str::trim_start)
}

/// The line up to its closing mark, or all of it.
pub fn before_closing(line: &str) -> &str {
    let closes = |rest: &str| ["`", "~~~", "[/code]"].iter().any(|mark| strip_keyword(rest, mark).is_some());
    let mark = line.match_indices(['`', '~', '[']).find(|&(index, _)| closes(&line[index..]));
    mark.map_or(line, |(index, _)| &line[..index])
}

/// The text with its marks spoiled, so that it cannot end the code block that it is posted in.
pub fn defused(text: &str) -> String {
    let is_tag = |rest: &str| ["[code", "[/code"].iter().any(|tag| strip_keyword(rest, tag).is_some());
    let spoil = |(index, character)| if is_tag(&text[index..]) { '(' } else { character };
    text.char_indices().map(spoil).collect::<String>().replace("```", "'''")
}
