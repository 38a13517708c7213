//! The files as they are written on disk. Their doc comments address the instructor.

mod assignment;
mod case;
mod explore;
mod facts;
mod shared;

pub use assignment::{AssignmentFile, FORMAT, LimitKeys, Version};
pub use case::{CaseFile, DrawKeys};
pub use explore::{ExploreKeys, PromptKeys, SlipKey, TypingKeys};
pub use facts::{FactKeys, VariantKeys};
pub use shared::{CompareKeys, SuppliedFile};
