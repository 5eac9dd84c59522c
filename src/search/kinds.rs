//! A small number for each kind of object, which all the threads of a search share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(u32);

impl Kind {
    /// They are dealt out from 0 up.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
struct Register {
    codes: Vec<Arc<str>>,
    kinds: FxHashMap<Arc<str>, Kind>,
}

/// Its clones are the same register.
#[derive(Clone, Default)]
pub struct Kinds(Arc<Mutex<Register>>);

impl Kinds {
    fn register(&self) -> MutexGuard<'_, Register> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn of(&self, code: &str) -> Kind {
        let mut register = self.register();
        if let Some(&kind) = register.kinds.get(code) {
            return kind;
        }
        let kind = Kind(register.codes.len() as u32);
        let code: Arc<str> = code.into();
        register.codes.push(code.clone());
        register.kinds.insert(code, kind);
        kind
    }

    /// Brings a copy of the codes, by each kind's index, up to date.
    pub fn add_new_codes_to(&self, codes: &mut Vec<Arc<str>>) {
        codes.extend_from_slice(&self.register().codes[codes.len()..]);
    }
}
