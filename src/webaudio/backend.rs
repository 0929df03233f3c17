use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AudioBuffer, AudioNode, BaseAudioContext};

use super::host::{Handle, Host, OpenStream, SampleFile, page_time_ms};
use super::inserts::Inserts;
use super::output::Output;
use super::source::{Audio, Source};
use super::spare_nodes::SpareNodes;
use super::strip::Strip;
use crate::definition::{Cue, SampleAudioClip};
use crate::mixer::{Mixer, Rewrite};
use crate::playback::{
    Change, Control, Device, Ending, FileSize, Files, InstanceId, Latency, Loading, Moment, Nodes,
    Observer, Panning, SourcePlan, piece_count,
};
use crate::units::{AudioTime, PageTime, Seconds};

// web-sys lacks these. An offline context, and some browsers, leave them undefined.
#[wasm_bindgen]
extern "C" {
    type Timing;

    #[wasm_bindgen(method, getter, js_name = baseLatency)]
    fn base_latency(this: &Timing) -> Option<f64>;

    #[wasm_bindgen(method, getter, js_name = outputLatency)]
    fn output_latency(this: &Timing) -> Option<f64>;

    #[wasm_bindgen(method, catch, js_name = getOutputTimestamp)]
    fn output_timestamp(this: &Timing) -> Result<Timing, JsValue>;

    #[wasm_bindgen(method, getter, js_name = contextTime)]
    fn context_time(this: &Timing) -> f64;

    #[wasm_bindgen(method, getter, js_name = performanceTime)]
    fn performance_time(this: &Timing) -> f64;
}

pub struct WebAudio {
    host: Host,
    spare_strips: usize,
    output: Option<Output>,
}

impl WebAudio {
    pub fn new(host: Host, spare_strips: usize) -> Self {
        Self {
            host,
            spare_strips,
            output: None,
        }
    }

    /// Returns the sample rate, or `None` if `destination` is no node of `context`.
    pub fn connect(
        &mut self,
        context: BaseAudioContext,
        destination: &AudioNode,
        is_offline: bool,
    ) -> Option<f64> {
        let spares = SpareNodes::new(self.spare_strips);
        let output = Output::new(context, destination, spares, is_offline)?;
        Some(self.output.insert(output).sample_rate)
    }

    pub fn disconnect(&mut self) {
        if let Some(output) = self.output.take() {
            let _ = output.exit.node.disconnect();
        }
    }

    /// The RMS of what has just left a bus. Metering starts at the first call.
    pub fn bus_level(&mut self, bus: usize) -> Option<f64> {
        let output = self.output.as_mut()?;
        output.buses.level(&output.context, bus)
    }

    pub fn bus_input(&self, bus: usize) -> Option<&AudioNode> {
        self.output.as_ref()?.buses.input(bus)
    }

    pub fn bus_output(&self, bus: usize) -> Option<&AudioNode> {
        self.output.as_ref()?.buses.output(bus)
    }

    fn timing(&self) -> Option<&Timing> {
        Some(self.output.as_ref()?.context.unchecked_ref())
    }
}

impl Device for WebAudio {
    fn audio_time(&self) -> AudioTime {
        AudioTime((self.output.as_ref()).map_or(0.0, |output| output.context.current_time()))
    }

    fn page_time(&self) -> PageTime {
        PageTime::from_milliseconds(page_time_ms())
    }

    fn latency(&self) -> Latency {
        Latency {
            base: Seconds(self.timing().and_then(Timing::base_latency).unwrap_or(0.0)),
            output: Seconds(
                self.timing()
                    .and_then(Timing::output_latency)
                    .unwrap_or(0.0),
            ),
        }
    }

    fn output_timestamp(&self) -> Option<(AudioTime, PageTime)> {
        let stamp = self.timing()?.output_timestamp().ok()?;
        let page_time = PageTime::from_milliseconds(stamp.performance_time());
        Some((AudioTime(stamp.context_time()), page_time))
    }

