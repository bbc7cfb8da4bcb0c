//! The puzzle contract, the fixture format, the judge and the input reader.
