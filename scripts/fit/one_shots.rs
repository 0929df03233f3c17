//! Recorded one-shots from Debian's games, in families that could share a take.

use std::fs;
use std::path::{Path, PathBuf};

use heelstrike::slice::decode::decode_all;

use crate::sound::Sound;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Step,
    SoftStep,
    Shot,
    Blast,
    Impact,
    Drum,
    Word,
    Cry,
    /// Cloth and handling, which is no hit.
    Rustle,
}

pub struct Family {
    pub kind: Kind,
    pub sounds: Vec<Sound>,
}

const MINETEST: &str = "usr/share/games/minetest/games/minetest_game/mods/default/sounds/default_";
const ARENA: &str = "usr/share/games/openarena/baseoa/pak0/sound/";
const UFO: &str = "usr/share/games/ufoai/base/0snd/sound/";
const SAMPLES: &str = "usr/share/sonic-pi/samples/";
const WORDS: &str = "usr/share/ktuberling/sounds/";
const PROMPTS: &str = "usr/share/asterisk/sounds/en_US_f_Allison/";

/// Spaces divide families. Each is the files whose paths go on from the folder in one of the ways
/// that `|` divides.
#[rustfmt::skip]
const FAMILIES: &[(Kind, &str, &str)] = &[
    (Kind::Step, MINETEST, "hard_foot ice_foot metal_foot wood_foot"),
    (Kind::Step, ARENA, "player/footsteps/boot player/footsteps/clank player/footsteps/step player/footsteps/flesh"),
    (Kind::Step, UFO, "footsteps/carpet footsteps/metal footsteps/stone footsteps/tile footsteps/wood"),
    (Kind::SoftStep, MINETEST, "grass_foot gravel_foot snow_foot sand_foot dirt_foot"),
    (Kind::SoftStep, UFO, "footsteps/dirt footsteps/grass footsteps/gravel footsteps/sand footsteps/snow footsteps/splash"),
    (Kind::Shot, ARENA, "weapons/machinegun/machgf weapons/vulcan/vulcanf"),
    (Kind::Shot, UFO, "weapons/bullet-pistol weapons/bullet-smg-1x|weapons/bullet-smg. weapons/bullet-rifle-1x|weapons/bullet-rifle."),
    (Kind::Blast, UFO, "weapons/bullet-shotgun.|weapons/bullet-shotgunmini weapons/explosion.|weapons/explosion-f weapons/explosion-g|weapons/explosion-r"),
    (Kind::Blast, UFO, "weapons/bullet-sniper|weapons/bullet-flechette weapons/ugv-cannon|weapons/grenade-launcher. weapons/bullet-bolter|weapons/bullet-heavybolter"),
    (Kind::Blast, ARENA, "weapons/rocket/rocklx|weapons/rocket/rocklf weapons/railgun/railgf|weapons/plasma/plasmx"),
    (Kind::Impact, MINETEST, "dig_choppy dig_cracky dug_metal place_node. place_node_hard place_node_metal dug_node ice_dig"),
    (Kind::Impact, UFO, "impact/bullet|impact/nail impact/knife"),
    (Kind::Drum, SAMPLES, "drum_tom drum_snare|drum_bass|drum_cymbal_closed tabla_t tabla_na|tabla_ke|tabla_dhec bd_ sn_"),
    (Kind::Word, WORDS, "en/ de/ fr/ ru/ da/ el/ nn/ uk/"),
    (Kind::Word, PROMPTS, "digits/ phonetic/"),
    (Kind::Cry, UFO, "soldiers/femalehurt soldiers/malehurt soldiers/femaledeath soldiers/maledeath"),
    (Kind::Rustle, UFO, "footsteps/crouch footsteps/stand"),
];

/// A longer file holds several words.
const LONGEST_WORD_SECONDS: f32 = 0.9;

/// Every other family: those to fit on, and then those to test on.
pub fn load(root: &Path) -> [Vec<Family>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    let named = FAMILIES.iter().flat_map(|&(kind, folder, families)| {
        (families.split(' ')).map(move |family| (kind, folder, family))
    });
    for (index, (kind, folder, family)) in named.enumerate() {
        let files =
            (family.split('|')).flat_map(|start| starting(root, &format!("{folder}{start}")));
        let sounds: Vec<Sound> = files
            .filter_map(|file| decode_all(fs::read(file).ok()?).ok())
            .map(|audio| Sound::from(&audio))
            .filter(|sound| {
                kind != Kind::Word || sound.end() - sound.attack() < LONGEST_WORD_SECONDS
            })
            .collect();
        assert!(!sounds.is_empty(), "no sounds are at {folder}{family}");
        halves[index % 2].push(Family { kind, sounds });
    }
    halves
}

fn starting(root: &Path, start: &str) -> Vec<PathBuf> {
    let (folder, name) = start.rsplit_once('/').unwrap_or_default();
    let entries = fs::read_dir(root.join(folder))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(name))
        .map(|entry| entry.path())
        .collect();
    files.sort();
    files
}
