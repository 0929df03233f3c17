//! The nodes that a strip has for one voice only: those before it, and the sends after it.

use web_sys::{AudioNode, BaseAudioContext, BiquadFilterType, StereoPannerNode};

use super::buses::BusGraph;
use super::direct;
use super::param::{Gain, Param};
use crate::playback::Control;
use crate::units::Hertz;

/// The Q that gives no resonant bump, in the decibels that these two filters take.
const FLAT_Q: f32 = -3.0103;

#[derive(Default)]
pub struct Inserts(pub Vec<(Control, AudioNode, Param)>);

impl Inserts {
    /// `channels` is how many the strip takes. A filter clicks if that number changes.
    pub fn new(
        context: &BaseAudioContext,
        controls: &[Control],
        (strip_input, strip_output, channels): (&AudioNode, &AudioNode, u32),
        buses: &BusGraph,
    ) -> Option<Self> {
        let (mut inserts, mut last) = (Vec::new(), None::<AudioNode>);
        for &control in controls {
            let (node, param): (AudioNode, _) = match control {
                Control::Lowpass | Control::Highpass => {
                    let node = context.create_biquad_filter().ok()?;
                    if control == Control::Highpass {
                        node.set_type(BiquadFilterType::Highpass);
                    }
                    node.frequency().set_value(Hertz::REFERENCE.0 as f32);
                    node.q().set_value(FLAT_Q);
                    let param = Param::new(node.detune(), 0.0);
                    (node.into(), param)
                }
                Control::Pan => {
                    let node = StereoPannerNode::new(context).ok()?;
                    let param = Param::new(node.pan(), 0.0);
                    (node.into(), param)
                }
                Control::Volume | Control::Send(_) => {
                    let gain = Gain::new(context)?;
                    if matches!(
                        controls.get(1),
                        Some(Control::Lowpass | Control::Highpass | Control::Pan)
                    ) {
                        gain.fix_channels(if last.is_none() { channels } else { 2 });
                    }
                    (gain.node.into(), gain.param)
                }
            };
            if let Control::Send(bus) = control {
                direct::connect(strip_output, &node);
                direct::connect(&node, buses.input(bus)?);
            } else if let Some(before) = last.replace(node.clone()) {
                direct::connect(&before, &node);
            }
            inserts.push((control, node, param));
        }
        if let Some(last) = last {
            direct::connect(&last, strip_input);
        }
        Some(Self(inserts))
    }

    /// Where sources connect, if not to the strip itself.
    pub fn input(&self) -> Option<&AudioNode> {
        let (control, node, _) = self.0.first()?;
        (*control == Control::Volume).then_some(node)
    }

    pub fn disconnect(self, strip_output: &AudioNode) {
        for (control, node, _) in &self.0 {
            let _ = node.disconnect();
            if let Control::Send(_) = control {
                let _ = strip_output.disconnect_with_audio_node(node);
            }
        }
    }
}
