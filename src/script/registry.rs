//! Every command, by its name in scripts.

use std::fmt;

use serde::de::{DeserializeSeed, EnumAccess, Error, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::check::commands::{ApplyFix, Waive};
use crate::edit::command::interface::{AnyCommand, Named};
use crate::edit::commands::*;
use crate::import::ImportFile;

/// A command of any type, read in serde's usual form for an enum.
pub struct Read(pub Box<dyn AnyCommand>);

macro_rules! commands {
    ($($name:ident: $command:ty,)+) => {
        pub const NAMES: &[&str] = &[$(stringify!($name)),+];

        $(impl Named for $command {
            const NAME: &'static str = stringify!($name);
        })+

        #[derive(Deserialize)]
        #[serde(variant_identifier)]
        enum Operation {
            $($name),+
        }

        impl Operation {
            fn read<'de, D: Deserializer<'de>>(self, fields: D) -> Result<Read, D::Error> {
                Ok(Read(match self {
                    $(Self::$name => Box::new(<$command>::deserialize(fields)?)),+
                }))
            }
        }
    };
}

commands! {
    Open: Open,
    Enter: Enter,
    Board: Board,
    Close: Close,
    Floor: GoToFloor,
    Ids: Ids,

    World: EditWorld,
    Settings: EditSettings,

    Overmap: Overmap,
    Paint: Paint,
    PaintPattern: PaintPattern,
    Scatter: Scatter,
    Erase: Erase,
    NoRoof: NoRoof,
    NoRoofOnFloor: NoRoofOnFloor,
    Sculpt: SculptGround,
    Level: Level,

    Road: Road,
    RoadPath: RoadPath,
    Roundabout: Roundabout,
    EditRoad: EditRoad,
    EditRoadStyle: EditRoadStyle,
    District: LayDistrict,
    DistrictShape: DistrictShape,
    EditDistrict: EditDistrict,
    RerollPart: RerollPart,
    LockPart: LockPart,
    Reroll: Reroll,
    DetachDistrict: DetachDistrict,
    Poi: AddPoi,

    Prefab: AddPrefab,
    Design: Design,
    Building: AddBuilding,
    Room: Room,
    Door: Door,
    Window: Window,
    Windows: Windows,
    Stairs: Stairs,
    Lift: AddLift,
    Repeat: Repeat,
    AddFloor: AddFloor,
    MoveFloor: MoveFloor,
    RemoveFloor: RemoveFloor,
    NameFloor: NameFloor,
    Place: Place,
    EditPrefab: EditPrefab,
    EditInstance: EditInstance,
    MakeUnique: MakeUnique,

    Delete: Delete,
    Rename: Rename,
    Move: Move,
    Turn: Turn,
    Resize: Resize,
    MoveGroup: MoveGroup,
    Duplicate: Duplicate,
    Align: Align,
    SpaceOut: SpaceOut,
    ReplacePrefab: ReplacePrefab,
    ReplaceTile: ReplaceTile,
    ReplaceType: ReplaceType,

    MoveTiles: MoveTiles,
    DeleteTiles: DeleteTiles,
    MakePrefab: MakePrefab,
    KeepStamp: KeepStamp,
    AddStamp: AddStamp,
    StampKey: StampKey,
    Stamp: PutStamp,
    Paste: Paste,

    Entity: AddEntity,
    EditEntity: EditEntity,
    Link: Link,
    FlightPath: AddFlightPath,
    EditFlightPath: EditFlightPath,
    Bookmark: AddBookmark,
    EditBookmark: EditBookmark,
    Airship: Airship,
    Object: AddObject,
    EditObject: EditObject,

    Note: AddNote,
    EditNote: EditNote,
    Reference: AddReference,
    EditReference: EditReference,

    AddTileset: AddTileset,
    CutTileset: CutTileset,
    ReplaceImage: ReplaceImage,
    DeleteTileset: DeleteTileset,
    AddTile: AddTile,
    AddLargeTile: AddLargeTile,
    EditTile: EditTile,
    AddFrames: AddFrames,
    DropTemplate: DropTemplate,
    MarkTerrain: MarkTerrain,
    AddLayer: AddLayer,
    EditLayer: EditLayer,
    AddKind: AddKind,
    EditKind: EditKind,
    AddType: AddType,
    EditType: EditType,
    AddProperty: AddProperty,
    RetypeProperty: RetypeProperty,
    RenameDefinition: RenameDefinition,
    DeleteDefinition: DeleteDefinition,
    EraseUses: EraseUses,

    AddStyle: AddStyle,
    NameStyle: NameStyle,
    EditBuildingStyle: EditBuildingStyle,
    EditDistrictStyle: EditDistrictStyle,

    AddRule: AddRule,
    EditRule: EditRule,
    RuleFromExample: RuleFromExample,
    RestoreDecorations: RestoreDecorations,

    Import: ImportFile,
    Preset: SavePreset,
    TypePaths: SetTypePaths,
    Waive: Waive,
    Fix: ApplyFix,
    Settle: Settle,
    RestorePrefab: RestorePrefab,
    RenameStray: RenameStray,
}

impl<'de> Deserialize<'de> for Read {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Variants;

        impl<'de> Visitor<'de> for Variants {
            type Value = Read;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an operation")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Read, A::Error> {
                let (operation, variant): (Operation, _) = access.variant()?;
                operation.read(Fields(variant))
            }
        }

        deserializer.deserialize_enum("Operation", NAMES, Variants)
    }
}

/// Reads an enum's variant as if it were a struct of the same shape.
///
/// Each command is a struct in its own file. A derived enum that held those would need a second pair of brackets in RON.
struct Fields<A>(A);

/// Reads the one field of a newtype.
struct Inner<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Inner<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(deserializer)
    }
}

impl<'de, A: VariantAccess<'de>> Deserializer<'de> for Fields<A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, A::Error> {
        Err(A::Error::custom("a command must be a struct"))
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, A::Error> {
        self.0.unit_variant().and_then(|()| visitor.visit_unit())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, A::Error> {
        self.0.newtype_variant_seed(Inner(visitor))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.tuple_variant(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.struct_variant(fields, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit seq tuple map enum
        identifier ignored_any
    }
}
