//! The layout of version 1, whose values have no heads: only these tables say what comes next.
//! Released files depend on every order here, so they do not follow the declarations.

use Form::*;

#[derive(Clone, Copy)]
pub enum Form {
    Flag,
    Number,
    Unsigned,
    Signed,
    Text,
    Optional(&'static Form),
    List(&'static Form),
    NumbersByName,
    Name(&'static [&'static str]),
    Record(&'static str, Fields),
    OneOf(&'static [Form]),
    /// A flat list of [`CLIPS`], parents first. A container ends with the number of its children.
    ClipTree,
}

pub type Fields = &'static [(&'static str, Form)];

pub const DEFINITION: Form = OneOf(&[
    EVENT, ClipTree, CURVE, BUS, EFFECT, SNAPSHOT, DUCKING, EMITTER, TRIGGER, BANK,
]);

const EVENT: Form = Record(
    "EventDescription",
    &[
        ("id", Text),
        ("rootClip", ClipTree),
        ("busId", Text),
        ("is3D", Flag),
        ("distanceMin", Number),
        ("distanceMax", Number),
        ("attenuation", Optional(&CURVE)),
        ("panningModel", Name(&["HRTF", "EqualPower", "None"])),
        ("maxInstances", Optional(&Unsigned)),
        (
            "stealMode",
            Name(&["oldest", "quietest", "farthest", "newest"]),
        ),
        ("priority", Signed),
    ],
);

pub const CLIPS: &[(&str, Fields)] = &[
    (
        "SampleAudioClip",
        &[
            ("url", Text),
            ("fallbackUrls", List(&Text)),
            ("start", Number),
            ("end", Optional(&Number)),
            ("attack", Number),
            ("loop", Flag),
            ("loopStart", Optional(&Number)),
            ("loopEnd", Optional(&Number)),
            ("stream", Flag),
        ],
    ),
    ("SilenceAudioClip", &[("duration", Number)]),
    ("SequenceContainerAudioClip", &[]),
    (
        "RandomContainerAudioClip",
        &[
            ("weights", Optional(&List(&Number))),
            ("avoidRepeatingLast", Unsigned),
        ],
    ),
    ("SwitchContainerAudioClip", &[("parameter", Text)]),
    (
        "BlendContainerAudioClip",
        &[
            ("parameter", Optional(&Text)),
            ("curves", List(&Optional(&CURVE))),
            ("live", Flag),
        ],
    ),
];

/// Follows the fields of every clip but silence.
pub const VARIATION: Fields = &[
    ("gain", Number),
    ("pitch", Number),
    ("gainRandom", Number),
    ("pitchRandom", Number),
];

const CURVE: Form = Record("AnimationCurve", &[("keys", List(&KEY))]);

const KEY: Form = Record(
    "Keyframe",
    &[
        ("time", Number),
        ("value", Number),
        ("inTangent", Optional(&Number)),
        ("outTangent", Optional(&Number)),
    ],
);

const BUS: Form = Record(
    "BusDefinition",
    &[
        ("id", Text),
        ("parentId", Optional(&Text)),
        ("gainDb", Number),
        ("effects", List(&EFFECT)),
        ("sends", List(&SEND)),
    ],
);

const SEND: Form = Record("BusSend", &[("targetBusId", Text), ("levelDb", Number)]);

const EFFECT: Form = OneOf(&[EQ, COMPRESSOR, REVERB]);

const EQ: Form = Record(
    "EqEffect",
    &[
        ("filterType", FILTER),
        ("frequency", Number),
        ("q", Number),
        ("gainDb", Number),
    ],
);

const FILTER: Form = Name(&[
    "lowpass",
    "highpass",
    "bandpass",
    "lowshelf",
    "highshelf",
    "peaking",
    "notch",
    "allpass",
]);

const COMPRESSOR: Form = Record(
    "CompressorEffect",
    &[
        ("threshold", Number),
        ("knee", Number),
        ("ratio", Number),
        ("attack", Number),
        ("release", Number),
        ("makeupDb", Number),
    ],
);

const REVERB: Form = Record(
    "ReverbEffect",
    &[
        ("decaySeconds", Number),
        ("preDelay", Number),
        ("damping", Number),
        ("mix", Number),
        ("seed", Signed),
    ],
);

const SNAPSHOT: Form = Record("MixerSnapshot", &[("id", Text), ("gains", NumbersByName)]);

const DUCKING: Form = Record(
    "DuckingRule",
    &[
        ("triggerBusId", Text),
        ("targetBusId", Text),
        ("duckDb", Number),
        ("attack", Number),
        ("release", Number),
    ],
);

const EMITTER: Form = Record(
    "AudioEmitter",
    &[
        ("event", Optional(&EVENT)),
        ("eventId", Optional(&Text)),
        ("autoplay", Flag),
        ("volume", Number),
    ],
);

const TRIGGER: Form = Record("AudioEventTrigger", &[("rules", List(&RULE))]);

const RULE: Form = Record(
    "TriggerRule",
    &[
        ("startEvent", Text),
        ("stopEvent", Optional(&Text)),
        ("event", Optional(&EVENT)),
        ("eventId", Optional(&Text)),
    ],
);

const BINDING: Form = Record(
    "ParameterBinding",
    &[("parameter", Text), ("busId", Text), ("curve", CURVE)],
);

const BANK: Form = Record(
    "SoundBank",
    &[
        ("$schema", Optional(&Text)),
        ("id", Text),
        ("events", List(&EVENT)),
        ("buses", Optional(&List(&BUS))),
        ("parameters", NumbersByName),
        ("bindings", List(&BINDING)),
        ("snapshots", List(&SNAPSHOT)),
        ("duckers", List(&DUCKING)),
    ],
);
