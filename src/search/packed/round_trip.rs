//! Tests the format on random values of every kind that serde has.

use super::decoder::decode;
use super::encoder::encode;
use fastrand::Rng;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Unit;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Newtype(Box<Value>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Pair(u8, Box<Value>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Named {
    first: Option<Box<Value>>,
    second: [i16; 3],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Value {
    Nothing,
    Unsigned(u8, u16, u32, u64, u128, usize),
    Signed(i8, i16, i32, i64, i128),
    Other {
        flag: bool,
        letter: char,
        single: f32,
        double: f64,
    },
    Text(String),
    Bytes(std::ffi::CString),
    Units((), Unit, Vec<()>),
    Structs(Newtype, Pair, Named),
    List(Vec<Value>),
    ListOfUnknownLength(#[serde(serialize_with = "without_length")] Vec<u32>),
    Set(BTreeSet<(i32, char)>),
    Map(BTreeMap<String, Value>),
}

fn without_length<S: Serializer>(items: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().filter(|_| true))
}

/// Bits of every width, often all ones or only the top one, so that the ends of each range come up.
fn bits(rng: &mut Rng) -> u128 {
    [rng.u128(..), u128::MAX, 1 << 127][rng.usize(..3)] >> rng.u32(..128)
}

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..200) >> rng.u32(..8)).map(|_| rng.char(..)).collect()
}

fn value(rng: &mut Rng, depth: usize) -> Value {
    let len = rng.usize(..300) >> rng.u32(..9);
    let numbers = [(); 6].map(|()| bits(rng));
    let inner = |rng: &mut Rng| Box::new(value(rng, depth - 1));
    match rng.usize(..if depth == 0 { 9 } else { 12 }) {
        0 => Value::Nothing,
        1 => Value::Unsigned(
            numbers[0] as u8,
            numbers[1] as u16,
            numbers[2] as u32,
            numbers[3] as u64,
            numbers[4],
            numbers[5] as usize,
        ),
        2 => Value::Signed(
            numbers[0] as i8,
            numbers[1] as i16,
            numbers[2] as i32,
            numbers[3] as i64,
            numbers[4] as i128,
        ),
        3 => Value::Other {
            flag: rng.bool(),
            letter: rng.char(..),
            single: rng.f32(),
            double: -rng.f64(),
        },
        4 => Value::Text(text(rng)),
        5 => Value::Bytes(std::ffi::CString::new(vec![rng.u8(1..); len]).unwrap()),
        6 => Value::Units((), Unit, vec![(); len]),
        7 => Value::ListOfUnknownLength((0..len).map(|_| bits(rng) as u32).collect()),
        8 => Value::Set((0..len).map(|_| (bits(rng) as i32, rng.alphabetic())).collect()),
        9 => Value::List((0..len % 5).map(|_| *inner(rng)).collect()),
        10 => Value::Map((0..len % 5).map(|_| (text(rng), *inner(rng))).collect()),
        _ => {
            let named = Named {
                first: rng.bool().then(|| inner(rng)),
                second: [0, 1, 2].map(|at| numbers[at] as i16),
            };
            Value::Structs(Newtype(inner(rng)), Pair(numbers[3] as u8, inner(rng)), named)
        }
    }
}

#[test]
fn every_value_comes_back_whatever_surrounds_it_and_no_shorter_prefix_is_a_value() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let value = value(&mut rng, 3);
        let mut bytes = vec![7; 3];
        let end = encode(&value, &mut bytes, 3).unwrap();
        bytes.truncate(end);
        assert!(decode::<Value>(&bytes[3..rng.usize(3..bytes.len())]).is_err());
        bytes.extend([rng.u8(..); 5]);
        assert_eq!(decode::<Value>(&bytes[3..]), Ok(value));
    }
}

#[test]
fn a_small_value_takes_one_byte() {
    let mut bytes = Vec::new();
    let end = encode(&(255u8, 127usize, -64i64, '#', None::<u8>, vec![true]), &mut bytes, 0).unwrap();
    assert_eq!(bytes[..end], [255, 127, 127, b'#', 0, 1, 1]);
}
