//! The flags of every command that runs programs.

use crate::workflow::Running;

#[derive(clap::Args)]
pub struct Flags {
    /// Start a new Python for every case (slower, same results)
    #[arg(long, display_order = 90)]
    cold: bool,
    /// Let programs reach your files and the network
    #[arg(long, display_order = 91)]
    no_sandbox: bool,
}

impl From<Flags> for Running {
    fn from(flags: Flags) -> Self {
        Self {
            cold: flags.cold,
            no_sandbox: flags.no_sandbox,
        }
    }
}
