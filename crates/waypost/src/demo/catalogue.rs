//! The made-up museum's artists, works and tour, in English and in model-translated French.

use super::artwork::Subject::{self, Seascape, Tiles, Vessel};

const MARSH: &str = "Ada Marsh";
const OKORO: &str = "Tunde Okoro";
const VIDAL: &str = "Inês Vidal";
const KILN: &str = "Harbour Kiln";

/// Each artist, with their years of birth and death.
pub const ARTISTS: &[(&str, i32, i32)] = &[(MARSH, 1851, 1919), (OKORO, 1902, 1977), (VIDAL, 1868, 1941)];
/// The ids of the tour's works. Each has a recording.
pub const TOUR: [&str; 4] = ["1.1", "1.2", "2.1", "3.3"];

pub struct Work {
    pub title: [&'static str; 2],
    pub text: [&'static str; 2],
    pub artists: &'static [&'static str],
    pub year: i32,
    pub subject: Subject,
}

pub const ROOMS: &[(&str, &[Work])] = &[
    (
        "Sea Room",
        &[
            Work {
                title: ["Low Tide", "Marée basse"],
                text: [
                    "The bay at dawn, painted from the harbour wall in one sitting.",
                    "La baie à l’aube, peinte d’un seul trait depuis la jetée.",
                ],
                artists: &[MARSH],
                year: 1884,
                subject: Seascape([0x7f9fb8, 0xf3d9b1, 0x2f5d6b, 0xfff3d6]),
            },
            Work {
                title: ["The Morning Ferry", "Le Bac du matin"],
                text: [
                    "The bay as the passengers saw it on the first crossing of the day.",
                    "La baie telle que la voyaient les passagers de la première traversée.",
                ],
                artists: &[MARSH],
                year: 1887,
                subject: Seascape([0x5b8fc7, 0xe8eef0, 0x1f4f7a, 0xffffff]),
            },
            Work {
                title: ["Nets Drying", "Filets au séchage"],
                text: [
                    "A still afternoon, with the boats all in.",
                    "Un après-midi sans vent, tous les bateaux rentrés.",
                ],
                artists: &[MARSH],
                year: 1891,
                subject: Seascape([0x9db8a5, 0xf1e6bd, 0x3e6657, 0xfffbe0]),
            },
            Work {
                title: ["Breakwater", "Le Brise-lames"],
                text: [
                    "The light after a storm, in three colours only.",
                    "La lumière après l’orage, en trois couleurs seulement.",
                ],
                artists: &[OKORO],
                year: 1938,
                subject: Seascape([0x4a4e69, 0xe07a5f, 0x22283d, 0xf9d58b]),
            },
            Work {
                title: ["Salt Pans", "Marais salants"],
                text: [
                    "Shallow water turns pink as the salt forms.",
                    "L’eau peu profonde rosit à mesure que le sel se forme.",
                ],
                artists: &[VIDAL],
                year: 1899,
                subject: Seascape([0xb7a6cf, 0xfbe0d8, 0xb5657a, 0xfff6ec]),
            },
        ],
    ),
    (
        "Clay Room",
        &[
            Work {
                title: ["Jug with Herons", "Cruche aux hérons"],
                text: [
                    "Thrown at the kiln, and glazed in the blue of the bay.",
                    "Tournée à l’atelier, puis émaillée du bleu de la baie.",
                ],
                artists: &[MARSH, KILN],
                year: 1895,
                subject: Vessel([0xe4ded2, 0xf5f1e6, 0x2d5f8b]),
            },
            Work {
                title: ["Blue Tile Panel", "Panneau de carreaux bleus"],
                text: [
                    "Nine glazed tiles from the old fish market.",
                    "Neuf carreaux émaillés de l’ancienne halle aux poissons.",
                ],
                artists: &[VIDAL, KILN],
                year: 1904,
                subject: Tiles([0xf4f0e4, 0x27518f]),
            },
            Work {
                title: ["Storage Jar", "Jarre"],
                text: ["It held salt for a century.", "Elle a contenu du sel pendant un siècle."],
                artists: &[KILN],
                year: 1790,
                subject: Vessel([0xd9d4c7, 0xb9693c, 0x4a2c1c]),
            },
            Work {
                title: ["Seated Figure", "Figure assise"],
                text: ["A body reduced to the outline of a vase.", "Un corps réduit à la silhouette d’un vase."],
                artists: &[OKORO],
                year: 1951,
                subject: Vessel([0xcfd8d6, 0x3b4442, 0xd9b45b]),
            },
        ],
    ),
    (
        "Night Room",
        &[
            Work {
                title: ["Last Tram", "Le Dernier Tramway"],
                text: [
                    "A lamp on the far shore, at the end of the line.",
                    "Une lampe sur l’autre rive, au bout de la ligne.",
                ],
                artists: &[OKORO],
                year: 1932,
                subject: Seascape([0x141229, 0x6b3654, 0x0d0c1c, 0xffc76b]),
            },
            Work {
                title: ["Lamplighter", "L’Allumeur de réverbères"],
                text: [
                    "Dusk, in the minute before the quay is lit.",
                    "Le crépuscule, juste avant que le quai ne s’éclaire.",
                ],
                artists: &[VIDAL],
                year: 1932,
                subject: Seascape([0x1e3254, 0xd98b4f, 0x14243a, 0xffe3a1]),
            },
            Work {
                title: ["Moonrise", "Lever de lune"],
                text: [
                    "The same bay once more, by the light of a full moon.",
                    "La même baie, cette fois à la pleine lune.",
                ],
                artists: &[MARSH],
                year: 1898,
                subject: Seascape([0x0b1a33, 0x3f6088, 0x081426, 0xf2f4e8]),
            },
        ],
    ),
];
