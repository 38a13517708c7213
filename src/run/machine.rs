//! What this machine offers, found out once by trying.

use super::pty::Pty;
use super::wait::Method;
use super::warden::{Launch, Orders, Start, Warden};
use crate::model::{Error, Result};
use std::io;

pub struct Machine {
    pub wait: Method,
    pub cold: bool,
}

impl Machine {
    pub fn examine() -> Result<Self> {
        let wait = match std::env::var("REHEARSE_WAIT").unwrap_or_default().as_str() {
            "" | "seccomp" if reports_reads().unwrap_or(false) => Method::Seccomp,
            "" | "seccomp" | "proc" => Method::Proc,
            "quiet" => Method::Quiet,
            other => {
                return Err(Error::usage(
                    format!("REHEARSE_WAIT is `{other}`, which is no way of waiting"),
                    "Unset it, or set it to seccomp, proc or quiet.",
                ));
            }
        };
        Ok(Self { wait, cold: false })
    }
}

fn reports_reads() -> io::Result<bool> {
    let pty = Pty::open()?;
    let orders = Orders {
        files: Vec::new(),
        temp_dir: std::env::temp_dir().into(),
        report_reads: true,
    };
    let launch = Launch {
        argv: vec!["/bin/sh".into()],
        environment: Vec::new(),
    };
    let started = Warden::hire(&orders, pty.slave())?.start(launch, &[])?;
    Ok(matches!(started, Start::Running { listener: Some(_) }))
}
