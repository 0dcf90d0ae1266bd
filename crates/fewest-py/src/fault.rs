//! Errors and panics, as Python exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::prelude::*;

pyo3::import_exception!(fewest._errors, InputError);
pyo3::import_exception!(fewest._errors, InternalError);

/// Why there is no answer. `?` makes bad input of any error.
pub enum Fault {
    Input(String),
    Internal(String),
}

impl Fault {
    pub fn message(self) -> String {
        match self {
            Self::Input(message) => message,
            Self::Internal(cause) => format!("internal error, please report it: {cause}"),
        }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(_) => InputError::new_err(fault.message()),
            Fault::Internal(_) => InternalError::new_err(fault.message()),
        }
    }
}

/// Turns a panic into a fault. Left to pyo3, it would pass through `except Exception`.
pub fn guard<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Fault::Internal(text.unwrap_or("a panic").to_owned()))
    })
}
