//! The kinds of fault and warning that a design or a drawing can have.

/// Each name, in lower case with dashes, is the `kind` that programs read in a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Fault {
    // Physical fit.
    MarbleFallsIn,
    MarbleRollsOff,
    MarbleTouchesTable,
    ShankTooWide,
    HeadTooNarrow,
    LoosePeg,
    SmallCounter,
    PiecesTouch,
    NoFingerRoom,
    ThinWall,
    HoleCrossesPaint,
    OverTheEdge,
    HoleInFrame,
    FrameTooWide,
    TooShallow,
    NoFloor,
    ThinFloor,
    NoSecondFace,
    // Holes, lines and paint, as drawn.
    MissingHole,
    ExtraHole,
    DoubledHole,
    MovedHole,
    WrongSize,
    TwoSizes,
    WrongDepth,
    OtherCircles,
    MissingLine,
    BrokenTrack,
    StrayLine,
    WrongRegion,
    WrongArrow,
    WrongInscription,
    // What a builder or a machine follows.
    WrongOutline,
    WrongLayer,
    MovedCentreLine,
    StrayCut,
    UnsafeMove,
    EndsEarly,
    WrongOrigin,
    WrongName,
    // The drawing as a whole.
    NoBoard,
    MissingPage,
    DoubledPage,
    OffThePage,
    UnlikelyUnit,
    WrongScale,
    Stretched,
    Mirrored,
    SlippedSheet,
    // Play.
    IllegalMove,
    UnfinishedGame,
    Unplayable,
    /// The check could not be made.
    Error,
}
