package rti

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"manet/hla"
)

const tickEvery = 100 * time.Millisecond

// Serve answers requests on a connection until the context ends. It calls ready once it will get them.
func (r *RTI) Serve(ctx context.Context, conn *nats.Conn, ready func()) error {
	// With two on one NATS, each would answer for federates that it does not know.
	if _, err := conn.Request(hla.Prefix+hla.Ping, []byte("{}"), time.Second); err == nil {
		return errors.New("another RTI already serves that NATS")
	}
	// A federate makes one request at a time, so this fills only in a flood. What is dropped then is repeated.
	requests := make(chan *nats.Msg, 4*maxFederates)
	if _, err := conn.ChanSubscribe(hla.Prefix+"*", requests); err != nil {
		return err
	} else if err := conn.Flush(); err != nil {
		return err
	}
	ready()
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	// Time passes by ticks alone, so nobody is resigned for a spell in which this process stood still or was cut off.
	for now := (time.Time{}); !conn.IsClosed(); {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			if conn.IsConnected() {
				now = now.Add(tickEvery)
				r.Tick(now)
			}
		case m := <-requests:
			r.Handle(now, strings.TrimPrefix(m.Subject, hla.Prefix), m.Data, func(reply []byte) {
				_ = m.Respond(reply) // the federate will repeat its request
			})
		}
	}
	return errors.New("the connection to NATS is lost")
}
