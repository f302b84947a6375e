use crate::support::{printed, stb};

fn stdout(args: &[&str]) -> String {
    printed(stb(args))
}

/// The words that call each subcommand, at any depth, with its help.
fn helps(path: &[&str]) -> Vec<(String, String)> {
    let help = stdout(&[path, &["--help"]].concat());
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let below =
        names.filter(|&name| name != "help").flat_map(|name| helps(&[path, &[name]].concat()));
    let mut all: Vec<_> = below.collect();
    all.push((path.join(" "), help));
    all
}

#[test]
fn completions_know_every_subcommand_and_flag() {
    let helps = helps(&[]);
    assert!(helps.iter().any(|(command, _)| command == "completions"));
    for shell in ["bash", "zsh", "fish"] {
        let script = stdout(&["completions", shell]);
        for (command, help) in &helps {
            let starts = help.lines().filter_map(|line| line.split_whitespace().next());
            let flags = starts.filter_map(|word| word.strip_prefix("--"));
            for word in flags.chain(command.split(' ')) {
                assert!(script.contains(word), "{shell} lacks {word} of stb {command}");
            }
        }
    }
}
