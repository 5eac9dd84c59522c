//! The Lab's third tab: the CPU against the GPU.

use egui::Ui;

use super::{chart_view::ChartView, invitation, main_button};
use crate::{
    app::{App, Command, Experiment, LabCommand, Speeds},
    ui::{Surroundings, widgets},
    words::metric,
};

pub fn show(ui: &mut Ui, app: &App, surroundings: &Surroundings, chart: &mut ChartView, commands: &mut Vec<Command>) {
    let lab = &app.lab;
    ui.horizontal(|ui| {
        if main_button(ui, if lab.is_running { "Stop" } else { "Measure" }, !lab.is_running) {
            let command = if lab.is_running { LabCommand::Stop } else { LabCommand::Start(Experiment::Bench) };
            commands.push(Command::Lab(command));
        }
        match (&lab.speeds, &lab.problem) {
            (Some(_), Some(problem)) => widgets::problem(ui, problem),
            (Some(speeds), None) => verdict(ui, speeds, lab.is_running),
            (None, _) => {}
        }
    });
    match &lab.speeds {
        Some(speeds) => chart.show(ui, speeds.chart.clone(), app.settings.theme),
        None if lab.is_running => invitation(ui, lab, "Timing the smallest board…"),
        None if surroundings.gpu_can_step => invitation(
            ui,
            lab,
            "Which is faster on this computer, the CPU or the GPU? Measure times both on ever larger soups, and checks \
             that they end on the same cells.",
        ),
        None => {
            invitation(ui, lab, "No GPU here can step a board, so Measure times the CPU alone on ever larger soups.")
        }
    }
}

fn verdict(ui: &mut Ui, speeds: &Speeds, is_running: bool) {
    if let Some(row) = speeds.rows.iter().find(|row| row.identical == Some(false)) {
        return widgets::problem(ui, &format!("the GPU and the CPU ended on different cells at {}", row.size));
    }
    let Some(last) = speeds.rows.last() else { return };
    let cpu = last.cpu_cell_updates_per_second;
    let text = match last.gpu_cell_updates_per_second {
        _ if is_running => format!("Timed {} of {} sizes…", speeds.rows.len(), speeds.sizes),
        Some(gpu) => {
            let (winner, ratio) = if gpu > cpu { ("GPU", gpu / cpu) } else { ("CPU", cpu / gpu) };
            format!("At {} the {winner} is {ratio:.1} times as fast. Both ended on the same cells.", last.size)
        }
        None => format!("At {} the CPU makes {} cell updates a second.", last.size, metric(cpu)),
    };
    ui.add(egui::Label::new(text).wrap());
}
