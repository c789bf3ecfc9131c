//! Writes a value in the [packed format](super).
//!
//! Each step takes the free part of a buffer and returns what is left of it, so the position stays in a register. Pushing
//! to a `Vec` instead stores its length after every byte, and takes three times as long.

use super::fault::Fault;
use serde::ser::{self, Serialize};
use std::mem;

/// The part of the buffer that is still free.
type Written<'a> = Result<&'a mut [u8], Fault>;

/// Writes `value` into `buffer` from `start` on, and returns where it ends. The buffer grows if it must.
#[inline]
pub(super) fn encode(value: &impl Serialize, buffer: &mut Vec<u8>, start: usize) -> Result<usize, Fault> {
    loop {
        let len = buffer.len();
        match value.serialize(Encoder(&mut buffer[start..])) {
            Ok(free) => return Ok(len - free.len()),
            Err(Fault::BufferFull) => buffer.resize(2 * len + 64, 0),
            Err(fault) => return Err(fault),
        }
    }
}

struct Encoder<'a>(&'a mut [u8]);

impl<'a> Encoder<'a> {
    #[inline]
    fn raw(self, bytes: &[u8]) -> Written<'a> {
        let (target, free) = self.0.split_at_mut_checked(bytes.len()).ok_or(Fault::BufferFull)?;
        target.copy_from_slice(bytes);
        Ok(free)
    }

    #[inline]
    fn varint(self, number: u64) -> Written<'a> {
        if number < 0x80 {
            self.raw(&[number as u8])
        } else {
            ser::Serializer::serialize_u128(self, number.into())
        }
    }

    #[inline]
    fn field(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Fault> {
        self.0 = value.serialize(Encoder(mem::take(&mut self.0)))?;
        Ok(())
    }

    #[inline]
    fn variant(self, index: u32) -> Result<Self, Fault> {
        self.varint(index.into()).map(Self)
    }

    #[inline]
    fn collection(self, len: Option<usize>) -> Result<Collection<'a>, Fault> {
        let (len_slot, free) = if let Some(len) = len {
            (None, self.varint(len as u64)?)
        } else {
            let (slot, free) = self.0.split_first_chunk_mut().ok_or(Fault::BufferFull)?;
            (Some(slot), free)
        };
        Ok(Collection {
            encoder: Self(free),
            len_slot,
            len: 0,
        })
    }
}

/// Writes seven bits a byte, the lowest first. The top bit of a byte says that another follows. Returns their number.
fn write_long_varint(buffer: &mut [u8], mut number: u128) -> Result<usize, Fault> {
    for (at, byte) in buffer.iter_mut().enumerate() {
        if number < 0x80 {
            *byte = number as u8;
            return Ok(at + 1);
        }
        *byte = number as u8 | 0x80;
        number >>= 7;
    }
    Err(Fault::BufferFull)
}

/// Implements the methods that convert their value, and pass it to another method.
macro_rules! convert {
    ($($method:ident($type:ty) => $wider:ident;)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Written<'a> {
            self.$wider(value.into())
        }
    )*};
}

impl<'a> ser::Serializer for Encoder<'a> {
    type Ok = &'a mut [u8];
    type Error = Fault;
    type SerializeSeq = Collection<'a>;
    type SerializeMap = Collection<'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    convert! {
        serialize_bool(bool) => serialize_u8;
        serialize_char(char) => serialize_u64;
        serialize_u16(u16) => serialize_u64;
        serialize_u32(u32) => serialize_u64;
        serialize_i16(i16) => serialize_i64;
        serialize_i32(i32) => serialize_i64;
    }

    #[inline]
    fn serialize_u8(self, value: u8) -> Written<'a> {
        self.raw(&[value])
    }

    #[inline]
    fn serialize_i8(self, value: i8) -> Written<'a> {
        self.serialize_u8(value.cast_unsigned())
    }

    #[inline]
    fn serialize_u64(self, value: u64) -> Written<'a> {
        self.varint(value)
    }

    /// The zigzag code numbers 0, -1, 1, -2 and so on, so that a small negative number is short too.
    #[inline]
    fn serialize_i64(self, value: i64) -> Written<'a> {
        self.serialize_u64((value << 1 ^ value >> 63).cast_unsigned())
    }

    fn serialize_u128(self, value: u128) -> Written<'a> {
        let len = write_long_varint(self.0, value)?;
        Ok(&mut self.0[len..])
    }

    fn serialize_i128(self, value: i128) -> Written<'a> {
        self.serialize_u128((value << 1 ^ value >> 127).cast_unsigned())
    }

    fn serialize_f32(self, value: f32) -> Written<'a> {
        self.raw(&value.to_le_bytes())
    }

    fn serialize_f64(self, value: f64) -> Written<'a> {
        self.raw(&value.to_le_bytes())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Written<'a> {
        self.serialize_bytes(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Written<'a> {
        Self(self.varint(value.len() as u64)?).raw(value)
    }

    #[inline]
    fn serialize_none(self) -> Written<'a> {
        self.serialize_u8(0)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written<'a> {
        value.serialize(self.variant(1)?)
    }

    #[inline]
    fn serialize_unit(self) -> Written<'a> {
        Ok(self.0)
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Written<'a> {
        Ok(self.0)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Written<'a> {
        self.serialize_u32(index)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written<'a> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Written<'a> {
        value.serialize(self.variant(index)?)
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Collection<'a>, Fault> {
        self.collection(len)
    }

    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Result<Collection<'a>, Fault> {
        self.collection(len)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Self, Fault> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Fault> {
        Ok(self)
    }

    #[inline]
    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Fault> {
        self.variant(index)
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Fault> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Fault> {
        self.variant(index)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements one of serde's traits for a fixed list of fields.
macro_rules! fields {
    ($($trait:ident::$method:ident($($name:ident)?);)*) => {$(
        impl<'a> ser::$trait for Encoder<'a> {
            type Ok = &'a mut [u8];
            type Error = Fault;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> Result<(), Fault> {
                self.field(value)
            }

            $(fn skip_field(&mut self, $name: &str) -> Result<(), Fault> {
                Err(Fault::ConditionalField)
            })?

            #[inline]
            fn end(self) -> Written<'a> {
                Ok(self.0)
            }
        }
    )*};
}

fields! {
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(_name);
    SerializeStructVariant::serialize_field(_name);
}

/// A sequence or a map that is being written.
struct Collection<'a> {
    encoder: Encoder<'a>,
    /// Room for the longest varint, if the length was not known at the start.
    len_slot: Option<&'a mut [u8; 10]>,
    len: u64,
}

impl<'a> ser::SerializeSeq for Collection<'a> {
    type Ok = &'a mut [u8];
    type Error = Fault;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.len += 1;
        self.encoder.field(value)
    }

    #[inline]
    fn end(self) -> Written<'a> {
        if let Some(slot) = self.len_slot {
            // The varint is padded with leading zeros, so that it fills the slot.
            *slot = std::array::from_fn(|at| (self.len >> (7 * at)) as u8 | 0x80);
            slot[slot.len() - 1] &= 0x7F;
        }
        Ok(self.encoder.0)
    }
}

impl<'a> ser::SerializeMap for Collection<'a> {
    type Ok = &'a mut [u8];
    type Error = Fault;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Fault> {
        ser::SerializeSeq::serialize_element(self, key)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        self.encoder.field(value)
    }

    #[inline]
    fn end(self) -> Written<'a> {
        ser::SerializeSeq::end(self)
    }
}
