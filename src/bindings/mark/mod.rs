//! Measuring contacts, and drawing the proof.

use wasm_bindgen::prelude::*;

use super::edge::to_value;
use super::serde_edge::{from_js, to_js};
use crate::contact::markup::Markup;
use crate::contact::measure::{
    Influence, Measurer, Motion, Point, Pose, Rig, Settings, Transform, Up, Vector,
};
use crate::error::{Error, Result};
use crate::proof;

/// Floats in a matrix: three axes and an origin.
const MATRIX: usize = 12;
/// Floats in one of a vertex's four influences: node, weight and local position.
const INFLUENCE: usize = 5;

#[wasm_bindgen]
pub struct RawMeasurer {
    measurer: Measurer,
    up: Up,
}

#[wasm_bindgen]
impl RawMeasurer {
    /// `survey` holds `poses_per_clip` poses of every node for each clip.
    #[wasm_bindgen(constructor)]
    pub fn new(
        nodes: &JsValue,
        rest: &[f32],
        vertices: &[f32],
        survey: &[f32],
        poses_per_clip: usize,
        settings: &JsValue,
    ) -> Result<RawMeasurer> {
        let settings: Settings = from_js(settings, "invalid-option", "settings")?;
        let up = settings.up;
        let vertices = vertices.as_chunks::<{ 4 * INFLUENCE }>().0.iter();
        let sound = vertices.filter(|floats| floats.iter().all(|float| float.is_finite()));
        let vertices: Vec<Point> = sound.map(point).collect();
        let nodes = from_js(nodes, "invalid-rig", "rig")?;
        let rig = Rig::new(
            nodes,
            transforms(rest, up, "the rig's rest pose")?,
            &vertices,
        )?;

        let survey = transforms(survey, up, "a clip")?;
        let poses: Vec<Pose> = survey
            .chunks_exact(rig.nodes.len())
            .map(Vec::from)
            .collect();
        let clips: Vec<Vec<Pose>> = poses.chunks(poses_per_clip.max(1)).map(Vec::from).collect();
        let measurer = Measurer::new(rig, &clips, settings)?;
        Ok(Self { measurer, up })
    }

    /// Pairs of a contact name and a bone.
    pub fn feet(&self) -> Result<JsValue> {
        to_js(&self.measurer.feet().collect::<Vec<_>>())
    }

    /// Doubts about the whole rig.
    pub fn warnings(&self) -> Result<JsValue> {
        to_js(&self.measurer.warnings)
    }

    /// The nodes whose matrices `measure` takes.
    pub fn watched(&self) -> Vec<usize> {
        self.measurer.watched()
    }

    pub fn measure(
        &self,
        name: &str,
        duration: f64,
        first_key: f64,
        matrices: &[f32],
    ) -> Result<JsValue> {
        let sampled = transforms(matrices, self.up, &format!("clip \"{name}\""))?;
        let motion = Motion::new(duration, self.measurer.watched(), sampled);
        to_js(&self.measurer.measure(name, &motion, first_key)?)
    }
}

#[wasm_bindgen(js_name = validateMarkup)]
pub fn validate_markup(markup: &JsValue) -> Result<()> {
    let value = to_value(markup).map_err(|fault| fault.into_error("invalid-markup", "markup"))?;
    Markup::read(&value).map(drop)
}

#[wasm_bindgen(js_name = drawContacts)]
pub fn draw_contacts(clip: &JsValue) -> Result<Vec<u8>> {
    Ok(proof::contacts::draw(&from_js(
        clip,
        "invalid-option",
        "clip",
    )?))
}

fn transforms(floats: &[f32], up: Up, subject: &str) -> Result<Vec<Transform>> {
    if !floats.iter().all(|float| float.is_finite()) {
        let message = format!("{subject} puts a bone at a position that is not a finite number");
        return Err(Error::new("invalid-rig", message));
    }
    let matrices = floats.as_chunks::<MATRIX>().0.iter();
    let column = |matrix: &[f32], at: usize| up.to_y(Vector::from_floats(&matrix[at..]));
    Ok(matrices
        .map(|matrix| Transform([0, 3, 6, 9].map(|at| column(matrix, at))))
        .collect())
}

fn point(floats: &[f32; 4 * INFLUENCE]) -> Point {
    Point(std::array::from_fn(|index| {
        let floats = &floats[index * INFLUENCE..];
        Influence {
            node: floats[0] as usize,
            weight: floats[1].into(),
            local: Vector::from_floats(&floats[2..]),
        }
    }))
}
