use super::backend::Nodes;
use super::id::InstanceId;
use super::outlook::Outlook;
use super::sound::{Sound, VOICE_FADE};
use super::voice::Voice;
use crate::mixer::{DECLICK, Mixer};
use crate::units::{AudioTime, Seconds};

/// While there are fewer voices than this, one is opened however far ahead, so no stall can lose it.
const FEW_VOICES: usize = 64;

/// Every voice that has nodes.
pub struct Voices<B: Nodes> {
    /// By their sounds' slots.
    current: Vec<Option<Box<Voice<B>>>>,
    /// Those that are fading out with no sound behind them.
    tails: Vec<Option<Box<Voice<B>>>>,
    /// Of both kinds.
    count: usize,
}

impl<B: Nodes> Default for Voices<B> {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            tails: Vec::new(),
            count: 0,
        }
    }
}

impl<B: Nodes> Voices<B> {
    pub fn has_tails(&self) -> bool {
        !self.tails.is_empty()
    }

    pub fn of(&mut self, id: InstanceId) -> Option<&mut Voice<B>> {
        let voice = self.current.get_mut(id.slot())?.as_deref_mut()?;
        (voice.id == id).then_some(voice)
    }

    /// Fades out the voice of an instance that has ended, or that no longer has a claim to it.
    pub fn let_go(
        &mut self,
        id: InstanceId,
        sound: Option<&Sound<B>>,
        mixer: &mut Mixer,
        backend: &mut B,
        outlook: &Outlook,
    ) -> Option<()> {
        let (voice, claim) = (self.of(id)?, sound.and_then(|sound| sound.claim));
        if (sound.zip(claim))
            .is_some_and(|(sound, claim)| voice.can_go_on(sound, claim, outlook.moment))
        {
            return None;
        }
        let fade: Seconds = if sound.is_none_or(Sound::is_paused) {
            DECLICK
        } else {
            VOICE_FADE
        };
        voice.wind_down(fade, backend, outlook.moment);
        self.tails.push(self.current[id.slot()].take());
        self.close_if_silent(self.tails.len() - 1, mixer, backend, outlook.silent_before);
        Some(())
    }

    /// Brings a sound's voice in line with it, or opens one if it has a claim within the horizon.
    pub fn follow(
        &mut self,
        sound: &Sound<B>,
        mixer: &mut Mixer,
        backend: &mut B,
        outlook: &Outlook,
    ) -> Option<()> {
        let (id, claim) = (sound.play.id, sound.claim?);
        if let Some(voice) = self.of(id) {
            voice.follow(sound, claim, backend, outlook);
        } else if claim.span.start <= outlook.horizon || self.count < FEW_VOICES {
            let voice = Voice::open(sound, claim, backend, outlook)?;
            (voice.buses()).for_each(|bus| mixer.add_voice(bus, voice.life.start));
            sound.was_opened.set(true);
            self.count += 1;
            while self.current.len() <= id.slot() {
                self.current.push(None);
            }
            self.current[id.slot()] = Some(Box::new(voice));
        }
        Some(())
    }

    pub fn close_silent_tails(&mut self, mixer: &mut Mixer, backend: &mut B, before: AudioTime) {
        for index in (0..self.tails.len()).rev() {
            self.close_if_silent(index, mixer, backend, before);
        }
    }

    fn close_if_silent(
        &mut self,
        index: usize,
        mixer: &mut Mixer,
        backend: &mut B,
        before: AudioTime,
    ) {
        if let Some(voice) = self.tails[index].take_if(|voice| voice.life.end <= before) {
            self.tails.swap_remove(index);
            self.count -= 1;
            voice.buses().for_each(|bus| mixer.remove_voice(bus));
            voice.close(backend);
        }
    }
}