    fn call_at_task_end(&mut self) {
        self.host.call_at_task_end();
    }

    fn call_at(&mut self, time: AudioTime) {
        self.host.call_at(time.0);
    }
}

impl Files for WebAudio {
    type File = SampleFile;
    type Audio = Audio;
    type Observer = Handle;

    fn file(&self, sample: &SampleAudioClip, streams: bool, is_joined: bool) -> SampleFile {
        let urls = sample.urls().map(JsValue::from).collect();
        let cuts = [
            Some(sample.start),
            sample.end,
            sample.loop_start,
            sample.loop_end,
        ];
        let cuts = cuts
            .iter()
            .flatten()
            .map(|time| JsValue::from(time.0))
            .collect();
        let file = self.host.sample_file(&urls, streams, is_joined, &cuts);
        if let Some(built) = &sample.built {
            let end = sample.loop_end.or(sample.end).filter(|_| sample.looping);
            file.note_built(
                sample.loop_start.unwrap_or(sample.start).0,
                end.unwrap_or_default().0,
                end.map_or(0.0, |_| built.overlap.0),
                piece_count(sample),
            );
        }
        file
    }

    fn streams(&self, file: &SampleFile) -> bool {
        file.streams()
    }

    fn load(&self, file: &SampleFile, is_new_play: bool) -> Loading<Audio> {
        match file.request(is_new_play) {
            answer if answer.is_undefined() => Loading::UnderWay,
            answer if answer.is_null() => Loading::Failed,
            answer => {
                let buffer: AudioBuffer = answer.unchecked_into();
                let size = FileSize {
                    duration: Seconds(buffer.duration()),
                    sample_rate: f64::from(buffer.sample_rate()),
                };
                Loading::Done(Audio::Buffer(buffer), size)
            }
        }
    }

    fn piece(&self, file: &SampleFile, index: u32, is_near: bool) -> Option<Audio> {
        file.piece(index, is_near).map(Audio::Buffer)
    }

    fn drop_unasked_pieces(&self) {
        self.host.drop_unasked_pieces();
    }

    fn open_stream(
        &self,
        file: &SampleFile,
        id: InstanceId,
        looping: bool,
        offset: Seconds,
    ) -> Audio {
        let stream = file.open(id.to_number(), looping, offset.0);
        Audio::Stream(Rc::new(OpenStream(stream)))
    }

    fn warn_of_unknown_case(&self, event: &str, parameter: &str, name: &str) {
        self.host.warn_of_unknown_case(event, parameter, name);
    }
}

impl Observer for Handle {
    fn ended(&self, ending: Ending, (time, duration): (Seconds, Seconds)) {
        // Most instances finish, and making that string each time would cost more than the rest.
        let reason = (ending != Ending::Finished).then(|| ending.name());
        self.finish(reason, time.0, duration.0);
    }

    fn cue(&self, cue: &Cue, time: AudioTime) {
        self.note_cue(&cue.name, cue.text.as_deref(), time.0);
    }

    fn release(&self, id: InstanceId) {
        self.note_release(id.to_number());
    }

    fn cause(&self, code: &str, bus: &str, name: &str) {
        self.note_cause(code, bus, name);
    }
}

impl Nodes for WebAudio {
    type Strip = Strip;
    type Source = Source;

    fn write_mixer(&mut self, mixer: &mut Mixer, rewire: bool, moment: Moment) {
        if let Some(Output {
            context,
            exit,
            buses,
            ..
        }) = &mut self.output
        {
            if rewire {
                buses.rewire(context, (&exit.node, &self.host), mixer, moment);
            }
            buses.write_levels(mixer, moment.now);
            buses.release_silent_effects(moment.now);
            exit.param.follow(&mut mixer.output, moment.now);
        }
    }

    fn has_ringing_effects(&self) -> bool {
        (self.output.as_ref()).is_some_and(|output| output.buses.has_ringing_effects())
    }

