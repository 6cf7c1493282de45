package replay

import (
	"cmp"
	"fmt"
	"strconv"

	"manet/packet"
)

// Follower follows the copies of one message until it arrives or is lost, and then those of a newer one.
type Follower struct {
	camera *Camera
	// first is the followed message's first transfer. It is followed while it has holders.
	first   packet.Sighting
	holders map[int32]bool
	// unseen is the least number of a message that has not been sighted, so that all its transfers are to come.
	unseen uint32
}

// NewFollower returns one that waits for a message to leave its source.
func NewFollower(c *Camera) *Follower { return &Follower{camera: c} }

// Sight is an observer for the camera's run.
func (f *Follower) Sight(sightings []packet.Sighting) {
	for _, seen := range sightings {
		isNew := seen.Number >= f.unseen
		f.unseen = max(f.unseen, seen.Number+1)
		if len(f.holders) == 0 && isNew && seen.Sight == packet.DataHop && int(seen.Flow) < len(f.camera.Paths) {
			f.first, f.holders = seen, map[int32]bool{seen.From: true}
		}
		switch {
		case len(f.holders) == 0 || seen.Number != f.first.Number:
		case seen.Sight == packet.Dropped:
			delete(f.holders, seen.From)
		case seen.To == f.destination():
			clear(f.holders)
		default:
			f.holders[seen.To] = true
		}
	}
}

func (f *Follower) destination() int32 { return f.camera.Paths[f.first.Flow].Destination }

// Mark shows the message's holders and its destination in a frame, and says which it is.
func (f *Follower) Mark(frame *Frame) string {
	if len(f.holders) == 0 {
		return "waiting for a message to follow"
	}
	names := map[int32]string{}
	for i, id := range f.camera.IDs {
		if f.camera.Names != nil {
			names[id] = f.camera.Names[i]
		}
		switch mark := &frame.Marks[i]; {
		case mark.Kind == Absent:
		case f.holders[id]:
			mark.Kind = Carrying
		case id == f.destination():
			mark.Kind = Receiver
		}
	}
	name := func(id int32) string { return cmp.Or(names[id], strconv.Itoa(int(id))) }
	from, to := name(f.first.From), name(f.destination())
	return fmt.Sprintf("following a message from %s to %s, held by %d", from, to, len(f.holders))
}
