/// What a stored value is, and so what follows its head. Released files depend on these numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null = 0,
    False = 1,
    True = 2,
    Zero = 3,
    Whole = 4,
    Thousandths = 5,
    Single = 6,
    Double = 7,
    Text = 8,
    List = 9,
    ByName = 10,
    Choice = 11,
    Record = 12,
    Variant = 13,
}

impl Kind {
    /// A head holds the kind in this many low bits, and a field's or variant's number above them.
    pub const BITS: u32 = 4;

    pub fn of_head(head: u64) -> Option<Self> {
        use Kind::*;
        let all = [
            Null,
            False,
            True,
            Zero,
            Whole,
            Thousandths,
            Single,
            Double,
            Text,
            List,
            ByName,
            Choice,
            Record,
            Variant,
        ];
        (all.into_iter()).find(|&kind| kind as u64 == head % (1 << Self::BITS))
    }
}
