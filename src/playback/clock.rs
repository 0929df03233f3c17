//! What time it is on the audio clock, and which of its moments is heard when.

use super::average::Average;
use super::backend::{Device, Latency, Moment};
use crate::units::{AudioTime, PageTime, Seconds};

const BLOCK_FRAMES: f64 = 128.0;
/// The audio thread is taken to render at least this much at a time.
const LEAST_BURST: Seconds = Seconds(0.01);
/// Firefox reports no burst, and its clock moves in hops of up to this under load.
const UNREPORTED_BURST: Seconds = Seconds(0.02);
/// The most that its clock is taken to lag behind the audio thread.
const MOST_LAG: Seconds = Seconds(0.25);
/// For between one and two of these, the clock's furthest lead over the page's is remembered.
const PEAK_MEMORY: Seconds = Seconds(0.25);
/// Readings closer together than this repeat one another.
const FRESH_AFTER: Seconds = Seconds(0.008);

#[derive(Debug, Default)]
pub struct Clock {
    /// 0 for an offline context, which waits for us.
    pub lead: Seconds,
    /// In Firefox the page sees the audio clock, and the audio thread sees our calls, only between
    /// tasks.
    pub moves_between_tasks: bool,
    block: Seconds,
    estimates: Estimates,
    latest_soon: AudioTime,
}

/// Each is audio time minus page time. They hold only while the context runs.
#[derive(Debug, Default)]
struct Estimates {
    rendered: Average,
    stamped: Average,
    last_read: Option<PageTime>,
    /// The highest of the present spell and of the one before, and when the present one began.
    peaks: Option<(Seconds, Seconds, PageTime)>,
}

impl Clock {
    pub fn live(sample_rate: f64, latency: Latency) -> Self {
        let block = Seconds(BLOCK_FRAMES / sample_rate);
        let moves_between_tasks = latency.base == Seconds::ZERO;
        let burst = latency.base.max(if moves_between_tasks {
            UNREPORTED_BURST
        } else {
            LEAST_BURST
        });
        Self {
            lead: block * ((burst / block).ceil() + 1.0),
            moves_between_tasks,
            block,
            ..Self::default()
        }
    }

    pub fn is_live(&self) -> bool {
        self.lead > Seconds::ZERO
    }

    /// Call when the context has stopped or started.
    pub fn forget(&mut self) {
        (self.estimates, self.latest_soon) = Default::default();
    }

    /// The moment, with no more than a look at the clock.
    pub fn peek(&self, device: &impl Device, is_running: bool) -> Moment {
        let now = device.audio_time();
        let soon = if is_running {
            (now + self.lead).max(self.latest_soon)
        } else {
            now
        };
        Moment { now, soon }
    }

    pub fn read(&mut self, device: &impl Device, is_running: bool) -> Moment {
        let mut moment = self.peek(device, is_running);
        if self.moves_between_tasks && is_running {
            let page_now = device.page_time();
            let offset = Seconds(moment.now.0 - page_now.0);
            let lag = (self.estimates.peak(page_now, offset) - offset).min(MOST_LAG);
            let lag = self.block * (lag / self.block).round();
            moment.soon = moment.soon.max(moment.now + lag + self.lead);
            self.latest_soon = moment.soon;
        }
        moment
    }

    /// Takes a reading for `heard_at`. Call on each frame while the context runs.
    pub fn observe(&mut self, device: &impl Device) {
        let (page_now, estimates) = (device.page_time(), &mut self.estimates);
        if self.lead == Seconds::ZERO
            || estimates
                .last_read
                .is_some_and(|last| page_now - last < FRESH_AFTER)
        {
            return;
        }
        estimates.last_read = Some(page_now);
        let now = device.audio_time();
        (estimates.rendered).observe(page_now, Seconds(now.0 - page_now.0));
        // It reads zero at first, and after a suspension it is stale for a moment. From Safari 15.1
        // to 17.4 its audio time was divided by the sample rate, and WebKitGTK's page time runs fast.
        let oldest = device.latency().output + Seconds(0.25);
        let is_plausible = |&(audio, page): &(AudioTime, PageTime)| {
            audio.0 * 1000.0 > now.0 && page_now - page < oldest && page - page_now < Seconds(0.02)
        };
        match device.output_timestamp().filter(is_plausible) {
            Some((audio, page)) => estimates
                .stamped
                .observe(page_now, Seconds(audio.0 - page.0)),
            None => estimates.stamped = Average::default(),
        }
    }

    /// The audio time that leaves the speakers at `time`.
    pub fn heard_at(&self, time: PageTime, device: &impl Device) -> AudioTime {
        let Latency { base, output } = device.latency();
        let rendered = (self.estimates.rendered.value())
            .unwrap_or_else(|| Seconds(device.audio_time().0 - device.page_time().0));
        // On average the clock is half a burst ahead of what has been handed to the device.
        let worked_out = rendered - base * 0.5 - output;
        let offset = match self.estimates.stamped.value() {
            // Only Chromium's timestamp allows for the output latency. Where it is ahead of the
            // worked-out figure by most of that, it has not.
            Some(stamped) if output > Seconds::ZERO => {
                let left_out = ((stamped - worked_out) / output - 0.35) / 0.3;
                stamped - output * left_out.clamp(0.0, 1.0)
            }
            Some(stamped) => stamped,
            None => worked_out,
        };
        AudioTime(time.0) + offset
    }
}

impl Estimates {
    fn peak(&mut self, page_now: PageTime, offset: Seconds) -> Seconds {
        let (present, earlier, since) = match self.peaks {
            Some((present, earlier, since)) if page_now - since < PEAK_MEMORY => {
                (present.max(offset), earlier, since)
            }
            Some((present, _, since)) if page_now - since < PEAK_MEMORY * 4.0 => {
                (offset, present, page_now)
            }
            _ => (offset, offset, page_now),
        };
        self.peaks = Some((present, earlier, since));
        present.max(earlier)
    }
}
