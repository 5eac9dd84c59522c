//! The settings panel.

use egui::{Label, Slider, SliderClamping, Ui};

use super::{
    Surroundings, actions,
    rule_field::RuleField,
    rule_picker,
    tokens::FIELD_WIDTH,
    widgets::{self, Button, Weight, aside, choice, section},
};
use crate::{
    app::{App, Beginning, Command, PreviewStyle, Settings},
    engine::EngineKind,
    render::Theme,
    rule::Rule,
    world::{Density, Edges, Folding, Size, Soup},
};

const SIDES: [u32; 8] = [24, 48, 96, 256, 1024, 4096, 16_384, 65_536];

const PATCH_SIDES: [(u32, &str); 4] = [(16, "16×16"), (64, "64×64"), (256, "256×256"), (1024, "1024×1024")];

/// Text that is applied with Enter or its button, and says why if it cannot be.
#[derive(Default)]
struct Entry {
    text: String,
    problem: Option<String>,
    /// By some other button than its own.
    applied: bool,
}

impl Entry {
    fn show<T>(
        &mut self,
        ui: &mut Ui,
        [label, hint, button]: [&str; 3],
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let row = ui.horizontal(|ui| {
            let (field, entered) = widgets::field(ui, label, hint, FIELD_WIDTH, &mut self.text);
            if field.changed() {
                self.problem = None;
            }
            ui.add(Button::new(button).showing(Some("Apply"))).clicked() || entered
        });
        let read = (std::mem::take(&mut self.applied) || row.inner).then(|| read(self.text.trim()));
        let value = read.and_then(|read| read.map_err(|problem| self.problem = Some(problem)).ok());
        self.problem.iter().for_each(|problem| widgets::problem(ui, problem));
        value
    }
}

#[derive(Default)]
pub struct SettingsPanel {
    size: Entry,
    rule: RuleField,
    seed: Entry,
    folding: Folding,
    /// The side of a soup that is to lie in open space.
    patch: Option<u32>,
}

impl SettingsPanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, surroundings: &Surroundings, commands: &mut Vec<Command>) {
        let mut settings = app.settings.clone();
        section(ui, "Mode");
        let mode = choice(ui, app.attempt.is_some(), &[(false, "Free play"), (true, "Challenges")]);
        commands.extend(mode.map(|challenges| Command::Challenge(challenges.then(|| app.settings.first_unsolved()))));
        if app.attempt.is_some() {
            aside(ui, "Every challenge has the same board: 48×48, wrapping round, under Conway's rule.");
        } else {
            self.board(ui, app, commands);
            self.beginning(ui, &mut settings, commands);
            self.rule(ui, app.wanted_rule(), commands);
        }

