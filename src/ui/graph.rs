//! The population graph.

use egui::{Align, FontId, Label, Layout, RichText, Sense, Ui};
use egui_plot::{AxisHints, GridMark, Line, Plot, PlotBounds, PlotUi, Points, VLine};

use super::{
    graph_axis::{Axis, Scale},
    tokens::{GRAPH_HEIGHT, SMALL_TEXT, Tokens},
    widgets::Button,
};
use crate::{
    document::Status,
    words::{brief, counted},
};

/// On an even axis, a longer run would squeeze its first generations, where most happens, against the edge.
const LONGEST_EVEN_RUN: u64 = 500;
/// The share of each axis that is added at its ends, so that the line and its dots are whole.
const MARGIN: f64 = 0.04;
/// Fixed, since egui_plot would size them by the frame before.
const POPULATION_AXIS_WIDTH: f32 = 42.0;
const GENERATION_AXIS_HEIGHT: f32 = 36.0;

/// A generation and its population.
type Sample = (u64, u64);

#[derive(Default)]
pub struct Graph {
    /// Until the user chooses, it follows the length of the run.
    generation_scale: Option<Scale>,
    population_scale: Scale,
}

struct Axes {
    start_generation: u64,
    /// Counts from the start, since a late generation has more digits than an `f64`.
    steps: Axis,
    population: Axis,
}

impl Axes {
    fn place(&self, (generation, population): Sample) -> [f64; 2] {
        [self.steps.position(generation.saturating_sub(self.start_generation)), self.population.position(population)]
    }
}

impl Graph {
    pub fn show(&mut self, ui: &mut Ui, status: &Status) {
        let axes = self.axes(status);
        let pointed = plot(ui, status, &axes);
        let now = (status.generation.clone(), status.population.clone());
        let (generation, population) =
            pointed.map_or(now, |(generation, population)| (generation.into(), population.into()));
        let reading = format!("{} at generation {}", counted(population, "cell"), brief(generation));
        ui.add(Label::new(RichText::new(reading).small()).truncate());
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            if scale_button(ui, "Logarithmic generations", "Log generations", axes.steps.scale) {
                self.generation_scale = Some(axes.steps.scale.other());
                ui.ctx().request_repaint();
            }
            if scale_button(ui, "Logarithmic population", "Log population", self.population_scale) {
                self.population_scale = self.population_scale.other();
                ui.ctx().request_repaint();
            }
        });
    }

    fn axes(&self, Status { populations, start_generation, .. }: &Status) -> Axes {
        let start_generation = start_generation.saturating_u64();
        let steps = populations.last().map_or(0, |(generation, _)| generation.saturating_sub(start_generation));
        let highest = populations.iter().map(|(_, population)| *population).max().unwrap_or(0);
        let suited = if steps > LONGEST_EVEN_RUN { Scale::Logarithmic } else { Scale::Even };
        Axes {
            start_generation,
            steps: Axis::new(self.generation_scale.unwrap_or(suited), steps),
            population: Axis::new(self.population_scale, highest),
        }
    }
}

fn scale_button(ui: &mut Ui, label: &str, short_label: &str, scale: Scale) -> bool {
    ui.add(Button::new(label).showing(Some(short_label)).selected(scale == Scale::Logarithmic)).clicked()
}

/// Returns the sample that is nearest to the pointer's column.
fn plot(ui: &mut Ui, status: &Status, axes: &Axes) -> Option<Sample> {
    let tokens = Tokens::in_use(ui);
    let title = match &status.start_generation {
        start if start.is_zero() => "Generation".to_owned(),
        start => format!("Steps from {}", brief(start)),
    };
    let across = labelled(AxisHints::new_x(), &axes.steps, tokens)
        .label(RichText::new(title).small().color(tokens.weak_text))
        .min_thickness(GENERATION_AXIS_HEIGHT);
    let upward = labelled(AxisHints::new_y(), &axes.population, tokens).min_thickness(POPULATION_AXIS_WIDTH);
    let plot = Plot::new("population")
        .height(GRAPH_HEIGHT)
        .custom_x_axes(vec![across])
        .custom_y_axes(vec![upward])
        .x_grid_spacer(|_| grid_marks(&axes.steps))
        .y_grid_spacer(|_| grid_marks(&axes.population))
        .grid_color(tokens.border)
        .grid_fade(0.0)
        .sense(Sense::hover())
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false);
    let shown = ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = tokens.dead;
        plot.show(ui, |plot| draw(plot, status, axes, tokens)).inner
    });
    shown.inner
}

fn draw(plot: &mut PlotUi<'_>, status: &Status, axes: &Axes, tokens: &Tokens) -> Option<Sample> {
    let lengths = [axes.steps.length(), axes.population.length()];
    let lowest = lengths.map(|length| -MARGIN * length);
    let highest = lengths.map(|length| (1.0 + MARGIN) * length);
    plot.set_plot_bounds(PlotBounds::from_min_max(lowest, highest));

    let samples = status.populations.iter().copied();
    let places: Vec<[f64; 2]> = samples.clone().map(|sample| axes.place(sample)).collect();
    plot.line(Line::new("Population", places).color(tokens.accent).width(1.5));
    // The graph ends where the counts outgrow a word.
    if let Some(now) = status.generation.to_u64().zip(status.population.to_u64()) {
        plot.points(Points::new("Now", axes.place(now)).color(tokens.marker).radius(3.5));
    }

    let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered())?;
    let distance = |sample: &Sample| (axes.place(*sample)[0] - pointer.x).abs();
    let pointed = samples.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let place = axes.place(pointed);
    plot.vline(VLine::new("Pointed generation", place[0]).color(tokens.weak_text).width(1.0));
    plot.points(Points::new("Pointed", place).color(tokens.text).radius(3.0));
    Some(pointed)
}

fn labelled<'a>(hints: AxisHints<'a>, axis: &'a Axis, tokens: &Tokens) -> AxisHints<'a> {
    hints
        .formatter(|mark, _| axis.label_at(mark.value))
        .tick_label_font(FontId::proportional(SMALL_TEXT))
        .tick_label_color(tokens.weak_text)
}

/// The ticks are few enough already, so each claims a step that egui_plot will not thin out.
fn grid_marks(axis: &Axis) -> Vec<GridMark> {
    axis.ticks().into_iter().map(|tick| GridMark { value: axis.position(tick), step_size: axis.length() }).collect()
}
