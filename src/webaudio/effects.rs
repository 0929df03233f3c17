use web_sys::{AudioNode, BaseAudioContext, BiquadFilterType};

use crate::event::units::decibels_of;
use crate::mixer::{CompressorEffect, Effect, EqEffect, EqFilterType, ReverbEffect};

/// Appends the nodes of one effect, in signal order and not yet connected.
pub fn add_nodes(
    context: &BaseAudioContext,
    effect: &Effect,
    chain: &mut Vec<AudioNode>,
) -> Option<()> {
    match effect {
        Effect::Eq(eq) => chain.push(filter(context, eq)?),
        Effect::Compressor(settings) => chain.extend(compressor(context, settings)?),
        Effect::Reverb(reverb) => chain.push(convolver(context, reverb)?),
    }
    Some(())
}

fn filter(context: &BaseAudioContext, eq: &EqEffect) -> Option<AudioNode> {
    let node = context.create_biquad_filter().ok()?;
    node.set_type(match eq.filter_type {
        EqFilterType::Lowpass => BiquadFilterType::Lowpass,
        EqFilterType::Highpass => BiquadFilterType::Highpass,
        EqFilterType::Bandpass => BiquadFilterType::Bandpass,
        EqFilterType::Lowshelf => BiquadFilterType::Lowshelf,
        EqFilterType::Highshelf => BiquadFilterType::Highshelf,
        EqFilterType::Peaking => BiquadFilterType::Peaking,
        EqFilterType::Notch => BiquadFilterType::Notch,
        EqFilterType::Allpass => BiquadFilterType::Allpass,
    });
    // WebAudio reads Q in decibels for these two types alone.
    let in_decibels = matches!(
        eq.filter_type,
        EqFilterType::Lowpass | EqFilterType::Highpass
    );
    node.q()
        .set_value(if in_decibels { decibels_of(eq.q) } else { eq.q } as f32);
    node.frequency()
        .set_value((eq.frequency as f32).min(context.sample_rate() / 2.0));
    node.gain().set_value(eq.gain_db as f32);
    Some(node.into())
}

fn compressor(context: &BaseAudioContext, settings: &CompressorEffect) -> Option<[AudioNode; 2]> {
    let node = context.create_dynamics_compressor().ok()?;
    node.threshold().set_value(settings.threshold as f32);
    node.knee().set_value(settings.knee as f32);
    node.ratio().set_value(settings.ratio as f32);
    node.attack().set_value(settings.attack as f32);
    node.release().set_value(settings.release as f32);
    let trim = context.create_gain().ok()?;
    trim.gain().set_value(settings.output_volume() as f32);
    Some([node.into(), trim.into()])
}

fn convolver(context: &BaseAudioContext, reverb: &ReverbEffect) -> Option<AudioNode> {
    let sample_rate = context.sample_rate();
    let [left, right] = reverb.impulse_response(f64::from(sample_rate));
    let response = context
        .create_buffer(2, left.len() as u32, sample_rate)
        .ok()?;
    response.copy_to_channel(&left, 0).ok()?;
    response.copy_to_channel(&right, 1).ok()?;
    let node = context.create_convolver().ok()?;
    // Read when the buffer is set, so it must come first.
    node.set_normalize(false);
    node.set_buffer(Some(&response));
    Some(node.into())
}
