//! The `id` field, with which a file says which document it holds.
//!
//! Git pairs a deleted file with a similar new one, and merges them as one renamed file. The id is how that is noticed.
//! It belongs to the file and not to the document, so it is taken out before the document's own fields are read.

use std::fmt;

use serde::de::value::StringDeserializer;
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

/// A file's text with an id as its first field. It gives none if the text opens no struct.
pub fn with_id(text: &str, id: &str) -> Option<String> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split_once("//").map_or(line, |(code, _)| code);
        if let Some(bracket) = code.find('(').filter(|_| !code.trim_start().starts_with('#')) {
            let (before, after) = text.split_at(start + bracket + 1);
            let new_line = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
            let last_line = if after.starts_with(')') { new_line } else { "" };
            return Some(format!("{before}{new_line}  id: \"{id}\",{last_line}{after}"));
        }
        start += line.len();
    }
    None
}

/// A struct, and the id that stood among its fields.
pub struct Stated<T> {
    pub id: Option<String>,
    pub contents: T,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Stated<T> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> Result<Self, D::Error> {
        let mut id = None;
        let contents = T::deserialize(TakingId { inner, id: &mut id })?;
        Ok(Self { id, contents })
    }
}

/// Wraps a deserializer, then its visitor, and then the struct's fields.
struct TakingId<'a, T> {
    inner: T,
    id: &'a mut Option<String>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for TakingId<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, fields, TakingId { inner: visitor, id: self.id })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for TakingId<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(TakingId { inner: fields, id: self.id })
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Id,
    Other(String),
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for TakingId<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        loop {
            match self.inner.next_key()? {
                None => return Ok(None),
                Some(Field::Other(name)) => return seed.deserialize(StringDeserializer::new(name)).map(Some),
                Some(Field::Id) if self.id.is_some() => return Err(serde::de::Error::duplicate_field("id")),
                Some(Field::Id) => *self.id = Some(self.inner.next_value()?),
            }
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}
