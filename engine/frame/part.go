package frame

import "encoding"

// Pack encodes a part of something stored, and gives nil for one that is absent.
func Pack[T any, P interface {
	*T
	encoding.BinaryMarshaler
}](part P) []byte {
	if part == nil {
		return nil
	}
	data, err := part.MarshalBinary()
	if err != nil {
		panic(err) // games, networks and generators always encode
	}
	return data
}

// Unpack is the inverse of Pack.
func Unpack[T any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](data []byte, part *P) error {
	if *part = nil; len(data) == 0 {
		return nil
	}
	*part = new(T)
	return (*part).UnmarshalBinary(data)
}
