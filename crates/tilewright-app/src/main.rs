//! The `tilewright` program: the editor, and the commands that need no window.

mod cli;
#[cfg(feature = "gui")]
mod gui;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Loading a map is mostly small allocations on many threads, where the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A level editor and tile-map toolkit for Tiled's files. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "tilewright", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 for success, 1 for a bad file, 2 for a bad call. Warnings go to stderr.")]
struct Arguments {
    /// The map to edit; a sample if none is given
    map: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Render(Box<cli::Render>),
    Convert(cli::Convert),
    Info(cli::Info),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        Some(Command::Render(render)) => render.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Info(info)) => info.run(),
        #[cfg(feature = "gui")]
        None => gui::run(arguments.map.as_deref()),
        #[cfg(not(feature = "gui"))]
        None => Err(cli::BadCall("this build has no editor; see --help for its commands".into()).into()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    cli::report("error", format_args!("{error:#}"));
    ExitCode::from(if error.is::<cli::BadCall>() { 2 } else { 1 })
}
