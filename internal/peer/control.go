package peer

import (
	"cmp"
	"context"
	"errors"

	"github.com/nats-io/nats.go"
)

// pause is the latest order to pause or resume. Of two, every peer takes that
// with the higher count, or if they were given at once, that of the higher ID.
type pause struct {
	Count  int    `json:"count"`
	By     string `json:"by"`
	Paused bool   `json:"paused"`
}

func (p *Peer) setPause(order pause) {
	if had := p.status.Pause; cmp.Or(cmp.Compare(order.Count, had.Count), cmp.Compare(order.By, had.By)) > 0 {
		p.status.Pause = order
		p.announce() // so it floods
	}
}

// SetPaused pauses or resumes every peer.
func (p *Peer) SetPaused(paused bool) {
	p.update(func() { p.setPause(pause{p.status.Pause.Count + 1, p.mesh.id, paused}) })
}

// Outlook is the run as one peer knows it.
type Outlook struct {
	Paused bool `json:"paused"`
	// Vacant counts the tiles that the run is waiting for.
	Vacant int        `json:"vacant"`
	Steps  int        `json:"steps"`
	Peers  []Progress `json:"peers"`
}

// Progress is a member and the step that it has got to.
type Progress struct {
	Member
	Step int `json:"step"`
}

// Outlook returns the run as this peer knows it.
func (p *Peer) Outlook() Outlook {
	p.mu.Lock()
	defer p.mu.Unlock()
	o := Outlook{Paused: p.status.Pause.Paused, Vacant: p.vacant(), Steps: p.field.Steps}
	for _, m := range p.roster {
		step := p.status.Step
		if other := p.others[m.ID]; other != nil {
			step = other.Step
		}
		o.Peers = append(o.Peers, Progress{m, step})
	}
	return o
}

// order is a command from outside. With no Paused it only asks for the outlook.
type order struct {
	Paused *bool `json:"paused"`
}

func (p *Peer) obey(o order, from *nats.Msg) {
	if o.Paused != nil {
		p.SetPaused(*o.Paused)
	}
	reply(from, p.Outlook())
}

// Command has the peer that the mesh joined pause or resume the run, unless paused is nil, and returns its outlook.
func (m *Mesh) Command(ctx context.Context, paused *bool) (Outlook, error) {
	o, err := call[Outlook](ctx, m, m.contact, "control", order{paused})
	for _, member := range o.Peers {
		if !member.wellFormed() {
			return Outlook{}, errors.New("the peer's answer is malformed")
		}
	}
	return o, err
}