        section(ui, "Preview");
        let styles = [(PreviewStyle::Rings, "Rings and crosses"), (PreviewStyle::Counters, "Conway's counters")];
        if let Some(style) = choice(ui, settings.preview_style, &styles) {
            settings.preview_style = style;
            settings.preview = true;
        }
        if ui.checkbox(&mut settings.neighbour_counts, "Show neighbour counts").changed() {
            settings.preview |= settings.neighbour_counts;
        }
        section(ui, "Theme");
        let themes = [
            (Theme::Dark, "Dark"),
            (Theme::Light, "Light"),
            (Theme::Aurora, "Aurora"),
            (Theme::Ember, "Ember"),
            (Theme::Meadow, "Meadow"),
            (Theme::Ocean, "Ocean"),
            (Theme::Orchid, "Orchid"),
        ];
        settings.theme = choice(ui, settings.theme, &themes).unwrap_or(settings.theme);
        aside(ui, "The last five colour cells by age, leave trails, and show activity as heat when zoomed out.");
        ui.checkbox(&mut settings.reduce_flicker, "Calm mode: damp the flicker");
        section(ui, "Full screen");
        ui.horizontal_wrapped(|ui| {
            let button = Button::new("Fill this screen").selected(app.full_screen);
            commands.extend(ui.add(button).clicked().then_some(Command::ToggleFullScreen));
            for monitor in (0..surroundings.monitors).filter(|_| surroundings.monitors > 1) {
                commands.extend(
                    ui.add(Button::new(format!("Monitor {}", monitor + 1)))
                        .clicked()
                        .then_some(Command::FillMonitor(monitor)),
                );
            }
        });
        section(ui, "Engine");
        let identity = &app.status.identity;
        if let Some(plane) = &app.status.plane {
            aside(
                ui,
                format!(
                    "With no edges, Petri steps on the CPU, by whichever is quicker: tiles or HashLife. Now it is {}.",
                    plane.algorithm
                ),
            );
        } else if surroundings.gpu_can_step {
            let engines = [(EngineKind::Gpu, "On the GPU"), (EngineKind::Cpu, "On the CPU")];
            commands.extend(choice(ui, identity.engine, &engines).map(Command::UseEngine));
        }
        aside(ui, format!("{}: {} ({})", identity.label(), identity.adapter, identity.backend));
        if settings != app.settings {
            commands.push(Command::ChangeSettings(settings));
        }
    }

    fn board(&mut self, ui: &mut Ui, app: &App, commands: &mut Vec<Command>) {
        section(ui, "Board size");
        let labels = SIDES.map(|side| Size::square(side).to_string());
        let options: Vec<(Size, &str)> =
            SIDES.into_iter().map(Size::square).zip(labels.iter().map(String::as_str)).collect();
        commands.extend(choice(ui, app.status.size, &options).map(Command::Resize));
        let now = |size: Size| format!("Custom: now {}x{}", size.width, size.height);
        let hint = app.status.space().size().map_or("Custom, such as 700x300".to_owned(), now);
        let words = ["Custom size", &hint, "Apply the size"];
        commands.extend(
            self.size
                .show(ui, words, |text| text.parse::<Size>().map_err(|error| error.to_string()))
                .map(Command::Resize),
        );
        section(ui, "Board edges");
        let edges = app.status.space().bounds().map(|bounds| bounds.edges);
        let options = [(Some(Edges::Wrap), "Wrap-around"), (Some(Edges::Dead), "Dead edges"), (None, "No edges")];
        commands.extend(choice(ui, edges, &options).map(|edges| edges.map_or(Command::RemoveEdges, Command::SetEdges)));
        aside(
            ui,
            match edges {
                Some(Edges::Wrap) => "What leaves one side comes back on the other.",
                Some(Edges::Dead) => "Everything beyond the border stays empty.",
                None => "The board goes on for ever. Choosing a size gives it edges again.",
            },
        );
    }

    fn beginning(&mut self, ui: &mut Ui, settings: &mut Settings, commands: &mut Vec<Command>) {
        section(ui, "Starting pattern");
        let mut random = false;
        ui.horizontal_wrapped(|ui| {
            commands.extend(ui.add(Button::new("Empty")).clicked().then_some(Command::Begin(Beginning::Empty, None)));
            random = ui.add(Button::new("Random")).clicked();
            commands.extend(
                ui.add(Button::new("Gosper glider gun")).clicked().then_some(Command::Begin(Beginning::Gun, None)),
            );
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 170.0;
            // Otherwise merely showing it would round a soup's 37.5% to a whole step.
            let slider = Slider::new(&mut settings.density, 0.0..=100.0).clamping(SliderClamping::Edits);
            ui.add(slider.step_by(1.0).show_value(false)).accessible_name("Density");
            ui.add(Label::new(format!("Density {}", Density::from_percent(settings.density))).truncate());
        });
        random |= self.soup_shape(ui);
        let read = |text: &str| match text {
            "" => Ok(Soup::fresh_seed()),
            _ => text.parse::<u32>().map_err(|_| "a seed is a whole number from 0 to 4294967295".to_owned()),
        };
        self.seed.applied = random;
        let seed = self.seed.show(ui, ["Seed", "Seed, or blank for any", "Start this soup"], read);
        let density = Density::from_percent(settings.density);
        let patch = self.patch.map(Size::square);
        commands.extend(seed.map(|seed| Command::BeginSoup(Soup { density, seed }, self.folding, patch)));
        aside(ui, "Each starts a new board. The start screen keeps your recent ones.");
    }

    /// Says whether it was changed.
    fn soup_shape(&mut self, ui: &mut Ui) -> bool {
        let before = (self.folding, self.patch);
        self.folding =
            choice(ui, self.folding, &Folding::ALL.map(|folding| (folding, folding.title()))).unwrap_or(self.folding);
        let mut is_a_patch = self.patch.is_some();
        if ui.checkbox(&mut is_a_patch, "A patch in open space").changed() {
            self.patch = is_a_patch.then_some(PATCH_SIDES[1].0);
        }
        if let Some(side) = &mut self.patch {
            *side = choice(ui, *side, &PATCH_SIDES).unwrap_or(*side);
        }
        (self.folding, self.patch) != before
    }

    fn rule(&mut self, ui: &mut Ui, in_use: Rule, commands: &mut Vec<Command>) {
        section(ui, "Rule");
        rule_picker::describe(ui, in_use);
        Button::of(&actions::RULES).label("Choose a rule…").weight(Weight::Raised).run(ui, &actions::RULES, commands);
        self.rule.show(ui, in_use, commands);
    }
}
