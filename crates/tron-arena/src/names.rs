//! Shortens bots' names without losing what tells them apart.
//!
//! Two versions of a bot share a long command, and differ in a file's name or in one option.

/// The most characters of a name that are kept.
const ROOM: usize = 28;
/// A longer word counts as several.
const LONGEST_WORD: usize = ROOM / 2;

/// `name` with `…` for the words that have no room.
///
/// The words at which it parts from each of the other `names` are kept first, and folders last.
/// Between those, a word that fewer names have goes first, and then one nearer to a parting.
pub fn shorten(name: &str, names: &[String]) -> String {
    let ours = words(name);
    let others = names.iter().filter(|other| *other != name);
    let others: Vec<_> = others.map(|other| words(other)).collect();
    let parting = |other: &Vec<_>| ours.iter().zip(other).take_while(|(a, b)| a == b).count();
    let partings: Vec<_> = others.iter().map(parting).collect();

    let mut places: Vec<_> = (0..ours.len()).collect();
    places.sort_by_cached_key(|place| {
        let word = &ours[*place];
        let sharers = others.iter().filter(|other| other.contains(word)).count();
        let distance = partings.iter().map(|at| at.abs_diff(*place)).min();
        (distance != Some(0), word.ends_with('/'), sharers, distance)
    });
    let mut kept = vec![None; ours.len()];
    let mut length = 0;
    for place in places {
        length += ours[place].chars().count();
        kept[place] = (length <= ROOM).then_some(ours[place].as_str());
    }
    kept.dedup_by(|a, b| a.is_none() && b.is_none());
    kept.iter().map(|word| word.unwrap_or("…")).collect()
}

/// The parts of a command, a path or a list of options, each with the separator that follows it.
fn words(name: &str) -> Vec<String> {
    let characters: Vec<_> = name.chars().collect();
    let words = characters.split_inclusive(|character| " /,".contains(*character));
    let pieces = words.flat_map(|word| word.chunks(LONGEST_WORD));
    pieces.map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortened<const N: usize>(names: [&str; N]) -> [String; N] {
        let names = names.map(str::to_owned);
        names.each_ref().map(|name| shorten(name, &names))
    }

    #[test]
    fn a_name_that_fits_is_whole() {
        let names = ["cmd:python3 bots/new.py", "cmd:python3 bots/old.py", ""];
        assert_eq!(shortened(names), names);
    }

    #[test]
    fn a_name_like_no_other_loses_its_folders_and_then_its_end() {
        let name = "cmd:python3 projects/tron/search.py --depth 12";
        assert_eq!(shortened([name, "engine"])[0], "cmd:python3 …search.py …");
        assert_eq!(shortened([name, name])[0], "cmd:python3 …search.py …");
    }

    #[test]
    fn what_differs_is_kept_wherever_it_stands() {
        let shared = "cmd:python3 /home/zoë/tron/a_search_with_a_long_name.py --depth 12 --quiet";
        for place in shared
            .char_indices()
            .map(|(at, _)| at)
            .chain([shared.len()])
        {
            let (before, after) = shared.split_at(place);
            let [new, old] = ["N", "O"].map(|mark| format!("{before}{mark}{after}"));
            let [new, old, _] = shortened([&new, &old, "engine"]);
            assert!(new.contains('N') && old.contains('O'), "{new} {old}");
            assert!(new.chars().count() <= ROOM + 3, "{new}");
        }
    }

    #[test]
    fn each_bot_of_a_family_is_told_from_each_other() {
        let name = |file, depth| format!("cmd:python3 tron/bots/{file}.py --quiet --depth {depth}");
        let family = [("new", 1), ("new", 12), ("old", 1), ("old", 12)].map(|(a, b)| name(a, b));
        assert_eq!(
            shortened(family.each_ref().map(String::as_str)),
            [
                "…new.py --quiet --depth 1",
                "…new.py --quiet --depth 12",
                "…old.py --quiet --depth 1",
                "…old.py --quiet --depth 12"
            ]
        );
    }
}
