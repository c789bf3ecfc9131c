//! Writes a value in the [packed format](super).

use super::fault::Fault;
use serde::ser::{self, Serialize};

type Written = Result<(), Fault>;

/// Appends `value` to `bytes`.
#[inline]
pub(super) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) -> Written {
    value.serialize(Encoder(bytes))
}

struct Encoder<'a>(&'a mut Vec<u8>);

impl<'a> Encoder<'a> {
    #[inline]
    fn varint(&mut self, number: u64) {
        if number < 0x80 {
            self.0.push(number as u8);
        } else {
            push_long_varint(self.0, number.into());
        }
    }

    #[inline]
    fn field(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(Encoder(self.0))
    }

    #[inline]
    fn variant(mut self, index: u32) -> Self {
        self.varint(index.into());
        self
    }

    #[inline]
    fn collection(mut self, len: Option<usize>) -> Collection<'a> {
        let missing_len_at = len.is_none().then_some(self.0.len());
        if let Some(len) = len {
            self.varint(len as u64);
        }
        Collection {
            encoder: self,
            missing_len_at,
            len: 0,
        }
    }
}

/// Writes seven bits a byte, the lowest first. The top bit of a byte says that another follows.
fn push_long_varint(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Implements the methods that convert their value, and pass it to another method.
macro_rules! convert {
    ($($method:ident($type:ty) => $wider:ident;)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Written {
            self.$wider(value.into())
        }
    )*};
}

impl<'a> ser::Serializer for Encoder<'a> {
    type Ok = ();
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
    fn serialize_u8(self, value: u8) -> Written {
        self.0.push(value);
        Ok(())
    }

    #[inline]
    fn serialize_i8(self, value: i8) -> Written {
        self.serialize_u8(value.cast_unsigned())
    }

    #[inline]
    fn serialize_u64(mut self, value: u64) -> Written {
        self.varint(value);
        Ok(())
    }

    /// The zigzag code numbers 0, -1, 1, -2 and so on, so that a small negative number is short too.
    #[inline]
    fn serialize_i64(self, value: i64) -> Written {
        self.serialize_u64((value << 1 ^ value >> 63).cast_unsigned())
    }

    fn serialize_u128(self, value: u128) -> Written {
        push_long_varint(self.0, value);
        Ok(())
    }

    fn serialize_i128(self, value: i128) -> Written {
        self.serialize_u128((value << 1 ^ value >> 127).cast_unsigned())
    }

    fn serialize_f32(self, value: f32) -> Written {
        self.0.extend(value.to_le_bytes());
        Ok(())
    }

    fn serialize_f64(self, value: f64) -> Written {
        self.0.extend(value.to_le_bytes());
        Ok(())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Written {
        self.serialize_bytes(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(mut self, value: &[u8]) -> Written {
        self.varint(value.len() as u64);
        self.0.extend_from_slice(value);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.serialize_u8(0)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.variant(1).field(value)
    }

    #[inline]
    fn serialize_unit(self) -> Written {
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Written {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Written {
        self.serialize_u32(index)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Written {
        self.variant(index).field(value)
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Collection<'a>, Fault> {
        Ok(self.collection(len))
    }

    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Result<Collection<'a>, Fault> {
        Ok(self.collection(len))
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
        Ok(self.variant(index))
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Fault> {
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, Fault> {
        Ok(self.variant(index))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements one of serde's traits for a fixed list of fields.
macro_rules! fields {
    ($($trait:ident::$method:ident($($name:ident)?);)*) => {$(
        impl ser::$trait for Encoder<'_> {
            type Ok = ();
            type Error = Fault;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> Written {
                self.field(value)
            }

            $(fn skip_field(&mut self, $name: &str) -> Written {
                Err(Fault::ConditionalField)
            })?

            #[inline]
            fn end(self) -> Written {
                Ok(())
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
    /// Where its length must be inserted, if that was not known at its start.
    missing_len_at: Option<usize>,
    len: usize,
}

impl ser::SerializeSeq for Collection<'_> {
    type Ok = ();
    type Error = Fault;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.len += 1;
        self.encoder.field(value)
    }

    #[inline]
    fn end(self) -> Written {
        if let Some(start) = self.missing_len_at {
            insert_len(self.encoder.0, start, self.len);
        }
        Ok(())
    }
}

impl ser::SerializeMap for Collection<'_> {
    type Ok = ();
    type Error = Fault;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        ser::SerializeSeq::serialize_element(self, key)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.encoder.field(value)
    }

    #[inline]
    fn end(self) -> Written {
        ser::SerializeSeq::end(self)
    }
}

#[cold]
fn insert_len(bytes: &mut Vec<u8>, start: usize, len: usize) {
    let end = bytes.len();
    push_long_varint(bytes, len as u128);
    let added = bytes.len() - end;
    bytes[start..].rotate_right(added);
}
