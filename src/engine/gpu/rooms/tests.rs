use super::*;
use crate::{
    engine::{gpu::tests::test_gpu, rooms::tests::rules_for_rooms},
    world::{Board, Density, Soup},
};

fn for_life() -> GpuRooms {
    let (rule, tables) = rules_for_rooms(0)[0];
    GpuRooms::new(&test_gpu(), rule, tables).unwrap()
}

fn job(picture: &str) -> Vec<Swatch> {
    let mut room = crate::engine::rooms::Room::new();
    Board::drawn(picture).live_cells().for_each(|cell| room.add(Swatch::of_cell(cell.into())));
    room.swatches(GpuRooms::SWATCH_LEFT, GpuRooms::SWATCH_WIDTH)
}

fn population(stay: &Stay) -> usize {
    stay.cells.iter().flat_map(|swatch| swatch.cells()).count()
}

#[test]
fn every_rule_matches_the_reference() {
    for (seed, (rule, tables)) in (0..).zip(rules_for_rooms(6)) {
        let mut rooms = GpuRooms::new(&test_gpu(), rule, tables).unwrap();
        let soup = Soup { density: Density::from_percent(30.0), seed };
        assert!(rooms.agrees_with_reference(rule, soup, 9).unwrap(), "{rule}");
    }
}

#[test]
fn the_self_test_fails_a_shader_that_steps_another_rule() {
    assert!(!for_life().passes_self_test(rules_for_rooms(0)[1].0).unwrap());
}

#[test]
fn jobs_that_share_a_room_stop_where_they_should() {
    let mut rooms = for_life();
    let kinds = [job("OO/OO"), job(".O./..O/OOO"), job(".OO/OO./.O."), job(".O...../...O.../OO..OOO")];
    let mut jobs = vec![&kinds[0][..]; 2 * rooms.room_count()];
    for (index, kind) in kinds.iter().rev().enumerate() {
        jobs[index] = kind;
        jobs[index + rooms.room_count()] = &kinds[index];
    }
    let stays = rooms.finish(rooms.submit(&jobs).unwrap()).unwrap();
    let [block, glider, r_pentomino, acorn] =
        [0, 1, 2, 3].map(|kind| stays[kind + rooms.room_count()].as_ref().unwrap());
    assert_eq!((block.generations, population(block), block.is_paused), (4, 4, false));
    assert_eq!((glider.generations, population(glider), glider.is_paused), (48, 5, false));
    assert_eq!((population(r_pentomino), r_pentomino.is_paused), (116, false));
    assert!((1103..1200).contains(&r_pentomino.generations));
    let cells = || acorn.cells.iter().flat_map(|swatch| swatch.cells());
    assert!(acorn.is_paused && cells().all(|cell| GpuRooms::SPACE.contains(cell)));
    assert!(acorn.generations == 2048 || cells().any(|cell| !GpuRooms::SPACE.grown(-4).contains(cell)));
}

#[test]
fn a_job_whose_cells_find_no_room_in_the_results_has_no_stay() {
    let mut rooms = for_life();
    let r_pentomino = job(".OO/OO./.O.");
    rooms.quads_per_job = 2;
    assert!(rooms.finish(rooms.submit(&[&r_pentomino]).unwrap()).unwrap()[0].is_none());
    let stays = rooms.finish(rooms.submit(&[&r_pentomino]).unwrap()).unwrap();
    assert_eq!(stays[0].as_ref().map(population), Some(116));
}
