//! Looking through a folder or a zip.

use std::sync::Arc;

use super::{App, Panel, effect::Effect};
use crate::collection::Collection;

impl App {
    /// A zip that lies in the open folder is shown in front of it, so that there is a way back.
    pub(super) fn browse(&mut self, collection: Arc<Collection>) {
        self.collections.truncate(1);
        self.collections
            .retain(|outer| outer.items.iter().any(|item| item.path_on_disk() == Some(collection.path.as_path())));
        self.effects.push(Effect::GlanceThrough(Arc::downgrade(&collection)));
        self.collections.push(collection);
        self.notice = None;
        self.panel = Some(Panel::Collection);
    }

    pub(super) fn open_item(&mut self, index: usize) {
        let collection = self.collections.last().filter(|collection| index < collection.items.len());
        self.effects.extend(collection.map(|collection| Effect::ReadItem(collection.clone(), index)));
    }
}
