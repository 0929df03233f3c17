//! Writes the legacy binary formats, which the package itself only reads.

use std::collections::HashMap;

use heelstrike::storage::legacy::{Entity, SoundController, SoundEmitter, Strings};

pub struct Writer {
    pub bytes: Vec<u8>,
    strings: Strings,
    texts: HashMap<Option<String>, u32>,
}

impl Writer {
    pub fn new(strings: Strings) -> Self {
        Self {
            bytes: Vec::new(),
            strings,
            texts: HashMap::new(),
        }
    }

    pub fn put<const N: usize>(&mut self, bytes: [u8; N]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn single(&mut self, number: f64) -> &mut Self {
        self.put((number as f32).to_be_bytes())
    }

    fn count(&mut self, count: usize) -> &mut Self {
        self.put((count as u32).to_be_bytes())
    }

    fn varint(&mut self, number: usize) -> &mut Self {
        match number {
            0..128 => self.put([number as u8]),
            _ => self.put([number as u8 | 128]).varint(number >> 7),
        }
    }

    pub fn text(&mut self, text: &Option<String>) -> &mut Self {
        if self.strings == Strings::Interned {
            if let Some(&offset) = self.texts.get(text) {
                return self.put((offset << 1 | 1).to_le_bytes());
            }
            self.put([0]);
            self.texts.insert(text.clone(), self.bytes.len() as u32);
        }
        let Some(text) = text else {
            return self.put([0xFF; 4]);
        };
        self.count(text.encode_utf16().count())
            .bytes
            .extend(text.bytes());
        self
    }

    pub fn emitter(&mut self, emitter: &SoundEmitter, version: u32) {
        if version == 0 {
            return self.emitter_v0(emitter);
        }
        let flags = u8::from(emitter.is_positioned) + 2 * u8::from(emitter.is_attenuated);
        self.put([flags, emitter.attenuation as u8])
            .text(&emitter.channel);
        self.single(emitter.volume)
            .single(emitter.distance_min)
            .single(emitter.distance_max);
        self.varint(emitter.tracks.len());
        for track in &emitter.tracks {
            let flags = [
                track.using_asset_alias,
                track.start_when_ready,
                track.playing,
                track.looping,
            ];
            self.put([flags
                .iter()
                .fold(0, |bits, &flag| bits * 2 + u8::from(flag))]);
            self.text(&track.url).put(track.time.to_be_bytes());
            if version == 2 {
                self.single(track.volume);
            }
        }
    }

    fn emitter_v0(&mut self, emitter: &SoundEmitter) {
        self.put([emitter.is_positioned.into()])
            .text(&emitter.channel);
        self.put(emitter.volume.to_be_bytes())
            .count(emitter.tracks.len());
        for track in &emitter.tracks {
            self.text(&track.url)
                .put([track.looping.into()])
                .single(track.time);
            self.text(&emitter.channel)
                .put([track.playing.into(), track.start_when_ready.into()]);
        }
        for number in [emitter.distance_min, emitter.distance_max, 2.0] {
            self.put(number.to_be_bytes());
        }
    }

    pub fn controller(&mut self, controller: &SoundController) {
        self.count(controller.0.len());
        for rule in &controller.0 {
            self.text(&rule.start_event)
                .text(&rule.stop_event)
                .put([rule.tracks.len() as u8]);
            for url in &rule.tracks {
                self.text(url);
            }
            self.put([rule.looping.into()])
                .put(rule.volume.to_be_bytes())
                .text(&rule.channel);
        }
    }

    pub fn dataset(&mut self, entities: &[Entity], shared: bool) {
        self.put([0, 0, 0, 2])
            .text(&Some("SoundEmitter".into()))
            .put([0, 2, 0, shared.into()]);
        let emitters = entities
            .iter()
            .filter_map(|each| Some((each.id, each.emitter.as_ref()?)));
        self.entries(emitters.collect(), shared, |out, emitter| {
            out.emitter(emitter, 2)
        });
        self.text(&Some("SoundController".into()))
            .put([0, 0, 0, shared.into()]);
        let rules = entities
            .iter()
            .filter_map(|each| Some((each.id, each.controller.as_ref()?)));
        self.entries(rules.collect(), shared, Self::controller);
    }

    fn entries<T: PartialEq>(
        &mut self,
        entries: Vec<(u32, &T)>,
        shared: bool,
        write: fn(&mut Self, &T),
    ) {
        let base = self.count(entries.len()).bytes.len();
        let (mut written, mut previous) = (Vec::new(), 0);
        for (id, record) in entries {
            self.varint((id - std::mem::replace(&mut previous, id)) as usize);
            match written.iter().find(|&&(known, _)| known == record) {
                Some(&(_, offset @ 0..64)) => _ = self.put([(offset << 2 | 1) as u8]),
                // Both wider forms can hold these offsets; the entity's id picks between them.
                Some(&(_, offset)) if id % 2 == 0 => {
                    _ = self.put(((offset << 2 | 2) as u16).to_le_bytes())
                }
                Some(&(_, offset)) => _ = self.put(((offset << 2 | 3) as u32).to_le_bytes()),
                None => {
                    if shared {
                        written.push((record, self.put([0]).bytes.len() - base));
                    }
                    write(self, record);
                }
            }
        }
    }
}
