//! Reads a value in the [packed format](super).

use super::fault::Fault;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

/// Reads the value that `bytes` begin with.
#[inline]
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    T::deserialize(&mut Decoder { bytes })
}

struct Decoder<'de> {
    /// What is left to read.
    bytes: &'de [u8],
}

impl<'de> Decoder<'de> {
    #[inline]
    fn array<const LEN: usize>(&mut self) -> Result<[u8; LEN], Fault> {
        let (array, rest) = self.bytes.split_first_chunk().ok_or(Fault::Mismatched)?;
        self.bytes = rest;
        Ok(*array)
    }

    #[inline]
    fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    fn unsigned<T: TryFrom<u128>>(&mut self) -> Result<T, Fault> {
        let first = self.byte()?;
        let number = if first < 0x80 {
            first.into()
        } else {
            self.long_varint(first)?
        };
        number.try_into().map_err(|_| Fault::Mismatched)
    }

    fn long_varint(&mut self, first: u8) -> Result<u128, Fault> {
        let mut number = u128::from(first & 0x7F);
        for shift in (7..u128::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Fault::Mismatched)
    }

    #[inline]
    fn signed<T: TryFrom<i128>>(&mut self) -> Result<T, Fault> {
        let zigzag: u128 = self.unsigned()?;
        let number = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
        number.try_into().map_err(|_| Fault::Mismatched)
    }

    #[inline]
    fn slice(&mut self) -> Result<&'de [u8], Fault> {
        let len = self.unsigned()?;
        self.bytes.split_off(..len).ok_or(Fault::Mismatched)
    }

    #[inline]
    fn str(&mut self) -> Result<&'de str, Fault> {
        str::from_utf8(self.slice()?).map_err(|_| Fault::Mismatched)
    }
}

/// Implements the methods that read one value, and hand it to the visitor.
macro_rules! scalars {
    ($decoder:ident; $($method:ident => $visit:ident($value:expr);)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let $decoder = self;
            visitor.$visit($value)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Decoder<'de> {
    type Error = Fault;

    scalars! { decoder;
        deserialize_bool => visit_bool(decoder.byte()? != 0);
        deserialize_u8 => visit_u8(decoder.byte()?);
        deserialize_u16 => visit_u16(decoder.unsigned()?);
        deserialize_u32 => visit_u32(decoder.unsigned()?);
        deserialize_u64 => visit_u64(decoder.unsigned()?);
        deserialize_u128 => visit_u128(decoder.unsigned()?);
        deserialize_i8 => visit_i8(decoder.byte()?.cast_signed());
        deserialize_i16 => visit_i16(decoder.signed()?);
        deserialize_i32 => visit_i32(decoder.signed()?);
        deserialize_i64 => visit_i64(decoder.signed()?);
        deserialize_i128 => visit_i128(decoder.signed()?);
        deserialize_f32 => visit_f32(f32::from_le_bytes(decoder.array()?));
        deserialize_f64 => visit_f64(f64::from_le_bytes(decoder.array()?));
        deserialize_char => visit_char(char::from_u32(decoder.unsigned()?).ok_or(Fault::Mismatched)?);
        deserialize_str => visit_borrowed_str(decoder.str()?);
        deserialize_string => visit_borrowed_str(decoder.str()?);
        deserialize_bytes => visit_borrowed_bytes(decoder.slice()?);
        deserialize_byte_buf => visit_borrowed_bytes(decoder.slice()?);
        deserialize_seq => visit_seq(Elements { left: decoder.unsigned()?, decoder });
        deserialize_map => visit_map(Elements { left: decoder.unsigned()?, decoder });
    }

    serde::forward_to_deserialize_any! { identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::NeedsSelfDescription)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.byte()? == 0 {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    #[inline]
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_seq(Elements {
            left: len,
            decoder: self,
        })
    }

    #[inline]
    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, len: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(len, visitor)
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    #[inline]
    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_enum(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The elements of a sequence or a tuple, or the entries of a map.
struct Elements<'a, 'de> {
    left: usize,
    decoder: &'a mut Decoder<'de>,
}

impl<'de> de::SeqAccess<'de> for Elements<'_, 'de> {
    type Error = Fault;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.decoder).map(Some)
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::MapAccess<'de> for Elements<'_, 'de> {
    type Error = Fault;

    #[inline]
    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    #[inline]
    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Fault> {
        seed.deserialize(&mut *self.decoder)
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Decoder<'de> {
    type Error = Fault;
    type Variant = Self;

    #[inline]
    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Fault> {
        let index: u32 = self.unsigned()?;
        Ok((seed.deserialize(index.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Decoder<'de> {
    type Error = Fault;

    #[inline]
    fn unit_variant(self) -> Result<(), Fault> {
        Ok(())
    }

    #[inline]
    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Fault> {
        seed.deserialize(self)
    }

    #[inline]
    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_tuple(self, len, visitor)
    }

    #[inline]
    fn struct_variant<V: Visitor<'de>>(self, fields: &[&str], visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_tuple(self, fields.len(), visitor)
    }
}
