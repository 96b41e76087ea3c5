//! The table of every kind of document, and the kinds that are neither definitions nor content.
//!
//! To add a kind, write a file like `waiver.rs` in this folder. Then declare it, export it and give it a row below.

mod bookmark;
mod building_style;
mod district;
mod district_layout;
mod district_merging;
mod district_theme;
mod export_format;
mod flight_path;
mod image;
mod import_record;
mod machines;
mod note;
mod object;
mod preset;
mod reference;
mod road;
mod road_profile;
mod stamp;
mod stray;
mod style;
mod styles;
mod table;
mod type_paths;
mod waiver;

pub use flight_path::{FlightPath, PathId, PathPoint};
pub use object::{Lift, ObjectId, OvermapObject, SkyPoint};
pub(crate) use road::Covered;
pub use road::{Road, RoadId};
pub use road_profile::{RoadLine, RoadMiddle, RoadProfile, RoadPurpose, RoadRow, RoadSide, RowPlace};
pub(crate) use {
    bookmark::{Bookmark, BookmarkId, BookmarkImage, BookmarkState},
    building_style::{Arrangement, BuildingStyle, Footprint, RoomPlan, VesselParts},
    district::{District, DistrictPlan, DistrictStyle, Parcel},
    district_layout::{LaidStreet, Lattice, Layout, StreetPattern},
    district_theme::{Court, DistrictTheme, Park, Planting},
    export_format::Format,
    import_record::{ImportId, ImportRecord, Imported, ImportedMap, ImportedSheet, ImportedSite},
    note::{Note, NoteId},
    preset::{Preset, PresetId},
    reference::{ReferenceId, ReferenceImage, ReferencePicture},
    stamp::{Extent, Stamp, StampId},
    stray::{Stray, StrayPath},
    style::{Named, Reference, References, Style, StyleKind},
    type_paths::TypePaths,
    waiver::{Waiver, WaiverId},
};

use self::image::Image;
use self::machines::Machines;
use self::table::document_table;
use super::content::{Poi, Prefab, Region};
use super::definitions::{DecorationRule, RuleId};
use super::definitions::{EntityType, Header, Kind, Tileset};
use super::geometry::RegionPos;
use super::ids::{DistrictId, Key, PlacementId, PrefabId};

// The order of the rows is the order of a bundle's blocks, and the header comes first.
document_table! {
    Header => Header,
    Tileset(Key) => Tileset,
    Image(Key) => Image,
    Kind(Key) => Kind,
    EntityType(Key) => EntityType,
    Rule(RuleId) => DecorationRule,
    RoadProfile(Key) => RoadProfile,
    BuildingStyle(Key) => BuildingStyle,
    DistrictTheme(Key) => DistrictTheme,
    Poi(PlacementId) => Poi,
    Road(RoadId) => Road,
    FlightPath(PathId) => FlightPath,
    Bookmark(BookmarkId) => Bookmark,
    BookmarkImage(BookmarkId) => BookmarkImage,
    Object(ObjectId) => OvermapObject,
    Machines => Machines,
    Stamp(StampId) => Stamp,
    Waiver(WaiverId) => Waiver,
    Note(NoteId) => Note,
    Reference(ReferenceId) => ReferencePicture,
    ReferenceImage(ReferenceId) => ReferenceImage,
    Preset(PresetId) => Preset,
    TypePaths => TypePaths,
    District(DistrictId) => District,
    Import(ImportId) => ImportRecord,
    Prefab(PrefabId) => Prefab,
    Region(RegionPos) => Region,
    Stray(StrayPath) => Stray,
}
