//! What the solver keeps of a tile puzzle from one position to the next. The searches are in [`tiles`](super::tiles).

mod grid;
mod routes;
mod tables;

pub(super) use grid::TileGrid;
pub(super) use routes::{BlankStep, Fork, RouteFinder, Routes};
pub(super) use tables::{Group, GroupCost, REGION_CELLS, TileTables, radix_for, regions_for};