    fn open_strip(
        &mut self,
        bus: usize,
        panning: &Panning,
        start: AudioTime,
        now: AudioTime,
    ) -> Option<Strip> {
        let must_be_new = self.output.as_ref()?.needs_new_nodes(start, now);
        let Output {
            context,
            buses,
            spares,
            ..
        } = self.output.as_mut()?;
        let mut strip =
            spares.take_strip(context, panning, (bus, buses.input(bus)?), must_be_new)?;
        strip.fade.param.set(1.0, Change::Jump(now));
        Some(strip)
    }

    fn add_controls(&mut self, strip: &mut Strip, controls: &[Control]) {
        if let Some(Output { context, buses, .. }) = &self.output {
            let ends = (strip.input(), strip.output(), strip.channels());
            strip.inserts = Inserts::new(context, controls, ends, buses).unwrap_or_default();
        }
    }

    fn set_control(&mut self, strip: &mut Strip, index: usize, line: Rewrite) {
        if let Some((_, _, param)) = strip.inserts.0.get_mut(index) {
            param.rewrite(line);
        }
    }

    fn set_level(&mut self, strip: &mut Strip, level: f64, change: Change) {
        strip.level.param.set(level, change);
    }

    fn set_panning(&mut self, strip: &mut Strip, panning: &Panning, change: Change) {
        if let (Panning::Hrtf(listener, _), Some(output)) = (panning, &mut self.output) {
            output.write_listener(listener);
        }
        strip.set_panning(panning, change);
    }

    fn set_fade(&mut self, strip: &mut Strip, fade: Rewrite) {
        strip.fade.param.rewrite(fade);
    }

    fn close_strip(&mut self, mut strip: Strip) {
        std::mem::take(&mut strip.inserts).disconnect(strip.output());
        if let Some(output) = &mut self.output {
            output.spares.return_strip(strip);
        }
    }

    fn start_source(
        &mut self,
        strip: &Strip,
        audio: &Audio,
        plan: &SourcePlan,
        now: AudioTime,
    ) -> Option<Source> {
        let output = self.output.as_mut()?;
        let must_be_new = output.needs_new_nodes(plan.when, now);
        let plan = &SourcePlan {
            when: output.safe_start(plan.when, now),
            ..*plan
        };
        let Output {
            context, spares, ..
        } = output;
        let mut gain = None;
        if let Some(level) = plan.level {
            (gain.insert(spares.take_gain(context, must_be_new)?).param)
                .set(level, Change::Jump(now));
        }
        Some(Source::start(
            context,
            audio,
            (gain, strip.input()),
            plan,
            now,
        ))
    }

    fn set_source_level(&mut self, source: &mut Source, line: Rewrite) {
        if let Some(gain) = &mut source.gain {
            gain.param.rewrite(line);
        }
    }

    fn set_rate(&mut self, source: &Source, rate: f64, time: AudioTime) {
        // A rate is read once a block; half a frame early, rounding cannot make it a block late.
        let half_frame = (self.output.as_ref()).map_or(0.0, |output| 0.5 / output.sample_rate);
        source.set_rate(rate, (time - Seconds(half_frame)).max(AudioTime::ZERO).0);
    }

    fn ramp_rate(&mut self, source: &mut Source, line: Rewrite, now: AudioTime) {
        let half_block = (self.output.as_ref()).map_or(0.0, |output| 64.0 / output.sample_rate);
        source.ramp_rate(line, Seconds(half_block), now);
    }

    fn cut_source(&mut self, source: &mut Source, time: AudioTime, now: AudioTime) {
        source.cut(time, now);
    }

    fn stop_source(&mut self, source: &mut Source, time: AudioTime, now: AudioTime) {
        source.stop(time, now);
    }

    fn close_source(&mut self, strip: &Strip, source: Source) {
        if let (Some(gain), Some(output)) = (source.close(strip.input()), &mut self.output) {
            output.spares.return_gain(gain);
        }
    }
}
