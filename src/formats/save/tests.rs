//! Saves under every family of rules.

use super::*;
use crate::{
    rule::{Phase, tests::rules_of_every_family},
    world::{Board, Cell, Edges, Findings, PlaneFindings, PlaneSnapshot, Point, Size, Snapshot, Tree, World},
};

const START: u64 = 7;

/// Its cells are made up, and differ with the generation. The fixtures hold them.
fn cells_at(generation: u64, rule: Rule) -> (Board, Phase) {
    let mut board = Board::new(Size::new(70, 5)).unwrap();
    for (x, y) in (0..70).flat_map(|x| (0..5).map(move |y| (x, y))) {
        let state = (x * x / 3 + 5 * y + generation as u32 * x / 2) % u32::from(rule.states());
        board.set_state(Cell::new(x, y), state as u8).unwrap();
    }
    (board, rule.phase_after(Phase::Even, generation))
}

fn on_board(rule: Rule) -> Moment {
    let world = |steps: u64| {
        let (board, phase) = cells_at(START + steps, rule);
        World::new(board, Edges::Wrap).in_phase(phase)
    };
    let checkpoints = [1, 2].map(|steps| (steps, world(steps))).into();
    let findings = Findings { furthest: 3, checkpoints, ..Findings::default() };
    Snapshot { world: world(3), generation: START + 3, findings, ..Snapshot::new(world(0), rule, START) }.into()
}

fn on_plane(rule: Rule) -> Moment {
    let tree = |steps: u64| {
        let (board, phase) = cells_at(START + steps, rule);
        Tree::of_board(&board, Point::new(-9, 100)).unwrap().in_phase(phase)
    };
    let checkpoints = [1, 2].map(|steps: u64| (steps.into(), tree(steps))).into();
    let findings = PlaneFindings { furthest: 3.into(), checkpoints, ..PlaneFindings::default() };
    let start = PlaneSnapshot::new(tree(0), rule, START.into());
    PlaneSnapshot { tree: tree(3), generation: (START + 3).into(), findings, ..start }.into()
}

fn written(moment: &Moment) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, moment, Duration::from_secs(1_800_000_000)).unwrap();
    bytes
}

#[test]
fn states_and_phases_come_back_with_the_start_and_the_checkpoints() {
    for moment in rules_of_every_family(1).into_iter().flat_map(|rule| [on_board(rule), on_plane(rule)]) {
        let bytes = written(&moment);
        assert_eq!(Opened::new(&bytes[..]).unwrap().moment().unwrap(), moment);
        Opened::new(&bytes[..]).unwrap().verify().unwrap();
    }
}

#[test]
fn only_what_the_first_release_reads_is_written_in_its_format() {
    let version = |moment: Moment| written(&moment)[8];
    for spelling in ["B3/S23", "B2/S", "B12345678/S012345678"] {
        assert_eq!([on_board, on_plane].map(|save| version(save(spelling.parse().unwrap()))), [1, 2], "{spelling}");
    }
    for spelling in ["B03/S23", "B2-a/S12", "B2/S34H", "B2/S013V", "/2/3", "R1,C0,M0,S2..3,B3..3,NM", "W22"] {
        assert_eq!(version(on_board(spelling.parse().unwrap())), 2, "{spelling}");
    }
}

#[test]
fn version_2_saves_with_states_or_phases_always_open() {
    let open = |fixture: &[u8]| Opened::new(fixture).unwrap().moment().unwrap();
    let [generations, alternating] = ["345/2/6", "B03/S23"].map(|spelling| spelling.parse().unwrap());
    assert_eq!(
        open(include_bytes!("../../../tests/fixtures/saves/version-2-board-states.petri")),
        on_board(generations)
    );
    assert_eq!(
        open(include_bytes!("../../../tests/fixtures/saves/version-2-board-phases.petri")),
        on_board(alternating)
    );
    assert_eq!(
        open(include_bytes!("../../../tests/fixtures/saves/version-2-plane-states.petri")),
        on_plane(generations)
    );
}

#[test]
fn any_changed_or_missing_byte_among_sheets_is_noticed() {
    let sound = written(&on_board("345/2/4".parse().unwrap()));
    for index in 0..sound.len() {
        let mut changed = sound.clone();
        changed[index] ^= 1 << (index % 8);
        for bytes in [&changed, &sound[..index]] {
            assert!(matches!(Opened::new(bytes).and_then(Opened::moment), Err(SaveError::Flawed(_))), "byte {index}");
            assert!(matches!(Opened::new(bytes).and_then(Opened::verify), Err(SaveError::Flawed(_))), "byte {index}");
        }
    }
}
