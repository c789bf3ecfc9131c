use super::notations::AWKWARD_NAMES;
use puzzle_search::grid::Cell;
use puzzle_search::huarong::{self, Layout, Puzzle, Shape};
use puzzle_search::theseus::{self, Labyrinth};
use puzzle_search::{SearchProblem, SvgStyle, blocks};
use roxmltree::{Document, Node};

/// The values of each animation under `node`, once its times are found to be in order.
fn animations<'a>(node: Node<'a, '_>) -> Vec<Vec<&'a str>> {
    let animated = node
        .descendants()
        .filter_map(|node| node.attribute("values").zip(node.attribute("keyTimes")));
    let check = |(values, times): (&'a str, &str)| {
        let times: Vec<f64> = times.split(';').map(|time| time.parse().unwrap()).collect();
        assert!(times.is_sorted() && (times[0], times[times.len() - 1]) == (0.0, 1.0));
        assert_eq!(times.len(), values.split(';').count());
        values.split(';').collect()
    };
    animated.map(check).collect()
}

#[test]
fn a_name_stays_text_whatever_it_holds() {
    for name in AWKWARD_NAMES
        .into_iter()
        .chain(["</text><script>alert(1)</script>", "]]><!--", "\u{ffff}\u{8}"])
    {
        let puzzle = Puzzle::new([(name, Shape::CaoCao, Cell::new(0, 0))]).unwrap();
        let film = puzzle
            .board()
            .svg_animation(huarong::solve(&puzzle).unwrap().moves())
            .unwrap();
        for picture in [puzzle.board().svg(), film] {
            let document = Document::parse(&picture).unwrap();
            let allowed = ["svg", "title", "g", "rect", "text", "animate", "animateTransform"];
            assert!(
                document
                    .descendants()
                    .filter(Node::is_element)
                    .all(|node| allowed.contains(&node.tag_name().name()))
            );
            let label = document
                .descendants()
                .rfind(|node| node.has_tag_name("text"))
                .unwrap()
                .text()
                .unwrap_or("");
            assert_eq!(
                label.trim(),
                name.replace(|c: char| c.is_control() || c == '\u{ffff}', "\u{fffd}")
                    .trim()
            );
        }
    }
}

#[test]
fn the_animation_takes_the_piece_along_its_path() {
    let puzzle = blocks::Puzzle::parse("A../##.", ".../..A").unwrap();
    let film = puzzle
        .board()
        .svg_animation(blocks::solve(&puzzle).unwrap().unwrap().moves())
        .unwrap();
    let document = Document::parse(&film).unwrap();
    assert_eq!(
        animations(document.root()),
        [
            vec!["0", "1", "1"],
            vec!["0,0", "0,0", "64,0", "128,0", "128,64", "128,64"]
        ]
    );
    assert!(Document::parse(&puzzle.board().svg_animation(&[]).unwrap()).is_ok());
}

#[test]
fn a_labyrinths_animation_turns_the_blocks_and_moves_theseus() {
    let labyrinth: Labyrinth = "2 1\n-\n-\n1 1\n2 1".parse().unwrap();
    let film = labyrinth.svg_animation(&theseus::solve(&labyrinth).unwrap());
    let document = Document::parse(&film).unwrap();
    assert_eq!(
        animations(document.root()),
        [
            vec!["0", "0", "90", "90"],
            vec!["10,10", "10,10", "10,10", "10,30", "10,30"]
        ]
    );
    assert!(animations(Document::parse(&labyrinth.svg(labyrinth.start())).unwrap().root()).is_empty());
}

#[test]
fn the_readme_shows_a_solution_of_81_moves() {
    let document = Document::parse(include_str!("../../../examples/classic.svg")).unwrap();
    assert_eq!(
        animations(document.root()).len(),
        81 + Layout::CLASSIC.puzzle().board().pieces().len()
    );
}

#[test]
fn two_pictures_share_no_id() {
    let labyrinth: Labyrinth = "2 1\n-\n+\n1 1\n2 1".parse().unwrap();
    let solution = theseus::solve(&labyrinth).unwrap();
    let pictures = [
        labyrinth.svg(labyrinth.start()),
        labyrinth.svg(solution.states()[1]),
        labyrinth.svg_with(labyrinth.start(), &SvgStyle::new().id_prefix("b")),
        labyrinth.svg_animation(&solution),
        labyrinth.svg_animation_with(&solution, &SvgStyle::new().speed(2.0)),
    ];
    let ids = pictures
        .iter()
        .flat_map(|picture| picture.split(" id=").skip(1))
        .map(|rest| rest.split('"').nth(1));
    assert_eq!(ids.collect::<std::collections::HashSet<_>>().len(), 2 * pictures.len());
    assert!(pictures[3].contains("4.00s") && pictures[4].contains("3.50s"));
}

#[test]
fn a_large_labyrinth_makes_a_small_picture() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (side, most_bytes) in [(300, 300 * 300 * 8), (1100, 200_000)] {
        let labyrinth: Labyrinth = crate::plain::maze::Maze::random(&mut rng, side, side, "+LRUD")
            .text()
            .parse()
            .unwrap();
        let film = labyrinth.svg_animation(&theseus::solve(&labyrinth).unwrap());
        assert!(
            film.len() < most_bytes && Document::parse(&film).is_ok(),
            "{}",
            film.len()
        );
    }
}

#[test]
fn gates_and_a_caption_are_shown() {
    let picture = blocks::Puzzle::parse("A=.", "..A")
        .unwrap()
        .board()
        .svg_with(&SvgStyle::new().caption("a < b"));
    let document = Document::parse(&picture).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.attribute("class") == Some("gates"))
    );
    assert!(
        document
            .descendants()
            .any(|node| node.has_tag_name("text") && node.text().unwrap().trim() == "a < b")
    );
}

#[test]
fn a_small_labyrinth_has_a_legend() {
    let labyrinth: Labyrinth = "1 3\n|||\n1 1\n1 3".parse().unwrap();
    let solution = theseus::solve(&labyrinth).unwrap();
    let film = labyrinth.svg_animation(&solution);
    for (picture, words) in [(labyrinth.svg(solution.states()[0]), "Theseus"), (film, "start")] {
        let document = Document::parse(&picture).unwrap();
        let keys = document.descendants().filter(|node| node.has_tag_name("tspan"));
        let text: String = keys.filter_map(|node| node.text()).collect();
        assert!(text.contains(words) && text.contains("target"), "{text}");
    }
}

#[test]
fn a_picture_without_blocks_has_a_legend_and_tells_one_press_from_two() {
    let labyrinth = Labyrinth::random(3, 200, 300.., 1).unwrap();
    let film = labyrinth.svg_animation(&theseus::solve(&labyrinth).unwrap());
    let document = Document::parse(&film).unwrap();
    let text: String = document
        .descendants()
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .collect();
    assert!(
        text.contains("3 x 200 blocks") && text.contains("left out") && text.contains("2 presses"),
        "{text}"
    );
    let squares = document.descendants().filter(|node| node.has_tag_name("path"));
    assert_eq!(
        squares
            .filter_map(|path| path.attribute("stroke"))
            .collect::<std::collections::HashSet<_>>()
            .len(),
        3
    );
}
